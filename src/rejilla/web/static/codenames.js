// The Codenames view: a board to paint, one clue played on it, and its clues.

import { answer } from "./api.js";
import { firstRows } from "./classroom.js";
import { action, blank, button, controls, pick, square } from "./controls.js";
import { facts, language, languageName, t } from "./language.js";
import { awaited, html, lines, sentence, verdict } from "./results.js";
import { change, isGiven, isLost } from "./state.js";
import { stepOf, stepper } from "./stepper.js";

const LETTERS = "abcdefghijklmnopqrstuvwxy";

export const usual = () => ({
  board: "rBBnRNRnbBnRRnRNRxBrnBRbB",
  brush: "flip",
  revealed: "14",
  team: "red",
  words: facts.languages.includes(language()) ? language() : "en",
  ...blank("list", "list_as", "list_sheets", "list_sheet", "affixes", "column", "header", "any_word", "exclude", "word"),
  guesses: "2",
  step: "0",
});

function edited(name, value, { file }) {
  if (name === "list") return { affixes: file?.affixes ?? "", column: "", header: "" };
  return name === "word" || name === "guesses" ? { step: 0 } : {};
}

const kinds = () => ({ r: t("red"), b: t("blue"), n: t("neutral"), x: t("assassin") });

function board(fields, steps) {
  const cells = [...fields.board.replace(/[^rbnx]/gi, "n").padEnd(25, "n").slice(0, 25)];
  const guessed = steps.filter((step) => step.action === "guessed").map((step) => step.cell);
  return square("board", t("The board"), 5, (cell) => {
    const kind = cells[cell].toLowerCase();
    const [revealed, guess] = [kind !== cells[cell], guessed.indexOf(cell) + 1];
    const painted = fields.brush !== "flip" ? fields.brush : revealed ? kind : kind.toUpperCase();
    return {
      children: LETTERS[cell],
      class: `${kind} ${revealed ? "revealed" : ""} ${steps.at(-1)?.cell === cell ? "now" : ""}`,
      "aria-label": [LETTERS[cell], kinds()[kind], revealed || guess ? t("revealed") : t("covered")].join(", "),
      "data-guess": guess || null,
      onClick: () => change({ board: cells.with(cell, painted).join(""), step: 0 }),
    };
  });
}

function playing(fields, c, reply) {
  const turn = reply.value;
  const steps = turn?.steps.slice(0, stepOf(turn.steps.length)) ?? [];
  const brushes = [["flip", t("reveal or cover")], ...Object.entries(kinds()).map(([kind, name]) => [kind, name, `mark ${kind}`])];
  const deal = ({ board }) => change({ board, word: "", step: 0 });
  return html`<div class="panel">
    <h2>${t("The board")}</h2>
    <div class="row">
      ${c.number("revealed", t("Revealed cells"))}
      ${action("deal", t("Deal a board"), "codenames_deal", pick(fields, "revealed"), deal)}
    </div>
    ${c.choices("brush", t("Choose a brush, then click a cell"), brushes, { shown: true })}
    <div id="table" class="stack">
      ${board(fields, steps)}${c.error("board")}
      <div class="row">${c.text("word", t("Play a clue"))}${c.number("guesses", t("Guesses"))}</div>
      ${c.error("word", "guesses")}
      ${fields.word.trim() && html`<div id="turn" class="stack">
        ${turn ? stepper("turn-steps", turn.steps.length) : awaited(reply)}
        <div aria-live="polite">
          ${turn?.steps.length === steps.length && verdict(turn.wins ? "right" : "wrong", turn.ending, "ending")}
          <ol id="story" reversed>${steps.toReversed().map((step) => html`<li class=${step.action === "guessed" ? "" : "skipped"}>${sentence(step.text)}</li>`)}</ol>
        </div>
      </div>`}
    </div>
    <p class="hint">${t("Dashed cells are revealed. A board has 9 red cells, 8 blue, 7 neutral and 1 assassin.")}</p>
  </div>`;
}

function clues(fields, c, reply) {
  const chip = ({ word, guesses }) => {
    const play = () => {
      change({ word, guesses, step: 1 });
      document.getElementById("table").scrollIntoView({ block: "nearest" });
    };
    return html`<li>${button(null, `${word} ${guesses}`, play, { "aria-pressed": word === fields.word && `${guesses}` === fields.guesses })}</li>`;
  };
  const teams = [["red", t("Red team")], ["blue", t("Blue team")]];
  const ofTheList = [c.sheet("list"), c.text("column", t("Column")), c.select("header", t("First row"), firstRows(t("a word")))];
  return html`<div class="panel">
    <h2>${t("Clues")}</h2>
    <div class="row">
      ${c.select("team", t("Team"), teams)}
      ${fields.list ? ofTheList : c.select("words", t("Common words of"), facts.languages.map((code) => [code, languageName(code)]))}
      ${c.text("exclude", t("Never offer"))}
    </div>
    ${!fields.list && c.check("any_word", t("Offer rude and foreign words too"))}
    ${c.upload("list", t("Upload a word list"), { boxed: false })}
    ${c.error("exclude", "column", "list", "affixes")}
    <div id="clues-status" role="status">${awaited(reply)}${lines(reply.value?.notes, "hint")}${sentence(reply.value?.heading)}
      ${reply.error?.field === "board" && [t("There are no clues until the board is mended."), " ", sentence(reply.error.message)]}
    </div>
    <ul id="clues" class="chips">${reply.value?.clues.map(chip)}</ul>
  </div>`;
}

export function view(fields) {
  // The words start in the page's language, and then no longer follow it.
  if (!isGiven("words")) queueMicrotask(() => change({ words: fields.words }, { view: "codenames", replace: true }));
  const source = fields.list ? ["list", "affixes", "column", "header"] : ["words", "any_word"];
  const whole = !isLost("list") && !isLost("affixes");
  const offers = answer("codenames_clues", whole && pick(fields, "board", "team", "exclude", ...source));
  const turn = answer("codenames_play", fields.word.trim() && pick(fields, "board", "team", "word", "guesses"));
  const c = controls(fields, [offers, turn], edited);
  return {
    title: "Codenames",
    lead: t("The team ignores what your word means and follows its letters, one cell each. Find the word that reveals all of its cells in one turn."),
    panels: [playing(fields, c, turn), clues(fields, c, offers)],
  };
}
