// Play: Queens and Star Battle, with crosses, pieces and hints.

import { marksAsState, marksOf } from "../address.js";
import { Attempt } from "../attempt.js";
import { checkbox } from "../controls.js";
import { fill, h } from "../dom.js";
import { pasteCard } from "../editor/editor.js";
import { generatorCard } from "../generator.js";
import { layout, puzzleTitle } from "../page.js";
import { shareCard } from "../share.js";
import { lastPlayed, saveGame, savedMarks } from "../storage.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";

/** @import { Content } from "../attempt.js" */
/** @import { Page } from "../page.js" */

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function play(page) {
  const { draft, address, closed } = page;
  const grading = new Task("Grading", closed);
  const about = h("div");
  /** @type {Content} What the drag puts down: crosses, or nothing if it began on one. */
  let dragged = null;
  let hasDragged = false;

  /** @type {Attempt} */
  const attempt = new Attempt(
    draft,
    closed,
    {
      press(square) {
        const content = attempt.on(square);
        const next = content === null ? "cross" : content === "cross" ? 0 : content + 1;
        attempt.put(square, next === draft.puzzle?.kinds.length ? null : next);
      },
      other: (square) => attempt.toggle(square, 0),
      drag(square, from) {
        if (square === from)
          [dragged, hasDragged] = [attempt.on(from) === "cross" ? null : "cross", false];
        if (typeof attempt.on(square) === "number") return;
        attempt.put(square, dragged, hasDragged);
        hasDragged = true;
      },
      key: (square, key) => attempt.hearKey(square, key),
    },
    // The address is for sharing, and should not give the solution away, unless nothing else keeps the game.
    (marks) =>
      draft.puzzle &&
      address.replace(
        saveGame(draft.text, marks) ? { pieces: "", crosses: "" } : marksAsState(marks),
      ),
  );
  attempt.showAttacks(false);

  draft.listen(({ puzzle, text }) => {
    const { pieces, crosses } = address.state;
    attempt.start(pieces || crosses ? marksOf(address.state) : savedMarks(text));
    fill(about, ...(puzzle?.hints ?? []).map((hint) => sentence(hint, "note")));
    if (!puzzle?.diagram) return grading.cancel();
    grading.run((ask) =>
      ask("review", { puzzle: text }, (part) => {
        if ("grade" in part) {
          about.prepend(h("p", {}, "One solution. Graded ", h("b", {}, part.grade), "."));
        } else if ("finding" in part && part.finding.verdict !== "unique") {
          const number = part.finding.verdict === "none" ? "no solution" : "several solutions";
          about.prepend(h("p", { class: "advice" }, `This puzzle has ${number}.`));
        }
      }),
    );
  });

  const help =
    "Click once for a cross, and twice for a piece. Drag to cross out many. With the keyboard: arrows, Enter, X and Delete.";
  return layout(
    puzzleTitle(draft),
    [attempt.board.element],
    [
      h(
        "section",
        { class: "card", "aria-label": "Your game" },
        attempt.buttons,
        attempt.messages,
        about,
        grading.element,
        h("p", { class: "note" }, help),
        checkbox("Show the squares that are attacked", false, (isOn) => attempt.showAttacks(isOn)),
      ),
      generatorCard(page, lastPlayed()).element,
      pasteCard(page),
      shareCard(page, { marks: () => attempt.marks, command: (fen) => attempt.command(fen) }),
    ],
  );
}
