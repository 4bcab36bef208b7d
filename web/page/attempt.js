// A player's marks on a board, with their faults, hints and finish.

import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { History } from "./history.js";
import { NO_MARKS, contentOf, fitting, following, withContent } from "./marks.js";
import { freeSquares, occupied, piecesOf } from "./squares.js";
import { Store } from "./store.js";
import { Task } from "./task.js";
import { counted, sentence, valued } from "./words.js";

/** @import { Picture } from "./board.js" */
/** @import { Child, Shape } from "./dom.js" */
/** @import { Content } from "./marks.js" */
/** @import { Page } from "./page.js" */

/**
 * @typedef {object} Game
 * @property {Marks} marks
 * @property {number} hints How many have been given.
 * @property {Marks} [trial] During a trial, the marks that it began with.
 */
/**
 * @typedef {object} State
 * @property {Marks} marks Those that fit the puzzle.
 * @property {number} hints
 * @property {Marks} [trial]
 * @property {Square[]} attacked
 * @property {Square[]} ruledOut The squares that the pieces rule out, if they get automatic crosses.
 * @property {number | null} [value] What the objective comes to, if the puzzle has one.
 * @property {Extract<Judgement, { broken: unknown }>} [faults]
 * @property {Advice} [advice]
 * @property {boolean} [isDeadEnd] Whether Finish for me has found no way to.
 */

const MOST_FAULTS_SHOWN = 3;

export class Attempt {
  /** It also keeps the marks that a change of the puzzle has left no room for, in case the room comes back. */
  #history = new History(NO_MARKS, () => this.#update(true));
  /** @type {Set<string>} The hints that have been counted, so that none is counted twice. */
  #told = new Set();
  #crosses = false;
  #page;
  #store;
  #changed;
  #judging;
  #advising;

