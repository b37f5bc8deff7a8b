// The seven-segment view: a display to click, the drill, and the firmware check.

import { answer } from "./api.js";
import { action, blank, button, controls, oneStep, pick } from "./controls.js";
import { facts, t } from "./language.js";
import { awaited, html, lines, output, sentence, verdict } from "./results.js";
import { change, isGiven, state } from "./state.js";
import { refusal } from "./uploads.js";

const ROUNDS = 10;
const EXAMPLE = `const uint8_t digits[10] = {
  0x3F, 0x06, 0x5B, 0x4F, 0x66,
  0x6D, 0x75, 0x07, 0x7F, 0x6F,
};`;

const OF_THE_CODE = ["order", "active", "seen"];

export const usual = () => ({
  ...{ lit: "abcg", seed: "", round: "0", score: "0", answer: "", marked: "" },
  ...{ code: "", code_as: "", order: "", active: "", seen: "" },
});

// What was said before there was any code is about the code to come.
const edited = (name, value, { isNew }) => (name === "code" && isNew && state("segments").code ? blank(...OF_THE_CODE) : {});

/** A small display. A missing segment is dashed, and an extra one has a white edge. */
function digit({ lit, caption, missing = "", extra = "", verdict: kind = "" }) {
  const state = (name) => (missing.includes(name) ? "missing" : extra.includes(name) ? "extra" : lit.includes(name) ? "lit" : "");
  return html`<figure class="digit ${kind}">
    <svg viewBox="0 0 20 32" role="img" aria-label=${t("Lit: {lit}", { lit })}>
      ${Object.entries(facts.bars).map(([name, points]) => html`<polygon points=${points} class=${state(name)} />`)}
    </svg>
    <figcaption>${caption}${{ wrong: " ✗", unsure: " ?" }[kind]}</figcaption>
  </figure>`;
}

function display(id, label, field, frozen) {
  const lit = state()[field];
  const toggle = (name) => frozen || change({ [field]: lit.includes(name) ? lit.replaceAll(name, "") : lit + name });
  return html`<div id=${id} class="display" role="group" aria-label=${label}>
    ${Object.keys(facts.bars).map((name) => button(null, name, () => toggle(name), { value: name, "aria-pressed": lit.includes(name) }))}
  </div>`;
}

function reader(c, reply) {
  return html`<div class="panel">
    <h2>${t("Click the segments")}</h2>
    <div class="beside">
      ${display("display", t("Click the segments"), "lit")}
      <div>
        ${button("clear-display", t("Clear"), () => change({ lit: "" }))}
        <div id="shown" role="status">${awaited(reply)}${lines(reply.value?.lines.slice(0, 1), "large")}${lines(reply.value?.lines.slice(1))}</div>
      </div>
    </div>
    ${c.error("lit")}
  </div>`;
}

function drill(fields, c, question, marking) {
  const [round, score, marked] = [Number(fields.round), Number(fields.score), fields.marked && marking.value];
  const ended = fields.marked && (round + 1) % ROUNDS === 0;
  const next = () => change({ answer: "", marked: "", ...(ended ? { seed: "", round: 0, score: 0 } : { round: round + 1 }) });
  const mark = ({ right }) => change({ marked: 1, score: score + Number(right) });
  const [label, primary] = [t("Practice"), { class: "primary" }];
  return html`<div class="panel">
    <h2>${label}</h2>
    <div id="question" class="large">${question.value ? t("Light the digit {digit}", question.value) : awaited(question)}</div>
    <div class="beside">
      ${display("drill", label, "answer", fields.marked)}
      <div onClickCapture=${oneStep}>
        ${fields.marked
          ? [button("answer", ended ? t("Start again") : t("Next digit"), next, primary)]
          : action("answer", t("Check"), "segments_drill", pick(fields, "seed", "round", "answer"), mark, primary)}
        <p id="score" class=${ended ? "large" : "hint"}>${t("Score: {right} of {asked}", { right: score, asked: round + Number(Boolean(fields.marked)) })}</p>
        <div id="marking" role="status">
          ${marked ? verdict(marked.right ? "right" : "wrong", marked.told) : awaited(marking)}
          ${marked && !marked.right && html`<div class="digits">
            ${digit({ ...marked, lit: fields.answer, caption: t("yours") })}${digit({ lit: marked.shape, caption: marked.digit })}
          </div>`}
        </div>
      </div>
    </div>
    ${c.error("seed", "round")}
  </div>`;
}

function firmware(c, reply) {
  const { tables = [], notes, corrected, changes } = reply.value ?? {};
  const table = (found) => html`<div>
    ${verdict(found.verdict, found.heading)}${lines([found.wiring])}<div class="digits">${found.digits.map(digit)}</div>${lines(found.findings)}
  </div>`;
  const polarities = [["", t("work it out")], ["high", t("active high (common cathode)")], ["low", t("active low (common anode)")]];
  return html`<div class="panel wide">
    <h2>${t("Check your firmware")}</h2>
    ${c.area("code", t("Paste C, Arduino, Python, Verilog, VHDL, JavaScript, Rust or assembly. It is read, never run."), 6, true)}
    ${c.upload("code", t("Open a file"), { more: button("code-example", t("Use an example"), () => change({ code: EXAMPLE, ...blank("code_as", ...OF_THE_CODE) })) })}
    <div id="tables" aria-live="polite">${awaited(reply)}${tables.map(table)}${lines(notes)}</div>
    <div class="row">
      ${c.text("order", t("Bit order"))}${c.select("active", t("Polarity"), polarities)}
      ${c.text("seen", t("What the display shows"))}
    </div>
    <p class="hint">${sentence(t("All three are optional. A bit order is like `gfedcba`. If the 2 lights a, b, d, e and f, write `2=abdef`."))}</p>
    ${c.error("order", "seen")}
    ${corrected && html`<div id="fix">
      <h3>${t("The change")}</h3>
      <pre id="changes" tabindex="0">${changes.map((line) => html`<${{ "-": "del", "+": "ins" }[line[0]] ?? "span"}>${line}<//>`)}</pre>
      <h3>${t("The corrected code")}</h3>
      ${output("corrected", corrected, button("use-fix", t("Use it"), () => change({ code: corrected, seen: "" })))}
    </div>`}
  </div>`;
}

/** A new visit gets a seed and a dark display. A bookmark that has a seed but no `lit` means `abcg`. */
function begin() {
  const dark = !isGiven("lit") && { lit: "" };
  if (state().seed === "") change({ seed: Math.floor(Math.random() * 1e9), ...dark }, { replace: true });
}

export function view(fields) {
  if (!fields.seed) queueMicrotask(begin);
  const shown = answer("segments_read", pick(fields, "lit"));
  const question = answer("segments_drill", fields.seed && pick(fields, "seed", "round"));
  const marking = answer("segments_drill", fields.marked && pick(fields, "seed", "round", "answer"));
  const checked = answer("segments_check", (fields.code + fields.seen).trim() && !refusal("code") && pick(fields, "code", "order", "active", "seen"));
  const c = controls(fields, [shown, question, checked], edited);
  return {
    title: t("Seven segments"),
    lead: t("See what some segments show, learn the digits, or find the wrong entry in your firmware's table."),
    panels: [reader(c, shown), drill(fields, c, question, marking), firmware(c, checked)],
  };
}
