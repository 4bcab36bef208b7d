// Saved: the games and the paintings that this browser keeps.

import { decode, encode } from "../address.js";
import { Board } from "../board.js";
import { button, fileButton, row } from "../controls.js";
import { h } from "../dom.js";
import { areBegun, fitting } from "../marks.js";
import { heading } from "../page.js";
import { download, textOf } from "../share.js";
import { gameOf, linesOf, rearrange } from "../shelf.js";
import { Failure, hasServer } from "../solver/ask.js";
import { occupied } from "../squares.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { boardName, counted, notes } from "../words.js";

/** @import { Shape } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */
/** @import { Shelf } from "../shelf.js" */

/** @typedef {{ puzzle: Puzzle | null, progress: string, board: Board }} Thumbnail */
/**
 * @typedef {object} State
 * @property {Map<string, Thumbnail>} thumbnails By their lines.
 * @property {number} most How many of each shelf are listed.
 * @property {{ text: string, undo?: () => void }} [news]
 */

/** @type {[Shelf, string, string][]} */
const SECTIONS = [
  ["play", "Games", "A game is saved from its first move in Play."],
  ["set", "Paintings", "A painting is saved from its first change in Set."],
];
const AT_A_TIME = 24;
const BY_PORT = `A browser keeps these for each port apart, and this server has port ${location.port}. To bring them from another port or device, export them there and import them here.`;

/**
 * @param {Shelf} shelf
 * @returns {string[]} Without the games that are not begun, and the lines of a later release.
 */
function listed(shelf) {
  return linesOf(shelf).filter(
    (line) => decode(line) && (shelf === "set" || areBegun(gameOf(decode(line) ?? {}).marks)),
  );
}

/**
 * @param {Ask} ask
 * @param {string} line
 * @returns {Promise<Thumbnail>}
 */
