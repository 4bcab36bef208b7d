// The names of squares, and pieces as lists of them.

/**
 * @param {number} file From 0.
 * @returns {string}
 */
function fileName(file) {
  const letter = String.fromCharCode(97 + (file % 26));
  return file < 26 ? letter : fileName(Math.floor(file / 26) - 1) + letter;
}

/**
 * @param {{ width: number, height: number }} grid
 * @returns {Square[]} Those of a grid of regions, in reading order.
 */
export function squaresOf({ width, height }) {
  const name = (/** @type {number} */ at) =>
    fileName(at % width) + (height - Math.floor(at / width));
  return Array.from({ length: width * height }, (_, at) => name(at));
}

/**
 * @param {Square} square
 * @returns {string} Its further coordinates in a box, such as `.2` of `b3.2`.
 */
export function layerOf(square) {
  return square.replace(/^[^.]*/, "");
}

/**
 * @param {Puzzle} puzzle
 * @param {Placement} placement
 * @returns {Marks["pieces"]}
 */
export function piecesOf(puzzle, placement) {
  const squares = new Map(Object.entries(placement));
  return puzzle.kinds.flatMap(({ name }, kind) =>
    (squares.get(name) ?? []).map((at) => /** @type {[number, Square]} */ ([kind, at])),
  );
}

/**
 * @param {Placement} placement
 * @returns {Square[]}
 */
export function occupied(placement) {
  return Object.values(placement).flat();
}

/**
 * @param {Puzzle} puzzle
 * @returns {Square[]} The holes and walls of a board that is drawn.
 */
export function gapsOf(puzzle) {
  const grounds = puzzle.diagram?.grounds;
  const isGap = (/** @type {number} */ at) => grounds?.[at] === "hole" || grounds?.[at] === "wall";
  return puzzle.diagram?.squares.filter((_, at) => isGap(at)) ?? [];
}

/** @type {WeakMap<Puzzle, Set<Square>>} */
const free = new WeakMap();

/**
 * @param {Puzzle} puzzle
 * @returns {Set<Square>} The squares where a player may put a piece. A board that is not drawn has none.
 */
export function freeSquares(puzzle) {
  const known = free.get(puzzle);
  if (known) return known;
  const taken = new Set([...gapsOf(puzzle), ...occupied(puzzle.given)]);
  const squares = new Set(puzzle.diagram?.squares.filter((it) => !taken.has(it)));
  free.set(puzzle, squares);
  return squares;
}
