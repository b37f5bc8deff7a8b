// Opening a file into a field. One that is refused leaves the field as it was.

import { ask, failure, keyOf, retry } from "./api.js";
import { t } from "./language.js";
import { change, redraw, state, viewName } from "./state.js";

const LARGEST_FILE = 7_000_000;
const LISTS = ["list", "roll"]; // Those may be workbooks.
const MAY_BE_EMPTY = ["output"];

const underWay = new Map(); // For each field, a way to end its upload.
let refused = null; // A field and its error, which stand until anything in their view changes.

const marker = (view) => keyOf(view, state(view));
const fault = (message) => ({ error: { message } });

export const isBusy = (name) => underWay.has(name);
export const dismiss = () => ((refused = null), redraw());

/** Why the last file for this field was refused. Meanwhile no verdict on the old text may show. */
export function refusal(name) {
  if (refused && refused.marker !== marker(refused.view)) refused = null;
  return refused?.name === name ? refused.error : null;
}

/** `fieldsOf` gives the fields to change for what was read. */
export async function open(name, files, fieldsOf) {
  if (!files.length) return;
  const [view, mine] = [viewName(), new AbortController()];
  underWay.get(name)?.abort();
  underWay.set(name, mine);
  dismiss();
  const { value, error } = await read(name, files, mine.signal);
  if (mine.signal.aborted) return;
  underWay.delete(name);
  if (error) return (refused = { name, error, view, marker: marker(view) }), redraw();
  retry();
  change(fieldsOf(value), { view });
}

async function read(name, files, signal) {
  const rules = name === "list" && files.length > 1 ? files.find((file) => /\.aff$/i.test(file.name)) : null;
  const [file, ...others] = files.filter((each) => each !== rules);
  if (others.length) return fault(() => t("Give one file at a time. Only a Hunspell `.dic` comes with another, its `.aff`."));
  if (file.size + (rules?.size ?? 0) > LARGEST_FILE) return failure(413);
  const sent = { name: file.name, file: await base64(file), rules: rules ? await base64(rules) : "" };
  const reply = await ask(LISTS.includes(name) ? "list_of_file" : "text_of_file", sent, signal);
  const isEmpty = reply.value && !reply.value.text.trim() && !MAY_BE_EMPTY.includes(name);
  return isEmpty ? fault(() => t("That file is empty.")) : reply;
}

function base64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}
