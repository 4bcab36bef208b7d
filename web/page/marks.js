// A player's marks. A change makes new ones.

import { freeSquares, piecesOf } from "./squares.js";

/** @typedef {number | "cross" | null} Content The number of a kind, a cross, or nothing. */

/** @type {Marks} */
export const NO_MARKS = { pieces: [], crosses: [], barred: [] };

/**
 * @param {Marks} marks
 * @returns {boolean}
 */
export function areBegun({ pieces, crosses, barred }) {
  return pieces.length + crosses.length + barred.length > 0;
}

/**
 * @param {Marks} marks
 * @param {Square} square
 * @returns {Content}
 */
export function contentOf({ pieces, crosses }, square) {
  return crosses.includes(square) ? "cross" : (pieces.find(([, at]) => at === square)?.[0] ?? null);
}

/**
 * @param {Marks} marks
 * @param {Square} square
 * @param {Content} content
 * @returns {Marks}
 */
export function withContent(marks, square, content) {
  const pieces = marks.pieces.filter(([, at]) => at !== square);
  const crosses = marks.crosses.filter((at) => at !== square);
  if (content === "cross") crosses.push(square);
  else if (content !== null) pieces.push([content, square]);
  return { pieces, crosses, barred: marks.barred.filter(([, at]) => at !== square) };
}

/**
 * Those of the marks that the puzzle has room for, with one content on each square. Where every kind is
 * barred, that is a cross.
 * @param {Marks} marks
 * @param {Puzzle} puzzle
 * @returns {Marks}
 */
export function fitting(marks, puzzle) {
  const free = freeSquares(puzzle);
  /** @param {[number, Square]} piece */
  const fits = ([kind, at]) => puzzle.kinds[kind] && free.has(at);
  const kindOn = new Map(marks.pieces.filter(fits).map(([kind, at]) => [at, kind]));
  /** @type {Map<Square, Set<number>>} */
  const barsOn = new Map();
  marks.barred
    .filter(fits)
    .forEach(([kind, at]) => barsOn.set(at, (barsOn.get(at) ?? new Set()).add(kind)));
  const full = [...barsOn].flatMap(([at, kinds]) =>
    kinds.size === puzzle.kinds.length ? [at] : [],
  );
  const crosses = new Set(
    [...marks.crosses, ...full].filter((at) => free.has(at) && !kindOn.has(at)),
  );
  const bars = [...barsOn].filter(([at]) => !crosses.has(at) && !kindOn.has(at));
  return {
    pieces: [...kindOn].map(([at, kind]) => [kind, at]),
    crosses: [...crosses],
    barred: bars.flatMap(([at, kinds]) =>
      [...kinds].map((kind) => /** @type {[number, Square]} */ ([kind, at])),
    ),
  };
}

/**
 * The marks after a hint has been followed.
 * @param {Marks} marks
 * @param {Puzzle} puzzle
 * @param {{ place: Placement, exclude?: Placement }} step
 * @returns {Marks}
 */
export function following({ pieces, crosses, barred }, puzzle, { place, exclude = {} }) {
  const added = {
    pieces: [...pieces, ...piecesOf(puzzle, place)],
    crosses,
    barred: [...barred, ...piecesOf(puzzle, exclude)],
  };
  return fitting(added, puzzle);
}

/**
 * The same marks where the puzzle's kinds have changed. A piece keeps its name, or else its place in the list.
 * @param {Marks} marks
 * @param {Puzzle} old
 * @param {Puzzle} puzzle
 * @returns {Marks}
 */
export function carriedOver({ pieces, crosses, barred }, old, puzzle) {
  /** @type {(list: Marks["pieces"]) => Marks["pieces"]} */
  const renumbered = (list) =>
    list.flatMap(([kind, at]) => {
      const same = puzzle.kinds.findIndex(({ name }) => name === old.kinds[kind]?.name);
      return same < 0 && puzzle.kinds.length < old.kinds.length
        ? []
        : [[same < 0 ? kind : same, at]];
    });
  return { pieces: renumbered(pieces), crosses, barred: renumbered(barred) };
}
