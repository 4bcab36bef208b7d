// One method of search as it is watched: its steps, its board and its figures.

import { Board } from "./board.js";
import { row } from "./controls.js";
import { h } from "./dom.js";
import { Search, pathTo } from "./search.js";
import { freeSquares, layerOf, occupied, piecesOf } from "./squares.js";
import { Task } from "./task.js";
import { counted, grouped, sentence } from "./words.js";

/** @import { Picture } from "./board.js" */
/** @import { Child, Shape } from "./dom.js" */
/** @import { Page } from "./page.js" */
/** @import { Moment } from "./search.js" */

/** Every step is kept, so that one can go back. Most methods also tell of each square at each step. */
export const MOST_STEPS = 200_000;
const MOST_SQUARES = 3_000_000;

/**
 * @param {Puzzle} puzzle
 * @param {TraceStep | null} step
 * @returns {Picture}
 */
function pictureOf(puzzle, step) {
  if (!step) return {};
  const {
    action,
    square,
    piece = "",
    obstacles = [],
    placement,
    remaining,
    conflicts,
    removed = [],
    focus,
  } = step;
  const [pieces, standing] = [piecesOf(puzzle, placement), new Set(occupied(placement))];
  if (action === "solution") return { pieces, isSolved: true };
  if (conflicts) {
    const most = Math.max(...conflicts.map(([, number]) => number), 1);
    const heat = new Map(
      conflicts.map(([at, number]) => [
        at,
        {
          share: number / most,
          text: standing.has(at) ? "" : String(number),
          words: counted(number, "conflict"),
        },
      ]),
    );
    const obstacle = conflicts.flatMap(([at, number]) =>
      number > 0 && standing.has(at) && at !== square ? [at] : [],
    );
    const lines = step.from && square && step.from !== square ? [[step.from, square]] : [];
    return {
      pieces,
      heat,
      marks: { obstacle, tried: square ? [square] : [] },
      lines: /** @type {[Square, Square][]} */ (lines),
    };
  }
  const left = new Set(remaining);
  const gone = remaining
    ? [...freeSquares(puzzle)].filter((at) => !left.has(at) && !standing.has(at))
    : [];
  const marks = { gone, cross: removed.filter((at) => !standing.has(at)), focus };
  if (!square) return { pieces, marks: { ...marks, obstacle: obstacles } };
  if (action === "place") return { pieces, marks: { ...marks, tried: [square] } };
  // On a wrapped board, or from layer to layer, a straight line is not the way of the attack.
  const isStraight = puzzle.wrap === "none" && action !== "full";
  return {
    pieces: [...pieces, ...piecesOf(puzzle, { [piece]: [square] })],
    marks: { ...marks, refused: [square], obstacle: obstacles },
    lines: isStraight
      ? obstacles.filter((from) => layerOf(from) === layerOf(square)).map((from) => [from, square])
      : [],
  };
}

/**
 * How many squares each file has left. A file that has none, and has its piece, is done with.
 * @param {Puzzle} puzzle
 * @param {TraceStep} step
 * @returns {Child}
 */
function squaresLeft({ diagram }, { remaining, placement }) {
  const fileOf = (/** @type {Square} */ square) => square.replace(/\d.*/, "");
  const [left, filled] = [
    Map.groupBy(remaining ?? [], fileOf),
    new Set(occupied(placement).map(fileOf)),
  ];
  const files = [...new Set(diagram?.squares.map(fileOf))].filter(
    (file) => left.has(file) || !filled.has(file),
  );
  const items = files.map((file) => h("li", {}, `${file}: ${left.get(file)?.length ?? 0}`));
  return remaining && listing("Squares left", "Squares left", items);
}

/**
 * @param {string} legend
 * @param {string} label
 * @param {Shape[]} items
 * @returns {Shape}
 */
function listing(legend, label, items) {
  return row(
    h("span", { class: "legend" }, legend),
    h("ol", { class: "stack", "aria-label": label }, ...items),
  );
}

