// The controls of the rules. Each is in sight only while the puzzle has that rule.

import { checkbox, field, menu, select, textInput } from "../controls.js";
import { namesIn, typed, valueOf, withValue } from "../keys.js";

/** @import { Shape } from "../dom.js" */
/** @import { Entry, Form } from "./form.js" */

/** @type {[string, string][]} */
const COVERS = [
  ["true", "each square is occupied or attacked"],
  ["total", "each square is attacked"],
];

/**
 * @param {Form} form
 * @param {Key} rule
 * @returns {Shape}
 */
function control(form, { name, label, shape }) {
  const [path, id] = [["rules", name], { id: `rule-${name}` }];
  const value = valueOf(form.keys, path);
  /** @param {string} way */
  const cover = (way) => form.set(path, way === "total" ? way : way === "true");
  if (shape.type === "word") return field(label, form.choice(path, shape.words, undefined, id));
  if (shape.type === "cover") return field(label, select(COVERS, String(value), cover, id));
  if (shape.type === "switch")
    return checkbox(label, value === true, (isOn) => form.set(path, isOn), id);
  if (shape.type === "amounts") {
    /** @param {string} text */
    const change = (text) =>
      form.set(path, text.includes(",") ? text.split(",").map(typed) : typed(text));
    const input = textInput([value].flat().join(", "), change, { ...id, "aria-label": label });
    return field(`${label}: one amount, or a list with commas`, input);
  }
  return field(label, shape.type === "squares" ? form.squares(path, id) : form.text(path, id));
}

/**
 * @param {Form} form
 * @param {boolean} isPresent
 * @returns {Key[]}
 */
function rules({ page, keys }, isPresent) {
  return page.catalogue.rules.filter(
    ({ name }) => (valueOf(keys, ["rules", name]) !== undefined) === isPresent,
  );
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function ruleLines(form) {
  return rules(form, true).map((rule) => {
    const paths = [["rules", rule.name]];
    return form.line(
      `rule ${rule.name}`,
      paths,
      control(form, rule),
      form.remover(`the rule: ${rule.label}`, paths, "add-rule"),
    );
  });
}

/**
 * @param {Form} form
 * @param {Entry[]} others What else the menu offers.
 * @returns {Shape}
 */
export function ruleAdder(form, others) {
  // A rule that is stated for some kinds cannot also be stated for all.
  const absent = rules(form, false).filter(
    ({ name }) => namesIn(form.keys, "rules", name).length === 0,
  );
  /** @type {Entry[]} */
  const entries = absent.map(({ name, label, example }) => [
    label,
    () => form.edit((keys) => withValue(keys, ["rules", name], example), `rule-${name}`),
  ]);
  return menu("Add a rule", "add-rule", [...entries, ...others]);
}
