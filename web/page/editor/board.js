// The controls of the board.

import { encode } from "../address.js";
import { field } from "../controls.js";
import { h } from "../dom.js";
import { valueOf } from "../keys.js";

/** @import { Form } from "./form.js" */

/**
 * A list of squares, which is in sight while the puzzle has it.
 * @param {Form} form
 * @param {string} label
 * @param {string[]} path
 * @returns {HTMLElement}
 */
export function squaresLine(form, label, path) {
  const line = form.line(
    [path],
    field(label, form.squares(path)),
    form.remover(label.toLowerCase(), [path], "Wrap"),
  );
  form.follow(() => (line.hidden = valueOf(form.keys, path) === undefined));
  return line;
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement[]}
 */
export function boardLines(form, catalogue) {
  const [size, wrap, regions] = [
    ["board", "size"],
    ["board", "wrap"],
    ["board", "regions"],
  ];
  const paint = h("a", {}, "Paint the regions");
  form.follow(() => (paint.href = encode({ view: "set", puzzle: form.draft.text })));
  const hasRegions = valueOf(form.keys, regions) !== undefined;
  return [
    form.line(
      [size, wrap, regions],
      hasRegions ? paint : field("Board", form.text(size, { placeholder: "8, or 7x5" })),
      field("Wrap", form.choice(wrap, catalogue.wraps, "none")),
    ),
    squaresLine(form, "Holes", ["board", "holes"]),
    squaresLine(form, "Walls", ["board", "walls"]),
  ];
}
