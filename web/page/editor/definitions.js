// The controls of a user's own pieces, each with a picture of its attacks.

import { Board } from "../board.js";
import { button, field, textInput } from "../controls.js";
import { h } from "../dom.js";
import { namesIn, renamed, valueOf, withValue } from "../keys.js";
import { Task } from "../task.js";

/** @import { Form } from "./form.js" */

const DEFINE = "Define a piece";
/** The board of the picture, and its middle. */
const [SIDE, MIDDLE] = [9, "e5"];

/**
 * @param {Form} form
 * @param {string} name
 * @param {AbortSignal} closed
 * @returns {HTMLElement}
 */
function attacks(form, name, closed) {
  const [board, task] = [new Board(`The attacks of ${name}`), new Task("Drawing", closed)];
  form.follow(() =>
    task.run(async (ask) => {
      const definitions = form.keys.filter(([[table]]) => table === "define");
      /** @type {Keys} */
      const keys = [...definitions, [["board", "size"], SIDE], [["pieces", name], 1]];
      const { answer } = await ask("write", { keys });
      board.setPuzzle(answer?.puzzle ?? null);
      if (!answer?.puzzle) return;
      /** @type {Marks} */
      const marks = { pieces: [[0, MIDDLE]], crosses: [] };
      await ask("position", { puzzle: answer.text, placement: marks }, (part) => {
        if ("attacked" in part)
          board.show({ pieces: marks.pieces, marks: { attacked: part.attacked } });
      });
    }),
  );
  const help = "Join pieces and Betza moves with +, as in rook + king, fW + N, or (4,1).";
  return h("div", { class: "preview" }, board.element, h("p", { class: "note" }, help));
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @param {AbortSignal} closed
 * @returns {HTMLElement[]}
 */
export function definitionLines(form, catalogue, closed) {
  return namesIn(form.keys, "define").map((name, at) => {
    const tables = ["define", "pieces", "given"];
    const nameInput = textInput(name, () => nameInput.setCustomValidity(""));
    // The name is part of other keys and controls, which follow once it is whole.
    nameInput.addEventListener("change", () => {
      const to = nameInput.value.trim();
      const isTaken = to !== name && tables.some((table) => namesIn(form.keys, table).includes(to));
      nameInput.setCustomValidity(isTaken ? "The puzzle has a piece of this name already." : "");
      if (!nameInput.reportValidity()) return;
      // Once the focus has arrived where it is going.
      setTimeout(() => form.reshape((keys) => renamed(keys, tables, name, to)));
    });
    /** @type {(key: string, attributes: Record<string, string>) => HTMLElement} */
    const input = (key, attributes) => {
      const path = ["define", name, key];
      const change = (/** @type {string} */ text) =>
        form.set(path, text || (key === "moves" ? "" : undefined));
      return textInput(String(valueOf(form.keys, path) ?? ""), change, attributes);
    };
    const line = form.line(
      [["define", name]],
      field("Name", nameInput),
      field("Symbol", input("symbol", { size: "2" })),
      field("Side", form.choice(["define", name, "side"], ["none", ...catalogue.sides], "none")),
      form.remover(
        `the definition of ${name}`,
        tables.map((table) => [table, name]),
        DEFINE,
      ),
      field("Moves", input("moves", { class: "wide", "aria-label": `Moves ${at + 1}` })),
    );
    return h("div", { class: "definition" }, line, attacks(form, name, closed));
  });
}

/**
 * @param {Form} form
 * @returns {HTMLElement}
 */
export function definitionAdder(form) {
  const add = () => {
    const names = namesIn(form.keys, "define");
    let name = "dragon";
    for (let number = 2; names.includes(name); number += 1) name = `dragon-${number}`;
    form.reshape(
      (keys) =>
        withValue(withValue(keys, ["define", name, "moves"], "rook + king"), ["pieces", name], 1),
      `Moves ${names.length + 1}`,
    );
  };
  return button(DEFINE, add, { "aria-label": DEFINE });
}