  /**
   * @param {Page} page
   * @param {(game: Game, isOwn: boolean) => void} changed Hears of each change, and whether the player made it.
   */
  constructor(page, changed) {
    this.#page = page;
    this.#changed = changed;
    this.#store = new Store(
      page,
      /** @type {State} */ ({ marks: NO_MARKS, hints: 0, attacked: [], ruledOut: [] }),
    );
    this.#judging = new Task("Judging", page);
    this.#advising = new Task("Thinking", page);
    this.#history.hearKeys(page.closed);
  }

  /** @returns {Marks} */
  get marks() {
    return this.#store.state.marks;
  }

  /** @returns {boolean | undefined} It is not known while the marks are being judged. */
  get isSolved() {
    const { faults } = this.#store.state;
    return faults && faults.broken.length + faults.lacking.length === 0;
  }

  /** @param {boolean} isWanted Whether the squares that the pieces rule out are shown as crossed out. */
  crossAutomatically(isWanted) {
    this.#crosses = isWanted;
    if (this.#page.draft.puzzle) this.#update(false);
  }

  /**
   * Starts a game on the draft's puzzle.
   * @param {Game} game
   */
  start({ marks, hints, trial }) {
    this.#history.reset(marks);
    this.#told.clear();
    this.#store.set({ hints, trial });
    this.#update(false);
  }

  /**
   * Takes up a game that has changed elsewhere. Undo goes back to the marks before.
   * @param {Game} game
   */
  adopt({ marks, hints, trial }) {
    this.#history.set(marks);
    this.#store.set({ hints, trial });
    this.#update(false);
  }

  /**
   * Goes on after the puzzle has changed.
   * @param {(marks: Marks) => Marks} change
   */
  refit(change) {
    this.#history.map(change);
    this.#update(false);
  }

  /**
   * @param {Square} square
   * @returns {Content}
   */
  on(square) {
    return contentOf(this.marks, square);
  }

  /**
   * @param {Square} square
   * @param {Content} content
   * @param {boolean} [continues] Whether this is one move with the last.
   */
  put(square, content, continues) {
    const { puzzle } = this.#page.draft;
    if (puzzle && freeSquares(puzzle).has(square))
      this.#move(withContent(this.marks, square, content), continues);
  }

  /**
   * @param {Square} square
   * @param {Content} content
   */
  toggle(square, content) {
    this.put(square, this.on(square) === content ? null : content);
  }

  /**
   * X crosses a square out, and Delete empties it.
   * @param {Square} square
   * @param {string} key
   * @returns {boolean}
   */
  hearKey(square, key) {
    if (key.toLowerCase() === "x") this.toggle(square, "cross");
    else if (key === "Delete" || key === "Backspace") this.put(square, null);
    else return false;
    return true;
  }

  /**
   * The command that gives the same hint.
   * @param {string} placement The pieces, as the command reads them.
   * @returns {[string, ...string[]]}
   */
  command(placement) {
    const { pieces, crosses } = this.marks;
    const placed = pieces.length > 0 ? ["--placement", placement] : [];
    return ["hint", ...placed, ...(crosses.length > 0 ? ["--excluded", crosses.join()] : [])];
  }

  /**
   * @param {boolean} showsAttacks
   * @returns {Picture}
   */
  picture(showsAttacks) {
    const [{ puzzle }, { marks, attacked, faults, advice, ruledOut, trial }] = [
      this.#page.draft,
      this.#store.state,
    ];
    const after = puzzle && advice && "place" in advice ? following(marks, puzzle, advice) : marks;
    const [crossed, barred] = [new Set(marks.crosses), new Set(marks.barred.map(String))];
    const own =
      puzzle?.cover === "usual"
        ? [...marks.pieces.map(([, at]) => at), ...occupied(puzzle.given)]
        : [];
    const reach = puzzle?.cover ? { covered: [...new Set([...attacked, ...own])] } : { attacked };
    // A hint takes these crosses for granted, so it cannot be followed without them.
    const automatic = [...new Set([...ruledOut, ...(advice?.assumed ?? [])])].filter(
      (at) => !crossed.has(at) && this.on(at) === null,
    );
    const marked = [...marks.crosses, ...marks.pieces.map(([, at]) => at)];
    return {
      pieces: marks.pieces,
      barred: marks.barred,
      toBar: after.barred.filter((bar) => !barred.has(String(bar))),
      isSolved: this.isSolved,
      marks: {
        ...(showsAttacks && reach),
        fault: advice?.hint === "mistake" ? advice.squares : faults?.at_fault,
        focus: advice?.hint === "step" ? advice.focus : [],
        "to-place": advice && "place" in advice ? occupied(advice.place) : [],
        "to-cross": after.crosses.filter((square) => !crossed.has(square)),
        cross: [...marks.crosses, ...automatic],
        automatic,
        trial: trial ? marked.filter((at) => contentOf(trial, at) !== this.on(at)) : [],
      },
    };
  }

  /** @returns {Shape} */
  buttons() {
    const isDrawn = Boolean(this.#page.draft.puzzle?.diagram);
    return row(
      button("Hint", isDrawn && (() => this.#hint()), { class: "primary", id: "hint" }),
      ...this.#history.buttons(),
      button("Clear", isDrawn && (() => this.#move(NO_MARKS))),
      button("Finish for me", isDrawn && (() => this.#finish())),
    );
  }

  /** @returns {Shape} The marks of a trial are kept or taken back all together. */
  trialButtons() {
    const { trial, marks } = this.#store.state;
    /** @type {(trial: Marks | undefined, next: Marks) => void} */
    const turn = (trial, next) => {
      this.#store.set({ trial });
      if (next === marks) this.#changed(this.#store.state, true);
      else this.#move(next);
    };
    return trial
      ? row(
          button("Roll back", () => turn(undefined, trial)),
          button("Keep the trial", () => turn(undefined, marks)),
        )
      : row(
          button(
            "Start a trial",
            Boolean(this.#page.draft.puzzle?.diagram) && (() => turn(marks, marks)),
          ),
        );
  }

  /** @returns {Shape} What is wrong with the marks or that they are a solution, and the hint. */
  messages() {
    const { faults: { broken, lacking } = { broken: [], lacking: ["", ""] }, hints } =
      this.#store.state;
    const help = hints > 0 && ` With ${counted(hints, "hint")}.`;
    const [objective, { value }] = [this.#page.draft.puzzle?.objective, this.#store.state];
    const judgement = [
      objective && typeof value === "number" && h("p", {}, `You have ${valued(objective, value)}.`),
      broken.length + lacking.length === 0 &&
        h("p", { class: "success" }, h("b", {}, "Solved!"), help),
      broken.length > 0 &&
        h(
          "div",
          { class: "error" },
          ...broken.slice(0, MOST_FAULTS_SHOWN).map((it) => sentence(it)),
        ),
      broken.length === 0 && lacking.length === 1 && sentence(`${lacking[0]}`, "note"),
    ];
    const parts = [judgement, [this.#advice()]].map((it) => h("div", { role: "status" }, ...it));
    return h("div", { class: "messages" }, ...parts, this.#advising.view(), this.#judging.view());
  }

  /** @returns {Child} */
  #advice() {
    const [{ puzzle }, { advice, isDeadEnd }] = [this.#page.draft, this.#store.state];
    const text = isDeadEnd
      ? "No solution agrees with this board. Undo, or ask for a hint."
      : advice?.text;
    const canFollow = puzzle && advice && "place" in advice;
    const follow = () => {
      if (canFollow) this.#move(following(this.marks, puzzle, advice));
      this.#page.focus("hint");
    };
    return (
      text && h("div", { class: "advice" }, h("p", {}, text), canFollow && button("Do it", follow))
    );
  }

  /**
   * @param {Marks} marks
   * @param {boolean} [continues]
   */
  #move(marks, continues) {
    this.#history.set(marks, continues);
    this.#update(true);
  }

  /** @param {boolean} isOwn */
  #update(isOwn) {
    const { puzzle } = this.#page.draft;
    const marks = puzzle ? fitting(this.#history.value, puzzle) : this.#history.value;
    this.#advising.cancel();
    this.#store.set({
      marks,
      faults: undefined,
      advice: undefined,
      isDeadEnd: false,
      ...(!isOwn && { attacked: [], ruledOut: [], value: null }),
    });
    this.#changed(this.#store.state, isOwn);
    if (!puzzle?.diagram) return this.#judging.cancel();
    this.#judging.run((ask) =>
      ask("position", { ...this.#request(), crosses: this.#crosses }, (part) =>
        this.#store.set(
          "attacked" in part
            ? { attacked: part.attacked, ruledOut: part.ruled_out, value: part.value }
            : { faults: part },
        ),
      ),
    );
  }

  /** @returns {Partial<RequestInput>} */
  #request() {
    return { puzzle: this.#page.draft.settled, placement: this.marks };
  }

  #hint() {
    this.#advising.run((ask) =>
      ask("hint", { ...this.#request(), quick: true }, (advice) => {
        const name = JSON.stringify(advice);
        const counts = advice.hint !== "solved" && advice.hint !== "none" && !this.#told.has(name);
        this.#told.add(name);
        this.#store.set({
          advice,
          isDeadEnd: false,
          hints: this.#store.state.hints + Number(counts),
        });
        if (counts) this.#changed(this.#store.state, true);
      }),
    );
  }

  #finish() {
    const { puzzle } = this.#page.draft;
    this.#advising.run(async (ask) => {
      // The solution cancels this work, so only the count 0 is ever heard.
      await ask("complete", this.#request(), (part) => {
        if (puzzle && "solution" in part)
          this.#move({ ...this.marks, pieces: piecesOf(puzzle, part.solution) });
      });
      this.#store.set({ advice: undefined, isDeadEnd: true });
    });
  }
}
