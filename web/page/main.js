// Opens the view that the address names.

import { Address, decode, encode } from "./address.js";
import { fill, h } from "./dom.js";
import { Draft } from "./draft.js";
import { asker, complaintOf, hasServer } from "./solver/ask.js";
import { fromServer, rememberSecret } from "./solver/server.js";
import { keep, recall } from "./storage.js";
import { compare } from "./views/compare.js";
import { explore } from "./views/explore.js";
import { play } from "./views/play.js";
import { set } from "./views/set.js";
import { tryIt } from "./views/try.js";
import { watch } from "./views/watch.js";
import { complaint } from "./words.js";

/** @import { State } from "./address.js" */
/** @import { Page } from "./page.js" */

const EIGHT_QUEENS = 'board = 8\n\n[pieces]\nqueen = "n"\n';
const THEME = "standoff-theme";

/** @typedef {{ name: string, title: string, open: (page: Page) => HTMLElement, holds: "pieces" | "regions" }} View */

/** @type {[View, ...View[]]} */
const VIEWS = [
  { name: "explore", title: "Explore", open: explore, holds: "pieces" },
  { name: "try", title: "Try", open: tryIt, holds: "pieces" },
  { name: "watch", title: "Watch", open: watch, holds: "pieces" },
  { name: "compare", title: "Compare", open: compare, holds: "pieces" },
  { name: "play", title: "Play", open: play, holds: "regions" },
  { name: "set", title: "Set", open: set, holds: "regions" },
];

/** @type {Partial<Record<View["holds"], string>>} The puzzle that goes along to another view. */
const latest = {};
/** @type {Map<View, State>} Each view as it was left. */
const left = new Map();
/** What a change of the puzzle makes void. */
const PLACE_IN_PUZZLE = { n: "", step: "", pieces: "", crosses: "" };
const main = document.querySelector("main") ?? document.body;
const links = VIEWS.map((view) => ({ view, link: h("a", {}, view.title) }));
let opened = new AbortController();

function updateLinks() {
  for (const { view, link } of links) {
    const [state, puzzle] = [left.get(view), latest[view.holds]];
    link.href = encode({
      view: view.name,
      ...state,
      puzzle,
      ...(state?.puzzle !== puzzle && PLACE_IN_PUZZLE),
    });
  }
}

/**
 * @param {Catalogue} catalogue
 * @param {string} usual The puzzle where the address has none.
 */
function open(catalogue, usual) {
  opened.abort();
  const { signal: closed } = (opened = new AbortController());
  const state = decode(location.hash);
  const view = VIEWS.find(({ name }) => name === state?.view) ?? VIEWS[0];
  links.forEach((each) => (each.link.ariaCurrent = state && each.view === view ? "page" : null));
  document.title = `${view.title} · standoff`;
  if (!state) {
    const message = "this link is from a later release of standoff";
    fill(
      main,
      h("h1", {}, "standoff"),
      complaint({ message, help: ["open it with that release"], line: null }),
    );
    return;
  }
  const puzzle = state.puzzle ?? (view.holds === "pieces" ? usual : undefined);
  const address = new Address({ ...state, view: view.name, puzzle }, closed, (state) => {
    left.set(view, state);
    updateLinks();
  });
  const draft = new Draft(catalogue, closed, main);
  draft.listen(({ text, puzzle }, cause) => {
    const old = address.state.puzzle;
    if (old === undefined || old === text) address.replace({ puzzle: text });
    else address.push({ puzzle: text, ...PLACE_IN_PUZZLE }, cause);
    latest[view.holds] = text;
    if (puzzle?.stars) latest.regions = text;
    updateLinks();
  });
  fill(main, view.open({ catalogue, address, draft, closed }));
  if (puzzle !== undefined) draft.setText(puzzle);
}

function offerThemes() {
  const { style } = document.documentElement;
  style.colorScheme = recall(THEME);
  document.querySelector("#theme")?.addEventListener("click", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (style.colorScheme || usual) === "dark" ? "light" : "dark";
    keep(THEME, (style.colorScheme = wanted === usual ? "" : wanted));
  });
}

if (hasServer) rememberSecret();
offerThemes();
updateLinks();
document.querySelector("nav")?.append(...links.map(({ link }) => link));
try {
  const start = hasServer ? fromServer("start.toml").then((response) => response.text()) : "";
  const [{ answer }, given] = await Promise.all([asker(opened.signal)("catalogue", {}), start]);
  const follow = () => answer && open(answer, given || EIGHT_QUEENS);
  addEventListener("popstate", follow);
  follow();
} catch (error) {
  fill(main, complaint(complaintOf(error)));
}
