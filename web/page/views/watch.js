// Watch: backtracking, step by step.

import { Board } from "../board.js";
import {
  button,
  card,
  checkbox,
  field,
  plainCard,
  row,
  signButton,
  withText,
} from "../controls.js";
import { h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { NO_MARKS } from "../marks.js";
import { layout } from "../page.js";
import { Search, pathTo } from "../search.js";
import { shareCard } from "../share.js";
import { layerOf, piecesOf } from "../squares.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { tree } from "../tree.js";
import { counted, grouped, notes, sentence } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Shape } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {Search} search The steps that have come.
 * @property {number} wanted The step to show, once it has come.
 * @property {"paused" | "playing" | "seeking"} motion It seeks the next solution as fast as it can.
 * @property {number} speed Its place among the speeds.
 * @property {boolean} pauses Whether a solution ends the playing.
 * @property {string[]} hints
 */

const LEGEND =
  "Each line is a piece that was placed. The bold path is on the board, and a large dot is a solution.";
/** Every step is kept, so that one can go back. */
const MOST_STEPS = 200_000;
const FIRST_STEPS = 2000;
/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000];

/**
 * @param {Puzzle} puzzle
 * @param {TraceStep | null} step
 * @returns {Picture}
 */
function pictureOf(puzzle, step) {
  if (!step) return {};
  const { action, square, piece = "", obstacles = [], placement } = step;
  const pieces = piecesOf(puzzle, placement);
  if (!square) return { pieces, isSolved: true };
  if (action === "place") return { pieces, marks: { tried: [square] } };
  // On a wrapped board, or from layer to layer, a straight line is not the way of the attack.
  const isStraight = puzzle.wrap === "none" && action !== "full";
  return {
    pieces: [...pieces, ...piecesOf(puzzle, { [piece]: [square] })],
    marks: { refused: [square], obstacle: obstacles },
    lines: isStraight
      ? obstacles.filter((from) => layerOf(from) === layerOf(square)).map((from) => [from, square])
      : [],
  };
}

/**
 * @param {State} state
 * @returns {{ at: number, isLast: boolean }} The step that is shown.
 */
