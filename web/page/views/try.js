// Try: place the pieces by hand, and see what is attacked and how many solutions remain.

import { Attempt } from "../attempt.js";
import { Board } from "../board.js";
import { plainCard } from "../controls.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { NO_MARKS, carriedOver } from "../marks.js";
import { layout, toolOn, tools, total } from "../page.js";
import { shareCard } from "../share.js";
import { gameAsState, gameOf } from "../shelf.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { counted, notes } from "../words.js";

/** @import { Game } from "../attempt.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {string} tool
 * @property {Puzzle} [puzzle] The latest that there was, whose kinds the marks are numbered by.
 * @property {Completion} [remaining]
 */

/** In milliseconds. The count waits, as it would take the cores from showing the click. */
const TIME_TO_SHOW = 60;
const HELP =
  "Click a square to place a piece, and again to take it back. With the keyboard: arrows, Enter, and X for a cross.";

/**
 * @param {Puzzle | null} puzzle
 * @param {Completion | undefined} remaining
 * @returns {string}
 */
function headline(puzzle, remaining) {
  if (!puzzle?.diagram) return puzzle ? "Too large to play on" : "No board to play on";
  if (!remaining) return "…";
  if (!("count" in remaining)) return "Some solutions remain";
  return `${counted(remaining.count, "solution")} ${remaining.count === "1" ? "remains" : "remain"}`;
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function tryIt(page) {
  const { draft, address } = page;
  const counting = new Task("Counting", page);
  const store = new Store(
    page,
    /** @type {State} */ ({ game: gameOf(address.state), tool: "0" }),
    ({ game }) => gameAsState(game),
  );
  const attempt = new Attempt(page, (game) => {
    const isMoved = game.marks !== store.state.game.marks;
    store.set({ game, ...(isMoved && { remaining: undefined }) });
    if (!draft.puzzle?.diagram) counting.cancel();
    else if (isMoved) counting.run(count);
  });

  /** @param {Ask} ask */
  async function count(ask) {
    await new Promise((resolve) => setTimeout(resolve, TIME_TO_SHOW));
    await ask("complete", { puzzle: draft.settled, placement: attempt.marks }, (remaining) =>
      store.set({ remaining }),
    );
  }

  draft.listen((cause) => {
    const [{ puzzle }, old] = [draft, store.state.puzzle];
    store.set({ tool: toolOn(puzzle, ["cross"], store.state.tool), puzzle: puzzle ?? old });
    if (cause === "linked") attempt.start(store.state.game);
    else if (cause === "opened") attempt.adopt({ marks: NO_MARKS, hints: 0 });
    else attempt.refit((marks) => (old && puzzle ? carriedOver(marks, old, puzzle) : marks));
  });

  const board = new Board("Your board", {
    press: (square) =>
      attempt.toggle(square, store.state.tool === "cross" ? "cross" : Number(store.state.tool)),
    other: (square) => attempt.toggle(square, "cross"),
    key: (square, key) => attempt.hearKey(square, key),
  });
  const controls = controlsCard(page);
  const share = shareCard(page, {
    marks: () => attempt.marks,
    command: (placement) => attempt.command(placement),
  });
  return () => {
    const [{ puzzle }, { tool, remaining }] = [draft, store.state];
    return layout(
      draft,
      [
        board.view(puzzle, attempt.picture(true)),
        tools(puzzle, ["cross"], tool, (tool) => store.set({ tool })),
      ],
      [
        plainCard(
          "Your position",
          total(headline(puzzle, remaining)),
          attempt.buttons(),
          counting.view(),
          attempt.messages(),
          notes([HELP]),
        ),
        controls(),
        fileCard(page),
        share(),
      ],
    );
  };
}
