// What a click on the board of Explore changes in the puzzle.

import { HOLES, WALLS, paintables, painted, squaresAt, toggled, withNextClue } from "./sets.js";

/** @import { Draft } from "./draft.js" */

/** @type {Record<string, string[]>} */
const GAPS = { hole: HOLES, wall: WALLS };

/** A tool is the number of one of the puzzle's kinds, or one of `tools`. */
export class Brush {
  #draft;
  /** @type {Puzzle | null} The latest that there was, so that a click can take back a mistake. */
  #puzzle = null;
  /** @type {string[]} The tools that the puzzle had when it last changed. */
  #known = [];
  /** @type {string | undefined} The tool of a list that the latest edit has added. */
  added;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    draft.listen((cause) => {
      const added = this.tools.find((tool) => !this.#known.includes(tool));
      this.added = cause === "edited" ? added : undefined;
      [this.#puzzle, this.#known] = [draft.puzzle ?? this.#puzzle, this.tools];
    });
  }

  /** @returns {string[]} The tools that place no piece. */
  get tools() {
    const lists = paintables(this.#draft.keys ?? []).map(({ name }) => name);
    return [...Object.keys(GAPS), "clue", ...lists];
  }

  /**
   * @param {string} tool
   * @returns {Square[]} The squares that it has painted, which the board itself may not show.
   */
  squares(tool) {
    const [{ keys, puzzle }, path] = [this.#draft, this.#listOf(tool)];
    return keys && puzzle && path ? squaresAt(keys, puzzle, path) : [];
  }

  /**
   * @param {string} tool
   * @param {Square} square
   */
  press(tool, square) {
    const [draft, puzzle, list] = [this.#draft, this.#puzzle, this.#listOf(tool)];
    if (!puzzle) return;
    const kind = draft.puzzle?.kinds[Number(tool)];
    const path = GAPS[tool] ?? (kind && ["given", kind.name]);
    if (list) draft.edit((keys) => painted(keys, puzzle, list, square));
    else if (path) draft.edit((keys) => toggled(keys, puzzle, path, square));
    else if (tool === "clue") draft.edit((keys) => withNextClue(keys, puzzle, square));
  }

  /**
   * @param {string} tool
   * @returns {string[] | undefined}
   */
  #listOf(tool) {
    return paintables(this.#draft.keys ?? []).find(({ name }) => name === tool)?.path;
  }
}
