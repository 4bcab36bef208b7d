// The steps of a search as they come, with the counts and the tree at each.

/**
 * A piece that was placed. Columns are the leaves of the tree, in the order in which they grew.
 * @typedef {object} Branch
 * @property {Branch | null} parent
 * @property {string} piece
 * @property {Square} square
 * @property {number} depth The root has 0.
 * @property {number} first The first column below it.
 * @property {number} last The last column below it, of the steps that have come.
 * @property {number} placedAt The number of its step.
 * @property {number} solvedAt The number of the step that found it to be a solution.
 */

/**
 * The search after a step.
 * @typedef {object} Moment
 * @property {string} text
 * @property {TraceStep | null} step
 * @property {Branch} branch The latest piece that is on the board.
 * @property {number} columns
 * @property {number} placements
 * @property {number} backtracks
 * @property {number} solutions
 */

export class Search {
  /** @type {Branch} */
  #root = {
    parent: null,
    piece: "",
    square: "",
    depth: 0,
    first: 0,
    last: 0,
    placedAt: 0,
    solvedAt: Infinity,
  };
  branches = [this.#root];
  /** @type {Moment} */
  #latest = {
    text: "",
    step: null,
    branch: this.#root,
    columns: 1,
    placements: 0,
    backtracks: 0,
    solutions: 0,
  };
  #moments = [this.#latest];
  isWhole = false;
  #givens;

  /** @param {number} givens How many pieces stand before the search. */
  constructor(givens) {
    this.#givens = givens;
  }

  /** @returns {number} */
  get steps() {
    return this.#moments.length - 1;
  }

  /**
   * @param {number} number
   * @returns {Moment}
   */
  after(number) {
    return this.#moments[number] ?? this.#latest;
  }

  /** @param {TraceStep} step */
  add(step) {
    const moment = { ...this.#latest, text: step.text ?? "", step };
    const [parent, number] = [moment.branch, this.#moments.length];
    if (step.action === "solution") {
      moment.solutions += 1;
      parent.solvedAt = number;
    } else if (step.action === "backtrack") {
      moment.backtracks += 1;
      moment.branch = parent.parent ?? parent;
    } else if (step.action === "start")
      moment.placements += Object.values(step.placement).flat().length - this.#givens;
    if (step.action === "place" || (step.action === "move" && step.from !== step.square))
      moment.placements += 1;
    if (step.action === "place") {
      // A first child continues its parent's column.
      if (this.branches.at(-1) !== parent) moment.columns += 1;
      const { piece = "", square = "" } = step;
      const first = moment.columns - 1;
      moment.branch = {
        parent,
        piece,
        square,
        depth: parent.depth + 1,
        first,
        last: first,
        placedAt: number,
        solvedAt: Infinity,
      };
      this.branches.push(moment.branch);
      for (const branch of pathTo(moment.branch)) branch.last = first;
    }
    this.#moments.push((this.#latest = moment));
  }
}

/**
 * @param {Branch} branch
 * @returns {Branch[]} From the root.
 */
export function pathTo(branch) {
  const path = [branch];
  for (let above = branch.parent; above; above = above.parent) path.push(above);
  return path.reverse();
}
