// The address holds the puzzle, as `#v=1&view=try&puzzle=…`. Links are stored data: a later version
// must open every earlier one. docs/reference/page.md has the keys.

const VERSION = "1";
/** Changes of one cause that follow each other within so many milliseconds, as in typing, are one step of Back. */
const ONE_STEP = 700;
/** Writing the address is slow, and browsers ignore a page that does it many times a second. */
const PAUSE = 150;

/** @typedef {Record<string, string | undefined>} State */

/**
 * @param {State} state
 * @returns {string}
 */
export function encode(state) {
  const entries = Object.entries(state).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${new URLSearchParams([["v", VERSION], ...entries])}`;
}

/**
 * @param {string} fragment
 * @returns {State | null} Null for a version that is not known.
 */
export function decode(fragment) {
  const { v = VERSION, ...state } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  return v === VERSION ? state : null;
}

/**
 * @param {Marks} marks
 * @returns {State}
 */
export function marksAsState({ pieces, crosses, barred }) {
  /** @param {Marks["pieces"]} list */
  const joined = (list) => list.map((piece) => piece.join(".")).join("_");
  return { pieces: joined(pieces), crosses: crosses.join("_"), barred: joined(barred) };
}

/**
 * @param {State} state
 * @returns {Marks}
 */
export function marksOf({ pieces = "", crosses = "", barred = "" }) {
  /** @type {(text: string) => Marks["pieces"]} */
  const list = (text) =>
    [...text.matchAll(/(\d{1,4})\.([a-z]+\d+(?:\.\d+)*)/g)].map(([, kind, at]) => [
      Number(kind),
      `${at}`,
    ]);
  return {
    pieces: list(pieces),
    crosses: crosses.match(/[a-z]+\d+(?:\.\d+)*/g) ?? [],
    barred: list(barred),
  };
}

/** The state of the view that is open, which it keeps in the browser's address. */
export class Address {
  #pushed = { time: -Infinity, cause: "" };
  #changed;
  #timer = 0;

  /**
   * @param {State} state
   * @param {AbortSignal} closed
   * @param {(state: State) => void} changed
   */
  constructor(state, closed, changed) {
    this.state = state;
    this.#changed = changed;
    closed.addEventListener("abort", () => clearTimeout(this.#timer));
    // A link must not leave an older state behind it, for Back to find.
    const finish = () => this.#timer && this.#write();
    addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && finish(), {
      signal: closed,
    });
  }

  /** @returns {string} */
  get link() {
    return new URL(encode(this.state), location.href).href;
  }

  /**
   * A change that Back undoes.
   * @param {State} changes
   * @param {string} cause
   */
  push(changes, cause) {
    if (cause !== this.#pushed.cause || performance.now() - this.#pushed.time > ONE_STEP) {
      if (this.#timer) this.#write();
      history.pushState(null, "");
    }
    this.#pushed = { time: performance.now(), cause };
    this.replace(changes);
  }

  /** @param {State} changes */
  replace(changes) {
    this.state = { ...this.state, ...changes };
    if (encode(this.state) === location.hash && !this.#timer) return this.#changed(this.state);
    this.#changed(this.state);
    this.#timer ||= setTimeout(() => this.#write(), PAUSE);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    history.replaceState(null, "", encode(this.state));
  }
}
