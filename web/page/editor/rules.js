// The controls of the rules. Each is in sight only while the puzzle has that rule.

import { checkbox, field, menu, select } from "../controls.js";
import { valueOf, withValue } from "../keys.js";

/** @import { Form } from "./form.js" */

const ADD = "Add a rule";

/** @type {[key: string, label: string, first: Value][]} */
const RULES = [
  ["allow_attacks", "Attacks that are allowed", "all"],
  ["cover", "Cover the board", true],
  ["cover_times", "Cover so many times", 2],
  ["targets", "Cover only these squares", ["a1"]],
  ["attacks", "Each attacks so many", 1],
  ["attacked_by", "Each is attacked by so many", 1],
  ["per_rank", "Pieces in each rank", 1],
  ["per_file", "Pieces in each file", 1],
  ["per_region", "Pieces in each region", 1],
  ["stars", "Stars in each rank, file and region", 1],
  ["equal", "Open amounts are equal", true],
  ["symmetric", "Only solutions with this symmetry", "half-turn"],
  ["see_through", "Pieces do not block each other", true],
];

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @param {(typeof RULES)[number]} rule
 * @returns {HTMLElement}
 */
function control(form, catalogue, [key, label, first]) {
  const path = ["rules", key];
  const value = valueOf(form.keys, path);
  if (key === "allow_attacks" || key === "symmetric")
    return field(label, form.choice(path, catalogue[key]));
  if (key === "cover") {
    /** @type {[string, string][]} */
    const ways = [
      ["true", "each square is occupied or attacked"],
      ["total", "each square is attacked"],
    ];
    return field(
      label,
      select(ways, String(value), (way) => form.set(path, way === "total" ? way : way === "true")),
    );
  }
  if (first === true) return checkbox(label, value === true, (checked) => form.set(path, checked));
  return field(label, Array.isArray(first) ? form.squares(path) : form.text(path));
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement[]}
 */
export function ruleLines(form, catalogue) {
  return RULES.filter(([key]) => valueOf(form.keys, ["rules", key]) !== undefined).map((rule) => {
    const paths = [["rules", rule[0]]];
    return form.line(
      paths,
      control(form, catalogue, rule),
      form.remover(`the rule: ${rule[1]}`, paths, ADD),
    );
  });
}

/**
 * @param {Form} form
 * @returns {HTMLElement}
 */
export function ruleAdder(form) {
  const absent = RULES.filter(([key]) => valueOf(form.keys, ["rules", key]) === undefined);
  return menu(
    ADD,
    absent.map(([key, label, first]) => [
      label,
      () => form.reshape((keys) => withValue(keys, ["rules", key], first), label),
    ]),
  );
}
