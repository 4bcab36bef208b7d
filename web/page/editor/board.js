// The controls of the board.

import { encode } from "../address.js";
import { field } from "../controls.js";
import { h } from "../dom.js";
import { valueOf } from "../keys.js";

/** @import { Shape } from "../dom.js" */
/** @import { Form } from "./form.js" */

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function boardLines(form) {
  const { draft, catalogue } = form.page;
  /** @param {string} key */
  const has = (key) => valueOf(form.keys, ["board", key]) !== undefined;
  const paths = ["size", "wrap", "regions", "layout", "fen"].map((key) => ["board", key]);
  // A picture that could not be read still gives the size, which a second one would contradict.
  const size = { placeholder: "8, or 7x5", disabled: has("layout") || has("fen") };
  return [
    form.line(
      "board",
      paths,
      has("regions")
        ? h("a", { href: encode({ view: "set", puzzle: draft.text }) }, "Paint the regions")
        : field("Board", form.text(["board", "size"], size)),
      field("Wrap", form.choice(["board", "wrap"], catalogue.wraps, "none", { id: "wrap" })),
    ),
    ...form.squaresLine("Holes", ["board", "holes"]),
    ...form.squaresLine("Walls", ["board", "walls"]),
  ];
}
