// Worksheets for a class: the list, how it was read, and what to print.

import { answer } from "./api.js";
import { action, blank, pick } from "./controls.js";
import { language, t } from "./language.js";
import { awaited, downloadPdf, html, lines } from "./results.js";
import { change } from "./state.js";
import { refusal } from "./uploads.js";

const READING = ["table", "lines", "header", "names", "messages", "bookmarked"]; // They describe one list.
export const FIELDS = ["roll", "roll_as", "roll_sheets", "roll_sheet", ...READING, "title", "fit", "repeat", "shared", "reply", "lower", "filler", "class_keep"];

/** A released address has a list with no convention of its own. It means the editor's, and the reading of its day. */
export function upgrade(query) {
  if (!query.has("roll") || query.has("class_turn")) return;
  query.set("class_turn", query.get("turn") ?? "cw");
  query.set("bookmarked", "1");
  if (query.get("keep")) query.set("class_keep", "1");
}

/** What changes with the list. Its turn is spelt out, or `upgrade` would give it the editor's. */
export function edited(fields, { file, isNew }) {
  const reading = isNew && { ...blank(...READING), table: file?.table ? "1" : "" };
  return { ...pick(fields, "class_turn"), ...reading };
}

export const papers = () => [["a4", "A4"], ["letter", t("Letter")]];
export const turns = () => [["cw", t("clockwise")], ["ccw", t("anticlockwise")]];
export const firstRows = (content) => [["", t("work it out")], ["yes", t("headings")], ["no", content]];

function askedOf(fields, card) {
  const columns = fields.lines ? {} : pick(fields, "names", "messages");
  const cards = fields.shared ? { shared: "1", ...card } : pick(fields, "fit");
  return { ...pick(fields, "roll", "table", "lines", "header", "bookmarked", "repeat"), keep: fields.class_keep, ...columns, ...cards };
}

/** The list as it is read. A fault in it comes with the columns, so that others can be chosen. */
export function preview(fields, card) {
  const reply = answer("grille_roll", fields.roll.trim() && !refusal("roll") && askedOf(fields, card));
  return { ...reply, error: reply.error ?? reply.value?.fault };
}

function reading(fields, c, headings = [""]) {
  if (fields.bookmarked) return html`<div class="row">${c.check("bookmarked", t("Read the list as when this address was saved"))}</div>`;
  const columns = headings.map((heading, place) => [`${place + 1}`, heading ? `${place + 1}: ${heading}` : t("column {number}", { number: place + 1 })]);
  const open = ["", t("work it out")];
  return [
    html`<div class="row">
      ${c.sheet("roll")}${c.select("header", t("First row"), firstRows(t("a message")))}
      ${!fields.lines && [c.select("names", t("Names"), [open, ["none", t("none")], ...columns]), c.select("messages", t("Messages"), [open, ...columns])]}
    </div>`,
    html`<div class="row">${c.check("lines", t("Each line is one message"))}${c.check("table", t("A spreadsheet saved it"))}</div>`,
  ];
}

function table(rows) {
  return html`<div id="preview" tabindex="0" role="group" aria-label=${t("The list as it was read")}><table>
    <thead><tr><th>${t("No.")}</th><th>${t("Name")}</th><th>${t("Message")}</th></tr></thead>
    <tbody>${rows.map(({ name, message }, place) => html`<tr><td>${place + 1}</td><td>${name}</td><td>${message}</td></tr>`)}</tbody>
  </table></div>`;
}

export function classroom(fields, c, card, reply) {
  const asked = { ...askedOf(fields, card), ...pick(fields, "title", "paper", "reply", "lower", "filler"), turn: fields.class_turn, lang: language() };
  const save = ({ pdf, seed }) => {
    downloadPdf(pdf, "class.pdf");
    change({ repeat: seed }, { replace: true });
  };
  return html`<div id="classroom" class="panel wide">
    <h2>${t("Worksheets for a class")}</h2>
    ${c.area("roll", t("A message on each line, or a table of names and messages"), 4, true)}
    ${c.upload("roll", t("Open a file"))}
    ${fields.roll.trim() && reading(fields, c, (reply.value ?? reply.last)?.headings)}
    ${awaited(reply)}${reply.value?.rows && table(reply.value.rows)}
    <div id="roll-notes" class="stack" role="status">${lines(reply.value?.notes, "hint")}</div>
    <div class="row">
      ${c.text("title", t("Title"))}${!fields.shared && c.number("fit", t("Card size"))}${c.number("repeat", t("Seed"))}
      ${c.select("paper", t("Paper"), papers(), { as: "class-paper" })}${c.select("class_turn", t("Turn"), turns())}
      ${c.select("filler", t("Padding"), [["", t("random letters")], ["x"]])}
    </div>
    <div class="row">
      ${c.check("shared", t("Give everybody the card that is cut above"))}${c.check("reply", t("A blank square for a reply"))}
      ${c.check("class_keep", t("Keep every character"))}${c.check("lower", t("Lower case"))}
    </div>
    ${c.error("title", "fit", "repeat", "shared")}
    <div class="row">${action("worksheets", t("Download the PDF"), "grille_worksheets", asked, save, { class: "primary" })}</div>
    ${fields.repeat && html`<p class="hint">${t("While the seed stays, you can mend a message and keep the other cards. Clear it for new cards.")}</p>`}
  </div>`;
}
