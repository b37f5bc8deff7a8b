// The page's language. Its own words, like the library's, are in the package's catalogues.

const STORED = "rejilla-language";

/** What the server says once: its catalogues, its word lists' languages, a display's shape. */
export const facts = await (await fetch("api/facts", { method: "POST", body: JSON.stringify({ locale: navigator.language }) })).json();

function stored(choice) {
  try {
    if (choice) localStorage.setItem(STORED, choice);
    return localStorage.getItem(STORED);
  } catch {
    return choice; // Storage is blocked: the choice lasts as long as the page.
  }
}

const locales = Object.keys(facts.words);
const wishes = [stored(), ...navigator.languages].map((tag) => tag?.split("-")[0]);
let current = wishes.find((code) => locales.includes(code)) ?? "en";

export const language = () => current;
export const nextLanguage = () => locales[(locales.indexOf(current) + 1) % locales.length];
export const switchLanguage = () => stored((current = nextLanguage()));
export const languageName = (code, spoken = current) => new Intl.DisplayNames(spoken, { type: "language" }).of(code);

/** An English text, which must be a literal, in the page's language, with each {name} filled in. */
export function t(text, values = {}) {
  return (facts.words[current][text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(current));
}

/** The server sends each message in every language, so that none has to be asked for again. */
export const said = (message) => (typeof message === "function" ? message() : (message?.[current] ?? message));
