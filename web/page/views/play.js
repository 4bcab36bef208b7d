// Play: Queens, Star Battle and Akari, with crosses, pieces and hints.

import { encode } from "../address.js";
import { Attempt } from "../attempt.js";
import { Board } from "../board.js";
import { button, checkbox, plainCard, row } from "../controls.js";
import { h } from "../dom.js";
import { pasteCard } from "../editor/editor.js";
import { generatorCards } from "../generator.js";
import { NO_MARKS, areBegun, fitting } from "../marks.js";
import { layout } from "../page.js";
import { shareCard } from "../share.js";
import { gameAsState, gameOf, identifyGames, latestOn, saveGame, savedGame } from "../shelf.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { notes } from "../words.js";

/** @import { Game } from "../attempt.js" */
/** @import { Child } from "../dom.js" */
/** @import { Content } from "../marks.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * A game is `saved` in the browser, and then is not in the address, where it would give the solution away.
 * It is in the address if it came from a `link` and the player has another, or if the browser is `full`.
 * @typedef {object} State
 * @property {"opening" | "saved" | "link" | "full"} home
 * @property {Game} game
 * @property {string} [stored] The saved game as this tab last saw it.
 * @property {boolean} [showsAttacks] Until the player says, they are shown if the puzzle is to cover the board.
 * @property {Verdict} [verdict]
 * @property {string} [grade]
 */

const HELP =
  "Click once for a cross, and twice for a piece. Drag to cross out many. With the keyboard: arrows, Enter, X and Delete.";
const NO_GAME = { marks: NO_MARKS, hints: 0 };

/**
 * @param {Game} game
 * @returns {string}
 */
function spelled(game) {
  return encode(gameAsState(game));
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function play(page) {
  const { draft, address, closed } = page;
  const [opening, grading] = [new Task("Opening", page), new Task("Grading", page)];
  const store = new Store(
    page,
    /** @type {State} */ ({ home: "opening", game: gameOf(address.state) }),
    ({ home, game }) => gameAsState(home === "saved" ? NO_GAME : game),
  );
  const attempt = new Attempt(page, (game, isOwn) =>
    isOwn && ["saved", "full"].includes(store.state.home) ? save(game) : store.set({ game }),
  );

  /** The draft may have the next puzzle's text already. */
  const textShown = () => draft.reading?.text ?? "";

  /** @param {Game} game */
  function save(game) {
    const isKept = draft.puzzle && saveGame(draft.puzzle, textShown(), game);
    store.set({ game, stored: spelled(game), home: isKept ? "saved" : "full" });
  }

  /** Takes up what another tab has played. */
  function catchUp() {
    const game =
      draft.puzzle && store.state.home === "saved" && savedGame(draft.puzzle, textShown());
    if (!game || spelled(game) === store.state.stored) return;
    store.set({ stored: spelled(game) });
    attempt.adopt(game);
  }
  addEventListener("storage", catchUp, { signal: closed });
  // A tab that was asleep has heard nothing. This comes before any button or square hears of a press.
  for (const type of ["pointerdown", "keydown", "click"])
    addEventListener(type, catchUp, { signal: closed, capture: true });

  /** @param {Puzzle} puzzle */
  function begin(puzzle) {
    const [linked, own] = [store.state.game, savedGame(puzzle, textShown())];
    const shown = (/** @type {Game} */ { marks }) =>
      spelled({ marks: fitting(marks, puzzle), hints: 0 });
    const isOther = areBegun(linked.marks) && shown(linked) !== shown(own);
    if (isOther && areBegun(own.marks)) store.set({ home: "link" });
    else save(isOther ? linked : own);
    attempt.start(store.state.game);
  }

  draft.listen((cause) => {
    const { puzzle, text } = draft;
    store.set({
      home: "opening",
      verdict: undefined,
      grade: undefined,
      ...(cause !== "linked" && { game: NO_GAME }),
    });
    [opening, grading].forEach((task) => task.cancel());
    attempt.start(store.state.game);
    if (!puzzle?.diagram) return;
    opening.run((ask) => identifyGames(ask).then(() => begin(puzzle)));
    grading.run((ask) =>
      ask("review", { puzzle: text }, (part) => {
        if ("finding" in part) store.set({ verdict: part.finding.verdict });
        else if ("grade" in part) store.set({ grade: part.grade });
      }),
    );
  });

  /** @type {Content} What the drag puts down: crosses, or nothing if it began on one. */
  let dragged = null;
  let hasDragged = false;
  const board = new Board("Your board", {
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
  });

  /**
   * @param {State} state
   * @returns {Child}
   */
  function whereItIsKept({ home, game }) {
    if (home === "full")
      return notes(["This browser keeps no more games, so this one is kept in the address."]);
    if (home !== "link") return null;
    const back = () => {
      store.set({ home: "saved", stored: "" });
      catchUp();
    };
    return h(
      "div",
      { class: "advice" },
      h("p", {}, "These marks came with the link. Your own game of this puzzle is still saved."),
      row(
        button("Back to my game", back),
        button("Replace my game", () => save(game)),
      ),
    );
  }

  /**
   * @param {State} state
   * @returns {Child}
   */
  function about({ verdict, grade }) {
    if (verdict === "none" || verdict === "several") {
      return h(
        "p",
        { class: "advice" },
        `This puzzle has ${verdict === "none" ? "no solution" : "several solutions"}.`,
      );
    }
    return grade && h("p", {}, "One solution. Graded ", h("b", {}, grade), ".");
  }

  const [{ another, printing }, paste] = [
    generatorCards(page, { usual: latestOn("play") }),
    pasteCard(page),
  ];
  const share = shareCard(page, {
    marks: () => attempt.marks,
    command: (placement) => attempt.command(placement),
  });
  return () => {
    const [{ state }, isCover] = [store, Boolean(draft.puzzle?.cover)];
    const { showsAttacks = isCover } = state;
    const game = plainCard(
      "Your game",
      whereItIsKept(state),
      attempt.buttons(),
      attempt.messages(),
      about(state),
      opening.view(),
      grading.view(),
      notes([...(draft.puzzle?.hints ?? []), HELP]),
      checkbox(
        `Show the squares that are ${isCover ? "covered" : "attacked"}`,
        showsAttacks,
        (showsAttacks) => store.set({ showsAttacks }),
      ),
    );
    return layout(
      draft,
      [board.view(draft.puzzle, attempt.picture(showsAttacks))],
      [game, another(), paste(), printing(), share()],
    );
  };
}
