// The controls that make a new Queens or Star Battle puzzle.

import { button, card, field, row, select } from "./controls.js";
import { h } from "./dom.js";
import { Task } from "./task.js";

/** @import { Page } from "./page.js" */

const SIDES = Array.from({ length: 22 }, (_, at) => String(at + 4));
const STARS = ["1", "2", "3", "4", "5", "6"];

/**
 * Where the address has no puzzle, it starts with `usual`, or else with a new one.
 * @param {Page} page
 * @param {string} [usual]
 * @returns {{ element: HTMLElement, buttons: HTMLElement, chosen: () => { side: number, stars: number } }}
 */
export function generatorCard({ draft, address, catalogue, closed }, usual) {
  const task = new Task("Making a puzzle", closed);
  const ignore = () => {};
  const side = select(SIDES, "8", ignore);
  // The smallest usual board for so many stars.
  const stars = select(
    STARS,
    "1",
    (it) => (side.value = String(Math.min(Math.max(Number(side.value), 4 * Number(it) + 2), 25))),
  );
  const grade = select([["", "any"], ...catalogue.grades], "", ignore);
  const generate = () => {
    const puzzle = `board = ${side.value}\n[rules]\nstars = ${stars.value}\n`;
    const seed = Math.floor(Math.random() * 2 ** 32);
    task.run(async (ask) => {
      const { file } = await ask("generate", {
        puzzle,
        grade: [grade.value],
        seed,
        format: "toml",
      });
      draft.setText(new TextDecoder().decode(file));
    });
  };
  draft.listen(({ puzzle }, cause) => {
    // A puzzle that comes late must not write over what the user has done since.
    task.cancel();
    if (cause === "edited" || !puzzle?.stars) return;
    if (SIDES.includes(String(puzzle.width)) && puzzle.stars <= STARS.length) {
      [side.value, stars.value] = [String(puzzle.width), String(puzzle.stars)];
    }
  });
  if (address.state.puzzle === undefined) {
    if (usual) draft.setText(usual);
    else generate();
  }
  const buttons = row(button("New puzzle", generate));
  return {
    element: card(
      "Another puzzle",
      row(field("Size", side), field("Stars", stars), field("Grade", grade)),
      h("p", { class: "note" }, "With one star, it is the daily Queens puzzle."),
      buttons,
      task.element,
    ),
    buttons,
    chosen: () => ({ side: Number(side.value), stars: Number(stars.value) }),
  };
}
