// The state of a view, as one value that is only ever replaced.

/** @import { State } from "./address.js" */
/** @import { Page } from "./page.js" */

/** @template {object} T */
export class Store {
  #page;
  #inAddress;

  /**
   * @param {Page} page
   * @param {T} state
   * @param {(state: T) => State} [inAddress] The part of the state that a link holds.
   */
  constructor(page, state, inAddress) {
    this.state = state;
    this.#page = page;
    this.#inAddress = inAddress;
  }

  /**
   * Changes the state, and has the view rendered again.
   * @param {Partial<T>} changes
   * @param {string} [cause] With a cause, Back undoes the change. Quick changes of one cause are one step.
   */
  set(changes, cause) {
    const { address, redraw, closed } = this.#page;
    if (closed.aborted) return;
    this.state = { ...this.state, ...changes };
    const linked = this.#inAddress?.(this.state);
    if (linked && cause) address.push(linked, cause);
    else if (linked) address.replace(linked);
    redraw();
  }
}
