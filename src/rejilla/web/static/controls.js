// Controls. Each shows and changes the field of its name, and shows the errors that name it.

import { ask, keyOf, onRetry, retry } from "./api.js";
import { t } from "./language.js";
import { complaint, html } from "./results.js";
import { change, isLost, redraw, state, viewName } from "./state.js";
import { isBusy, open, refusal, dismiss } from "./uploads.js";

const LONGEST_SHOWN = 100_000; // A text box with megabytes in it would freeze the page.

const failures = new Map(); // For a button: its error, and the input that it is about.

onRetry(() => {
  for (const [id, { error }] of failures) if (error?.passing) failures.delete(id);
});

/** Do what a button asks for. Its error holds for as long as `about` is the same. */
export async function attempt(id, about, action, fields) {
  const mine = { about, working: true };
  failures.set(id, mine);
  redraw();
  const { value, error } = await ask(action, fields);
  if (failures.get(id) !== mine) return null;
  failures.set(id, { about, error });
  if (value) retry();
  redraw();
  return value;
}

export function outcome(id, about) {
  if (failures.get(id)?.about !== about) failures.delete(id);
  return failures.get(id) ?? {};
}

export const button = (id, label, onClick, more) => html`<button type="button" id=${id} onClick=${onClick} ...${more}>${label}</button>`;

const DOUBLE_TAP = 400; // Milliseconds.
let lastStep = -Infinity;

/** For a button whose job changes once it is pressed: the second of two quick taps does nothing. */
export function oneStep(event) {
  if (event.timeStamp - lastStep < DOUBLE_TAP) event.stopPropagation();
  else lastStep = event.timeStamp;
}

/** A button that asks the server. The reply is dropped if the fields have changed meanwhile. */
export function action(id, label, name, fields, then, more) {
  const [about, view] = [keyOf(name, fields), viewName()];
  const { error, working } = outcome(id, about);
  const press = async () => {
    const value = await attempt(id, about, name, fields);
    if (value && view === viewName()) then(value);
  };
  return [button(id, label, press, { "aria-busy": working, ...more }), complaint(error, id)];
}

/** Whether an edit takes away most of a text, and so starts another. */
function replaces(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) < before.length;
}

export const blank = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

/**
 * The controls of a view. `edited(name, value, { file, isNew })` may name more fields that an edit
 * changes. `isNew` says that the field has another text now, so what described the last one must go.
 */
