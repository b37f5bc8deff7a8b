// The grille's view: the card's editor, and the card turning over a message.

import { answer } from "./api.js";
import { breaker } from "./breaker.js";
import * as worksheets from "./classroom.js";
import { action, attempt, blank, button, controls, folded, outcome, pick, square } from "./controls.js";
import { facts, language, t } from "./language.js";
import { awaited, complaint, downloadPdf, html, lines, output, sentence } from "./results.js";
import { change, isGiven, state } from "./state.js";
import { stepOf, stepper } from "./stepper.js";

const CONVENTION = ["short", "start", "reverse", "centre", "keep", "inverse", "columns", "side_by_side", "lost", "added"];
const SLIPS = ["lost", "added"]; // They describe one copy of one cipher text.
const EMPTY = [
  ...["secret", "cipher", "tongue", "side", "crib", "found", "cutFor", "carry", "typed", "pairs", "nulls", "upper"],
  ...["more", "paste", ...CONVENTION, ...worksheets.FIELDS],
];

export const usual = () => ({
  ...blank(...EMPTY),
  size: "6",
  holes: "2-4-6-11-15-20-23-30-34",
  turn: "cw",
  class_turn: "cw",
  paper: "a4",
  mode: "encrypt",
  message: t("Meet me at noon under the old oak by the river"),
  step: "0",
});

export const upgrade = worksheets.upgrade;

/** Holes count only at the size that they were cut for, so retyping that size brings them back. */
const cardOf = ({ size, holes, cutFor }) => ({ size, holes: cutFor && cutFor !== size.trim() ? "" : holes });
const setCard = (card) => change({ ...pick(card, "size", "holes"), cutFor: "", step: 0 }, { view: "grille" });

function writing(fields, mode = fields.mode) {
  const text = mode === "decrypt" ? ["secret"] : ["message", "nulls", "upper"];
  return { ...cardOf(fields), mode, ...pick(fields, "turn", ...CONVENTION, ...text) };
}

function edited(name, value, { file, isNew }) {
  if (name === "size") return { cutFor: state().cutFor || state().size, step: 0 };
  if (name === "roll") return worksheets.edited(state("grille"), { file, isNew });
  if (name === "cipher" && isNew) return blank("side", "crib");
  if (name === "secret") return blank("carry", ...(isNew ? SLIPS : []));
  return name === "message" ? { carry: "1" } : {};
}

let clicks = Promise.resolve();

function cut(cell) {
  // In turn, so that quick clicks each see the holes of the one before.
  clicks = clicks.then(async () => {
    const card = cardOf(state("grille"));
    const after = await attempt("cut", JSON.stringify(card), "grille_card", { ...card, click: cell + 1 });
    if (after) setCard(after);
  });
}

function editor(fields, c, reply) {
  const [card, shown] = [cardOf(fields), reply.value ?? reply.last];
  const [holes, ruledOut] = [new Set(shown?.cut), new Set(shown?.ruledOut)];
  const cellOf = (cell) => {
    const place = t("Row {row}, column {column}", { row: Math.floor(cell / shown.size) + 1, column: (cell % shown.size) + 1 });
    return {
      class: holes.has(cell) ? "hole" : ruledOut.has(cell) ? "ruled-out" : "",
      "aria-label": ruledOut.has(cell) ? `${place}, ${t("ruled out")}` : place,
      "aria-pressed": holes.has(cell),
      onClick: () => cut(cell),
    };
  };
  const status = shown?.missing
    ? t("Holes still to cut: {missing}. Each hole rules out three cells, marked ×.", shown)
    : t("The card is complete. Click a hole to close it, or a × to move its hole there.");
  const printed = { ...writing(fields), paper: fields.paper, lang: language() };
  return html`<div class="panel">
    <h2>${t("Cut the card")}</h2>
    <div class="row">
      ${c.number("size", t("Size"))}
      ${action("random-key", t("Random key"), "grille_random", card, setCard)}
      ${button("clear-key", t("Clear"), () => setCard({ ...card, holes: "" }))}
    </div>
    ${c.error("size")}
    ${shown ? square("editor", t("Cut the card"), Number(shown.size), cellOf, Boolean(reply.working)) : awaited(reply)}
    ${complaint(outcome("cut", JSON.stringify(card)).error, "cut")}
    ${shown && html`<p id="editor-status" class="hint" role="status">${reply.working ? t("Working…") : status}</p>`}
    ${c.error("holes")}
    <div class="row">
      ${c.select("paper", t("Paper"), worksheets.papers())}
      ${action("pdf", t("Download the PDF"), "grille_pdf", printed, ({ pdf }) => downloadPdf(pdf, "rejilla.pdf"))}
    </div>
    ${folded("paste", t("Paste a key"),
      c.area("typed", t("A picture in two symbols, hole numbers, or pairs"), 4, true),
      html`<div class="row">
        ${c.select("pairs", t("Pairs"), [["", "–"], ["rc", t("row, column")], ["xy", t("column, row")]])}
        ${action("read-key", t("Use this key"), "grille_key", pick(fields, "typed", "pairs"), setCard)}
      </div>`)}
  </div>`;
}

