// The puzzle that is open, as text and as keys. The solver turns either into the other.

import { complaintOf } from "./solver/ask.js";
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
  /** Whether there is a text whose keys are not yet known. */
  #isAhead = false;
  #examples;
  #shown;

  /**
   * @param {Catalogue} catalogue
   * @param {AbortSignal} closed
   * @param {HTMLElement} shown Has the class `pending` while it shows an older puzzle than the user's.
   */
  constructor(catalogue, closed, shown) {
    this.task = new Task("Reading", closed);
    this.#examples = catalogue.examples;
    this.#shown = shown;
  }

  /** @returns {Puzzle | null} */
  get puzzle() {
    return this.reading?.puzzle ?? null;
  }

  /**
   * The text for a question. Stars that had to be sought are stated in it, so that they are sought once.
   * @returns {string}
   */
  get settled() {
    return this.puzzle?.with_stars ?? this.text;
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
    this.#isAhead = true;
    return this.#read((ask) => ask("read", { text }), text, cause);
  }

  /**
   * The keys stay as they are given, so that a control keeps what was typed in it.
   * @param {(keys: Keys) => Keys} change
   */
  edit(change) {
    // The keys of an older text would write over the newer.
    if (this.#isAhead) return;
    // An example's title, or a grade in the description, would no longer be true.
    const keys = change(this.keys ?? []).filter(([[key], value]) =>
      key === "name"
        ? !this.#examples.some(({ title }) => title === value)
        : !(key === "description" && String(value).startsWith("Graded ")),
    );
    this.keys = keys;
    this.#read((ask) => ask("write", { keys }), this.text, "edited");
  }

  /**
   * @param {(ask: Ask) => Promise<{ answer: Reading | undefined }>} question
   * @param {string} text What is kept if the solver does not answer.
   * @param {Cause} cause
   * @returns {Promise<void>}
   */
  #read(question, text, cause) {
    this.#shown.classList.add("pending");
    return this.task.run(async (ask, signal) => {
      /** @type {(error: unknown) => { answer: Reading }} */
      const unanswered = (error) => ({
        answer: { text, keys: null, puzzle: null, failure: complaintOf(error), key: null },
      });
      const { answer: reading } = await question(ask).catch(unanswered);
      if (signal.aborted || !reading) return;
      if (cause !== "edited") this.keys = reading.keys;
      [this.text, this.reading, this.#isAhead] = [reading.text, reading, false];
      this.#shown.classList.remove("pending");
      this.#listeners.forEach((listener) => listener(reading, cause));
    });
  }
}
