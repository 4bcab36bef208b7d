// The controls of the kinds, their amounts and their givens.

import { button, field, select } from "../controls.js";
import { namesIn, withValue } from "../keys.js";
import { renamed, withoutKind } from "../kinds.js";

/** @import { Shape } from "../dom.js" */
/** @import { Form } from "./form.js" */

/**
 * @param {Form} form
 * @param {string} [own]
 * @returns {string[]} The pieces that no other line has, always in the same order.
 */
function unused({ keys, page }, own) {
  const used = namesIn(keys, "pieces");
  const all = new Set([...namesIn(keys, "define"), ...page.catalogue.pieces]);
  return [...all].filter((name) => name === own || !used.includes(name));
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function pieceLines(form) {
  const listed = namesIn(form.keys, "pieces");
  const lines = listed.map((name, at) => {
    /** @param {string} to */
    const rename = (to) => form.edit((keys) => renamed(keys, (it) => (it === name ? to : it)));
    const amount = form.text(["pieces", name], {
      placeholder: "8, n, max, any",
      "aria-label": `Amount of ${name}`,
    });
    return form.line(
      `piece ${at}`,
      [["pieces", name]],
      field(
        "Piece",
        select(unused(form, name), name, rename, {
          id: `piece-${at}`,
          "aria-label": `Piece ${at + 1}`,
        }),
      ),
      field("Amount: 8, n, max…", amount),
      listed.length > 1 && form.remover(name, (keys) => withoutKind(keys, name), "add-piece"),
    );
  });
  const givens = namesIn(form.keys, "given").flatMap((name) =>
    form.squaresLine(`Given: ${name}`, ["given", name]),
  );
  return [...lines, ...givens];
}

/**
 * @param {Form} form
 * @returns {Shape}
 */
export function pieceAdder(form) {
  const [[name = ""], { length }] = [unused(form), namesIn(form.keys, "pieces")];
  const add = () => form.edit((keys) => withValue(keys, ["pieces", name], 1), `piece-${length}`);
  return button("Add a piece", add, { id: "add-piece", "aria-label": "Add a piece" });
}
