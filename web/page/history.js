// Undo and redo.

import { button } from "./controls.js";

/** @import { Shape } from "./dom.js" */

/** @template T */
export class History {
  /** @type {T[]} */
  #past = [];
  /** @type {T[]} */
  #future = [];
  #moved;

  /**
   * @param {T} value
   * @param {(value: T) => void} moved Hears of each undo and redo.
   */
  constructor(value, moved) {
    this.value = value;
    this.#moved = moved;
  }

  /**
   * Forgets all.
   * @param {T} value
   */
  reset(value) {
    [this.#past, this.#future, this.value] = [[], [], value];
  }

  /**
   * @param {T} value
   * @param {boolean} [continues] Whether one Undo takes back this and the change before.
   */
  set(value, continues = false) {
    if (!continues) this.#past.push(this.value);
    [this.#future, this.value] = [[], value];
  }

  /** @param {(value: T) => T} change Is made to every value, past and future too. */
  map(change) {
    [this.#past, this.#future] = [this.#past.map(change), this.#future.map(change)];
    this.value = change(this.value);
  }

  /** @returns {Shape[]} */
  buttons() {
    return [
      button("Undo", this.#past.length > 0 && (() => this.#move(false)), { id: "undo" }),
      button("Redo", this.#future.length > 0 && (() => this.#move(true))),
    ];
  }

  /**
   * Has Ctrl-Z and Ctrl-Y do what the buttons do.
   * @param {AbortSignal} closed
   */
  hearKeys(closed) {
    /** @param {KeyboardEvent} event */
    const hear = (event) => {
      const key = event.key.toLowerCase();
      const isInText =
        event.target instanceof Element && event.target.matches("textarea, [type=text]");
      if (isInText || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      this.#move(key === "y" || event.shiftKey);
    };
    addEventListener("keydown", hear, { signal: closed });
  }

  /** @param {boolean} isForward */
  #move(isForward) {
    const [from, to] = isForward ? [this.#future, this.#past] : [this.#past, this.#future];
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.value);
    this.#moved((this.value = value));
  }
}
