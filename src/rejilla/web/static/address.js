// The browser's address, which follows the state. Browsers ignore or refuse a page that changes
// it too often, so it may lag a moment behind.

import { isName, save } from "./held.js";

const MOST_A_SECOND = 8;
const RETRY = 250; // Milliseconds.
const DRAFT_PAUSE = 1000; // A long text is stored for good once an address names it, so that waits.
const UNWRITTEN = "rejilla-unwritten";

let pending = null; // The address to write, and whether that is a step for Back.
let timer;
let writes = []; // When the last few were.

export const queryIn = (address) => new URLSearchParams(address.replace(/^[^?]*/, ""));
export const namesIn = (address) => [...queryIn(address).values()].filter(isName);

/** Read a value of this tab's own, or write one. Without storage, it lasts as long as the page. */
export function tabStored(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function follow(address, { isStep, isDraft }) {
  if (isStep && pending && !pending.isStep) write(); // It belongs to the step before.
  pending = { address, isStep: isStep || Boolean(pending?.isStep) };
  later(isDraft ? DRAFT_PAUSE : 0);
}

function later(wait) {
  clearTimeout(timer);
  writes = writes.filter((time) => performance.now() - time < 1000);
  if (wait || writes.length >= MOST_A_SECOND) timer = setTimeout(() => later(0), wait || RETRY);
  else if (pending && !write()) later(RETRY);
}

function write() {
  const { address, isStep } = pending;
  namesIn(address).forEach(save);
  writes.push(performance.now());
  try {
    if (address !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Refused, for now.
  }
  if (address === location.hash) pending = null;
  return !pending;
}

/** Call `arrive` with the address now, and whenever the visitor goes to another. */
export function onArrival(arrive) {
  addEventListener("popstate", () => ((pending = null), arrive(location.hash)));
  addEventListener("blur", () => pending && write());
  // It is too late to change what a reload opens, so the next page is told.
  addEventListener("pagehide", () => {
    if (pending) namesIn(pending.address).forEach(save);
    tabStored(UNWRITTEN, pending && { shown: location.hash, address: pending.address });
  });
  const unwritten = tabStored(UNWRITTEN);
  tabStored(UNWRITTEN, null);
  if (unwritten?.shown === location.hash) history.replaceState(null, "", unwritten.address);
  arrive(location.hash);
}
