// Set: paint regions, and see whether they make a puzzle.

import { encode } from "../address.js";
import { Board } from "../board.js";
import { button, checkbox, choices, plainCard, row } from "../controls.js";
import { h } from "../dom.js";
import { fileCard, pasteCard } from "../editor/editor.js";
import { generatorCards } from "../generator.js";
import { NO_MARKS } from "../marks.js";
import { layout, total } from "../page.js";
import { paint, swatches } from "../regions.js";
import { shareCard } from "../share.js";
import { latestOn, savePainting } from "../shelf.js";
import { occupied, piecesOf } from "../squares.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { complaint, counted, notes, sentence } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {Region[]} labels Those that the board has or had, and enough new ones for a region in each rank.
 * @property {string} chosen
 * @property {boolean} showsSolutions
 * @property {Map<symbol, string>} texts The latest text of each work, under which its painting is saved.
 * @property {boolean} [isUnsaved] Whether the browser has refused to keep the painting.
 * @property {Finding} [finding]
 * @property {[string, number]} [grade] With its score.
 * @property {string[]} hints
 */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];
/** @type {Partial<Record<Verdict, string>>} */
const VERDICTS = { none: "No solution", unique: "One solution", several: "Several solutions" };
const HELP =
  "Choose a region under the board, then click or drag. With the keyboard: arrows, and a region's letter.";
const UNSAVED = "This browser keeps no more paintings. Save this one as a file before you leave.";

/**
 * @param {Puzzle} puzzle
 * @param {Finding} finding
 * @returns {Picture}
 */
function pictureOf(puzzle, finding) {
  const [[one = {}, other = {}], differences] = [
    finding.solutions ?? [],
    finding.differences ?? [],
  ];
  /** @param {Placement} solution */
  const own = (solution) => occupied(solution).filter((square) => differences.includes(square));
  const shared = piecesOf(puzzle, one).filter(([, square]) => !differences.includes(square));
  return { pieces: shared, marks: { first: own(one), second: own(other) } };
}

/**
 * @param {Region[]} old
 * @param {Puzzle} puzzle
 * @returns {Region[]}
 */
function labelsFor(old, { diagram, height }) {
  const known = [
    ...old,
    ...(diagram?.regions ?? []).filter(({ label }) => !old.some((it) => it.label === label)),
  ];
  const spare = LETTERS.filter((letter) => !known.some(({ label }) => label === letter));
  return [
    ...known,
    ...spare.slice(0, Math.max(height - known.length, 0)).map((label) => ({ label, colour: null })),
  ];
}

/**
 * @param {Puzzle | null} puzzle
 * @returns {number} A puzzle with stars needs as many regions as it has ranks.
 */
function regionsLeft(puzzle) {
  const painted = puzzle?.diagram?.regions.length ?? 0;
  return puzzle?.stars && painted > 0 ? Math.max(puzzle.height - painted, 0) : 0;
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function set(page) {
  const { draft, address, closed } = page;
  const checking = new Task("Checking", page);
  // One who is playing this puzzle may have come here by a slip of the finger.
  const showsSolutions = latestOn("play") !== (address.state.puzzle ?? "");
  const store = new Store(
    page,
    /** @type {State} */ ({ labels: [], chosen: "", showsSolutions, texts: new Map(), hints: [] }),
  );
  draft.history.hearKeys(closed);

  let hasDragged = false;
  const board = new Board("The regions", {
    press: (square) => paint(draft, [{ square, region: store.state.chosen }]),
    drag(square, from) {
      hasDragged &&= square !== from;
      hasDragged = paint(draft, [{ square, region: store.state.chosen }], hasDragged) || hasDragged;
    },
    key(square, key) {
      const region = [key, key.toUpperCase()].find((it) =>
        store.state.labels.some(({ label }) => label === it),
      );
      if (region) paint(draft, [{ square, region }]);
      return Boolean(region);
    },
  });

  draft.listen((cause) => {
    const [{ puzzle, text }, old] = [draft, store.state];
    store.set({ finding: undefined, grade: undefined, hints: [] });
    checking.cancel();
    if (!puzzle?.diagram) return;
    const before = old.texts.get(draft.work);
    const isChanged = before === undefined ? cause === "typed" : before !== text;
    const labels = labelsFor(cause === "edited" ? old.labels : [], puzzle);
    const chosen = labels.some(({ label }) => label === old.chosen)
      ? old.chosen
      : (labels[0]?.label ?? "");
    const isUnsaved = isChanged && !savePainting(before ?? "", text);
    store.set({ labels, chosen, texts: new Map(old.texts).set(draft.work, text), isUnsaved });
    if (regionsLeft(puzzle) > 0) return;
    checking.run(async (ask) => {
      const { hints } = await ask("review", { puzzle: text, suggest: true }, (part) =>
        store.set("suggestion" in part ? { finding: part.suggestion } : part),
      );
      store.set({ hints });
    });
  });

  /**
   * @param {State} state
   * @returns {Child}
   */
  function palette({ labels, chosen }) {
    const hasRegions = draft.puzzle?.diagram?.regions.length !== 0 && labels.length > 0;
    return (
      hasRegions && choices("Paint", swatches(labels), chosen, (chosen) => store.set({ chosen }))
    );
  }

  /**
   * @param {Finding | undefined} finding
   * @returns {Child}
   */
  function suggestion(finding) {
    const changes = finding?.suggestion ?? [];
    const offer =
      changes.length > 0 && button("Do it", () => paint(draft, changes) && page.focus("undo"));
    return (
      finding?.proposal && h("div", { class: "advice" }, sentence(`${finding.proposal}.`), offer)
    );
  }

  const { another, printing } = generatorCards(page, { usual: latestOn("set"), offersBlank: true });
  const paste = pasteCard(page);
  const share = shareCard(page, {
    marks: () => NO_MARKS,
    command: () => ["check"],
    givesSolutionAway: true,
  });
  return () => {
    const [{ puzzle, reading, cause }, { finding, grade, hints, showsSolutions, isUnsaved }] = [
      draft,
      store.state,
    ];
    const left = regionsLeft(puzzle);
    const verdict =
      left > 0 ? `${counted(left, "region")} left to paint` : finding && VERDICTS[finding.verdict];
    const playLink = h(
      "a",
      { class: "button", href: encode({ view: "play", puzzle: draft.text }) },
      "Play it",
    );
    const card = plainCard(
      "The verdict",
      total(
        verdict ?? (puzzle?.diagram ? "…" : "Nothing to check"),
        grade && `graded ${grade[0]}, score ${grade[1]}`,
      ),
      row(...draft.history.buttons(), playLink),
      checking.view(),
      cause === "edited" && reading?.failure && complaint({ ...reading.failure, line: null }),
      isUnsaved && h("p", { class: "error" }, UNSAVED),
      finding?.differences &&
        showsSolutions &&
        h("p", {}, "Two of them differ on the squares marked 1 and 2."),
      suggestion(finding),
      notes(puzzle?.diagram?.regions.length ? [...hints, HELP] : hints),
      checkbox("Show the solutions", showsSolutions, (showsSolutions) =>
        store.set({ showsSolutions }),
      ),
    );
    const picture = puzzle && finding && showsSolutions ? pictureOf(puzzle, finding) : {};
    return layout(
      draft,
      [board.view(puzzle, picture), palette(store.state)],
      [card, another(), paste(), fileCard(page), printing(), share()],
    );
  };
}
