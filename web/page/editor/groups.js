// The controls of the groups: squares that hold so many pieces.

import { button, checkbox, field, row, textInput } from "../controls.js";
import { h } from "../dom.js";
import { namesIn, valueOf, withValue, withoutGroup } from "../keys.js";
import { kindsOfGroup } from "../kinds.js";
import { SOME_SQUARES } from "./form.js";

/** @import { Child, Shape } from "../dom.js" */
/** @import { Form } from "./form.js" */

/**
 * @param {Form} form
 * @returns {string[]} The numbers of the groups, from 1.
 */
function numbers({ keys }) {
  return namesIn(keys, "group").filter((name) => /^\d+$/.test(name));
}

/**
 * A box for each kind, where there is a choice.
 * @param {Form} form
 * @param {string} number
 * @returns {Child}
 */
function kindBoxes(form, number) {
  const listed = namesIn(form.keys, "pieces");
  const counted = kindsOfGroup(form.keys, number) ?? listed;
  const all = [...new Set([...listed, ...counted])];
  /** @param {string} name */
  const box = (name) => {
    /** @param {boolean} isOn */
    const change = (isOn) => {
      const chosen = all.filter((other) => (other === name ? isOn : counted.includes(other)));
      form.set(["group", number, "pieces"], String(chosen) === String(listed) ? undefined : chosen);
    };
    return checkbox(name, counted.includes(name), change, {
      "aria-label": `Group ${number} counts ${name}`,
    });
  };
  const hasChoice = all.length > 1 || counted.length === 0;
  return hasChoice && row(h("span", { class: "legend" }, "It counts"), ...all.map(box));
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function groupLines(form) {
  return numbers(form).map((number) => {
    /** @param {string} key */
    const path = (key) => ["group", number, key];
    /** @param {string} what */
    const named = (what) => ({ "aria-label": `${what} of group ${number}` });
    const name = textInput(
      String(valueOf(form.keys, path("name")) ?? ""),
      (text) => form.set(path("name"), text || undefined),
      { ...named("Name"), placeholder: "optional" },
    );
    const squares = { ...named("Squares"), ...SOME_SQUARES, id: `group-${number}`, class: "wide" };
    const line = form.line(
      "controls",
      [["group", number]],
      field(`Squares of group ${number}`, form.squares(path("squares"), squares)),
      field("Amount: 1, 0..2…", form.text(path("amount"), named("Amount"))),
      field("Name", name),
      form.remover(`group ${number}`, (keys) => withoutGroup(keys, number), "add-group"),
    );
    return h("div", { key: `group ${number}`, class: "boxed" }, line, kindBoxes(form, number));
  });
}

/**
 * @param {Form} form
 * @returns {Shape}
 */
export function groupAdder(form) {
  const path = ["group", String(numbers(form).length + 1)];
  const add = () =>
    form.edit(
      (keys) => withValue(withValue(keys, [...path, "squares"], []), [...path, "amount"], 1),
      path.join("-"),
    );
  return button("Add a group", add, { id: "add-group" });
}
