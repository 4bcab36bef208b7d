// A player's pieces and crosses on a board, with their faults, hints and finish.

import { Board } from "./board.js";
import { button, row } from "./controls.js";
import { fill, h } from "./dom.js";
import { History } from "./history.js";
import { occupied, piecesOf } from "./squares.js";
import { Task } from "./task.js";
import { counted, sentence } from "./words.js";

/** @import { Input, Picture } from "./board.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {number | "cross" | null} Content The number of a kind, a cross, or nothing. */

/** @type {Marks} */
export const NO_MARKS = { pieces: [], crosses: [] };
const MOST_FAULTS_SHOWN = 3;

export class Attempt {
  /** What is wrong with the marks, or that they are a solution. */
  #judgement = h("div", { role: "status" });
  #advice = h("div", { role: "status" });
  /** @type {Record<"attacks" | "faults" | "hint", Picture["marks"]>} */
  #shown = { attacks: {}, faults: {}, hint: {} };
  #showsAttacks = true;
  #hints = 0;
  #draft;
  #changed;
  #judging;
  #advising;
  #history;

  /**
   * @param {Draft} draft
   * @param {AbortSignal} closed
   * @param {Input} input
   * @param {(marks: Marks) => void} changed
   */
  constructor(draft, closed, input, changed) {
    this.#draft = draft;
    this.#changed = changed;
    this.#judging = new Task("Judging", closed);
    this.#advising = new Task("Thinking", closed);
    this.#history = new History(NO_MARKS, () => this.#update(), closed);
    this.board = new Board("Your board", input);
    this.buttons = row(
      button("Hint", () => this.#hint(), { class: "primary" }),
      this.#history.undo,
      this.#history.redo,
      button("Clear", () => this.#history.set(NO_MARKS)),
      button("Finish for me", () => this.#finish()),
    );
    this.messages = h(
      "div",
      { class: "messages" },
      this.#judgement,
      this.#advice,
      this.#advising.element,
      this.#judging.element,
    );
  }

  /** @returns {Marks} */
  get marks() {
    return this.#history.value;
  }

  /**
   * Starts on the draft's puzzle, with those of the marks that fit it.
   * @param {Marks} marks
   */
  start({ pieces, crosses }) {
    const { puzzle } = this.#draft;
    this.board.setPuzzle(puzzle);
    const kindOn = new Map(pieces.map(([kind, at]) => [at, kind]));
    this.#history.reset({
      pieces: [...kindOn].flatMap(([at, kind]) =>
        puzzle?.kinds[kind] && this.board.isFree(at) ? [[kind, at]] : [],
      ),
      crosses: crosses.filter((at) => this.board.isFree(at) && !kindOn.has(at)),
    });
    [this.#hints, this.#shown] = [0, { attacks: {}, faults: {}, hint: {} }];
    this.#update();
  }

  /** @param {boolean} isWanted */
  showAttacks(isWanted) {
    this.#showsAttacks = isWanted;
    this.#draw();
  }

  /**
   * @param {Square} square
   * @returns {Content}
   */
  on(square) {
    if (this.marks.crosses.includes(square)) return "cross";
    return this.marks.pieces.find(([, at]) => at === square)?.[0] ?? null;
  }

  /**
   * @param {Square} square
   * @param {Content} content
   * @param {boolean} [continues] Whether this is one move with the last.
   */
  put(square, content, continues) {
    if (!this.#draft.puzzle || !this.board.isFree(square)) return;
    const pieces = this.marks.pieces.filter(([, at]) => at !== square);
    const crosses = this.marks.crosses.filter((at) => at !== square);
    if (content === "cross") crosses.push(square);
    else if (content !== null) pieces.push([content, square]);
    this.#history.set({ pieces, crosses }, continues);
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
   * @param {string} fen
   * @returns {[string, ...string[]]}
   */
  command(fen) {
    const { pieces, crosses } = this.marks;
    const placed = pieces.length > 0 ? ["--placement", fen] : [];
    return ["hint", ...placed, ...(crosses.length > 0 ? ["--excluded", crosses.join()] : [])];
  }

  #draw() {
    const { attacks, faults, hint } = this.#shown;
    const marks = {
      ...(this.#showsAttacks && attacks),
      ...faults,
      ...hint,
      cross: this.marks.crosses,
    };
    this.board.show({ pieces: this.marks.pieces, marks });
  }

  #update() {
    this.#advising.cancel();
    this.#judging.cancel();
    this.#shown.hint = {};
    fill(this.#advice);
    fill(this.#judgement);
    this.board.element.classList.remove("solved");
    this.#draw();
    this.#changed(this.marks);
    if (!this.#draft.puzzle?.diagram) return;
    this.#judging.run((ask) =>
      ask("position", this.#request(), (part) => {
        if ("attacked" in part) this.#shown.attacks = { attacked: part.attacked };
        else this.#judge(part);
        this.#draw();
      }),
    );
  }

  /** @returns {Partial<RequestInput>} */
  #request() {
    return { puzzle: this.#draft.settled, placement: this.marks };
  }

  /** @param {{ broken: string[], lacking: string[], at_fault: Square[] }} faults */
  #judge({ broken, lacking, at_fault }) {
    this.#shown.faults = { fault: at_fault };
    const isSolved = broken.length + lacking.length === 0;
    this.board.element.classList.toggle("solved", isSolved);
    const help = this.#hints > 0 ? ` With ${counted(this.#hints, "hint")}.` : "";
    const faults = broken.slice(0, MOST_FAULTS_SHOWN).map((fault) => sentence(fault));
    fill(
      this.#judgement,
      isSolved && h("p", { class: "success" }, h("b", {}, "Solved!"), help),
      faults.length > 0 && h("div", { class: "error" }, ...faults),
      broken.length === 0 && lacking.length === 1 && sentence(`${lacking[0]}`, "note"),
    );
  }

  #hint() {
    const { puzzle } = this.#draft;
    if (!puzzle) return;
    this.#advising.run((ask) =>
      ask("hint", this.#request(), (advice) => {
        if (advice.hint === "step") this.#showStep(puzzle, advice);
        else {
          this.#shown.hint = advice.hint === "mistake" ? { fault: advice.squares } : {};
          fill(this.#advice, h("div", { class: "advice" }, h("p", {}, advice.text)));
        }
        this.#hints += Number(advice.hint === "step" || advice.hint === "mistake");
        this.#draw();
      }),
    );
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Deduction} step
   */
  #showStep(puzzle, { text, place, exclude, focus, chain = [] }) {
    // A cross rules out every kind, and a step may rule out only some.
    const [first = [], ...others] = puzzle.kinds.map((_, kind) =>
      piecesOf(puzzle, exclude).flatMap(([other, at]) => (other === kind ? [at] : [])),
    );
    const empty = first.filter(
      (at) => others.every((list) => list.includes(at)) && this.on(at) === null,
    );
    const pieces = piecesOf(puzzle, place).filter(([, at]) => this.on(at) === null);
    const crosses = empty.filter((at) => !occupied(place).includes(at));
    this.#shown.hint = { focus, "to-place": occupied(place), "to-cross": occupied(exclude) };
    const apply = () => {
      this.#history.set({
        pieces: [...this.marks.pieces, ...pieces],
        crosses: [...this.marks.crosses, ...crosses],
      });
      this.buttons.querySelector("button")?.focus();
    };
    const reasons = chain.length > 0 && h("ol", {}, ...chain.map((link) => h("li", {}, link.text)));
    const offer = pieces.length + crosses.length > 0 && button("Do it", apply);
    fill(this.#advice, h("div", { class: "advice" }, h("p", {}, text), reasons, offer));
  }

  #finish() {
    const { puzzle } = this.#draft;
    if (!puzzle) return;
    this.#advising.run(async (ask) => {
      // The solution cancels this work, so only the count 0 is ever heard.
      await ask("complete", this.#request(), (part) => {
        if (!("solution" in part)) return;
        const pieces = piecesOf(puzzle, part.solution).filter(([, at]) => this.board.isFree(at));
        this.#history.set({ pieces, crosses: this.marks.crosses });
      });
      const text = "No solution agrees with this board. Undo, or ask for a hint.";
      fill(this.#advice, h("div", { class: "advice" }, h("p", {}, text)));
    });
  }
}
