// The time that a player has spent on a game. It stands still while the page is out of sight.

export class Clock {
  #seconds = 0;
  /** @type {number | null} When it was last started, if it runs. */
  #since = null;
  #isWanted = false;

  /**
   * @param {{ closed: AbortSignal, redraw: () => void }} page
   * @param {() => void} left Hears that the player is leaving, so that the time can be saved.
   */
  constructor({ closed, redraw }, left) {
    const ticking = setInterval(() => this.#since !== null && redraw(), 500);
    const pause = () => {
      this.run(this.#isWanted);
      if (document.hidden) left();
    };
    document.addEventListener("visibilitychange", pause, { signal: closed });
    addEventListener("pagehide", left, { signal: closed });
    closed.addEventListener("abort", () => {
      clearInterval(ticking);
      left();
    });
  }

  /** @returns {number} */
  get seconds() {
    return this.#seconds + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  /** @returns {string} Such as `4:07`. */
  get text() {
    const whole = Math.floor(this.seconds);
    return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  }

  /** @param {number} seconds It stands still at these. */
  set(seconds) {
    [this.#seconds, this.#since, this.#isWanted] = [seconds, null, false];
  }

  /** @param {boolean} isWanted */
  run(isWanted) {
    const since = isWanted && !document.hidden ? performance.now() : null;
    [this.#seconds, this.#since, this.#isWanted] = [this.seconds, since, isWanted];
  }
}
