// The one state, which lives here. Each view's is spelt as an address, #view?field=text&…, less
// what has its usual value. The browser's address follows that of the view that is shown.

import { follow, namesIn, onArrival, queryIn, tabStored } from "./address.js";
import { forgetDrafts, hold, isName, load, save, textOf } from "./held.js";

const LONGEST_IN_ADDRESS = 8000;
const PINNED = ["words", "message", "lit", "class_turn"]; // What their absence means depends on other things.
const ALWAYS_HELD = ["found"];
const VIEWS = "rejilla-views";

const addresses = new Map(tabStored(VIEWS) ?? []);
let views = {};
let shown;
let draw = () => {};
let typing = null; // The field that is being typed in.

export const viewName = () => shown;
export const addressOf = (view) => addresses.get(view) ?? `#${view}`;

function queryOf(view) {
  const query = queryIn(addressOf(view));
  views[view].upgrade?.(query);
  return query;
}

export function state(view = shown) {
  const fields = views[view].usual();
  for (const [name, value] of queryOf(view)) {
    if (Object.hasOwn(fields, name)) fields[name] = isName(value) ? (textOf(value) ?? "") : value;
  }
  return fields;
}

/** Whether the address gives this field, or any field at all. */
export const isGiven = (field) => (field ? queryOf(shown).has(field) : Boolean(queryOf(shown).toString()));

/** Whether the address names a long text that is not in this browser. */
export const isLost = (field) => textOf(queryOf(shown).get(field)) === null;

/** A field that only this browser can have written, as no address can spell it out. */
export const kept = (field) => textOf(queryOf(shown).get(field));

/** Change some fields. That is a step for Back, unless `replace` is set or typing goes on. */
export function change(fields, { view = shown, replace = false, typed = null } = {}) {
  const [usual, query] = [views[view].usual(), queryOf(view)];
  for (const [name, value] of Object.entries(fields)) {
    const text = String(value);
    const isHeld = text.length > LONGEST_IN_ADDRESS || isName(text) || (text && ALWAYS_HELD.includes(name));
    if (text === usual[name] && !PINNED.includes(name)) query.delete(name);
    else query.set(name, isHeld ? hold(text) : text);
  }
  const address = `#${view}${query.toString() ? `?${query}` : ""}`;
  if (view === shown) {
    const goesOn = Boolean(typed) && typed === typing;
    if (!replace) typing = typed;
    follow(address, { isStep: !replace && !goesOn, isDraft: goesOn && isName(query.get(typed)) });
  } else namesIn(address).forEach(save);
  note(view, address);
}

export function go(view) {
  [shown, typing] = [view, null];
  follow(addressOf(view), { isStep: true });
  note(view, addressOf(view));
}

function note(view, address) {
  addresses.set(view, address);
  tabStored(VIEWS, [...addresses]);
  forgetDrafts(named());
  redraw();
}

const named = () => [...addresses.values()].flatMap(namesIn);

export async function redraw() {
  const absent = named().filter((name) => textOf(name) === undefined);
  if (!absent.length) return draw();
  document.body.inert = true;
  await Promise.all(absent.map(load));
  document.body.inert = false;
  return redraw();
}

export function watch(allViews, drawPage) {
  [views, draw] = [allViews, drawPage];
  onArrival((address) => {
    const name = address.slice(1).split("?")[0];
    [shown, typing] = [Object.hasOwn(views, name) ? name : Object.keys(views)[0], null];
    note(shown, `#${shown}${address.replace(/^[^?]*/, "")}`);
  });
}
