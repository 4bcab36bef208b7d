// The control of the weights: a grid of numbers, with the top rank first.

import { PLAIN, field, withText } from "../controls.js";
import { h } from "../dom.js";
import { typed, valueOf, withValue } from "../keys.js";

/** @import { Shape } from "../dom.js" */
/** @import { Entry, Form } from "./form.js" */

const WEIGHTS = ["board", "weights"];
const MOST_ROWS_IN_SIGHT = 12;

/**
 * Weights and values count only towards a score, so they bring that objective with them.
 * @param {Keys} keys
 * @returns {Keys}
 */
export function scored(keys) {
  const way = valueOf(keys, ["rules", "minimize"]) === undefined ? "maximize" : "minimize";
  return withValue(keys, ["rules", way], "score");
}

/**
 * @param {string} text
 * @returns {Value[][]}
 */
function rowsIn(text) {
  const rows = text.split(/[\n/]/).map((row) => (row.match(/[^\s,;]+/g) ?? []).map(typed));
  return rows.filter((row) => row.length > 0);
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function weightLines(form) {
  const value = valueOf(form.keys, WEIGHTS);
  if (value === undefined) return [];
  const rows = rowsIn([value].flat().join("\n")).map((row) => row.map(String));
  const width = rows.flat().reduce((most, { length }) => Math.max(most, length), 0);
  const box = h("textarea", {
    ...PLAIN,
    id: "weights",
    wrap: "off",
    rows: Math.min(rows.length + 1, MOST_ROWS_IN_SIGHT),
    "data-respelled": true,
    value: rows.map((row) => row.map((weight) => weight.padStart(width)).join(" ")).join("\n"),
    oninput: withText((text) => form.set(WEIGHTS, rowsIn(text))),
  });
  const remover = form.remover("the weights", [WEIGHTS], "add-rule");
  return [form.line("weights", [WEIGHTS], field("Weights, with the top rank first", box), remover)];
}

/**
 * @param {Form} form
 * @returns {Entry[]} None if the puzzle has weights, or if no board is in sight to give their number.
 */
export function weightEntries(form) {
  const { puzzle } = form.page.draft;
  if (!puzzle?.diagram || valueOf(form.keys, WEIGHTS) !== undefined) return [];
  const ones = () => Array.from({ length: puzzle.height }, () => Array(puzzle.width).fill(1));
  const add = () => form.edit((keys) => withValue(scored(keys), WEIGHTS, ones()), "weights");
  return [["The weights of the squares", add]];
}
