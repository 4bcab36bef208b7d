// Watch: a method of search step by step, or two side by side.

import {
  button,
  card,
  checkbox,
  field,
  plainCard,
  row,
  select,
  signButton,
  withText,
} from "../controls.js";
import { h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { Lane, MOST_STEPS } from "../lane.js";
import { NO_MARKS } from "../marks.js";
import { layout } from "../page.js";
import { shareCard } from "../share.js";
import { piecesOf } from "../squares.js";
import { Store } from "../store.js";
import { tree } from "../tree.js";
import { notes } from "../words.js";

/** @import { Child, Shape } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {string} method
 * @property {string} beside The second method, or nothing.
 * @property {number} seed That of min-conflicts.
 * @property {Lane[]} lanes
 * @property {number} wanted The step to show, once it has come.
 * @property {"paused" | "playing" | "seeking"} motion It seeks the next solution as fast as it can.
 * @property {number} speed Its place among the speeds.
 * @property {boolean} pauses Whether a solution ends the playing.
 */

const TREE =
  "Each line is a piece that was placed. The bold path is on the board, and a large dot is a solution.";
const REMOVALS =
  "Greyed squares are out of the search, and a cross marks those that this step removed. The striped file is the one that the step is about.";
const CONFLICTS =
  "Each number tells how many conflicts a piece would have on that square. A framed piece is in conflict, or has just moved.";
/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000];

/**
 * @param {State} state
 * @returns {{ at: number, last: number, isLast: boolean }} The step that is shown, and the last that can be.
 */
