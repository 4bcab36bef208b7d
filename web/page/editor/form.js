// Controls that are bound to the keys of a draft, each with a place for its error.

import { field, select, signButton, textInput } from "../controls.js";
import { h } from "../dom.js";
import { isUnder, typed, valueOf, withValue } from "../keys.js";
import { itemsIn } from "../sets.js";
import { complaint } from "../words.js";

/** @import { Attributes, Child, Shape } from "../dom.js" */
/** @import { Page } from "../page.js" */

/** @typedef {[string, () => void]} Entry The text of an entry in a menu, and what it does. */

/** For a list of squares that may be empty. */
export const SOME_SQUARES = { placeholder: "a1 c3:d4 corners" };

/** One is made for each rendering. */
export class Form {
  /** Whether some line has taken the blame for the draft's failure. */
  hasBlamed = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.keys = page.draft.keys ?? [];
  }

  /**
   * @param {(keys: Keys) => Keys} change
   * @param {string} [focus] The id of the control to go to, where the change adds or removes some.
   */
  edit(change, focus) {
    this.page.draft.edit(change);
    if (focus) this.page.focus(focus);
  }

  /**
   * @param {string[]} path
   * @param {Value} [value]
   */
  set(path, value) {
    this.edit((keys) => withValue(keys, path, value));
  }

  /**
   * A line of controls, under which the errors of these keys appear.
   * @param {string} key It tells the line from the others.
   * @param {string[][]} paths
   * @param {...Child} children
   * @returns {Shape}
   */
  line(key, paths, ...children) {
    const { key: blamed, failure } = this.page.draft.reading ?? {};
    const isBlamed = !this.hasBlamed && blamed && paths.some((path) => isUnder(blamed, path));
    this.hasBlamed ||= Boolean(isBlamed);
    const error = isBlamed && failure && complaint({ ...failure, line: null });
    return h(
      "div",
      { key, class: isBlamed ? "line blamed" : "line" },
      h("div", { class: "row" }, ...children),
      error,
    );
  }

  /**
   * @param {string[]} path
   * @param {Attributes} [attributes]
   * @returns {Shape}
   */
  text(path, attributes) {
    return textInput(
      String(valueOf(this.keys, path) ?? ""),
      (text) => this.set(path, typed(text)),
      attributes,
    );
  }

  /**
   * @param {string[]} path
   * @param {Attributes} [attributes]
   * @returns {Shape}
   */
  squares(path, attributes) {
    return textInput(
      itemsIn(valueOf(this.keys, path)).join(" "),
      (text) => this.set(path, itemsIn(text)),
      attributes,
    );
  }

  /**
   * A list of squares, which is in sight while the puzzle has it.
   * @param {string} label
   * @param {string[]} path
   * @returns {Shape[]}
   */
  squaresLine(label, path) {
    if (valueOf(this.keys, path) === undefined) return [];
    return [
      this.line(
        label,
        [path],
        field(label, this.squares(path)),
        this.remover(label.toLowerCase(), [path], "wrap"),
      ),
    ];
  }

  /**
   * @param {string[]} path
   * @param {string[]} words
   * @param {string} [usual] The word for which the key is left out.
   * @param {Attributes} [attributes]
   * @returns {Shape}
   */
  choice(path, words, usual, attributes) {
    const chosen = String(valueOf(this.keys, path) ?? usual);
    return select(
      words,
      chosen,
      (word) => this.set(path, word === usual ? undefined : word),
      attributes,
    );
  }

  /**
   * @param {string} what
   * @param {string[][] | ((keys: Keys) => Keys)} removal The keys that go, or the change that takes them.
   * @param {string} focus
   * @returns {Shape}
   */
  remover(what, removal, focus) {
    /** @param {Keys} keys */
    const remove = (keys) =>
      Array.isArray(removal)
        ? removal.reduce((keys, path) => withValue(keys, path), keys)
        : removal(keys);
    return signButton("×", `Remove ${what}`, () => this.edit(remove, focus));
  }
}