function turning(written, reading, busy) {
  const last = 4 * written.squares.length - 1;
  const step = stepOf(last);
  const [block, position] = [Math.floor(step / 4), step % 4];
  const [letters, holes] = [written.squares[block], written.positions[position]];
  const [now, first] = [new Set(holes), new Set(written.positions[0])];
  const later = new Set(reading ? [] : written.positions.slice(position + 1).flat());
  const style = { "--size": Math.sqrt(letters.length) };
  const where = { position: position + 1, block: block + 1, blocks: written.squares.length, text: holes.map((cell) => letters[cell]).join("") };
  const told = where.blocks > 1
    ? t("Block {block} of {blocks}, position {position} of 4: `{text}`", where)
    : t("Position {position} of 4: `{text}`", where);
  return html`<div class="turning" aria-busy=${busy}>
    <div class="stage" aria-hidden="true">
      <div id="sheet" class="square" style=${style}>${letters.map((letter, cell) => html`<div class=${now.has(cell) ? "now" : ""}>${later.has(cell) ? "" : letter}</div>`)}</div>
      <div id="card" class="square" style=${{ ...style, rotate: `${step * written.degrees}deg` }}>${letters.map((_, cell) => html`<div class=${first.has(cell) ? "hole" : ""} />`)}</div>
    </div>
    ${stepper("card-steps", last)}
    <p id="position" role="status">${sentence(told)}</p>
  </div>`;
}

/** On the way to decrypting, bring along what was just encrypted, unless the user typed another. */
async function setMode(mode) {
  const before = state();
  if (mode !== "decrypt" || (before.secret && !before.carry)) return change({ mode });
  change({ mode, ...blank("secret", ...SLIPS), carry: "1", step: 0 });
  const written = await attempt("carry", "", "grille_write", writing(before, "encrypt"));
  const { carry, secret, message } = state("grille");
  if (written && carry && !secret && message === before.message) change({ secret: written.secret }, { view: "grille", replace: true });
}

function writer(fields, c, card, reply) {
  const reading = fields.mode === "decrypt";
  const drawn = reply.value ?? reply.last;
  const centres = [["", "–"], ["unused", t("unused")], ["first", t("in the first position")], ["last", t("the last letter")], ["null", t("a null")]];
  const changed = CONVENTION.slice(1).filter((name) => fields[name]).length;
  return html`<div class="panel">
    <h2>${t("Write and read")}</h2>
    <div class="row">
      ${c.choices("mode", t("Write and read"), [["encrypt", t("Encrypt")], ["decrypt", t("Decrypt")]], { onPick: setMode })}
      ${c.select("turn", t("Turn"), worksheets.turns())}
    </div>
    ${reading ? c.area("secret", t("Cipher text"), 4, true) : c.area("message", t("Message"), 2)}
    ${card.value?.missing > 0 && html`<p id="waiting" class="hint">${t("Finish the card to see it turn.")}</p>`}
    <div class="stack result" aria-live="polite">
      ${awaited(card.working ? card : reply)}
      ${reply.value && html`<h3>${reading ? t("Plain text") : t("Cipher text")}</h3>`}
      ${reply.value && output("result", reading ? reply.value.message : reply.value.secret)}
      ${lines(reply.value?.notes, "hint")}
      ${reply.value?.convention && html`<p id="convention">${sentence(reply.value.convention)}</p>`}
      ${(fields.turn !== "cw" || CONVENTION.some((name) => fields[name])) && button("usual", t("Use the usual convention"), () => change({ ...blank(...CONVENTION), turn: "cw" }))}
    </div>
    ${drawn?.squares && turning(drawn, reading, Boolean(reply.working))}
    ${c.check("short", t("No padding in the last block"))}
    ${folded("more", changed ? t("Other conventions: {count} in use", { count: changed }) : t("Other conventions"),
      c.check("keep", t("Keep every character")),
      c.check("upper", t("Capitals")),
      c.check("reverse", t("Backwards")),
      c.check("inverse", t("Read out through the holes")),
      c.check("columns", t("Read out by columns")),
      c.check("side_by_side", t("Blocks side by side")),
      html`<div class="row">
        ${c.select("nulls", t("Padding"), [["", "x"], ["random", t("random letters")]])}
        ${c.select("start", t("Turns before the start"), [["", "0"], ["1"], ["2"], ["3"]])}
        ${c.select("centre", t("Centre"), centres)}
        ${c.number("lost", t("Lost letter"))}
        ${c.number("added", t("Added letter"))}
      </div>`)}
    ${c.error("start", "lost", "added")}
  </div>`;
}

let begun = false;

/** A first visit gets its country's paper. A bookmark that names none means A4. */
function begin() {
  if (!begun && !isGiven()) change({ paper: facts.paper }, { replace: true });
  begun = true;
}

export function view(fields) {
  if (!begun) queueMicrotask(begin);
  const card = answer("grille_card", cardOf(fields));
  const ready = card.value?.missing === 0 && (fields.mode === "decrypt" ? fields.secret : fields.message).trim();
  const written = answer("grille_write", ready && writing(fields));
  const sheets = worksheets.preview(fields, cardOf(fields));
  const c = controls(fields, [card, written, sheets], edited);
  return {
    title: t("The turning grille"),
    lead: t("Write through the holes of a card, turn it, and go on. It is a toy that keeps nothing secret: this page breaks it in seconds."),
    panels: [editor(fields, c, card), writer(fields, c, card, written), breaker(fields, c), worksheets.classroom(fields, c, cardOf(fields), sheets)],
  };
}