export function controls(fields, replies, edited = () => ({})) {
  const own = (...names) => blank(...names.filter((name) => name in fields));
  const set = (name, value, typed) => {
    const isNew = replaces(fields[name], value);
    const about = isNew ? own(`${name}_as`, `${name}_sheets`, `${name}_sheet`) : {};
    change({ [name]: value, ...about, ...edited(name, value, { isNew }) }, { typed });
  };
  const opened = (name, file) => ({
    [name]: file.text,
    [`${name}_as`]: file.guessed ?? "",
    ...(`${name}_sheets` in fields && { [`${name}_sheets`]: file.sheets ? JSON.stringify(file.sheets) : "", [`${name}_sheet`]: "" }),
    ...edited(name, file.text, { file, isNew: true }),
  });
  const take = (name, files) => open(name, [...files], (file) => opened(name, file));
  const lost = { message: () => t("This long text is stored in another browser, or was cleared. Give it again.") };
  const errorOf = (name) => (isLost(name) ? lost : replies.find((reply) => reply.error?.field === name)?.error);
  const error = (...names) => names.map((name) => complaint(errorOf(name), name));
  const typed = (name) => ({
    name,
    value: fields[name],
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    "aria-invalid": Boolean(errorOf(name)),
    "aria-describedby": errorOf(name) && `${name}-error`,
    onInput: (event) => set(name, event.target.value, name),
  });
  const labelled = (label, control, kind) => html`<label class=${kind}><span>${label}</span>${control}</label>`;

  /** A field that two panels show has another name, `as`, in the second. */
  const select = (name, label, options, { as = name, onPick = (value) => set(name, value) } = {}) =>
    labelled(label, html`<select name=${as} value=${fields[name]} onChange=${(event) => onPick(event.target.value)}>
      ${options.map(([value, text]) => html`<option value=${value}>${text ?? value}</option>`)}
    </select>`);

  /** The choice among a workbook's sheets, if it has several. */
  function sheet(name) {
    const sheets = pairsIn(fields[`${name}_sheets`]);
    const onPick = (place) => {
      const asEdited = sheets.map(([title, text], each) => [title, each === Number(fields[`${name}_sheet`]) ? fields[name] : text]);
      change({ ...opened(name, { text: asEdited[Number(place)][1], table: true, sheets: asEdited }), [`${name}_sheet`]: place });
    };
    return sheets.length > 0 && select(`${name}_sheet`, t("Sheet"), sheets.map(([title], place) => [place ? `${place}` : "", title]), { onPick });
  }

  function area(name, label, rows, numbered) {
    const large = fields[name].length > LONGEST_SHOWN;
    const value = large ? `${fields[name].slice(0, 2000)}…` : fields[name];
    const replace = (event) => {
      event.preventDefault();
      const { selectionStart, selectionEnd } = event.target;
      const whole = event.clipboardData || selectionEnd - selectionStart === value.length;
      if (whole) set(name, event.clipboardData?.getData("text") ?? event.data ?? "");
    };
    const drop = (event) => event.dataTransfer.files.length && (event.preventDefault(), take(name, event.dataTransfer.files));
    const more = {
      ...(large && { onBeforeInput: replace, onPaste: replace, onInput: redraw }),
      ...(`${name}_as` in fields && { onDrop: drop, onDragOver: (event) => event.preventDefault() }),
      ...(numbered && { wrap: "off", onScroll: ({ target }) => (target.previousSibling.scrollTop = target.scrollTop) }),
    };
    const numbers = numbered && html`<div class="numbers" aria-hidden="true" data-lines=${value.split("\n").map((_, n) => n + 1).join("\n")} />`;
    const box = html`<textarea class="code" rows=${rows} ...${typed(name)} value=${value} ...${more} />`;
    return [labelled(label, html`<div class=${numbered ? "numbered" : ""}>${numbers}${box}</div>`), large && html`<p class="hint">${tooLong()}</p>`, error(name)];
  }

  function upload(name, label, { boxed = true, more } = {}) {
    const pick = ({ target }) => (take(name, target.files), (target.value = ""));
    const fault = refusal(name);
    const unseen = isLost(name) || fields[name].length > (boxed ? LONGEST_SHOWN : 0);
    const guess = fields[`${name}_as`];
    return html`
      <div class="row" data-upload=${name}>
        <label class="button" aria-busy=${isBusy(name)}><input type="file" multiple=${name === "list"} onChange=${pick} /><span>${label}</span></label>
        ${more}
        ${unseen && html`<span class="hint">${t("{count} characters loaded", { count: fields[name].length })}</span>`}
        ${unseen && button(`remove-${name}`, t("Remove"), () => set(name, ""))}
      </div>
      ${complaint(fault, `open-${name}`)}
      ${fault && fields[name] && html`<div class="row">${button(`keep-${name}`, t("Go on with the earlier text"), dismiss)}</div>`}
      ${guess && html`<p class="hint">${t("The file was taken to be in {name}. If some letters look wrong, save it as UTF-8.", { name: guess })}</p>`}`;
  }

  return {
    error,
    area,
    upload,
    text: (name, label) => labelled(label, html`<input type="text" ...${typed(name)} />`),
    number: (name, label) => labelled(label, html`<input type="text" inputmode="numeric" ...${typed(name)} />`, "narrow"),
    sheet,
    select,
    check: (name, label) => html`<label class="check">
      <input type="checkbox" name=${name} checked=${Boolean(fields[name])} onChange=${(event) => set(name, event.target.checked ? "1" : "")} />
      <span>${label}</span></label>`,
    choices: (name, legend, options, { shown, onPick = (value) => set(name, value) } = {}) => html`<fieldset class="choices">
      <legend class=${shown ? "" : "unseen"}>${legend}</legend>
      ${options.map(([value, text, kind]) => html`<label>
        <input type="radio" name=${name} value=${value} checked=${fields[name] === value} onChange=${() => onPick(value)} />
        <span class=${kind}>${text}</span></label>`)}
    </fieldset>`,
  };
}

const tooLong = () =>
  t("A text of over {count} characters would freeze this box, so only its start is shown. Edit it in its file, or paste another over it.", { count: LONGEST_SHOWN });

/** A field that holds a list of pairs as JSON. An address may have been made by hand. */
export function pairsIn(json) {
  try {
    return [...new Map(JSON.parse(json))].map((pair) => pair.map(String));
  } catch {
    return [];
  }
}

/** More controls, folded away. Whether they are open is part of the state. */
export function folded(name, summary, ...content) {
  const toggle = (event) => (event.preventDefault(), change({ [name]: state()[name] ? "" : "1" }, { replace: true }));
  return html`<details id=${name} open=${Boolean(state()[name])}><summary onClick=${toggle}>${summary}</summary><div class="stack">${content}</div></details>`;
}

/** A square of buttons, which is one stop for Tab; the arrow keys move inside it. */
export function square(id, label, size, cellOf, busy) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size };
  const move = (event) => {
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cells = [...event.currentTarget.children];
    cells[cells.indexOf(event.target) + steps[event.key]]?.focus();
  };
  const stop = ({ currentTarget, target }) => {
    currentTarget.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
  };
  return html`<div key=${size} id=${id} class="square" role="group" aria-label=${label} aria-busy=${busy} style=${{ "--size": size }} onKeyDown=${move} onFocusIn=${stop}>
    ${Array.from({ length: size * size }, (_, cell) => html`<button type="button" tabindex=${cell ? -1 : 0} ...${cellOf(cell)} />`)}
  </div>`;
}

export const pick = (fields, ...names) => Object.fromEntries(names.map((name) => [name, fields[name]]));
