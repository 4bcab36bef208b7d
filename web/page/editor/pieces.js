// The controls of the kinds, their amounts and their givens.

import { button, field, select } from "../controls.js";
import { namesIn, renamed, withValue } from "../keys.js";
import { squaresLine } from "./board.js";

/** @import { Form } from "./form.js" */

const ADD = "Add a piece";

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {string[]} The pieces that are not yet in the puzzle.
 */
function unused({ keys }, catalogue) {
  const used = namesIn(keys, "pieces");
  return [...namesIn(keys, "define"), ...catalogue.pieces].filter((name) => !used.includes(name));
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement[]}
 */
export function pieceLines(form, catalogue) {
  const listed = namesIn(form.keys, "pieces");
  const lines = listed.map((name, at) => {
    const label = `Piece ${at + 1}`;
    /** @param {string} to */
    const rename = (to) =>
      form.reshape((keys) => renamed(keys, ["pieces", "given"], name, to), label);
    const amount = form.text(["pieces", name], {
      placeholder: "8, n, max, any",
      "aria-label": `Amount of ${name}`,
    });
    return form.line(
      [["pieces", name]],
      field(
        "Piece",
        select([name, ...unused(form, catalogue)], name, rename, { "aria-label": label }),
      ),
      field("Amount: 8, n, max…", amount),
      listed.length > 1 &&
        form.remover(
          name,
          [
            ["pieces", name],
            ["given", name],
          ],
          ADD,
        ),
    );
  });
  const kinds = form.draft.puzzle?.kinds.map(({ name }) => name) ?? [];
  const givens = [...new Set([...listed, ...namesIn(form.keys, "given"), ...kinds])];
  return [...lines, ...givens.map((name) => squaresLine(form, `Given: ${name}`, ["given", name]))];
}

/**
 * @param {Form} form
 * @param {Catalogue} catalogue
 * @returns {HTMLElement}
 */
export function pieceAdder(form, catalogue) {
  const add = () => {
    const [name = ""] = unused(form, catalogue);
    form.reshape(
      (keys) => withValue(keys, ["pieces", name], 1),
      `Piece ${namesIn(form.keys, "pieces").length + 1}`,
    );
  };
  return button(ADD, add, { "aria-label": ADD });
}
