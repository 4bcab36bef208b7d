// The puzzle that is open, as text and as keys. The solver turns either into the other.

import { History } from "./history.js";
import { Task } from "./task.js";

/**
 * How a text came about: from the address, as a whole new text, by typing, or by a change of its keys.
 * @typedef {"linked" | "opened" | "typed" | "edited"} Cause
 */
/**
 * A text, or one whose keys have been changed. All versions of one work have the same `work`.
 * @typedef {{ text: string, work: symbol, before?: Keys, keys?: Keys }} Source
 */

/**
 * @param {string} old
 * @param {string} text
 * @returns {boolean} Whether a keystroke may have made the change, as at most one character has gone.
 */
function isKeystroke(old, text) {
  let start = 0;
  while (start < old.length && old[start] === text[start]) start += 1;
  return text.slice(start).endsWith(old.slice(start + 1));
}

export class Draft {
  text = "";
  /** @type {Keys | null} Null while the text is neither a puzzle nor TOML. */
  keys = null;
  /** @type {Reading | null} */
  reading = null;
  /** @type {Cause} Of that reading. */
  cause = "linked";
  /** @type {symbol} Of that reading too. It changes when another text takes the place of the one before. */
  work = Symbol();
  /** @type {History<Source>} */
  history = new History(/** @type {Source} */ ({ text: "", work: Symbol() }), (source) =>
    this.#read(source, source.keys ? "edited" : "opened"),
  );
  /**
   * @type {{ text: string, before: Keys } | null} What controls change: the latest text that was a puzzle,
   * so that a value which is half typed destroys nothing. It is null while a new text is being read.
   */
  #base = null;
  /** Whether the text is the user's, and not one of the page's examples. */
  #isOwn = false;
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  #examples;

  /** @param {{ catalogue: Catalogue, closed: AbortSignal, redraw: () => void }} page */
  constructor(page) {
    this.task = new Task("Reading", page);
    this.#examples = page.catalogue.examples;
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

  /** @param {(cause: Cause) => void} listener Is called whenever the puzzle has changed. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} text
   * @param {Cause} [cause]
   * @param {boolean} [isOwn] Whether it is a file of the user's, even if an example has the same text.
   */
  setText(text, cause = "opened", isOwn = false) {
    const goesOn = cause === "typed" && isKeystroke(this.text, text);
    const source = { text, work: goesOn ? this.history.value.work : Symbol() };
    if (this.text === "" && !this.reading) this.history.reset(source);
    else this.history.set(source, goesOn && this.cause === "typed");
    this.#isOwn = isOwn;
    this.#read(source, cause);
  }

  /**
   * The keys stay as they are given, so that a control keeps what was typed in it.
   * @param {(keys: Keys) => Keys} change
   * @param {boolean} [continues] Whether one Undo takes back this and the change before.
   */
  edit(change, continues) {
    if (!this.#base || !this.keys) return;
    const keys = change(this.keys);
    // The title and the comments of an example are about that very puzzle.
    const isExample = !this.#isOwn && this.#examples.some(({ text }) => text === this.#base?.text);
    const { work } = this.history.value;
    const source = isExample
      ? { text: "", work, before: [], keys: keys.filter(([path]) => path.length > 1) }
      : { ...this.#base, work, keys };
    this.history.set(source, continues);
    this.#read(source, "edited");
  }

  /**
   * @param {Source} source
   * @param {Cause} cause
   */
  #read({ text, work, before = [], keys }, cause) {
    if (keys) [this.keys, this.#base] = [keys, { text, before }];
    else [this.text, this.#base] = [text, null];
    this.task.run(async (ask, signal) => {
      try {
        const { answer = null } = await (keys
          ? ask("write", { text, before, keys })
          : ask("read", { text }));
        [this.reading, this.text, this.keys] = [
          answer,
          answer?.text ?? text,
          keys ?? answer?.keys ?? null,
        ];
        if (!keys || answer?.puzzle) this.#base = { text: this.text, before: this.keys ?? [] };
      } catch (error) {
        // The answers about the older puzzle must not stay.
        if (!signal.aborted) this.reading = null;
        throw error;
      } finally {
        if (!signal.aborted) {
          [this.cause, this.work] = [cause, work];
          this.#listeners.forEach((listener) => listener(cause));
        }
      }
    });
  }
}
