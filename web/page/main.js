// Opens the view that the address names.

import { Address, decode, encode } from "./address.js";
import { h, render } from "./dom.js";
import { Draft } from "./draft.js";
import { workOffline } from "./offline.js";
import { acceptImages } from "./screenshot.js";
import { hasServer } from "./solver/ask.js";
import { fromServer, rememberSecret } from "./solver/server.js";
import { keep, recall } from "./storage.js";
import { Task } from "./task.js";
import { compare } from "./views/compare.js";
import { explore } from "./views/explore.js";
import { play } from "./views/play.js";
import { read } from "./views/read.js";
import { saved } from "./views/saved.js";
import { set } from "./views/set.js";
import { tryIt } from "./views/try.js";
import { watch } from "./views/watch.js";
import { complaint } from "./words.js";

/** @import { State } from "./address.js" */
/** @import { Page, Render } from "./page.js" */

const EIGHT_QUEENS = '[board]\nsize = 8\n\n[pieces]\nqueen = "n"\n';
const THEME = "standoff-theme";

/** @typedef {{ name: string, title: string, open: (page: Page) => Render, holds?: "pieces" | "regions", isUnlisted?: boolean }} View */

/** @type {[View, ...View[]]} */
const VIEWS = [
  { name: "explore", title: "Explore", open: explore, holds: "pieces" },
  { name: "try", title: "Try", open: tryIt, holds: "pieces" },
  { name: "watch", title: "Watch", open: watch, holds: "pieces" },
  { name: "compare", title: "Compare", open: compare, holds: "pieces" },
  { name: "play", title: "Play", open: play, holds: "regions" },
  { name: "set", title: "Set", open: set, holds: "regions" },
  { name: "saved", title: "Saved", open: saved },
  { name: "read", title: "Read", open: read, holds: "regions", isUnlisted: true },
];

/** @type {{ pieces?: string, regions?: string }} The puzzle that goes along to another view. */
const latest = {};
/** @type {Map<View, State>} Each view as it was left. */
const left = new Map();
/** What another puzzle makes void. */
const PLACE_IN_PUZZLE = {
  n: "",
  step: "",
  pieces: "",
  crosses: "",
  barred: "",
  hints: "",
  trial: "",
};
const main = document.querySelector("main") ?? document.body;
let opened = new AbortController();

/** @type {{ view?: View, show: Render, focus?: string, reveals?: boolean, isDue?: boolean }} */
let shown = { show: () => h("div") };

function redraw() {
  if (!shown.isDue) queueMicrotask(draw);
  shown.isDue = true;
}

function draw() {
  const { view: current, show, focus, reveals } = shown;
  shown = { view: current, show };
  render(main, show());
  const links = VIEWS.filter((view) => !view.isUnlisted).map((view) => {
    const [state, puzzle] = [left.get(view), view.holds && latest[view.holds]];
    const href = encode({
      view: view.name,
      ...state,
      puzzle,
      ...(state?.puzzle !== puzzle && PLACE_IN_PUZZLE),
    });
    return h("a", { href, "aria-current": view === current && "page" }, view.title);
  });
  document.querySelectorAll("nav").forEach((nav) => render(nav, ...links));
  const control = focus && document.getElementById(focus);
  if (control) control.focus();
  if (control instanceof HTMLInputElement) control.select();
  // On a phone, the controls that bring a new board are below it.
  if (reveals) main.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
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
  document.title = `${view.title} · standoff`;
  render(main);
  if (!state) {
    const why = {
      message: "this link is from a later release of standoff",
      help: ["open it with that release"],
      line: null,
    };
    shown = { show: () => h("div", {}, h("h1", {}, "standoff"), complaint(why)) };
    return redraw();
  }
  const puzzle = state.puzzle ?? (view.holds === "pieces" ? usual : undefined);
  const address = new Address({ ...state, view: view.name, puzzle }, closed, (state) =>
    left.set(view, state),
  );
  const draft = new Draft({ catalogue, closed, redraw });
  draft.listen((cause) => {
    const [old, { text }] = [address.state.puzzle, draft];
    if (old === undefined || old === text) address.replace({ puzzle: text });
    else address.push({ puzzle: text, ...PLACE_IN_PUZZLE }, cause);
    if (view.holds) latest[view.holds] = text;
    if (draft.puzzle?.stars) latest.regions = text;
    shown.reveals = cause === "opened" && old !== undefined && Boolean(draft.puzzle);
  });
  /** @param {string} id */
  const focus = (id) => {
    shown.focus = id;
    redraw();
  };
  shown = { view, show: view.open({ catalogue, address, draft, closed, redraw, focus }) };
  if (puzzle !== undefined && view.holds) draft.setText(puzzle, "linked");
  redraw();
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
acceptImages();
const starting = new Task("Loading", { closed: new AbortController().signal, redraw });
shown.show = () => starting.view();
starting.run(async (ask) => {
  const start = hasServer ? fromServer("start.toml").then((response) => response.text()) : "";
  const [{ answer }, given] = await Promise.all([ask("catalogue", {}), start]);
  const follow = () => answer && open(answer, given || EIGHT_QUEENS);
  addEventListener("popstate", follow);
  follow();
  if (!hasServer) workOffline();
});
