// The tree of a search so far, as a picture.

import { h } from "./dom.js";
import { pathTo } from "./search.js";

/** @import { Shape } from "./dom.js" */
/** @import { Branch, Search } from "./search.js" */

const [WIDTH, HEIGHT, MARGIN] = [400, 240, 14];
/** The dot of a solution stands so far below the name of its square. */
const BELOW_NAME = 14;
/** Squares are named while there is room for that. */
const [MOST_NAMED_COLUMNS, MOST_NAMED_LEVELS] = [14, 12];

/**
 * @param {Search} search
 * @param {number} number Of the step.
 * @returns {Shape}
 */
export function tree(search, number) {
  const { columns, branch, solutions } = search.after(number);
  const grown = search.branches.filter(({ placedAt }) => placedAt <= number);
  const levels = grown.reduce((most, { depth }) => Math.max(most, depth), 4);
  const step = Math.min((WIDTH - 2 * MARGIN) / columns, 48);
  /** @param {Branch} branch */
  const x = ({ first, last }) =>
    (WIDTH / 2 + ((first + Math.min(last, columns - 1) + 1 - columns) / 2) * step).toFixed(1);
  /** @param {Branch} branch */
  const y = ({ depth }) => (MARGIN + (depth / levels) * (HEIGHT - 2 * MARGIN)).toFixed(1);
  /** @param {Branch[]} branches */
  const edges = (branches) =>
    branches
      .map((it) => (it.parent ? `M${x(it.parent)} ${y(it.parent)}L${x(it)} ${y(it)}` : ""))
      .join("");
  /** @type {(branches: Branch[], drop?: number) => string} */
  const dots = (branches, drop = 0) =>
    branches.map((it) => `M${x(it)} ${Number(y(it)) + drop}h0`).join("");
  const path = pathTo(branch);
  const isNamed = columns <= MOST_NAMED_COLUMNS && levels <= MOST_NAMED_LEVELS;
  const label = `The search tree: ${grown.length - 1} pieces placed, ${solutions} solutions`;
  return h(
    "svg",
    {
      class: "tree",
      viewBox: `0 0 ${WIDTH} ${HEIGHT + BELOW_NAME}`,
      role: "img",
      "aria-label": label,
    },
    h("path", { class: columns > 200 ? "edges dense" : "edges", d: edges(grown) }),
    h("path", { class: "path", d: edges(path) + dots(path) }),
    h("path", {
      class: "solutions",
      d: dots(
        grown.filter(({ solvedAt }) => solvedAt <= number),
        isNamed ? BELOW_NAME : 0,
      ),
    }),
    ...(isNamed ? grown : []).map((it) =>
      h(
        "text",
        { x: x(it), y: y(it), class: path.includes(it) ? "current" : undefined },
        it.square,
      ),
    ),
  );
}
