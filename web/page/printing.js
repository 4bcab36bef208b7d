// The controls that print a set of new puzzles.

import { button, checkbox, closedCard, field, row, select, textInput } from "./controls.js";
import { download } from "./share.js";
import { Store } from "./store.js";
import { Task } from "./task.js";
import { notes } from "./words.js";

/** @import { Page, Render } from "./page.js" */

const AMOUNTS = ["1", "2", "4", "6", "12", "24", "48"];
/** @type {[string, string][]} */
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a5", "A5"],
  ["6x9in", "6×9 in"],
  ["legal", "Legal"],
  ["a3", "A3"],
];
const PER_PAGE = ["1", "2", "3", "4", "6", "8", "9", "12"];

/**
 * @param {Page} page
 * @param {(crowns: boolean) => { puzzle: string, grade: string[], seed: number }} request Of one new puzzle.
 * @returns {Render}
 */
export function printingCard(page, request) {
  const task = new Task("Making the puzzles", page);
  const store = new Store(page, {
    texts: { amount: "12", paper: "a4", perPage: "", title: "", byline: "", rules: "" },
    has: { crowns: false, solutions: true, coordinates: true, labels: true },
  });
  const print = () =>
    task.run(async (ask) => {
      const { texts, has } = store.state;
      const { file } = await ask("generate", {
        ...request(has.crowns),
        format: "pdf",
        limit: Number(texts.amount),
        paper: texts.paper,
        per_page: Number(texts.perPage) || undefined,
        title: texts.title,
        byline: texts.byline,
        rules_text: texts.rules || undefined,
        key: has.solutions,
        no_coordinates: !has.coordinates,
        no_labels: !has.labels,
      });
      download("puzzles.pdf", file);
    });

  return () => {
    const { texts, has } = store.state;
    const change = (/** @type {keyof typeof texts} */ name) => (/** @type {string} */ text) => {
      store.set({ texts: { ...store.state.texts, [name]: text } });
      if (!task.isRunning) task.cancel();
    };
    const box = (/** @type {string} */ label, /** @type {keyof typeof has} */ name) =>
      checkbox(label, has[name], (isWanted) => store.set({ has: { ...has, [name]: isWanted } }));
    return closedCard(
      "Print a set",
      false,
      notes(["New puzzles of the size, stars and grade above."]),
      row(
        field("Puzzles", select(AMOUNTS, texts.amount, change("amount"))),
        field("On a page", select([["", "as fit"], ...PER_PAGE], texts.perPage, change("perPage"))),
        field("Paper", select(PAPERS, texts.paper, change("paper"))),
      ),
      row(
        field("Title", textInput(texts.title, change("title"))),
        field("Byline", textInput(texts.byline, change("byline"))),
      ),
      field("Your own wording of the rules", textInput(texts.rules, change("rules"))),
      row(
        box("Queens", "crowns"),
        box("Solutions", "solutions"),
        box("Coordinates", "coordinates"),
        box("Region letters", "labels"),
      ),
      row(button("Save the set as a PDF", print)),
      task.view(),
    );
  };
}
