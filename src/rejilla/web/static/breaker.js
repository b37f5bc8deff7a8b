// Breaking a cipher text. A search belongs to its fields, and its result goes into the state.

import { ask, eventsOf, failure, keyOf, onRetry, post } from "./api.js";
import { button, pick } from "./controls.js";
import { facts, languageName, said, t } from "./language.js";
import { complaint, copyButton, html, lines, sentence, verdict } from "./results.js";
import { change, kept, redraw, state } from "./state.js";

const EXAMPLE = "esnuldsh aaaeprvl eoneisdg dsiaeaol dleonaga ralaelag pduuoons dilieino";
const LONGEST_IN_FULL = 1500; // A longer text scrolls, so that the next candidate is within reach.

let search = null; // Its name, its question, its latest event, and, while it runs, a way to end it.

onRetry(() => search?.event?.error?.passing && !search.control && (search = null));

const asked = (fields) => pick(fields, "cipher", "tongue", "side", "crib");
const questionOf = (fields) => JSON.stringify(asked(fields));
const fieldsOf = (candidate, cipher) => ({ ...candidate.fields, mode: "decrypt", secret: cipher, cutFor: "" });
const isOnCard = (candidate, fields) => Object.entries(fieldsOf(candidate, fields.cipher)).every(([name, value]) => fields[name] === value);
const using = (candidate, cipher) => ({ ...fieldsOf(candidate, cipher), carry: "", step: 0 });

async function start() {
  if (search?.control) return;
  const before = state();
  const mine = (search = { name: String(Math.random()), question: questionOf(before), control: new AbortController() });
  const { signal } = mine.control;
  change({ found: "" }, { replace: true });
  document.getElementById("search").scrollIntoView({ block: "nearest" });
  try {
    const response = await post("grille_crack", { name: mine.name, ...asked(before) }, signal);
    if (response.ok) for await (mine.event of eventsOf(response)) redraw();
    else mine.event = failure(response.status);
  } catch {
    mine.event = failure();
  }
  mine.control = null;
  if (signal.aborted) return;
  if (!mine.event?.candidates) return redraw();
  const [now, card] = [state("grille"), ["size", "holes", "mode", "message", "secret"]];
  const untouched = keyOf("", pick(before, ...card)) === keyOf("", pick(now, ...card));
  const isShared = Boolean(now.shared); // A class's worksheets are printed with this card.
  const key = mine.event.readable && untouched && !isShared && using(mine.event.candidates[0], now.cipher);
  search = null;
  change({ found: JSON.stringify({ ...mine.event, question: mine.question }), ...key }, { view: "grille" });
}

async function stop() {
  const mine = search;
  if (mine?.control && (await ask("grille_stop", { name: mine.name })).error) mine.control?.abort();
}

function item(candidate, fields, final) {
  const { words, fields: { size, holes }, score } = candidate;
  const cut = new Set(holes.split("-").map(Number));
  const about = t("{size}×{size}, {language}, score {score}", { size, language: languageName(candidate.language), score });
  // A result that an earlier release stored has `rival_start` and no remark.
  const remark = candidate.rival_start ? t("(a rival start)") : said(candidate.remark);
  const isLong = words.length > LONGEST_IN_FULL;
  const use = () => change(using(candidate, fields.cipher));
  return html`<li>
    <p class="words ${isLong ? "long" : ""}" tabindex=${isLong ? 0 : null}>${words}</p>
    <div class="row">
      ${size <= 30 && html`<div class="square small" aria-hidden="true" style=${{ "--size": size }}>
        ${Array.from({ length: size * size }, (_, cell) => html`<div class=${cut.has(cell + 1) ? "hole" : ""} />`)}</div>`}
      <p class="hint">${about} ${remark}</p>
    </div>
    ${candidate.convention && html`<p class="convention">${sentence(candidate.convention)}</p>`}
    ${final && html`<div class="row">
      ${copyButton(words)}
      ${button(null, isOnCard(candidate, fields) ? t("Its key is on the card above") : t("Use this key"), use, { "aria-disabled": isOnCard(candidate, fields) })}
    </div>`}
  </li>`;
}

function progress(event) {
  if (event?.place) return t("Waiting for other searches. Your place in the queue: {place}", event);
  if (!event?.best) return said(event?.stage) ?? t("Starting");
  return t("Attempts: {attempts}, in {seconds} s. The best so far:", { ...event, seconds: Math.round(event.seconds) });
}

export function breaker(fields, c) {
  if (search && search.question !== questionOf(fields)) {
    search.control?.abort();
    search = null;
  }
  const stored = kept("found")?.startsWith('{"convincing"') ? JSON.parse(kept("found")) : null;
  const found = stored?.question === questionOf(fields) ? stored : null;
  const [running, event] = [Boolean(search?.control), search?.event];
  const ending = found && [found.stopped && t("Stopped."), said(found.verdict)].filter(Boolean).join(" ");
  const candidates = found?.candidates ?? (running && event?.best ? [event.best] : []);
  const tongues = [["", t("any")], ...facts.breakable.map((code) => [code, languageName(code)])];
  return html`<div class="panel wide">
    <h2>${t("Break it without the key")}</h2>
    ${c.area("cipher", t("Cipher text to break"), 3, true)}
    <div class="row">${c.select("tongue", t("Language"), tongues)}${c.number("side", t("Size, if known"))}${c.text("crib", t("A word in it, if known"))}</div>
    <div class="row">
      ${button("crack", t("Break it"), start, { class: "primary", "aria-disabled": running })}
      ${button("stop", t("Stop"), stop, { "aria-disabled": !running })}
      ${button("cipher-example", t("Use an example"), () => change({ cipher: EXAMPLE, side: "", crib: "" }))}
    </div>
    <div id="search" class="stack ${search || found ? "reserved" : ""}">
      ${complaint(event?.error, "crack")}
      ${running && html`<progress id="searching" aria-label=${t("Break it")} />`}
      <div id="search-status" role="status">
        ${running ? sentence(progress(event)) : found ? verdict(found.sure ? "right" : "unsure", ending) : search && !event?.error && t("Stopped.")}
      </div>
      ${lines(found?.notes, "hint")}
      <ol id="candidates">${candidates.map((candidate) => item(candidate, fields, Boolean(found)))}</ol>
    </div>
  </div>`;
}
