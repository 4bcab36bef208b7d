// Work of which only the latest matters, with its progress, its time, its Stop and its second try.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { Failure, asker, complaintOf } from "./solver/ask.js";
import { complaint, duration } from "./words.js";

/** @import { Child, Shape } from "./dom.js" */

/** @typedef {(ask: Ask, signal: AbortSignal) => Promise<unknown>} Work It may be started more than once. */
/**
 * @typedef {{ is: "idle" }
 *   | { is: "running", work: Work, seconds: number, progress?: Progress }
 *   | { is: "stopped", work: Work, seconds: number }
 *   | { is: "failed", work: Work, error: unknown }} Status
 */

/** In milliseconds. Work that is done within one tick shows no progress, and so does not flicker. */
const TICK = 200;
/** In seconds. Before that the pace says little. */
const TIME_TO_ESTIMATE = 2;

/**
 * @param {number} seconds
 * @param {Progress} progress
 * @returns {string}
 */
function details(seconds, { fraction, best, bound }) {
  const isPaced = fraction && fraction < 1 && seconds > TIME_TO_ESTIMATE;
  const parts = [
    fraction !== null && `${(fraction * 100).toFixed(fraction < 0.1 ? 1 : 0)}%`,
    isPaced && `about ${duration((seconds * (1 - fraction)) / fraction)} left`,
    best !== null && `best so far ${best} (not proved)`,
    best !== null && bound !== null && `bound ${bound}`,
  ];
  return parts.map((part) => (part ? `, ${part}` : "")).join("");
}

export class Task {
  /** @type {Status} */
  #status = { is: "idle" };
  #running = new AbortController();
  #label;
  #page;

  /**
   * @param {string} label What is being done, such as `Counting`.
   * @param {{ closed: AbortSignal, redraw: () => void }} page Closing it ends this work and all later work.
   */
  constructor(label, page) {
    this.#label = label;
    this.#page = page;
    page.closed.addEventListener("abort", () => this.#running.abort());
  }

  /** @returns {boolean} */
  get isRunning() {
    return this.#status.is === "running";
  }

  /** @returns {boolean} */
  get hasFailed() {
    return this.#status.is === "failed";
  }

  /** Ends the work, and takes away what is said of it. */
  cancel() {
    this.#running.abort();
    this.#set({ is: "idle" });
  }

  /**
   * Cancels the work before. A failure is shown, and not thrown.
   * @param {Work} work
   * @returns {Promise<void>}
   */
  async run(work) {
    this.cancel();
    if (this.#page.closed.aborted) return;
    const { signal } = (this.#running = new AbortController());
    const started = performance.now();
    /** @type {Progress | undefined} */
    let progress;
    /** @param {number} seconds */
    const tick = (seconds) =>
      signal.aborted || this.#set({ is: "running", work, seconds, progress });
    const timer = setInterval(() => tick((performance.now() - started) / 1000), TICK);
    tick(0);
    try {
      await work(
        asker(signal, (latest) => (progress = latest)),
        signal,
      );
      if (!signal.aborted) this.#set({ is: "idle" });
    } catch (error) {
      if (!signal.aborted) this.#set({ is: "failed", work, error });
    } finally {
      clearInterval(timer);
    }
  }

  /** @returns {Shape} */
  view() {
    return h("div", { class: "task", "aria-busy": this.isRunning && "true" }, ...this.#contents());
  }

  /** @returns {Child[]} Stop and the button that follows it are one element, which keeps the focus. */
  #contents() {
    const status = this.#status;
    if (status.is === "idle") return [];
    const again = () => this.run(status.work);
    if (status.is === "failed") {
      // The solver would only refuse again.
      const isRefusal = status.error instanceof Failure;
      return [
        complaint({ ...complaintOf(status.error), line: null }),
        null,
        !isRefusal && button("Try again", again),
      ];
    }
    const { seconds } = status;
    if (status.is === "stopped") {
      return [
        h("span", {}, `Stopped after ${duration(seconds)}.`),
        null,
        button("Start again", again),
      ];
    }
    if (seconds === 0) return [];
    const stop = () => {
      this.#running.abort();
      this.#set({ is: "stopped", work: status.work, seconds });
    };
    const more = status.progress ? details(seconds, status.progress) : "";
    return [
      h("span", {}, `${this.#label}… ${duration(seconds)}${more}`),
      h("progress", { "aria-label": this.#label, value: status.progress?.fraction ?? undefined }),
      button("Stop", stop),
    ];
  }

  /** @param {Status} status */
  #set(status) {
    this.#status = status;
    this.#page.redraw();
  }
}
