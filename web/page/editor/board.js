// The controls of the board.

import { encode } from "../address.js";
import { field, textInput } from "../controls.js";
import { h } from "../dom.js";
import { namesIn, typed, valueOf, withValue } from "../keys.js";
import { CLUES, HOLES, WALLS, itemsIn } from "../sets.js";

/** @import { Shape } from "../dom.js" */
/** @import { Form } from "./form.js" */

/**
 * The clues, spelled as `c3=2 d4=0`, while the puzzle has any.
 * @param {Form} form
 * @returns {Shape[]}
 */
function clueLines(form) {
  const walls = namesIn(form.keys, ...CLUES);
  if (walls.length === 0) return [];
  const clues = walls.map((wall) => `${wall}=${valueOf(form.keys, [...CLUES, wall])}`);
  /** @type {(keys: Keys, clue: string) => Keys} */
  const withClue = (keys, clue) => {
    const [wall = "", ...number] = clue.split("=");
    return withValue(keys, [...CLUES, wall], typed(number.join("=")));
  };
  /** @param {string} text */
  const change = (text) =>
    form.edit((keys) => itemsIn(text).reduce(withClue, withValue(keys, CLUES)));
  const control = field("Clues", textInput(clues.join(" "), change));
  return [form.line("clues", [CLUES], control, form.remover("clues", [CLUES], "wrap"))];
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function boardLines(form) {
  const { draft, catalogue } = form.page;
  /** @param {string} key */
  const has = (key) => valueOf(form.keys, ["board", key]) !== undefined;
  const paths = ["size", "shape", "wrap", "regions", "layout", "fen"].map((key) => ["board", key]);
  // A picture that could not be read still gives the size, which a second one would contradict.
  const size = { placeholder: "8, 7x5 or 4x4x4", disabled: has("layout") || has("fen") };
  return [
    form.line(
      "board",
      paths,
      has("regions")
        ? h("a", { href: encode({ view: "set", puzzle: draft.text }) }, "Paint the regions")
        : field("Board", form.text(["board", "size"], size)),
      !has("regions") &&
        field("Shape", form.choice(["board", "shape"], catalogue.shapes, "rectangle")),
      field("Wrap", form.choice(["board", "wrap"], catalogue.wraps, "none", { id: "wrap" })),
    ),
    ...form.squaresLine("Holes", HOLES),
    ...form.squaresLine("Walls", WALLS),
    ...clueLines(form),
  ];
}
