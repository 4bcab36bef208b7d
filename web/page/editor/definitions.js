// The controls of a user's own pieces, each with a picture of its attacks.

import { Board } from "../board.js";
import { button, field, textInput } from "../controls.js";
import { h } from "../dom.js";
import { namesIn, valueOf, withValue } from "../keys.js";
import { redefined, withoutKind } from "../kinds.js";
import { NO_MARKS } from "../marks.js";
import { Store } from "../store.js";
import { Task } from "../task.js";

/** @import { Shape } from "../dom.js" */
/** @import { Page } from "../page.js" */
/** @import { Form } from "./form.js" */

const TABLES = ["define", "pieces", "given"];
/** The board of the picture, and the piece in its middle. */
const SIDE = 9;
/** @type {Marks} */
const ALONE = { ...NO_MARKS, pieces: [[0, "e5"]] };
const HELP = "Join pieces and Betza moves with +, as in rook + king, fW + N, or (4,1).";

/**
 * Keeps a picture of each definition up to date.
 * @param {Page} page
 * @returns {(place: number) => Element} The picture of the definition in that place.
 */
export function previews(page) {
  const task = new Task("Drawing", page);
  const store = new Store(page, {
    pictures: /** @type {{ puzzle: Puzzle | null, attacked: Square[] }[]} */ ([]),
  });
  /** @type {Board[]} */
  const boards = [];
  page.draft.listen(() =>
    task.run(async (ask) => {
      const definitions = (page.draft.keys ?? []).filter(([[table]]) => table === "define");
      /** @type {typeof store.state.pictures} */
      const pictures = [];
      for (const name of namesIn(definitions, "define")) {
        const { answer } = await ask("write", {
          keys: [...definitions, [["board", "size"], SIDE], [["pieces", name], 1]],
        });
        const puzzle = answer?.puzzle ?? null;
        const hear = (/** @type {Judgement} */ part) =>
          "attacked" in part && pictures.push({ puzzle, attacked: part.attacked });
        if (puzzle) await ask("position", { puzzle: answer?.text, placement: ALONE }, hear);
        else pictures.push({ puzzle, attacked: [] });
      }
      store.set({ pictures });
    }),
  );
  return (place) => {
    const { puzzle = null, attacked } = store.state.pictures[place] ?? {};
    const board = (boards[place] ??= new Board(`The attacks of definition ${place + 1}`));
    return board.view(puzzle, { pieces: ALONE.pieces, marks: { attacked } });
  };
}

/**
 * The name is part of other keys, which follow once it is whole.
 * @param {Form} form
 * @param {string} name
 * @returns {Shape}
 */
function nameInput(form, name) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const to = target.value.trim();
    const isTaken = to !== name && TABLES.some((table) => namesIn(form.keys, table).includes(to));
    const problem = isTaken
      ? "The puzzle has a piece of this name already."
      : "A name needs a letter, and has no + or =.";
    target.setCustomValidity(isTaken || !/^[^+=]+$/.test(to) ? problem : "");
    if (target.reportValidity()) form.edit((keys) => redefined(keys, name, to));
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => target.setCustomValidity("");
  return textInput(name, () => {}, { onchange, oninput });
}

/**
 * @param {Form} form
 * @param {(place: number) => Element} preview
 * @returns {Shape[]}
 */
export function definitionLines(form, preview) {
  return namesIn(form.keys, "define").map((name, at) => {
    /** @type {(key: string, attributes: Record<string, string>) => Shape} */
    const input = (key, attributes) => {
      const path = ["define", name, key];
      const change = (/** @type {string} */ text) =>
        form.set(path, text || (key === "moves" ? "" : undefined));
      return textInput(String(valueOf(form.keys, path) ?? ""), change, attributes);
    };
    const line = form.line(
      "controls",
      [["define", name]],
      field("Name", nameInput(form, name)),
      field("Symbol", input("symbol", { size: "2" })),
      field(
        "Side",
        form.choice(["define", name, "side"], ["none", ...form.page.catalogue.sides], "none"),
      ),
      form.remover(
        `the definition of ${name}`,
        (keys) => withValue(withoutKind(keys, name), ["define", name]),
        "define",
      ),
      field(
        "Moves",
        input("moves", { class: "wide", id: `moves-${at}`, "aria-label": `Moves ${at + 1}` }),
      ),
    );
    const picture = h("div", { class: "preview" }, preview(at), h("p", { class: "note" }, HELP));
    return h("div", { key: `definition ${at}`, class: "boxed" }, line, picture);
  });
}

/**
 * @param {Form} form
 * @returns {Shape}
 */
export function definitionAdder(form) {
  const add = () => {
    const names = namesIn(form.keys, "define");
    let name = "dragon";
    for (let number = 2; names.includes(name); number += 1) name = `dragon-${number}`;
    form.edit(
      (keys) =>
        withValue(withValue(keys, ["define", name, "moves"], "rook + king"), ["pieces", name], 1),
      `moves-${names.length}`,
    );
  };
  return button("Define a piece", add, { id: "define" });
}