async function thumbnailOf(ask, line) {
  const state = decode(line) ?? {};
  const [{ answer }, board] = [
    await ask("read", { text: state.puzzle ?? "" }),
    new Board("Its board"),
  ];
  const puzzle = answer?.puzzle ?? null;
  if (!puzzle?.diagram) return { puzzle, board, progress: "It cannot be drawn." };
  if (state.view === "set")
    return { puzzle, board, progress: counted(puzzle.diagram.regions.length, "region") };
  const { marks, hints } = gameOf(state);
  const placement = fitting(marks, puzzle);
  const { answer: faults } = await ask("position", {
    puzzle: puzzle.with_stars ?? state.puzzle,
    placement,
  });
  const isSolved =
    faults && "broken" in faults && faults.broken.length + faults.lacking.length === 0;
  const placed = placement.pieces.length + occupied(puzzle.given).length;
  const share = puzzle.stars
    ? `${placed} of ${counted(puzzle.stars * puzzle.height, "star")}`
    : counted(placed, "piece");
  return {
    puzzle,
    board,
    progress: (isSolved ? "Solved" : share) + (hints > 0 ? `, ${counted(hints, "hint")}` : ""),
  };
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function saved(page) {
  const [drawing, importing] = [new Task("Drawing", page), new Task("Importing", page)];
  const store = new Store(page, /** @type {State} */ ({ thumbnails: new Map(), most: AT_A_TIME }));

  /** @param {Partial<State>} changes */
  function refresh(changes) {
    store.set(changes);
    drawing.run(async (ask) => {
      for (const line of SECTIONS.flatMap(([shelf]) => listed(shelf).slice(0, store.state.most))) {
        const thumbnail = store.state.thumbnails.get(line) ?? (await thumbnailOf(ask, line));
        store.set({ thumbnails: new Map(store.state.thumbnails).set(line, thumbnail) });
      }
    });
  }
  addEventListener("storage", () => refresh({}), { signal: page.closed });
  refresh({});

  /**
   * @param {Shelf} shelf
   * @param {string} line
   */
  function remove(shelf, line) {
    const place = linesOf(shelf).indexOf(line);
    const undo = () => {
      rearrange(shelf, (lines) => lines.toSpliced(place, 0, line));
      refresh({ news: undefined });
    };
    rearrange(shelf, (lines) => lines.filter((other) => other !== line));
    importing.cancel();
    refresh({ news: { text: "It is deleted.", undo } });
    page.focus("undo");
  }

  /**
   * Nothing that is here already is replaced. A second game of one puzzle is listed beside the first.
   * @param {File} file
   */
  const load = (file) =>
    importing.run(async (ask) => {
      store.set({ news: undefined });
      const lines = (await textOf(ask, file))
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean);
      const isGame = (/** @type {string} */ line) =>
        line.startsWith("#v=") &&
        decode(line)?.puzzle &&
        SECTIONS.some(([shelf]) => shelf === decode(line)?.view);
      const bad = lines.findIndex((line) => !isGame(line));
      if (bad >= 0 || lines.length === 0)
        throw new Failure(`${file.name} is not a file of games that this release has exported`);
      const number = () => SECTIONS.flatMap(([shelf]) => linesOf(shelf)).length;
      const before = number();
      const areKept = SECTIONS.every(([shelf]) =>
        rearrange(shelf, (old) => [
          ...old,
          ...lines.filter((line) => decode(line)?.view === shelf),
        ]),
      );
      if (!areKept) throw new Failure("this browser has no room to keep them all");
      refresh({
        news: {
          text: `Imported ${number() - before} of ${lines.length}.${number() - before < lines.length ? " The rest were here already." : ""}`,
        },
      });
    });

  /**
   * @param {Shelf} shelf
   * @param {string} line
   * @returns {Shape}
   */
  function entry(shelf, line) {
    const [state, { puzzle, board, progress } = {}] = [
      decode(line) ?? {},
      store.state.thumbnails.get(line),
    ];
    const name = puzzle
      ? (puzzle.name ??
        `${boardName(puzzle.board)}${puzzle.stars ? `, ${counted(puzzle.stars, "star")}` : ""}`)
      : "…";
    const { pieces, crosses } = gameOf(state).marks;
    const picture = h(
      "div",
      { class: "thumbnail", inert: true },
      puzzle && board?.view(puzzle, { pieces, marks: { cross: crosses } }),
    );
    // Of two games of one puzzle, the first in the list is the one that goes on.
    const onclick = () => void rearrange(shelf, (lines) => [line, ...lines]);
    return h(
      "li",
      { key: line, class: "card" },
      h("a", { href: encode({ ...state, id: "" }), onclick }, picture, h("b", {}, name)),
      h("p", { class: "note" }, progress),
      button("Delete", () => remove(shelf, line), { "aria-label": `Delete ${name}` }),
    );
  }

  return () => {
    const { news, most } = store.state;
    const all = SECTIONS.flatMap(([shelf]) => listed(shelf));
    const sections = SECTIONS.map(([shelf, title, help]) => {
      const lines = listed(shelf);
      return h(
        "section",
        { class: "shelf" },
        h("h2", {}, title),
        lines.length > 0
          ? h("ul", {}, ...lines.slice(0, most).map((line) => entry(shelf, line)))
          : notes([help]),
        lines.length > most && button("Show more", () => refresh({ most: most + AT_A_TIME })),
      );
    });
    return h(
      "div",
      { class: "view list" },
      heading(
        "Saved games and paintings",
        "They are kept in this browser alone.",
        hasServer && notes([BY_PORT]),
      ),
      row(
        button(
          "Export",
          all.length > 0 && (() => download("standoff-games.txt", `${all.join("\n")}\n`)),
        ),
        fileButton("Import", load),
      ),
      h(
        "div",
        { role: "status" },
        news &&
          h(
            "div",
            { class: "advice" },
            h("p", {}, news.text),
            news.undo && button("Undo", news.undo, { id: "undo" }),
          ),
      ),
      importing.view(),
      drawing.view(),
      ...sections,
    );
  };
}
