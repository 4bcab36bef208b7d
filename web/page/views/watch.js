// Watch: backtracking, step by step.

import { Board } from "../board.js";
import { button, card, checkbox, enable, field, row, signButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { layout, puzzleTitle } from "../page.js";
import { Search, pathTo } from "../search.js";
import { shareCard } from "../share.js";
import { piecesOf } from "../squares.js";
import { Task } from "../task.js";
import { tree } from "../tree.js";
import { counted, grouped, sentence } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Page } from "../page.js" */

/** Every step is kept, so that one can go back. */
const MOST_STEPS = 200_000;
const FIRST_STEPS = 2000;
/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000];

/**
 * @param {Puzzle} puzzle
 * @param {TraceStep | null} step
 * @returns {Picture}
 */
function pictureOf(puzzle, step) {
  if (!step) return {};
  const { action, square, piece = "", obstacles = [], placement } = step;
  const pieces = piecesOf(puzzle, placement);
  if (!square) return { pieces };
  if (action === "place") return { pieces, marks: { tried: [square] } };
  // On a wrapped board, a straight line is not the way of the attack.
  const isStraight = puzzle.wrap === "none" && action !== "full";
  return {
    pieces: [...pieces, ...piecesOf(puzzle, { [piece]: [square] })],
    marks: { refused: [square], obstacle: obstacles },
    lines: isStraight ? obstacles.map((from) => [from, square]) : [],
  };
}

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function watch(page) {
  const { draft, address, closed } = page;
  const loading = new Task("Searching", closed);
  let search = new Search();
  /** The step that is shown, and the number up to which steps have been asked for. */
  let [at, asked] = [0, 0];
  /** Where the playing has got to, between steps, and its request for a frame. */
  let [position, frame] = [0, 0];
  let pausesAtSolutions = true;

  const board = new Board("The search");
  const caption = h("div", { class: "caption", role: "status" });
  const [figures, stack, picture, remarks] = [
    h("dl", { class: "figures" }),
    h("ol", { class: "stack", "aria-label": "The stack" }),
    h("div"),
    h("div"),
  ];
  const speed = h("input", { type: "range", min: 0, max: SPEEDS.length - 1, value: 3 });
  const speedText = h("span", { class: "note" });
  const stepsASecond = () => SPEEDS[speed.valueAsNumber] ?? 1;
  const showSpeed = () =>
    (speed.ariaValueText = speedText.textContent =
      `${stepsASecond().toLocaleString("en")} steps a second`);
  speed.addEventListener("input", showSpeed);
  showSpeed();

  /** @param {number} number */
  const jump = (number) => {
    pause();
    show(number);
  };
  const restart = signButton("«", "Back to the start", () => jump(0));
  const back = signButton("‹", "Step back", () => jump(at - 1));
  const forward = signButton("›", "Step forward", () => jump(at + 1));
  const toggle = button(
    "Play",
    () => (frame ? pause() : play(stepsASecond, () => pausesAtSolutions)),
    { class: "primary play" },
  );
  const onward = button("Next solution", () =>
    play(
      () => 1e6,
      () => true,
    ),
  );

  /** @param {number} wanted */
  function load(wanted) {
    if (search.isWhole || asked > search.steps || wanted < asked / 2 || asked >= MOST_STEPS) return;
    const to = (asked = Math.min(Math.max(FIRST_STEPS, 2 * asked, wanted), MOST_STEPS));
    const filled = search;
    loading.run(async (ask) => {
      const { hints } = await ask(
        "trace",
        { puzzle: draft.settled, from: filled.steps, to },
        (step) => filled.add(step),
      );
      filled.isWhole = filled.steps < to;
      fill(remarks, ...hints.map((hint) => sentence(hint, "note")));
      show(frame ? at : Number(address.state.step) || 0);
    });
  }

  /** @param {number} wanted */
  function show(wanted) {
    if (!draft.puzzle) return;
    at = Math.max(0, Math.min(Math.floor(wanted), search.steps));
    address.replace({ step: at > 0 ? String(at) : "" });
    load(wanted);
    const { text, step, branch, tries, backtracks, solutions } = search.after(at);
    board.show(pictureOf(draft.puzzle, step));
    board.element.classList.toggle("solved", step?.action === "solution");
    const isLast = at === search.steps && (search.isWhole || at === MOST_STEPS);
    const end = search.isWhole
      ? `The search is over, with ${counted(solutions, "solution")}.`
      : "The page keeps no more steps than these.";
    const start = "Press Play, or go one step at a time.";
    fill(
      caption,
      sentence(step?.action === "solution" ? `Solution ${solutions}` : text || start),
      isLast && sentence(end),
    );
    const counts = { Step: at, Tries: tries, Backtracks: backtracks, Solutions: solutions };
    fill(
      figures,
      ...Object.entries(counts).map(([name, it]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, grouped(it))),
      ),
    );
    const isMixed = draft.puzzle.kinds.length > 1;
    fill(
      stack,
      ...pathTo(branch)
        .slice(1)
        .map((it) => h("li", {}, isMixed ? `${it.piece} ${it.square}` : it.square)),
    );
    fill(picture, tree(search, at));
    [restart, back].forEach((it) => enable(it, at > 0));
    [forward, toggle, onward].forEach((it) => enable(it, !isLast));
    if (isLast) pause();
  }

  /**
   * @param {() => number} rate In steps a second.
   * @param {() => boolean} pauses Whether a solution ends the playing.
   */
  function play(rate, pauses) {
    pause();
    position = at + 1;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A hidden tab gets no frames, and should not leap ahead when it is seen again.
      position = Math.min(position + (rate() * Math.min(now - before, 250)) / 1000, search.steps);
      before = now;
      frame = requestAnimationFrame(advance);
      let number = at;
      const isStop = () =>
        pauses() && number > at && search.after(number).step?.action === "solution";
      while (number + 1 <= position && !isStop()) number += 1;
      if (isStop()) pause();
      if (number > at) show(number);
    };
    // A screen reader could not keep up.
    [toggle.textContent, caption.ariaLive] = ["Pause", "off"];
    advance();
  }

  function pause() {
    cancelAnimationFrame(frame);
    [frame, toggle.textContent, caption.ariaLive] = [0, "Play", "polite"];
  }

  closed.addEventListener("abort", pause);
  draft.listen(({ puzzle }) => {
    pause();
    loading.cancel();
    board.setPuzzle(puzzle);
    [search, at, asked] = [new Search(), 0, 0];
    [caption, figures, stack, picture, remarks].forEach((it) => fill(it));
    [restart, back, forward, toggle, onward].forEach((it) => enable(it, false));
    if (puzzle?.diagram) load(Number(address.state.step) || 0);
  });

  const controls = h(
    "section",
    { class: "card", "aria-label": "The steps" },
    row(restart, back, toggle, forward, onward),
    caption,
    row(field("Speed", speed), speedText),
    checkbox("Pause at each solution", pausesAtSolutions, (isOn) => (pausesAtSolutions = isOn)),
    figures,
    loading.element,
    remarks,
  );
  const share = shareCard(page, {
    marks: () => ({
      pieces: draft.puzzle ? piecesOf(draft.puzzle, search.after(at).step?.placement ?? {}) : [],
      crosses: [],
    }),
    command: () => ["solve", "--trace"],
  });
  const legend = h(
    "p",
    { class: "note" },
    "Each line is a piece that was placed. The bold path is on the board, and a large dot is a solution.",
  );
  return layout(
    puzzleTitle(draft),
    [board.element, row(h("span", { class: "legend" }, "Stack"), stack)],
    [controls, card("The tree", picture, legend), controlsCard(page), fileCard(page), share],
  );
}
