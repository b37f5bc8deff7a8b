// Texts too long for an address. They live in the browser's database, under a hash of their content.

const texts = new Map(); // By name; null for a text that this browser does not have.
const names = new Map();
const drafts = new Set(); // The names of those that are only in memory.

const database = await new Promise((resolve) => {
  const opening = indexedDB.open("rejilla");
  opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => resolve(null);
}).catch(() => null);

const store = (mode) => database?.transaction("texts", mode).objectStore("texts");

export const isName = (value) => /^held:\w{8}$/.test(value);
export const textOf = (name) => texts.get(name);
export const shortened = (text) => names.get(text) ?? text;

function remember(name, text) {
  texts.set(name, text);
  if (text) names.set(text, name);
}

/** Keep a text in memory, and give its name. */
export function hold(text) {
  let [low, high] = [1, text.length];
  for (let place = 0; place < text.length; place++) {
    low = Math.imul(low ^ text.charCodeAt(place), 2654435761);
    high = Math.imul(high ^ (low >>> 13), 1597334677);
  }
  const name = `held:${[low, high].map((n) => ((n >>> 0) % 36 ** 4).toString(36).padStart(4, "0")).join("")}`;
  if (!texts.get(name)) drafts.add(name);
  remember(name, text);
  return name;
}

/** Store a text. It is never deleted, as a bookmark or another tab may name it. */
export function save(name) {
  if (drafts.delete(name)) store("readwrite")?.put(texts.get(name), name).transaction.commit();
}

export function forgetDrafts(except) {
  for (const name of [...drafts].filter((each) => !except.includes(each))) {
    names.delete(texts.get(name));
    texts.delete(name);
    drafts.delete(name);
  }
}

export function load(name) {
  return new Promise((resolve) => {
    const reading = store("readonly")?.get(name);
    if (reading) reading.onsuccess = reading.onerror = () => resolve(reading.result);
    else resolve(null);
  }).then((text) => remember(name, text ?? texts.get(name) ?? null));
}
