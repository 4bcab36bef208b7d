// Controls that are bound to the keys of a draft, each with a place for its error.

import { select, signButton, textInput } from "../controls.js";
import { fill, h } from "../dom.js";
import { isUnder, squaresIn, typed, valueOf, withValue } from "../keys.js";
import { complaint } from "../words.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Draft } from "../draft.js" */

export class Form {
  /** @type {{ paths: string[][], element: HTMLElement, error: HTMLElement }[]} */
  #lines = [];
  /** @type {(() => void)[]} */
  #followers = [];

  /**
   * @param {Draft} draft
   * @param {(focus?: string) => void} rebuild Makes a new form, and goes to the control with that label.
   */
  constructor(draft, rebuild) {
    this.draft = draft;
    this.rebuild = rebuild;
  }

  /** @returns {Keys} */
  get keys() {
    return this.draft.keys ?? [];
  }

  /**
   * @param {string[]} path
   * @param {Value} [value]
   */
  set(path, value) {
    this.draft.edit((keys) => withValue(keys, path, value));
  }

  /**
   * A change that adds or removes controls.
   * @param {(keys: Keys) => Keys} change
   * @param {string} [focus]
   */
  reshape(change, focus) {
    this.draft.edit(change);
    this.rebuild(focus);
  }

  /**
   * A line of controls, under which the errors of these keys appear.
   * @param {string[][]} paths
   * @param {...Child} children
   * @returns {HTMLElement}
   */
  line(paths, ...children) {
    const error = h("div");
    const element = h("div", { class: "line" }, h("div", { class: "row" }, ...children), error);
    this.#lines.push({ paths, element, error });
    return element;
  }

  /**
   * @param {string[]} path
   * @param {Attributes} [attributes]
   * @returns {HTMLInputElement}
   */
  text(path, attributes) {
    return textInput(
      String(valueOf(this.keys, path) ?? ""),
      (text) => this.set(path, typed(text)),
      attributes,
    );
  }

  /**
   * A list that clicks on the board change too.
   * @param {string[]} path
   * @returns {HTMLInputElement}
   */
  squares(path) {
    const list = () => squaresIn(valueOf(this.keys, path)).join(" ");
    const input = textInput(list(), (text) => this.set(path, squaresIn(text)));
    this.follow(() => input === document.activeElement || (input.value = list()));
    return input;
  }

  /**
   * @param {string[]} path
   * @param {string[]} words
   * @param {string} [usual] The word for which the key is left out.
   * @returns {HTMLSelectElement}
   */
  choice(path, words, usual) {
    const chosen = String(valueOf(this.keys, path) ?? usual);
    return select(words, chosen, (word) => this.set(path, word === usual ? undefined : word));
  }

  /**
   * @param {string} what
   * @param {string[][]} paths
   * @param {string} focus
   * @returns {HTMLButtonElement}
   */
  remover(what, paths, focus) {
    return signButton("×", `Remove ${what}`, () =>
      this.reshape((keys) => paths.reduce((keys, path) => withValue(keys, path), keys), focus),
    );
  }

  /** @param {() => void} follower Is called whenever the draft has been read. */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * @param {Pick<Reading, "failure" | "key">} reading
   * @returns {boolean} Whether some line has taken the blame for a failure.
   */
  update({ failure, key }) {
    this.#followers.forEach((follower) => follower());
    const blamed = key && this.#lines.find(({ paths }) => paths.some((path) => isUnder(key, path)));
    for (const line of this.#lines) {
      line.element.classList.toggle("blamed", line === blamed);
      fill(line.error, line === blamed && failure && complaint({ ...failure, line: null }));
    }
    return Boolean(blamed);
  }
}
