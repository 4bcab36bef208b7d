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
function control(form, { key, label, input }) {
  const path = ["rules", key];
  const value = valueOf(form.keys, path);
  switch (input.type) {
    case "checkbox":
      return checkbox(label, value === true, (checked) => form.set(path, checked));
    case "text":
      return field(label, form.text(path));
    case "squares":
      return field(label, form.squares(path));
    case "select": {
      // A menu holds only strings, and a value may also be true.
      const values = new Map(input.options.map(([value]) => [String(value), value]));
      /** @type {[string, string][]} */
      const options = input.options.map(([value, words]) => [String(value), words]);
      return field(
        label,
        select(options, String(value), (chosen) => form.set(path, values.get(chosen) ?? value)),
      );
    }
  }
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement[]}
 */
export function ruleLines(form, { rules }) {
  const present = rules.filter(({ key }) => valueOf(form.keys, ["rules", key]) !== undefined);
  return present.map((rule) => {
    const paths = [["rules", rule.key]];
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
  const absent = rules.filter(({ key }) => valueOf(form.keys, ["rules", key]) === undefined);
  return menu(
    ADD,
    absent.map(({ key, label, first }) => [
      label,
      () => form.reshape((keys) => withValue(keys, ["rules", key], first), label),
    ]),
  );
}
