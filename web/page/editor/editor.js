// The puzzle's controls and its text, each in step with the other.

import { card, closedCard, field, row, select } from "../controls.js";
import { fill, h } from "../dom.js";
import { complaint } from "../words.js";
import { boardLines } from "./board.js";
import { definitionAdder, definitionLines } from "./definitions.js";
import { Form } from "./form.js";
import { pieceAdder, pieceLines } from "./pieces.js";
import { ruleAdder, ruleLines } from "./rules.js";

/** @import { Page } from "../page.js" */

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function controlsCard({ draft, catalogue, closed }) {
  const [lines, failure] = [h("fieldset"), h("div")];
  const controls = () =>
    [...lines.querySelectorAll("input, select, button, summary")].filter(
      (it) => it instanceof HTMLElement,
    );
  /** @param {string} [focus] Without it, the focus keeps its place. */
  const rebuild = (focus) => {
    const place = controls().findIndex((it) => it === document.activeElement);
    form = new Form(draft, rebuild);
    fill(
      lines,
      ...boardLines(form, catalogue),
      ...pieceLines(form, catalogue),
      ...definitionLines(form, catalogue, closed),
      ...ruleLines(form, catalogue),
      row(pieceAdder(form, catalogue), definitionAdder(form), ruleAdder(form, catalogue)),
    );
    form.update({ failure: null, key: null });
    const label = (/** @type {HTMLElement} */ it) => it.ariaLabel ?? it.parentElement?.textContent;
    const next = focus ? controls().find((it) => label(it) === focus) : controls()[place];
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  };
  let form = new Form(draft, rebuild);
  draft.listen((reading, cause) => {
    // A control would write over text that has no keys.
    lines.disabled = !draft.keys;
    if (cause !== "edited" && draft.keys) rebuild();
    const isShown = form.update(reading) || cause !== "edited";
    fill(failure, !isShown && reading.failure && complaint({ ...reading.failure, line: null }));
    examples.value = catalogue.examples.find(({ text }) => text === reading.text)?.text ?? "";
  });
  /** @type {[string, string][]} */
  const options = catalogue.examples.map(({ title, text }) => [text, title]);
  const examples = select([["", "Choose…"], ...options], "", (text) => text && draft.setText(text));
  return card("Puzzle", row(field("Example", examples)), lines, failure);
}

/**
 * @param {Page} page
 * @param {string} title
 * @param {string} help
 * @returns {HTMLDetailsElement}
 */
function textCard({ draft }, title, help) {
  const box = h("textarea", {
    rows: 10,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    "aria-label": "The puzzle as text",
  });
  const failure = h("div");
  const element = closedCard(title, h("p", { class: "note" }, help), box, failure);
  box.addEventListener("input", () => draft.setText(box.value, "typed"));
  draft.listen((reading, cause) => {
    if (cause !== "typed") box.value = reading.text;
    const complaintHere = cause !== "edited" && reading.failure;
    fill(failure, complaintHere && complaint(complaintHere));
    element.open ||= Boolean(complaintHere);
  });
  return element;
}

/**
 * @param {Page} page
 * @returns {HTMLDetailsElement}
 */
export function fileCard(page) {
  return textCard(page, "As a puzzle file", "Edit this or the controls: each follows the other.");
}

/**
 * @param {Page} page
 * @returns {HTMLDetailsElement}
 */
export function pasteCard(page) {
  return textCard(
    page,
    "Paste a puzzle",
    "Replace this with a letter or an emoji for each square, a puzz.link address, or a puzzle file.",
  );
}
