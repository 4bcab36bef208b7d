// The controls that make a new Queens or Star Battle puzzle.

import { button, card, field, row, select } from "./controls.js";
import { h } from "./dom.js";
import { prefers } from "./preferences.js";
import { printingCard } from "./printing.js";
import { Store } from "./store.js";
import { Task } from "./task.js";

/** @import { Page, Render } from "./page.js" */

const SIDES = Array.from({ length: 22 }, (_, at) => String(at + 4));
const STARS = ["1", "2", "3", "4", "5", "6"];
/** @type {[number, string][]} The size and the grade of the puzzle of the day, from Sunday on. */
const WEEK = [
  [10, "expert"],
  [7, "easy"],
  [7, "medium"],
  [8, "medium"],
  [8, "hard"],
  [9, "hard"],
  [9, "expert"],
];
const DAY = 24 * 60 * 60 * 1000;

/**
 * @param {string[]} rows
 * @param {number | string} stars
 * @returns {string}
 */
function fileOf(rows, stars) {
  const crowns = prefers("crowns") ? "crowns = true\n" : "";
  return `[board]\nregions = """\n${rows.join("\n")}\n"""\n\n[rules]\nstars = ${stars}\n${crowns}`;
}

/**
 * Where the address has no puzzle, it starts with `usual`, or else with a new one.
 * @param {Page} page
 * @param {{ usual?: string, offersBlank?: boolean }} options
 * @returns {{ another: Render, daily: Render, printing: Render }}
 */
export function generatorCards(page, { usual, offersBlank }) {
  const { draft, address, catalogue } = page;
  const making = new Task("Making a puzzle", page);
  const store = new Store(page, { side: "8", stars: "1", grade: "" });

  /** @param {Partial<typeof store.state>} changes */
  function choose(changes) {
    store.set(changes);
    if (!making.isRunning) making.cancel();
  }

  function request(crowns = false) {
    const { side, stars, grade } = store.state;
    const seed = Math.floor(Math.random() * 2 ** 32);
    return {
      puzzle: `board = ${side}\n[rules]\nstars = ${stars}\ncrowns = ${crowns}\n`,
      grade: [grade],
      seed,
    };
  }

  /**
   * @param {() => ReturnType<typeof request>} wanted
   * @param {string} [title]
   */
  const make = (wanted, title = "") =>
    making.run((ask) => {
      const before = draft.history.value;
      return ask("generate", wanted(), ({ regions, stars }) => {
        // A puzzle that comes late must not write over what the user has done since, even if that is still being read.
        if (draft.history.value === before)
          draft.setText(title + fileOf(regions ?? [], stars ?? 1));
      });
    });
  const generate = () => make(request);
  const blank = () => {
    const side = Number(store.state.side);
    draft.setText(fileOf(Array(side).fill("A".repeat(side)), store.state.stars));
  };
  // The day is that of UTC, so that all players have one puzzle at the same time.
  const today = () => {
    const now = new Date();
    const [side, grade] = WEEK[now.getUTCDay()] ?? [];
    const request = {
      puzzle: `board = ${side}\n[rules]\nstars = 1\n`,
      grade: [grade ?? ""],
      seed: Math.floor(now.getTime() / DAY),
    };
    make(() => request, `name = "Puzzle of the day, ${now.toISOString().slice(0, 10)}"\n\n`);
  };

  draft.listen((cause) => {
    making.cancel();
    const [side, stars] = [String(draft.puzzle?.width), String(draft.puzzle?.stars)];
    if (cause !== "edited" && SIDES.includes(side) && STARS.includes(stars))
      store.set({ side, stars });
  });
  if (address.state.puzzle === undefined) {
    if (usual) draft.setText(usual, "linked");
    else generate();
  }

  /** @param {string} stars It gets at least the smallest usual board. */
  const chooseStars = (stars) =>
    choose({
      stars,
      side: String(Math.min(Math.max(Number(store.state.side), 4 * Number(stars) + 2), 25)),
    });
  return {
    another: () =>
      card(
        "Another puzzle",
        row(
          field(
            "Size",
            select(SIDES, store.state.side, (side) => choose({ side })),
          ),
          field("Stars", select(STARS, store.state.stars, chooseStars)),
          field(
            "Grade",
            select([["", "any"], ...catalogue.grades], store.state.grade, (grade) =>
              choose({ grade }),
            ),
          ),
        ),
        h("p", { class: "note" }, "With one star, it is the daily Queens puzzle."),
        row(button("New puzzle", generate), offersBlank && button("Blank board", blank)),
        making.view(),
      ),
    daily: () => button("Puzzle of the day", today),
    printing: printingCard(page, request),
  };
}
