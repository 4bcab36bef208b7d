// Work of which only the latest matters, with its progress, its time and its Stop.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { asker, complaintOf } from "./solver/ask.js";
import { complaint, duration } from "./words.js";

/** In milliseconds. Work that is done within one tick shows no progress, and so does not flicker. */
const TICK = 200;

export class Task {
  element = h("div", { class: "task" });
  #running = new AbortController();
  #label;
  #closed;

  /**
   * @param {string} label What is being done, such as `Counting`.
   * @param {AbortSignal} closed Ends this work and all later work.
   */
  constructor(label, closed) {
    this.#label = label;
    this.#closed = closed;
    closed.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#running.abort();
    fill(this.element).ariaBusy = null;
  }

  /**
   * Cancels the work before. A failure is shown, and not thrown.
   * @param {(ask: Ask, signal: AbortSignal) => Promise<unknown>} work
   * @returns {Promise<void>}
   */
  async run(work) {
    this.cancel();
    if (this.#closed.aborted) return;
    const { signal } = (this.#running = new AbortController());
    const started = performance.now();
    const time = () => duration((performance.now() - started) / 1000);
    const bar = h("progress", { "aria-label": this.#label });
    const text = h("span");
    const stop = button("Stop", () => {
      this.cancel();
      const again = button("Start again", () => this.run(work));
      fill(this.element, h("span", {}, `Stopped after ${time()}.`), again);
      again.focus();
    });
    let detail = "";
    const timer = setInterval(() => {
      if (signal.aborted) return;
      text.textContent = `${this.#label}… ${time()}${detail}`;
      if (!text.isConnected) fill(this.element, text, bar, stop);
    }, TICK);
    /** @param {Progress} progress */
    const hear = ({ fraction, best, bound }) => {
      if (fraction === null) bar.removeAttribute("value");
      else bar.value = fraction;
      detail =
        best === null ? "" : `, best so far ${best} (not proved)${bound ? `, bound ${bound}` : ""}`;
    };
    this.element.ariaBusy = "true";
    try {
      await work(asker(signal, hear), signal);
      if (!signal.aborted) fill(this.element);
    } catch (error) {
      if (!signal.aborted) fill(this.element, complaint({ ...complaintOf(error), line: null }));
    } finally {
      clearInterval(timer);
      if (!signal.aborted) this.element.ariaBusy = null;
    }
  }
}
