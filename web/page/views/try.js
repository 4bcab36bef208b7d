// Try: place the pieces by hand, and see what is attacked and how many solutions remain.

import { marksAsState, marksOf } from "../address.js";
import { Attempt } from "../attempt.js";
import { fill, h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { Tools, layout, puzzleTitle } from "../page.js";
import { shareCard } from "../share.js";
import { Task } from "../task.js";
import { counted } from "../words.js";

/** @import { Page } from "../page.js" */

/** In milliseconds. The count waits, as it would take the cores from showing the click. */
const TIME_TO_SHOW = 60;

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function tryIt(page) {
  const { draft, address, closed } = page;
  const [tools, counting] = [new Tools(), new Task("Counting", closed)];
  const remaining = h("div", { class: "total", role: "status" });

  /** @param {Marks} marks */
  function count(marks) {
    address.replace(marksAsState(marks));
    fill(remaining, h("b", {}, draft.puzzle?.diagram ? "…" : "No board to play on"));
    if (!draft.puzzle?.diagram) return counting.cancel();
    counting.run(async (ask) => {
      await new Promise((resolve) => setTimeout(resolve, TIME_TO_SHOW));
      await ask("complete", { puzzle: draft.settled, placement: marks }, (part) => {
        const text = "count" in part ? counted(part.count, "solution") : "Some solutions";
        const verb = "count" in part && part.count === "1" ? "remains" : "remain";
        fill(
          remaining,
          h("b", { class: text.length > 32 ? "long" : undefined }, `${text} ${verb}`),
        );
      });
    });
  }

  /** @type {Attempt} */
  const attempt = new Attempt(
    draft,
    closed,
    {
      press: (square) =>
        attempt.toggle(square, tools.chosen === "cross" ? "cross" : Number(tools.chosen)),
      other: (square) => attempt.toggle(square, "cross"),
      key: (square, key) => attempt.hearKey(square, key),
    },
    count,
  );
  draft.listen(({ puzzle }) => {
    if (puzzle) tools.offer(puzzle, ["cross"]);
    attempt.start(marksOf(address.state));
  });

  const help =
    "Click a square to place a piece, and again to take it back. With the keyboard: arrows, Enter, and X for a cross.";
  return layout(
    puzzleTitle(draft),
    [attempt.board.element, tools.element],
    [
      h(
        "section",
        { class: "card", "aria-label": "Your position" },
        remaining,
        attempt.buttons,
        counting.element,
        attempt.messages,
        h("p", { class: "note" }, help),
      ),
      controlsCard(page),
      fileCard(page),
      shareCard(page, { marks: () => attempt.marks, command: (fen) => attempt.command(fen) }),
    ],
  );
}
