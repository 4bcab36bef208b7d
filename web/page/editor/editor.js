// The puzzle's controls and its text, each in step with the other.

import { PLAIN, card, closedCard, field, row, select, withText } from "../controls.js";
import { h } from "../dom.js";
import { Store } from "../store.js";
import { complaint } from "../words.js";
import { boardLines } from "./board.js";
import { definitionAdder, definitionLines, previews } from "./definitions.js";
import { Form } from "./form.js";
import { groupAdder, groupLines } from "./groups.js";
import { pieceAdder, pieceLines } from "./pieces.js";
import { ruleAdder, ruleLines } from "./rules.js";
import { tableEntries, tableLines } from "./tables.js";
import { weightEntries, weightLines } from "./weights.js";

/** @import { Child, Shape } from "../dom.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Page, Render } from "../page.js" */

const BOX = { rows: 10, wrap: "off", ...PLAIN };

/**
 * @param {Page} page
 * @returns {Render}
 */
export function controlsCard(page) {
  const { draft, catalogue } = page;
  const preview = previews(page);
  /** @type {[string, string][]} */
  const examples = [
    ["", "Choose…"],
    ...catalogue.examples.map(({ name, title }) => /** @type {[string, string]} */ ([name, title])),
  ];
  /** @param {string} chosen */
  const open = (chosen) =>
    catalogue.examples.forEach(({ name, text }) => name === chosen && draft.setText(text));
  return () => {
    const form = new Form(page);
    const lines = [
      ...boardLines(form),
      ...pieceLines(form),
      ...definitionLines(form, preview),
      ...ruleLines(form),
      ...tableLines(form),
      ...weightLines(form),
      ...groupLines(form),
    ];
    const adder = ruleAdder(form, [...tableEntries(form), ...weightEntries(form)]);
    const failure = draft.cause === "edited" && !form.hasBlamed && draft.reading?.failure;
    const example = catalogue.examples.find(({ text }) => text === draft.text)?.name ?? "";
    return card(
      "Puzzle",
      row(field("Example", select(examples, example, open))),
      // A control would write over text that has no keys.
      h(
        "fieldset",
        { disabled: !draft.keys },
        ...lines,
        row(pieceAdder(form), definitionAdder(form), groupAdder(form), adder),
      ),
      failure && complaint({ ...failure, line: null }),
    );
  };
}

/**
 * What is wrong with the text. On a wide screen that is shown over the board instead.
 * @param {Draft} draft
 * @returns {Child}
 */
function fault({ cause, reading }) {
  return (
    cause !== "edited" &&
    reading?.failure &&
    h("div", { class: "below" }, complaint(reading.failure))
  );
}

/**
 * @param {Page} page
 * @param {boolean} [isOpen] Whether it is open from the start.
 * @returns {Shape}
 */
export function fileCard({ draft }, isOpen = false) {
  const oninput = withText((text) => draft.setText(text, "typed"));
  return closedCard(
    "As a puzzle file",
    isOpen || Boolean(fault(draft)),
    h("p", { class: "note" }, "Edit this or the controls: each follows the other."),
    h("textarea", { ...BOX, "aria-label": "The puzzle as text", value: draft.text, oninput }),
    fault(draft),
  );
}

/**
 * A box that is empty until something is put in it, and in which a paste replaces all.
 * @param {Page} page
 * @returns {Render}
 */
export function pasteCard(page) {
  const { draft } = page;
  const store = new Store(page, { text: "" });
  /** @type {(text: string, cause: "opened" | "typed") => void} */
  const take = (text, cause) => {
    store.set({ text });
    if (text.trim()) draft.setText(text, cause, true);
  };
  /** @param {ClipboardEvent} event */
  const onpaste = (event) => {
    event.preventDefault();
    take(event.clipboardData?.getData("text").replaceAll("\r\n", "\n") ?? "", "opened");
  };
  // A link whose text is no puzzle is put here, to be mended.
  draft.listen((cause) =>
    store.set({
      text:
        draft.text === store.state.text || (!draft.puzzle && cause !== "edited") ? draft.text : "",
    }),
  );
  const help =
    "A letter or an emoji for each square, an Akari drawn with . # and 0 to 4, a puzz.link address, or a puzzle file.";
  return () =>
    closedCard(
      "Paste a puzzle",
      Boolean(fault(draft)),
      h("p", { class: "note" }, help),
      h("textarea", {
        ...BOX,
        rows: 6,
        "aria-label": "A puzzle to paste",
        value: store.state.text,
        onpaste,
        oninput: withText((text) => take(text, "typed")),
      }),
      fault(draft),
    );
}
