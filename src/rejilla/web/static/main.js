// Draws the view that the address names. All that is on the screen comes from the state.

import { settle } from "./api.js";
import * as codenames from "./codenames.js";
import * as contest from "./contest.js";
import * as grille from "./grille.js";
import { language, languageName, nextLanguage, switchLanguage, t } from "./language.js";
import { html } from "./results.js";
import * as segments from "./segments.js";
import { addressOf, go, redraw, state, viewName, watch } from "./state.js";
import { render } from "./vendor/preact.js";

const views = { grille, codenames, segments, contest };

let pressed = null;
addEventListener("click", ({ target }) => (pressed = target.closest("main button")), true);
addEventListener("input", ({ target }) => (pressed = target), true);

function visit(event, view) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // For another tab.
  event.preventDefault();
  go(view);
}

function page(name) {
  const names = { grille: t("Grille"), codenames: "Codenames", segments: t("Segments"), contest: t("Contest") };
  const [next, { title, lead, panels }] = [nextLanguage(), views[name].view(state())];
  document.title = `${names[name]} · Rejilla`;
  document.documentElement.lang = language();
  return html`
    <header>
      <span class="brand"><img src="icon.svg" alt="" width="28" height="28" />Rejilla</span>
      <nav>${Object.keys(views).map((view) => html`<a href=${addressOf(view)} aria-current=${view === name ? "page" : null} onClick=${(event) => visit(event, view)}>${names[view]}</a>`)}</nav>
      <button id="language" type="button" lang=${next} onClick=${() => (switchLanguage(), redraw())}>
        ${languageName(next, next).replace(/^./, (first) => first.toUpperCase())}
      </button>
    </header>
    <main><section key=${name} id=${name}><h1>${title}</h1><p class="lead">${lead}</p><div class="panels">${panels}</div></section></main>`;
}

watch(views, () => {
  // What was last pressed stays under the finger, whatever grows or shrinks above it.
  const before = pressed?.getBoundingClientRect().top;
  render(page(viewName()), document.body);
  settle();
  if (pressed?.isConnected && before >= 0 && before < innerHeight) {
    const moved = pressed.getBoundingClientRect().top - before;
    if (moved) scrollBy(0, moved);
  }
});
