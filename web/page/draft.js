// The puzzle that is open, as text and as keys. The solver turns either into the other.

import { Task } from "./task.js";

/** @typedef {"opened" | "typed" | "edited"} Cause A whole new text, a change of the text, or one of the keys. */

export class Draft {
  text = "";
  /** @type {Keys | null} Null while the text is neither a puzzle nor TOML. */
  keys = null;
  /** @type {Reading | null} */
  reading = null;
  /** @type {((reading: Reading, cause: Cause) => void)[]} */
  #listeners = [];
  #examples;

  /**
   * @param {Catalogue} catalogue
   * @param {AbortSignal} closed
   */
  constructor(catalogue, closed) {
    this.task = new Task("Reading", closed);
    this.#examples = catalogue.examples;
  }

  /** @returns {Puzzle | null} */
  get puzzle() {
    return this.reading?.puzzle ?? null;
  }

  /** @param {(reading: Reading, cause: Cause) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} text
   * @param {Cause} [cause]
   * @returns {Promise<void>}
   */
  setText(text, cause = "opened") {
    return this.task.run((ask) =>
      ask("read", { puzzle: text }, (reading) => {
        this.keys = reading.keys;
        this.#tell(reading, cause);
      }),
    );
  }

  /**
   * The keys stay as they are given, so that a control keeps what was typed in it.
   * @param {(keys: Keys) => Keys} change
   */
  edit(change) {
    // An example's title, or a grade in the description, would no longer be true.
    const keys = change(this.keys ?? []).filter(([[key], value]) =>
      key === "name"
        ? !this.#examples.some(({ title }) => title === value)
        : !(key === "description" && String(value).startsWith("Graded ")),
    );
    this.keys = keys;
    this.task.run((ask) => ask("write", { keys }, (reading) => this.#tell(reading, "edited")));
  }

  /**
   * @param {Reading} reading
   * @param {Cause} cause
   */
  #tell(reading, cause) {
    [this.text, this.reading] = [reading.text, reading];
    this.#listeners.forEach((listener) => listener(reading, cause));
  }
}
