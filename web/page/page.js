// What the views have in common.

import { choices } from "./controls.js";
import { fill, h, imageAddress } from "./dom.js";

/** @import { Address } from "./address.js" */
/** @import { Child } from "./dom.js" */
/** @import { Draft } from "./draft.js" */

/**
 * What a view is given. It lives until the address is changed by a link, or by Back.
 * @typedef {object} Page
 * @property {Catalogue} catalogue
 * @property {Address} address
 * @property {Draft} draft
 * @property {AbortSignal} closed
 */

/**
 * A title, the board, and cards beside or below it.
 * @param {HTMLElement} title
 * @param {Child[]} stage
 * @param {Child[]} cards
 * @returns {HTMLElement}
 */
export function layout(title, stage, cards) {
  return h(
    "div",
    { class: "view" },
    title,
    h("div", { class: "stage" }, ...stage),
    h("div", { class: "cards" }, ...cards),
  );
}

/**
 * The puzzle's name, and what it asks for.
 * @param {Draft} draft
 * @returns {HTMLElement}
 */
export function puzzleTitle(draft) {
  const element = h("div", { class: "title" }, h("h1", {}, "standoff"), h("p", {}, "…"));
  draft.listen(({ puzzle }) => {
    if (!puzzle) return;
    const name = puzzle.name ?? puzzle.summary.replace(/^(\d+)x(\d+)/, "$1×$2");
    fill(element, h("h1", {}, name), h("p", {}, puzzle.instructions));
  });
  return h("div", { class: "heading" }, element, draft.task.element);
}

/** What a click on the board does: it places one of the puzzle's kinds, or some other thing. */
export class Tools {
  element = h("div");
  /** The number of a kind, or the word for another tool. */
  chosen = "0";
  #offered = "";

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} others
   */
  offer({ kinds }, others) {
    const offered = JSON.stringify([kinds, others]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const options = [
      ...kinds.map(({ name, svg }, kind) => ({
        value: String(kind),
        label: [h("img", { src: imageAddress(svg), alt: "" }), name],
      })),
      ...others.map((value) => ({ value, label: [value] })),
    ];
    if (!options.some(({ value }) => value === this.chosen)) this.chosen = "0";
    fill(
      this.element,
      choices("A click places", options, this.chosen, (value) => (this.chosen = value)),
    );
  }
}
