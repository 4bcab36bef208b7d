// Play: Queens, Star Battle and Akari, with crosses, pieces and hints.

import { encode } from "../address.js";
import { Attempt } from "../attempt.js";
import { Board } from "../board.js";
import { Clock } from "../clock.js";
import { button, card, checkbox, plainCard, row } from "../controls.js";
import { h } from "../dom.js";
import { pasteCard } from "../editor/editor.js";
import { generatorCards } from "../generator.js";
import { valueOf, withValue } from "../keys.js";
import { NO_MARKS, areBegun, fitting } from "../marks.js";
import { layout } from "../page.js";
import { prefer, prefers } from "../preferences.js";
import { imageButton, latestReading } from "../screenshot.js";
import { shareCard } from "../share.js";
import {
  gameAsState,
  gameOf,
  identifyGames,
  latestOn,
  saveGame,
  saveTime,
  savedGame,
  savedTime,
} from "../shelf.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { notes } from "../words.js";

/** @import { Game } from "../attempt.js" */
/** @import { Child } from "../dom.js" */
/** @import { Content } from "../marks.js" */
/** @import { Page, Render } from "../page.js" */
/** @import { Preference } from "../preferences.js" */

/**
 * A game is `saved` in the browser, and then is not in the address, where it would give the solution away.
 * It is in the address if it came from a `link` and the player has another, or if the browser is `full`.
 * @typedef {object} State
 * @property {"opening" | "saved" | "link" | "full"} home
 * @property {Game} game
 * @property {string} [stored] The saved game as this tab last saw it.
 * @property {boolean} [showsAttacks] Until the player says, they are shown if the puzzle is to cover the board.
 * @property {Verdict} [verdict]
 * @property {[string, number]} [grade] With its score.
 */

const HELP =
  "Click once for a cross, and twice for a piece. Drag to cross out many. With the keyboard: arrows, Enter, X and Delete.";
const CROWNS = ["rules", "crowns"];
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
  const isScreenshot = latestReading.links.has(location.hash);
  // Once a screenshot has been played, the saved game may be later than it is.
  const isNewScreenshot = isScreenshot && latestReading.isNew;
  if (isScreenshot) {
    latestReading.isNew = false;
    // On a phone, the link to here was far down the page.
    scrollTo(0, 0);
  }
  const store = new Store(
    page,
    /** @type {State} */ ({ home: "opening", game: gameOf(address.state) }),
    ({ home, game }) => gameAsState(home === "saved" ? NO_GAME : game),
  );
  const attempt = new Attempt(page, (game, isOwn) =>
    isOwn && ["saved", "full"].includes(store.state.home) ? save(game) : store.set({ game }),
  );

  attempt.crossAutomatically(prefers("automatic-crosses"));

  /** @type {[Puzzle, string] | undefined} The puzzle whose saved game the clock is timing, and its text. */
  let timed;
  const keepTime = () => timed && saveTime(...timed, clock.seconds);
  const clock = new Clock(page, keepTime);

  let wasSolved = false;

  /** The draft may have the next puzzle's text already. */
  const textShown = () => draft.reading?.text ?? "";

  /** @param {Game} game */
  function save(game) {
    // To clear a solved board is to play it again.
    if (wasSolved && !areBegun(game.marks)) clock.set(0);
    const isKept = draft.puzzle && saveGame(draft.puzzle, textShown(), game, clock.seconds);
    timed = draft.puzzle ? [draft.puzzle, textShown()] : undefined;
    store.set({ game, stored: spelled(game), home: isKept ? "saved" : "full" });
  }

  /** Takes up what another tab has played. */
  function catchUp() {
    if (!draft.puzzle || store.state.home !== "saved") return;
    const [game, seconds] = [
      savedGame(draft.puzzle, textShown()),
      savedTime(draft.puzzle, textShown()),
    ];
    if (seconds > clock.seconds) clock.set(seconds);
    if (spelled(game) === store.state.stored) return;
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
    clock.set(savedTime(puzzle, textShown()));
    const isRival = isOther && areBegun(own.marks);
    if (isRival && isNewScreenshot) {
      // It takes the place of the saved game, which Undo brings back.
      save({ ...linked, hints: own.hints });
      const { game } = store.state;
      attempt.start(own);
      return attempt.adopt(game);
    }
    if (isRival) store.set({ home: "link" });
    else save(isOther ? linked : own);
    attempt.start(store.state.game);
  }

  /** @type {string | undefined} */
  let identity;
  draft.listen((cause) => {
    const { puzzle, text } = draft;
    // A change of looks, such as crowns for stars, leaves the game as it is.
    if (cause === "edited" && puzzle?.identity === identity && store.state.home !== "opening")
      return attempt.refit((marks) => marks);
    identity = puzzle?.identity;
    keepTime();
    timed = undefined;
    clock.set(0);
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
    return (
      grade &&
      h("p", {}, "One solution. Graded ", h("b", {}, grade[0]), `, with a score of ${grade[1]}.`)
    );
  }

  /** @returns {Child} */
  function settings() {
    const { puzzle, keys } = draft;
    const { showsAttacks = Boolean(puzzle?.cover) } = store.state;
    /** @type {(text: string, preference: Preference, apply: (isWanted: boolean) => void) => Child} */
    const option = (text, preference, apply) =>
      checkbox(text, prefers(preference), (isWanted) => {
        prefer(preference, isWanted);
        apply(isWanted);
      });
    const crown = (/** @type {boolean} */ isWanted) => {
      prefer("crowns", isWanted);
      draft.edit((keys) => withValue(keys, CROWNS, isWanted || undefined));
    };
    return card(
      "Settings",
      option("Cross out squares automatically", "automatic-crosses", (it) =>
        attempt.crossAutomatically(it),
      ),
      option("Hide the timer", "hides-timer", page.redraw),
      Boolean(puzzle?.stars) &&
        checkbox("Show stars as queens", valueOf(keys ?? [], CROWNS) === true, crown),
      checkbox(
        `Show the squares that are ${puzzle?.cover ? "covered" : "attacked"}`,
        showsAttacks,
        (showsAttacks) => store.set({ showsAttacks }),
      ),
    );
  }

  const [{ another, daily, printing }, paste] = [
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
    if (attempt.isSolved !== undefined) clock.run(state.home !== "opening" && !attempt.isSolved);
    wasSolved = attempt.isSolved ?? (wasSolved && state.home !== "opening");
    const timer = h("span", { class: "timer", role: "timer", "aria-label": "Time" }, clock.text);
    const game = plainCard(
      "Your game",
      whereItIsKept(state),
      attempt.buttons(),
      attempt.messages(),
      row(attempt.trialButtons(), !prefers("hides-timer") && timer),
      about(state),
      opening.view(),
      grading.view(),
      notes([...(draft.puzzle?.hints ?? []), HELP]),
    );
    const start = plainCard(
      "Where a puzzle comes from",
      row(imageButton("Open a screenshot"), daily()),
    );
    return layout(
      draft,
      [board.view(draft.puzzle, attempt.picture(showsAttacks))],
      [game, start, another(), settings(), paste(), printing(), share()],
    );
  };
}