function placeOf({ lanes, wanted }) {
  const loading = lanes.filter((lane) => !lane.isFull).map((lane) => lane.search.steps);
  const last =
    loading.length > 0
      ? Math.min(...loading)
      : Math.max(...lanes.map((lane) => lane.search.steps), 0);
  return { at: Math.min(wanted, last), last, isLast: wanted >= last && loading.length === 0 };
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function watch(page) {
  const { draft, address, closed, catalogue } = page;
  const linkedStep = () =>
    Math.min(Math.max(parseInt(address.state.step ?? "") || 0, 0), MOST_STEPS);
  const ideas = new Map(catalogue.methods);
  const known = (method = "") => (ideas.has(method) ? method : "");
  const store = new Store(
    page,
    /** @type {State} */ ({
      method: known(address.state.method) || "backtrack",
      beside: known(address.state.beside),
      seed: Math.max(parseInt(address.state.seed ?? "") || 1, 1) % 2 ** 32,
      lanes: [],
      wanted: linkedStep(),
      motion: "paused",
      speed: 3,
      pauses: true,
    }),
    ({ wanted, method, beside, seed }) => ({
      step: wanted > 0 ? String(wanted) : "",
      method: method === "backtrack" ? "" : method,
      beside,
      seed: seed === 1 ? "" : String(seed),
    }),
  );

  /**
   * @param {number} wanted
   * @param {State["motion"]} [motion]
   */
  function goTo(wanted, motion = "paused") {
    store.set({ wanted, motion });
    store.state.lanes.forEach((lane) => lane.load(wanted));
  }

  /**
   * Starts the searches afresh. Two of them race to their first solutions.
   * @param {Partial<State>} changes
   */
  function restart(changes) {
    store.state.lanes.forEach((lane) => lane.task.cancel());
    const { method, beside, seed } = { ...store.state, ...changes };
    const lanes = [method, beside]
      .filter(Boolean)
      .map((it) => new Lane(page, it, beside ? 1 : undefined, seed));
    store.set({ wanted: 0, ...changes, lanes });
    goTo(store.state.wanted);
  }

  /** The request for the next frame. */
  let frame = 0;

  /** @param {State["motion"]} motion */
  function play(motion) {
    cancelAnimationFrame(frame);
    // Where the playing has got to, between steps.
    let [position, before] = [placeOf(store.state).at + 1, performance.now()];
    const advance = () => {
      const [{ lanes, speed, pauses }, { at, last, isLast }, now] = [
        store.state,
        placeOf(store.state),
        performance.now(),
      ];
      if (store.state.motion !== motion || closed.aborted) return;
      const rate = motion === "seeking" ? 1e6 : (SPEEDS[speed] ?? 1);
      // A hidden tab gets no frames, and should not leap ahead when it is seen again.
      [position, before] = [
        Math.min(position + (rate * Math.min(now - before, 250)) / 1000, last),
        now,
      ];
      let number = at;
      const solves = (/** @type {Lane} */ lane) =>
        number <= lane.search.steps && lane.after(number).step?.action === "solution";
      const isStop = () => (pauses || motion === "seeking") && number > at && lanes.some(solves);
      while (number + 1 <= position && !isStop()) number += 1;
      if (isStop() || isLast) return goTo(number);
      if (number > at) goTo(number, motion);
      frame = requestAnimationFrame(advance);
    };
    goTo(placeOf(store.state).at, motion);
    advance();
  }

  draft.listen(() => restart({ wanted: linkedStep() }));
  restart({ wanted: linkedStep() });

  /**
   * @param {Lane} lane
   * @returns {Child}
   */
  function about({ method, hints }) {
    const legend =
      method === "min-conflicts" ? [CONFLICTS] : method === "backtrack" ? [] : [REMOVALS];
    return notes([ideas.get(method) ?? "", ...legend, ...hints]);
  }

  /**
   * @param {State} state
   * @returns {Shape}
   */
  function steps(state) {
    const [{ method, beside, seed, lanes, motion, speed, pauses }, { at, isLast }] = [
      state,
      placeOf(state),
    ];
    const [canGoOn, isPaused] = [Boolean(draft.puzzle?.diagram) && !isLast, motion === "paused"];
    const rate = `${SPEEDS[speed]?.toLocaleString("en")} steps a second`;
    const slider = {
      type: "range",
      min: 0,
      max: SPEEDS.length - 1,
      value: speed,
      "aria-valuetext": rate,
    };
    const only = beside ? undefined : lanes[0];
    return plainCard(
      "The steps",
      row(
        field(
          "Method",
          select([...ideas.keys()], method, (method) => restart({ method })),
        ),
        field(
          "Beside it",
          select([["", "none"], ...ideas.keys()], beside, (beside) => restart({ beside })),
        ),
        [method, beside].includes("min-conflicts") &&
          button("Another start", () => restart({ seed: seed + 1 })),
      ),
      row(
        signButton("«", "Back to the start", at > 0 && (() => goTo(0))),
        signButton("‹", "Step back", at > 0 && (() => goTo(at - 1))),
        button(
          isPaused ? "Play" : "Pause",
          canGoOn && (() => (isPaused ? play("playing") : goTo(at))),
          { class: "primary play" },
        ),
        signButton("›", "Step forward", canGoOn && (() => goTo(at + 1))),
        button("Next solution", canGoOn && (() => play("seeking"))),
      ),
      h("div", {}, ...(only?.account(at, isPaused) ?? []), only && about(only)),
      row(
        field(
          "Speed",
          h("input", {
            ...slider,
            oninput: withText((speed) => store.set({ speed: Number(speed) })),
          }),
        ),
        h("span", { class: "note" }, rate),
      ),
      checkbox("Pause at each solution", pauses, (pauses) => store.set({ pauses })),
    );
  }

  const controls = controlsCard(page);
  const share = shareCard(page, {
    marks() {
      const step = store.state.lanes[0]?.after(placeOf(store.state).at).step;
      return {
        ...NO_MARKS,
        pieces: draft.puzzle ? piecesOf(draft.puzzle, step?.placement ?? {}) : [],
      };
    },
    command() {
      const { method, seed } = store.state;
      const seeded = method === "min-conflicts" ? ["--seed", String(seed)] : [];
      return [
        "solve",
        "--trace",
        ...(method === "backtrack" ? [] : ["--method", method]),
        ...seeded,
      ];
    },
  });
  return () => {
    const [{ lanes, motion }, { at }] = [store.state, placeOf(store.state)];
    const column = (/** @type {Lane} */ lane) =>
      h(
        "section",
        { class: "stage", "aria-label": lane.method },
        h("h2", {}, lane.method),
        ...lane.stage(at),
        ...lane.account(at, motion === "paused"),
        about(lane),
      );
    const trees = lanes
      .filter((lane) => lane.method !== "min-conflicts")
      .map(({ method, search }) =>
        card(
          lanes.length > 1 ? `The tree of ${method}` : "The tree",
          tree(search, Math.min(at, search.steps)),
          notes([TREE]),
        ),
      );
    return layout(
      draft,
      lanes.length > 1
        ? [h("div", { class: "lanes" }, ...lanes.map(column))]
        : (lanes[0]?.stage(at) ?? []),
      [
        steps(store.state),
        h("div", { class: "trees" }, ...trees),
        controls(),
        fileCard(page),
        share(),
      ],
    );
  };
}
