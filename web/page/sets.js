// Lists of squares in the keys, whose items may be whole sets such as `corners`, and what a click does to them.

import { namesIn, valueOf, withValue } from "./keys.js";
import { gapsOf } from "./squares.js";

/** @typedef {{ name: string, path: string[] }} Paintable A list that has a tool of its own. */

export const [HOLES, WALLS, CLUES] = [
  ["board", "holes"],
  ["board", "walls"],
  ["board", "clues"],
];
const HIGHEST_CLUE = 4;

/**
 * @param {Value | undefined} value A list, or its items in one string.
 * @returns {string[]} The word `not` stays with the item after it.
 */
export function itemsIn(value) {
  return String(value ?? "").match(/(?:not\s+)*[^\s,;]+/gi) ?? [];
}

/**
 * @param {Puzzle} puzzle It knows what the sets come to.
 * @param {string} item
 * @returns {Square[]}
 */
function squaresOfItem({ sets }, item) {
  return (Object.hasOwn(sets, item) && sets[item]) || [item];
}

/**
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {string[]} path
 * @returns {Square[]}
 */
export function squaresAt(keys, puzzle, path) {
  return [...new Set(itemsIn(valueOf(keys, path)).flatMap((item) => squaresOfItem(puzzle, item)))];
}

/**
 * The targets, the squares of each kind that has only some, and those of each group.
 * @param {Keys} keys
 * @returns {Paintable[]}
 */
export function paintables(keys) {
  return [
    { name: "target", path: ["rules", "targets"] },
    ...namesIn(keys, "only").map((kind) => ({ name: `only ${kind}`, path: ["only", kind] })),
    ...namesIn(keys, "group").map((at) => ({
      name: `group ${at}`,
      path: ["group", at, "squares"],
    })),
  ].filter(({ path }) => valueOf(keys, path) !== undefined);
}

/**
 * The items of a list, less one square. A set that holds the square gives way to its other squares.
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {string[]} path
 * @param {Square} square
 * @returns {string[]}
 */
function itemsWithout(keys, puzzle, path, square) {
  // As a target, a set leaves out holes and walls, but a square that is named must not be one.
  const left = new Set([square, ...(path[0] === "rules" ? gapsOf(puzzle) : [])]);
  const items = itemsIn(valueOf(keys, path)).flatMap((item) => {
    const squares = squaresOfItem(puzzle, item);
    return squares.includes(square) ? squares.filter((other) => !left.has(other)) : [item];
  });
  return [...new Set(items)];
}

/**
 * Adds a square to a list, or takes it off if it was there. An empty list stays, to be painted on.
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {string[]} path
 * @param {Square} square
 * @returns {Keys}
 */
export function painted(keys, puzzle, path, square) {
  const rest = itemsWithout(keys, puzzle, path, square);
  const wasThere = squaresAt(keys, puzzle, path).includes(square);
  return withValue(keys, path, wasThere ? rest : [...rest, square]);
}

/**
 * Takes away the hole, wall, clue or given piece that is on a square.
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {Square} square
 * @returns {Keys}
 */
function cleared(keys, puzzle, square) {
  const givens = namesIn(keys, "given").map((name) => ["given", name]);
  return [HOLES, WALLS, ...givens].reduce(
    (keys, list) => {
      const rest = itemsWithout(keys, puzzle, list, square);
      return withValue(keys, list, rest.length > 0 ? rest : undefined);
    },
    withValue(keys, [...CLUES, square]),
  );
}

/**
 * Puts a hole, a wall or a given piece in the place of what is on a square, unless it was that very thing.
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {string[]} path
 * @param {Square} square
 * @returns {Keys}
 */
export function toggled(keys, puzzle, path, square) {
  const bare = cleared(keys, puzzle, square);
  const wasThere = squaresAt(keys, puzzle, path).includes(square);
  return wasThere ? bare : painted(bare, puzzle, path, square);
}

/**
 * Puts the clue 0 on a square, or the next higher one. After the highest, the square is empty again.
 * @param {Keys} keys
 * @param {Puzzle} puzzle
 * @param {Square} square
 * @returns {Keys}
 */
export function withNextClue(keys, puzzle, square) {
  const next = Number(valueOf(keys, [...CLUES, square]) ?? -1) + 1;
  const bare = cleared(keys, puzzle, square);
  return next <= HIGHEST_CLUE ? withValue(bare, [...CLUES, square], next) : bare;
}