function placeOf({ search, wanted }) {
  const at = Math.min(wanted, search.steps);
  return { at, isLast: at === search.steps && (search.isWhole || at === MOST_STEPS) };
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function watch(page) {
  const { draft, address, closed } = page;
  const loading = new Task("Searching", page);
  const linkedStep = () =>
    Math.min(Math.max(parseInt(address.state.step ?? "") || 0, 0), MOST_STEPS);
  const store = new Store(
    page,
    /** @type {State} */ ({
      search: new Search(),
      wanted: linkedStep(),
      motion: "paused",
      speed: 3,
      pauses: true,
      hints: [],
    }),
    ({ wanted }) => ({ step: wanted > 0 ? String(wanted) : "" }),
  );

  /**
   * Goes to a step, and asks for more steps well before they are needed.
   * @param {number} wanted
   * @param {State["motion"]} [motion]
   */
  function goTo(wanted, motion = "paused") {
    store.set({ wanted, motion });
    const { search } = store.state;
    const hasEnough = search.isWhole || search.steps >= MOST_STEPS || wanted < search.steps / 2;
    if (hasEnough || loading.isRunning || !draft.puzzle?.diagram) return;
    loading.run(async (ask, signal) => {
      const to = Math.min(Math.max(FIRST_STEPS, 2 * search.steps, wanted), MOST_STEPS);
      const { hints } = await ask(
        "trace",
        { puzzle: draft.settled, from: search.steps, to },
        (step) => search.add(step),
      ).catch((error) => {
        if (!signal.aborted) store.set({ motion: "paused" });
        throw error;
      });
      search.isWhole = search.steps < to;
      store.set({ hints, wanted: placeOf(store.state).at });
    });
  }

  /** The request for the next frame. */
  let frame = 0;

  /** @param {State["motion"]} motion */
  function play(motion) {
    cancelAnimationFrame(frame);
    // Where the playing has got to, between steps.
    let [position, before] = [placeOf(store.state).at + 1, performance.now()];
    const advance = () => {
      const [{ search, speed, pauses }, { at, isLast }, now] = [
        store.state,
        placeOf(store.state),
        performance.now(),
      ];
      if (store.state.motion !== motion || closed.aborted) return;
      const rate = motion === "seeking" ? 1e6 : (SPEEDS[speed] ?? 1);
      // A hidden tab gets no frames, and should not leap ahead when it is seen again.
      [position, before] = [
        Math.min(position + (rate * Math.min(now - before, 250)) / 1000, search.steps),
        now,
      ];
      let number = at;
      const isStop = () =>
        (pauses || motion === "seeking") &&
        number > at &&
        search.after(number).step?.action === "solution";
      while (number + 1 <= position && !isStop()) number += 1;
      if (isStop() || isLast) return goTo(number);
      if (number > at) goTo(number, motion);
      frame = requestAnimationFrame(advance);
    };
    goTo(placeOf(store.state).at, motion);
    advance();
  }

  draft.listen(() => {
    loading.cancel();
    store.set({ search: new Search(), hints: [], wanted: linkedStep() });
    goTo(store.state.wanted);
  });

  const moment = () => store.state.search.after(placeOf(store.state).at);

  /**
   * @param {State} state
   * @returns {Shape}
   */
  function steps(state) {
    const [{ search, motion, speed, pauses, hints }, { at, isLast }] = [state, placeOf(state)];
    const { text, step, tries, backtracks, solutions } = moment();
    const isReady = Boolean(draft.puzzle?.diagram);
    const [canGoOn, isPaused] = [isReady && !isLast, motion === "paused"];
    const end = search.isWhole
      ? `The search is over, with ${counted(solutions, "solution")}.`
      : "The page keeps no more steps than these.";
    const start = search.steps > 0 ? "Press Play, or go one step at a time." : "";
    const rate = `${SPEEDS[speed]?.toLocaleString("en")} steps a second`;
    const slider = {
      type: "range",
      min: 0,
      max: SPEEDS.length - 1,
      value: speed,
      "aria-valuetext": rate,
    };
    const counts = Object.entries({
      Step: at,
      Tries: tries,
      Backtracks: backtracks,
      Solutions: solutions,
    });
    return plainCard(
      "The steps",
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
      // A screen reader could not keep up with the playing.
      h(
        "div",
        { class: "caption", role: "status", "aria-live": isPaused ? "polite" : "off" },
        sentence(step?.action === "solution" ? `Solution ${solutions}` : text || start),
        isLast && sentence(end),
      ),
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
      h(
        "dl",
        { class: "figures" },
        ...counts.map(([name, it]) => h("div", {}, h("dt", {}, name), h("dd", {}, grouped(it)))),
      ),
      loading.view(),
      notes(hints),
    );
  }

  const [board, controls] = [new Board("The search"), controlsCard(page)];
  const share = shareCard(page, {
    marks: () => ({
      ...NO_MARKS,
      pieces: draft.puzzle ? piecesOf(draft.puzzle, moment().step?.placement ?? {}) : [],
    }),
    command: () => ["solve", "--trace"],
  });
  return () => {
    const [{ puzzle }, { step, branch }] = [draft, moment()];
    const isMixed = (puzzle?.kinds.length ?? 0) > 1;
    const stack = pathTo(branch)
      .slice(1)
      .map((it) => h("li", {}, isMixed ? `${it.piece} ${it.square}` : it.square));
    return layout(
      draft,
      [
        board.view(puzzle, puzzle ? pictureOf(puzzle, step) : {}),
        row(
          h("span", { class: "legend" }, "Stack"),
          h("ol", { class: "stack", "aria-label": "The stack" }, ...stack),
        ),
      ],
      [
        steps(store.state),
        card("The tree", tree(store.state.search, placeOf(store.state).at), notes([LEGEND])),
        controls(),
        fileCard(page),
        share(),
      ],
    );
  };
}
