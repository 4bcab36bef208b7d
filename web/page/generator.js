// The controls that make a new Queens or Star Battle puzzle, or a set of them to print.

import { button, card, closedCard, field, row, select, textInput } from "./controls.js";
import { h } from "./dom.js";
import { download } from "./share.js";
import { Store } from "./store.js";
import { Task } from "./task.js";

/** @import { Page, Render } from "./page.js" */

const SIDES = Array.from({ length: 22 }, (_, at) => String(at + 4));
const STARS = ["1", "2", "3", "4", "5", "6"];
const AMOUNTS = ["1", "2", "4", "6", "12", "24", "48"];

/**
 * @param {string[]} rows
 * @param {number | string} stars
 * @returns {string}
 */
function fileOf(rows, stars) {
  return `[board]\nregions = """\n${rows.join("\n")}\n"""\n\n[rules]\nstars = ${stars}\n`;
}

/**
 * Where the address has no puzzle, it starts with `usual`, or else with a new one.
 * @param {Page} page
 * @param {{ usual?: string, offersBlank?: boolean }} options
 * @returns {{ another: Render, printing: Render }}
 */
export function generatorCards(page, { usual, offersBlank }) {
  const { draft, address, catalogue } = page;
  const [making, printing] = [
    new Task("Making a puzzle", page),
    new Task("Making the puzzles", page),
  ];
  const store = new Store(page, { side: "8", stars: "1", grade: "", amount: "12", title: "" });

  /** @param {Partial<typeof store.state>} changes */
  function choose(changes) {
    store.set(changes);
    [making, printing].forEach((task) => task.isRunning || task.cancel());
  }

  function request() {
    const { side, stars, grade } = store.state;
    const seed = Math.floor(Math.random() * 2 ** 32);
    return { puzzle: `board = ${side}\n[rules]\nstars = ${stars}\n`, grade: [grade], seed };
  }

  const generate = () =>
    making.run((ask) =>
      ask("generate", request(), ({ regions, stars }) =>
        draft.setText(fileOf(regions ?? [], stars ?? 1)),
      ),
    );
  const blank = () => {
    const side = Number(store.state.side);
    draft.setText(fileOf(Array(side).fill("A".repeat(side)), store.state.stars));
  };
  const print = () =>
    printing.run(async (ask) => {
      const { amount, title } = store.state;
      const { file } = await ask("generate", {
        ...request(),
        limit: Number(amount),
        title,
        format: "pdf",
      });
      download("puzzles.pdf", file);
    });

  draft.listen((cause) => {
    // A puzzle that comes late must not write over what the user has done since.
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
    printing: () =>
      closedCard(
        "Print a set",
        false,
        h(
          "p",
          { class: "note" },
          "New puzzles of the size, stars and grade above, followed by their solutions.",
        ),
        row(
          field(
            "Puzzles",
            select(AMOUNTS, store.state.amount, (amount) => choose({ amount })),
          ),
          field(
            "Title",
            textInput(store.state.title, (title) => choose({ title })),
          ),
        ),
        row(button("Save the set as a PDF", print)),
        printing.view(),
      ),
  };
}
