// Read: a screenshot beside what was read from it, so that a square can be corrected before the game goes on.

import { encode, marksAsState, marksOf } from "../address.js";
import { Board } from "../board.js";
import { choices, field, plainCard, row, select } from "../controls.js";
import { h } from "../dom.js";
import { valueOf, withValue } from "../keys.js";
import { NO_MARKS, contentOf, withContent } from "../marks.js";
import { heading } from "../page.js";
import { prefers } from "../preferences.js";
import { paint, swatches } from "../regions.js";
import { decode, imageButton, latestReading, takeImage } from "../screenshot.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { complaint, notes, sentence } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {HTMLCanvasElement} [image] The part of the screenshot that has the board, or else all of it.
 * @property {Region[]} regions Those of the first reading.
 * @property {Marks} marks
 * @property {string[]} doubts
 * @property {Square[]} doubtful Those that the player has not yet corrected.
 * @property {string} tool A region's label, or `MARK`.
 * @property {Verdict} [verdict]
 */

const MARK = "a mark";
const STARS = ["rules", "stars"];
/** @type {Partial<Record<Verdict, string>>} */
const VERDICTS = {
  unique: "As it is read, the puzzle has exactly one solution.",
  several:
    "As it is read, the puzzle has several solutions. Look for a square in the wrong region.",
  none: "As it is read, the puzzle has no solution. Look for a wrong square, or a part that is cut off.",
};

/**
 * @param {HTMLCanvasElement} whole
 * @param {number[]} frame
 * @returns {HTMLCanvasElement}
 */
function cropped(whole, [left = 0, top = 0, width = whole.width, height = whole.height]) {
  const part = Object.assign(document.createElement("canvas"), { width, height });
  part.getContext("2d")?.drawImage(whole, -left, -top);
  return Object.assign(part, { role: "img", ariaLabel: "Your screenshot" });
}

/**
 * @param {string | undefined} puzzle
 * @param {Marks} marks
 * @returns {string}
 */
function playLink(puzzle, marks) {
  return encode({ view: "play", puzzle, ...marksAsState(marks) });
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function read(page) {
  const { draft, address } = page;
  const [reading, checking] = [new Task("Reading", page), new Task("Checking", page)];
  const file = takeImage();
  const isLatest = latestReading.links.has(playLink(address.state.puzzle, marksOf(address.state)));
  const image = !file && isLatest ? latestReading.image : undefined;
  const store = new Store(
    page,
    /** @type {State} */ ({
      image,
      regions: [],
      marks: marksOf(address.state),
      doubts: [],
      doubtful: [],
      tool: MARK,
    }),
    ({ marks }) => marksAsState(marks),
  );

  if (file)
    reading.run(async (ask) => {
      const { canvas, width, pixels } = await decode(file);
      store.set({ image: cropped(canvas, []) });
      const { answer } = await ask("screenshot", { width, pixels });
      if (!answer) return;
      const { text, pieces, crosses, doubts, doubtful, frame } = answer;
      const marks = {
        ...NO_MARKS,
        pieces: pieces.map((at) => /** @type {[number, Square]} */ ([0, at])),
        crosses,
      };
      Object.assign(latestReading, {
        image: cropped(canvas, frame),
        links: new Set(),
        isNew: true,
      });
      store.set({ image: latestReading.image, marks, doubts, doubtful });
      // The rules are the last table of the text.
      draft.setText(prefers("crowns") ? `${text}crowns = true\n` : text, "opened", true);
    });

  draft.listen((cause) => {
    const { puzzle, text } = draft;
    store.set({
      verdict: undefined,
      ...(cause !== "edited" && { regions: puzzle?.diagram?.regions ?? [] }),
    });
    if (!puzzle) return checking.cancel();
    checking.run((ask) => ask("check", { puzzle: text }, ({ verdict }) => store.set({ verdict })));
  });

  const board = new Board("The reading", {
    press(square) {
      const { tool, marks, doubtful } = store.state;
      const content = contentOf(marks, square);
      const next = content === null ? "cross" : content === "cross" ? 0 : null;
      if (tool !== MARK) paint(draft, [{ square, region: tool }]);
      store.set({
        marks: tool === MARK ? withContent(marks, square, next) : marks,
        doubtful: doubtful.filter((other) => other !== square),
      });
    },
  });

  /**
   * @param {State} state
   * @returns {Child}
   */
  function corrections({ image, regions, marks, doubts, doubtful, tool, verdict }) {
    const href = playLink(draft.text, marks);
    if (image && image === latestReading.image) latestReading.links.add(href);
    const stars = String(valueOf(draft.keys ?? [], STARS));
    const setStars = (/** @type {string} */ number) =>
      draft.edit((keys) => withValue(keys, STARS, Number(number)));
    const tools = [{ value: MARK, label: ["cross, piece or nothing"] }, ...swatches(regions)];
    return plainCard(
      "The reading",
      (doubtful.length > 0 || (doubts.length > 0 && verdict === "several")) &&
        h("div", { class: "error", role: "alert" }, ...doubts.map((it) => sentence(`${it}.`))),
      h("div", { role: "status" }, verdict && sentence(VERDICTS[verdict] ?? "")),
      draft.reading?.failure && complaint({ ...draft.reading.failure, line: null }),
      row(
        h(
          "a",
          { class: "button primary", href },
          doubtful.length > 0 ? "It is right, play it" : "Play it",
        ),
        field("Stars", select(["1", "2", "3", "4", "5", "6"], stars, setStars)),
      ),
      choices("A click on the reading puts", tools, tool, (tool) => store.set({ tool })),
      checking.view(),
    );
  }

  return () => {
    const { image, marks, doubtful } = store.state;
    const picture = { pieces: marks.pieces, marks: { cross: marks.crosses, fault: doubtful } };
    /** @type {(caption: string, content: Child) => Child} */
    const figure = (caption, content) =>
      content && h("figure", {}, h("figcaption", {}, caption), content);
    return h(
      "div",
      { class: "view list" },
      heading(
        "From a screenshot",
        draft.keys
          ? "Compare the two boards, and correct any square that differs."
          : "Bring an image of a Queens or Star Battle puzzle.",
        reading.view(),
      ),
      h(
        "div",
        { class: "pair" },
        figure("Your screenshot", image),
        figure(
          "The reading",
          draft.keys && h("div", { class: "stage" }, board.view(draft.puzzle, picture)),
        ),
      ),
      draft.keys && corrections(store.state),
      row(imageButton(image ? "Choose another screenshot" : "Choose a screenshot")),
      notes(["You can also paste or drop an image here. It never leaves your device."]),
    );
  };
}
