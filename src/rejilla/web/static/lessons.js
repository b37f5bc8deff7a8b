// Help with a contest problem: its hints one at a time, its editorial, and its solutions.

import { answer } from "./api.js";
import { action, button, folded } from "./controls.js";
import { facts, language, t } from "./language.js";
import { awaited, download, downloadPdf, html, output, sentence } from "./results.js";
import { change } from "./state.js";
import { h } from "./vendor/preact.js";

/** The fields of a problem of which nothing is given away yet. */
export const UNSEEN = { hints: "", editorial: "", solutions: "", program: "plain" };

const BLOCKS = { TITLE: "h3", HEADING: "h4", PARAGRAPH: "p", ITEM: "li", SAMPLE: "pre", FIGURE: "figcaption" };
const PIECES = { BOLD: "strong", CODE: "code", MATHEMATICS: "var" };

function hints({ problem, hints: field }) {
  const count = Math.max(0, Math.floor(field) || 0);
  const { value, ...reply } = answer("contest_hints", count > 0 && { problem });
  const all = value?.hints ?? [];
  const isLast = Boolean(value) && count >= all.length;
  const more = value ? t("Show hint {number} of {count}", { number: count + 1, count: all.length }) : t("Show a hint");
  const next = () => isLast || reply.working || change({ hints: count + 1 });
  return html`
    <ol id="hints" aria-live="polite">${all.slice(0, count).map((hint) => html`<li>${sentence(hint)}</li>`)}</ol>
    ${awaited(reply)}
    ${button("next-hint", isLast ? t("That was the last hint") : more, next, { "aria-disabled": isLast })}`;
}

function drawn(node) {
  if (!node.tagName) return node.textContent;
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  return h(node.tagName, attributes, [...node.childNodes].map(drawn));
}

function article({ blocks, figure }) {
  const parts = [];
  for (const { kind, pieces } of blocks) {
    const content = pieces.map(([text, style]) => (PIECES[style] ? h(PIECES[style], null, text) : text));
    const part = h(BLOCKS[kind], kind === "SAMPLE" ? { tabindex: 0 } : null, content);
    if (kind === "FIGURE") parts.push(h("figure", null, drawn(new DOMParser().parseFromString(figure, "image/svg+xml").documentElement), part));
    else if (kind !== "ITEM") parts.push(part);
    else if (Array.isArray(parts.at(-1))) parts.at(-1).push(part);
    else parts.push([part]);
  }
  return html`<article class="stack">${parts.map((part) => (Array.isArray(part) ? h("ul", null, part) : part))}</article>`;
}

function editorial({ problem }) {
  const asked = { problem, lang: language() };
  const { value, ...reply } = answer("contest_editorial", asked);
  const save = ({ pdf }) => downloadPdf(pdf, `${problem}-editorial.pdf`);
  if (!value) return awaited(reply);
  return [action("editorial-pdf", t("Editorial (PDF)"), "contest_editorial_pdf", { ...asked, paper: facts.paper }, save), article(value)];
}

function solutions({ problem, program }, reading, c) {
  const { value, ...reply } = answer("contest_submission", { ...reading, program, lang: language() });
  const fast = reply.last?.isPlainTooSlow || program === "python" ? [["python", t("Python, accepted")]] : [];
  const kinds = [["plain", t("Python, by the rules")], ...fast, ["cpp", t("C++, accepted")]];
  const save = () => download(value.source, `${problem}.${program === "cpp" ? "cpp" : "py"}`);
  return [c.choices("program", t("Solutions"), kinds), awaited(reply) || (value && output("source", value.source, button("save-source", t("Download"), save)))];
}

export const lessons = (fields, reading, c) => html`
  <div class="panel wide" id="lessons">
    <h2>${t("Learn to solve it")}</h2>
    <p class="hint">${t("Each hint gives away one more step. Try on your own before you ask for the next.")}</p>
    ${hints(fields)}
    ${folded("editorial", t("Read the editorial, which explains the whole solution"), fields.editorial && editorial(fields))}
    ${folded("solutions", t("See a solution"), fields.solutions && solutions(fields, reading, c))}
  </div>`;
