// The controls of the rules. Each is in sight only while the puzzle has that rule.

import { checkbox, field, menu, select } from "../controls.js";
import { valueOf, withValue } from "../keys.js";

/** @import { Form } from "./form.js" */

const ADD = "Add a rule";

/**
 * @param {Form} form
 * @param {Catalogue["rules"][number]} rule
 * @returns {HTMLElement}
 */
function control(form, { name, label, shape }) {
  const path = ["rules", name];
  const value = valueOf(form.keys, path);
  if (shape.type === "word") return field(label, form.choice(path, shape.words));
  if (shape.type === "cover") {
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
  if (shape.type === "switch")
    return checkbox(label, value === true, (checked) => form.set(path, checked));
  return field(label, shape.type === "squares" ? form.squares(path) : form.text(path));
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement[]}
 */
export function ruleLines(form, { rules }) {
  const present = rules.filter(({ name }) => valueOf(form.keys, ["rules", name]) !== undefined);
  return present.map((rule) => {
    const paths = [["rules", rule.name]];
    return form.line(
      paths,
      control(form, rule),
      form.remover(`the rule: ${rule.label}`, paths, ADD),
    );
  });
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement}
 */
export function ruleAdder(form, { rules }) {
  const absent = rules.filter(({ name }) => valueOf(form.keys, ["rules", name]) === undefined);
  return menu(
    ADD,
    absent.map(({ name, label, example }) => [
      label,
      () => form.reshape((keys) => withValue(keys, ["rules", name], example), label),
    ]),
  );
}