export class Lane {
  /** @type {string[]} */
  hints = [];
  #page;
  #board;
  #request;
  #most;

  /**
   * @param {Page} page
   * @param {string} method
   * @param {number | undefined} limit The solution at which the search ends.
   * @param {number} seed
   */
  constructor(page, method, limit, seed) {
    const { puzzle } = page.draft;
    this.method = method;
    this.search = new Search(occupied(puzzle?.given ?? {}).length);
    this.task = new Task("Searching", page);
    this.#page = page;
    this.#board = new Board("The search");
    this.#request = { method, limit, squares: true, ...(method === "min-conflicts" && { seed }) };
    const squares = method === "backtrack" ? 1 : (puzzle?.diagram?.squares.length ?? 1);
    this.#most = Math.min(MOST_STEPS, Math.ceil(MOST_SQUARES / squares));
  }

  /** @returns {boolean} Whether no more steps will come, unless the user tries again after a failure. */
  get isFull() {
    return this.search.isWhole || this.task.hasFailed || this.search.steps >= this.#most;
  }

  /**
   * Asks for more steps well before they are needed.
   * @param {number} wanted
   */
  load(wanted) {
    const { search } = this;
    if (
      this.isFull ||
      wanted < search.steps / 2 ||
      this.task.isRunning ||
      !this.#page.draft.puzzle?.diagram
    )
      return;
    this.task.run(async (ask) => {
      const to = Math.min(
        Math.max(Math.ceil(this.#most / 100), 2 * search.steps, wanted),
        this.#most,
      );
      const request = {
        ...this.#request,
        puzzle: this.#page.draft.settled,
        from: search.steps,
        to,
      };
      this.hints = (await ask("trace", request, (step) => search.add(step))).hints;
      search.isWhole = search.steps < to;
    });
  }

  /**
   * @param {number} number
   * @returns {Moment}
   */
  after(number) {
    return this.search.after(Math.min(number, this.search.steps));
  }

  /**
   * The board after a step, and what is listed under it.
   * @param {number} number
   * @returns {Child[]}
   */
  stage(number) {
    const [{ puzzle }, { step, branch }] = [this.#page.draft, this.after(number)];
    const isMixed = (puzzle?.kinds.length ?? 0) > 1;
    const stack = pathTo(branch)
      .slice(1)
      .map((it) => h("li", {}, isMixed ? `${it.piece} ${it.square}` : it.square));
    return [
      this.#board.view(puzzle, puzzle ? pictureOf(puzzle, step) : {}),
      puzzle && step && squaresLeft(puzzle, step),
      this.method !== "min-conflicts" && listing("Stack", "The stack", stack),
    ];
  }

  /**
   * What a step does, and the work up to it.
   * @param {number} number
   * @param {boolean} isPaused A screen reader could not keep up with the playing.
   * @returns {Child[]}
   */
  account(number, isPaused) {
    const { search } = this;
    const { text, step, placements, backtracks, solutions } = this.after(number);
    const isLast = number >= search.steps && this.isFull && search.steps > 0;
    const over =
      solutions === this.#request.limit
        ? "The search stops at its first solution."
        : `The search is over, with ${counted(solutions, "solution")}.`;
    const end = search.isWhole ? over : "The page has no more steps than these.";
    const start = search.steps > 0 ? "Press Play, or go one step at a time." : "";
    const counts = {
      Step: Math.min(number, search.steps),
      Placements: placements,
      Backtracks: backtracks,
      Solutions: solutions,
    };
    return [
      h(
        "div",
        { class: "caption", role: "status", "aria-live": isPaused ? "polite" : "off" },
        sentence(step?.action === "solution" ? `Solution ${solutions}` : text || start),
        (isLast || (search.isWhole && search.steps === 0)) && sentence(end),
      ),
      h(
        "dl",
        { class: "figures" },
        ...Object.entries(counts).map(([name, it]) =>
          h("div", {}, h("dt", {}, name), h("dd", {}, grouped(it))),
        ),
      ),
      this.task.view(),
    ];
  }
}
