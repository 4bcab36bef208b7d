// Undo and redo.

import { button, enable } from "./controls.js";

/** @template T */
export class History {
  /** @type {T[]} */
  #past = [];
  /** @type {T[]} */
  #future = [];
  #changed;
  undo = button("Undo", () => this.#move(this.#past, this.#future));
  redo = button("Redo", () => this.#move(this.#future, this.#past));

  /**
   * @param {T} value
   * @param {(value: T) => void} changed
   * @param {AbortSignal} closed
   */
  constructor(value, changed, closed) {
    this.value = value;
    this.#changed = changed;
    this.reset(value);
    addEventListener("keydown", (event) => this.#hearKey(event), { signal: closed });
  }

  /**
   * Forgets all, and tells nobody.
   * @param {T} value
   */
  reset(value) {
    [this.#past, this.#future] = [[], []];
    this.#take(value);
  }

  /**
   * @param {T} value
   * @param {boolean} [continues] Whether one Undo takes back this and the change before.
   */
  set(value, continues = false) {
    if (!continues) this.#past.push(this.value);
    this.#future = [];
    this.#changed(this.#take(value));
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #move(from, to) {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.value);
    this.#changed(this.#take(value));
  }

  /**
   * @param {T} value
   * @returns {T}
   */
  #take(value) {
    enable(this.undo, this.#past.length > 0);
    enable(this.redo, this.#future.length > 0);
    return (this.value = value);
  }

  /** @param {KeyboardEvent} event */
  #hearKey(event) {
    const key = event.key.toLowerCase();
    const isInText =
      event.target instanceof Element && event.target.matches("textarea, [type=text]");
    if (isInText || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "z" && !event.shiftKey ? this.undo : this.redo).click();
  }
}
