// Set: paint regions, and see whether they make a puzzle.

import { encode } from "../address.js";
import { NO_MARKS } from "../attempt.js";
import { Board, regionColour } from "../board.js";
import { button, checkbox, choices, row } from "../controls.js";
import { fill, h } from "../dom.js";
import { pasteCard } from "../editor/editor.js";
import { generatorCard } from "../generator.js";
import { History } from "../history.js";
import { valueOf, withValue } from "../keys.js";
import { layout, puzzleTitle } from "../page.js";
import { shareCard } from "../share.js";
import { occupied, piecesOf, squaresOf } from "../squares.js";
import { lastPlayed } from "../storage.js";
import { Task } from "../task.js";
import { complaint, sentence } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Page } from "../page.js" */

const REGIONS = ["board", "regions"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];
/** @type {Partial<Record<Verdict, string>>} */
const VERDICTS = { none: "No solution", unique: "One solution", several: "Several solutions" };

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
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function set(page) {
  const { draft, address, closed } = page;
  const checking = new Task("Checking", closed);
  /** @type {History<Keys>} */
  const history = new History(/** @type {Keys} */ ([]), (keys) => draft.edit(() => keys), closed);
  const [verdict, remarks, palette] = [
    h("div", { class: "total", role: "status" }),
    h("div", { class: "messages" }),
    h("div"),
  ];
  const playLink = h("a", { class: "button" }, "Play it");
  /** @type {{ label: string, colour: string | null }[]} */
  let labels = [];
  /** @type {Picture} */
  let picture = {};
  let [chosen, hasDragged] = ["", false];
  // One who is playing this puzzle may have come here by a slip of the finger.
  let showsSolutions = lastPlayed() !== (address.state.puzzle ?? "");

  /**
   * @param {{ square: Square, region: string }[]} changes
   * @param {boolean} [continues]
   * @returns {boolean} Whether anything changes.
   */
  function paint(changes, continues) {
    const rows = valueOf(draft.keys ?? [], REGIONS);
    if (!Array.isArray(rows) || !rows.every((row) => Array.isArray(row))) return false;
    const width = rows[0]?.length ?? 0;
    const squares = squaresOf({ width, height: rows.length });
    const regionOf = new Map(changes.map(({ square, region }) => [square, region]));
    const painted = rows.map((row, y) =>
      row.map((old, x) => regionOf.get(squares[y * width + x] ?? "") ?? old),
    );
    if (String(painted) === String(rows)) return false;
    history.set(withValue(draft.keys ?? [], REGIONS, painted), continues);
    return true;
  }

  const board = new Board("The regions", {
    press: (square) => paint([{ square, region: chosen }]),
    drag(square, from) {
      hasDragged &&= square !== from;
      hasDragged = paint([{ square, region: chosen }], hasDragged) || hasDragged;
    },
    key(square, key) {
      const region =
        labels.find(({ label }) => label === key) ??
        labels.find(({ label }) => label === key.toUpperCase());
      if (region) paint([{ square, region: region.label }]);
      return Boolean(region);
    },
  });

  /**
   * The labels that the board has or had, and enough new ones for a region in each rank.
   * @param {Puzzle} puzzle
   * @param {boolean} isNew
   */
  function offerLabels({ diagram, height }, isNew) {
    const old = isNew ? [] : labels;
    const present = (diagram?.regions ?? []).filter(
      ({ label }) => !old.some((it) => it.label === label),
    );
    if (!isNew && present.length === 0) return;
    const known = [...old, ...present];
    const spare = LETTERS.filter((letter) => !known.some(({ label }) => label === letter));
    labels = [
      ...known,
      ...spare
        .slice(0, Math.max(height - known.length, 0))
        .map((label) => ({ label, colour: null })),
    ];
    if (!labels.some(({ label }) => label === chosen)) chosen = labels[0]?.label ?? "";
    const options = labels.map(({ label, colour }, number) => {
      const swatch = h("span", { class: "swatch" }, label);
      swatch.style.background = colour ?? regionColour(label, number);
      return { value: label, label: [swatch] };
    });
    options.sort((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
    fill(
      palette,
      choices("Paint", options, chosen, (label) => (chosen = label)),
    );
  }

  /** @param {Puzzle} puzzle */
  function check(puzzle) {
    checking.run(async (ask) => {
      const { hints } = await ask("review", { puzzle: draft.text, suggest: true }, (part) => {
        if ("finding" in part) showFinding(puzzle, part.finding);
        else if ("grade" in part) verdict.append(h("span", {}, `graded ${part.grade}`));
        else showSuggestion(part.suggestion);
      });
      remarks.append(...hints.map((hint) => sentence(hint, "note")));
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Finding} finding
   */
  function showFinding(puzzle, finding) {
    picture = pictureOf(puzzle, finding);
    if (showsSolutions) board.show(picture);
    fill(verdict, h("b", {}, VERDICTS[finding.verdict]));
    fill(
      remarks,
      finding.differences && h("p", {}, "Two of them differ on the squares marked 1 and 2."),
    );
  }

  /** @param {Finding} finding */
  function showSuggestion({ suggestion, proposal }) {
    const changes = suggestion ?? [];
    const offer =
      changes.length > 0 && button("Do it", () => paint(changes) && history.undo.focus());
    if (proposal) remarks.append(h("div", { class: "advice" }, sentence(`${proposal}.`), offer));
  }

  draft.listen(({ puzzle, failure, text }, cause) => {
    if (cause !== "edited") history.reset(draft.keys ?? []);
    board.setPuzzle(puzzle);
    picture = {};
    playLink.href = encode({ view: "play", puzzle: text });
    fill(verdict, h("b", {}, puzzle ? "…" : "No puzzle yet"));
    fill(remarks, cause === "edited" && failure && complaint({ ...failure, line: null }));
    if (!puzzle?.diagram) return checking.cancel();
    offerLabels(puzzle, cause !== "edited" || puzzle.height !== labels.length);
    palette.hidden = puzzle.diagram.regions.length === 0;
    check(puzzle);
  });

  const generator = generatorCard(page);
  const blank = () => {
    const { side, stars } = generator.chosen();
    history.set([
      [REGIONS, Array(side).fill(Array(side).fill("A"))],
      [["rules", "stars"], stars],
    ]);
  };
  generator.buttons.append(button("Blank board", blank));
  const help =
    "Choose a region under the board, then click or drag. With the keyboard: arrows, and a region's letter.";
  const showSolutions = checkbox("Show the solutions", showsSolutions, (isOn) => {
    showsSolutions = isOn;
    board.show(isOn ? picture : {});
  });
  return layout(
    puzzleTitle(draft),
    [board.element, palette],
    [
      h(
        "section",
        { class: "card", "aria-label": "The verdict" },
        verdict,
        row(history.undo, history.redo, playLink),
        checking.element,
        remarks,
        h("p", { class: "note" }, help),
        showSolutions,
      ),
      generator.element,
      pasteCard(page),
      shareCard(page, { marks: () => NO_MARKS, command: () => ["check"] }),
    ],
  );
}
