// Asking the server, which holds all the puzzle logic. Every reply is filed under its question.

import { shortened } from "./held.js";
import { t } from "./language.js";
import { redraw } from "./state.js";

const TYPING_PAUSE = 120;
const MOST_ANSWERS = 40;

const answers = new Map();
const latest = new Map(); // Each action's last value, for a drawing to show dimmed meanwhile.
let wanted = new Set();

export const keyOf = (action, fields) => JSON.stringify([action, fields], (_, value) => shortened(value));

const retrying = [];

export function failure(status) {
  const message = () => {
    if (status === 413) return t("That is too large for the page, which takes files of up to 7 MB. The command takes more.");
    if (status === 403) return t("This page is out of date. Open the address that Rejilla printed last.");
    return status ? t("The server could not do that.") : t("The server does not answer. Start it again with: rejilla web");
  };
  return { error: { message, passing: true } };
}

export const post = (action, fields, signal) => fetch(`api/${action}`, { method: "POST", body: JSON.stringify(fields), signal });

/** `{value}` or `{error}`. */
export async function ask(action, fields, signal) {
  try {
    const response = await post(action, fields, signal);
    if (!response.ok) return failure(response.status);
    const value = await response.json();
    return value.error ? value : { value };
  } catch {
    return failure();
  }
}

/** While drawing: `{value}`, `{error}` or `{working, last}` for these very fields; `{}` for none. */
export function answer(action, fields) {
  if (!fields) return {};
  const key = keyOf(action, fields);
  wanted.add(key);
  if (!answers.has(key)) {
    const control = new AbortController();
    answers.set(key, { working: control });
    setTimeout(async () => {
      const reply = await ask(action, fields, control.signal);
      if (control.signal.aborted) return;
      answers.set(key, reply);
      redraw();
    }, document.activeElement.matches("textarea, [type=text]") ? TYPING_PAUSE : 0);
  }
  const reply = answers.get(key);
  if (!reply.working) latest.set(action, reply.value);
  return { ...reply, last: latest.get(action) };
}

/** After drawing: give up the questions that nothing on the screen asks any more. */
export function settle() {
  for (const [key, reply] of answers) {
    if (wanted.has(key) || !(reply.working || reply.error || answers.size > MOST_ANSWERS)) continue;
    reply.working?.abort();
    answers.delete(key);
  }
  wanted = new Set();
}

export const onRetry = (forget) => retrying.push(forget);

/** Have the questions that got no reply asked again, and forget that they failed. */
export function retry() {
  for (const forget of retrying) forget();
  for (const [key, reply] of answers) if (reply.error?.passing) answers.delete(key);
}

/** Each object of a response that is lines of JSON, as it comes. */
export async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
