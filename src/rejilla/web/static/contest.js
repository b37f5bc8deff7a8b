// The contest view: the answer to an input, the verdict on an output, and help to solve the problem.

import { answer } from "./api.js";
import { action, blank, button, controls, pairsIn, pick } from "./controls.js";
import { facts, language, said, t } from "./language.js";
import { lessons, UNSEEN } from "./lessons.js";
import { awaited, download, downloadPdf, html, lines, output, verdict } from "./results.js";
import { change } from "./state.js";
import { refusal } from "./uploads.js";

const TEXTS = ["input", "input_as", "output", "output_as", "given"];

export const usual = () => ({
  ...{ problem: "codenames", ...blank(...TEXTS, ...facts.problems.map((name) => `left_${name}`)) },
  ...{ turn: "cw", gaps: "", font: "standard", once: "" },
  ...UNSEEN,
});

// An output that was opened from a file is judged even if it is empty.
const edited = (name, value, { file }) => (name === "output" ? { given: file ? "1" : "" } : {});

/** Each problem has its own texts. Those of the others wait in fields of their own. */
function setProblem(fields, problem) {
  const [mine, theirs] = [TEXTS.filter((name) => fields[name]), Object.fromEntries(pairsIn(fields[`left_${problem}`]))];
  const left = mine.length ? JSON.stringify(mine.map((name) => [name, fields[name]])) : "";
  change({ problem, ...UNSEEN, ...pick({ ...blank(...TEXTS), ...theirs }, ...TEXTS), [`left_${problem}`]: "", [`left_${fields.problem}`]: left });
}

function judged({ value, ...reply }) {
  if (!value) return awaited(reply);
  if (!value.reason) return verdict("right", t("Accepted (AC)"), "verdict");
  return [
    verdict("wrong", t("Wrong answer (WA), {reason}", { reason: said(value.reason) }), "verdict"),
    value.passesWith && button("other-choice", t("It passes under another choice above: try that one"), () => change(value.passesWith)),
  ];
}

export function view(fields) {
  const reading = pick(fields, "problem", "turn", "gaps", "font", "once");
  const asked = fields.input.trim() && !refusal("input") && { ...reading, input: fields.input };
  const solved = answer("contest_solve", asked);
  const checked = answer("contest_check", solved.value && (fields.output || fields.given) && !refusal("output") && { ...asked, output: fields.output });
  const c = controls(fields, [solved, checked], edited);
  const names = { codenames: "Codenames", segments: t("Segments"), grille: t("Grille") };
  const save = button("save-solution", t("Download"), () => download(solved.value.answer, `${fields.problem}.ans`));
  const more = [
    action("sample", t("Use an example"), "contest_sample", reading, change),
    action("statement", t("Statement (PDF)"), "contest_statement", { ...reading, lang: language(), paper: facts.paper }, ({ pdf }) => downloadPdf(pdf, `${fields.problem}.pdf`)),
  ];
  return {
    title: t("The contest problems"),
    lead: t("Get the answer to an input, check your program's output, or ask for a hint. No program is run here."),
    panels: html`
      <div class="panel">
        <h2>${t("Problem")}</h2>
        ${c.choices("problem", t("Problem"), facts.problems.map((name) => [name, names[name] ?? name]), { onPick: (problem) => setProblem(fields, problem) })}
        <div class="row">
          ${fields.problem === "grille" && [c.select("turn", t("Turn"), [["cw", t("clockwise")], ["ccw", t("anticlockwise")]]), c.check("gaps", t("Short messages leave gaps"))]}
          ${fields.problem === "segments" && [c.select("font", t("Font"), Object.entries(facts.fonts).map(([font, name]) => [font, said(name)])), c.check("once", t("No repeats"))]}
        </div>
        ${c.area("input", t("Input: paste it, or drop a file here"), 6, true)}
        ${c.upload("input", t("Open an input"), { more })}
      </div>
      <div class="stack">
        <div class="panel">
          <h2>${t("A right answer")}</h2>
          <div id="notes" role="status">
            ${awaited(solved) || lines(solved.value?.notes ?? [t("It appears here when there is a valid input.")], "hint")}
          </div>
          ${solved.value && output("solution", solved.value.answer, save)}
        </div>
        <div class="panel">
          <h2>${t("Check an output")}</h2>
          ${c.area("output", t("Your output: paste it, or drop a file here"), 4, true)}
          ${c.upload("output", t("Open an output"))}
          ${fields.given && !fields.output && html`<p class="hint">${t("The file that was opened is empty, and is judged as it is.")}</p>`}
          <div class="stack" role="status">${judged(checked)}</div>
        </div>
      </div>
      ${lessons(fields, reading, c)}`,
  };
}
