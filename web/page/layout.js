// Puts the squares of a board and its coordinates where the solver's layout says. It knows no shape.

import { h } from "./dom.js";

/** @import { Shape } from "./dom.js" */

/**
 * @param {Record<string, number>} values
 * @returns {string} A style that sets a variable to each.
 */
export function variables(values) {
  return Object.entries(values)
    .map(([name, it]) => `--${name}: ${it};`)
    .join("");
}

/**
 * @param {Layout} layout
 * @returns {{ y: number, squares: { at: number, x: number }[] }[]} The rows, with the number of each square.
 */
function rowsOf({ centres }) {
  const squares = centres.map(([x, y], at) => ({ at, x, y }));
  return [...Map.groupBy(squares, ({ y }) => y)].map(([y, squares]) => ({ y, squares }));
}

/**
 * The rows of a grid. A row or a square that does not follow right on the one before has a `--gap`, in squares.
 * @param {Layout} layout
 * @param {HTMLElement[]} cells
 * @returns {Shape[]}
 */
export function arranged(layout, cells) {
  return rowsOf(layout).map(({ y, squares }, row, rows) => {
    const own = squares.map(({ at, x }, column) => {
      const gap = x - (squares[column - 1]?.x ?? -0.5) - 1;
      if (gap !== 0) cells[at]?.style.setProperty("--gap", String(gap));
      return cells[at];
    });
    const rise = y - (rows[row - 1]?.y ?? -0.5) - 1;
    return h("div", { role: "row", style: variables({ rise }) }, ...own);
  });
}

/**
 * Where a key moves the cursor. Between two squares that are equally near, up leans to the right as files do.
 * @param {Layout} layout
 * @param {number} from The number of a square.
 * @param {string} key
 * @returns {number | undefined} Nothing for a key that is no movement.
 */
export function moved(layout, from, key) {
  const [rows, [x, y] = [0, 0]] = [rowsOf(layout), layout.centres[from]];
  const row = rows.findIndex((row) => row.y === y);
  const own = rows[row]?.squares ?? [];
  /** @type {(down: number) => { at: number } | undefined} */
  const nearest = (down) => {
    const distance = (/** @type {{ x: number }} */ it) => Math.abs(it.x - x + down / 100);
    return rows[row + down]?.squares.toSorted((a, b) => distance(a) - distance(b))[0];
  };
  const targets = new Map([
    ["ArrowUp", nearest(-1)],
    ["ArrowDown", nearest(1)],
    ["ArrowLeft", own.find(({ at }) => at === from - 1)],
    ["ArrowRight", own.find(({ at }) => at === from + 1)],
    ["Home", own[0]],
    ["End", own.at(-1)],
  ]);
  return targets.has(key) ? (targets.get(key)?.at ?? from) : undefined;
}

/**
 * The coordinates of a rectangle, which stand in the margins on its left and below it.
 * @param {Layout} layout
 * @returns {Shape[]}
 */
export function margins({ labels }) {
  return ["rank", "file"].map((side) =>
    h(
      "div",
      { key: side, class: `${side}s`, "aria-hidden": "true" },
      ...labels.filter(({ named }) => named === side).map(({ text }) => h("span", {}, text)),
    ),
  );
}

/**
 * What lies under the squares of any other board: the frames of its layers, and its coordinates.
 * @param {Layout} layout
 * @returns {Shape}
 */
export function backdrop({ size, frames, labels }) {
  const names = labels.map(({ text, named, beside: [x, y], way: [right, down] }) => {
    const style = variables({ x, y, right, down, angle: Math.atan2(down, right) });
    return h("span", { class: named === "file" && right !== 0 ? "leaning" : named, style }, text);
  });
  const polygons = frames.map((frame) => h("polygon", { points: frame.join(" ") }));
  return h(
    "div",
    { key: "backdrop", class: "backdrop", "aria-hidden": "true" },
    h("svg", { viewBox: `0 0 ${size.join(" ")}` }, ...polygons),
    ...names,
  );
}

/**
 * @param {Layout} layout
 * @returns {string} The form of a cell for `clip-path`, in a box that is one square wide and one and a half high.
 */
export function tileOf({ corners }) {
  // It is a little too small, so that the frame under it shows as a line between the cells.
  const percent = (/** @type {number} */ share) => `${50 + 98 * share}%`;
  return `polygon(${corners.map(([x, y]) => `${percent(x)} ${percent(y / 1.5)}`)})`;
}
