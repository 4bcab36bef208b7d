// What the views have in common.

import { choices } from "./controls.js";
import { h, imageAddress } from "./dom.js";
import { boardName, complaint } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Child, Shape } from "./dom.js" */
/** @import { Draft } from "./draft.js" */

/**
 * What a view is given. It lives until the address is changed by a link, or by Back.
 * @typedef {object} Page
 * @property {Catalogue} catalogue
 * @property {Address} address
 * @property {Draft} draft
 * @property {AbortSignal} closed
 * @property {() => void} redraw Has the view rendered again, once the present changes are all made.
 * @property {(id: string) => void} focus Goes to that control after the rendering.
 */

/** @typedef {() => Shape} Render What a view or a card shows, as a function of its state. */

/**
 * The puzzle's title, the board, and cards beside or below it.
 * @param {Draft} draft
 * @param {Child[]} stage
 * @param {Child[]} cards
 * @returns {Shape}
 */
export function layout({ puzzle, reading, cause, task }, stage, cards) {
  const name = puzzle?.name ?? puzzle?.summary.replace(puzzle.board, boardName);
  const title = heading(
    name ?? (reading ? "No puzzle yet" : "standoff"),
    puzzle?.instructions ?? (reading?.failure ? "The puzzle has an error." : "…"),
    task.view(),
  );
  // The text may be far down the page, while the board is always in sight.
  const failure = cause !== "edited" && reading?.failure;
  const fault = failure && h("div", { class: "beside" }, complaint(failure));
  return h(
    "div",
    { class: task.isRunning ? "view pending" : "view" },
    title,
    h("div", { class: "stage" }, fault, ...stage),
    h("div", { class: "cards" }, ...cards),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} more
 * @returns {Shape}
 */
export function heading(title, text, ...more) {
  return h(
    "div",
    { class: "heading" },
    h("div", { class: "title" }, h("h1", {}, title), h("p", {}, text)),
    ...more,
  );
}

/**
 * The large line at the top of a card.
 * @param {string} text
 * @param {Child} [aside]
 * @returns {Shape}
 */
export function total(text, aside) {
  return h(
    "div",
    { class: "total", role: "status" },
    h("b", { class: text.length > 32 && "long" }, text),
    aside && h("span", {}, aside),
  );
}

/**
 * What a click on the board does. A tool is the number of one of the puzzle's kinds, or one of `others`.
 * @param {Puzzle | null} puzzle
 * @param {string[]} others
 * @param {string} chosen
 * @param {(tool: string) => void} choose
 * @returns {Child}
 */
export function tools(puzzle, others, chosen, choose) {
  const kinds = puzzle?.kinds.map(({ name, svg }, kind) => ({
    value: String(kind),
    label: [h("img", { src: imageAddress(svg), alt: "" }), name],
  }));
  const rest = others.map((value) => ({ value, label: [value] }));
  return puzzle?.diagram && kinds && choices("A click places", [...kinds, ...rest], chosen, choose);
}

/**
 * The same tool if the puzzle still has it, or else its first kind.
 * @param {Puzzle | null} puzzle
 * @param {string[]} others
 * @param {string} tool
 * @returns {string}
 */
export function toolOn(puzzle, others, tool) {
  return !puzzle || puzzle.kinds[Number(tool)] || others.includes(tool) ? tool : "0";
}
