// Compare: pieces side by side, on one board and on a range of them.

import { button, card, field, menu, row, select, signButton, textInput } from "../controls.js";
import { fill, h, imageAddress } from "../dom.js";
import { namesIn, typed, valueOf } from "../keys.js";
import { layout } from "../page.js";
import { copy, download, quoted } from "../share.js";
import { Task } from "../task.js";
import { grouped } from "../words.js";

/** @import { Page } from "../page.js" */

const USUAL = { board: "8", sizes: "1..8", compared: "queen\nrook\nbishop\nknight\nking" };

/**
 * @param {string} caption
 * @param {string[]} headings
 * @returns {{ element: HTMLElement, add: (name: string, cells: string[]) => void }}
 */
function table(caption, headings) {
  const body = h("tbody");
  const head = h(
    "thead",
    {},
    h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text))),
  );
  return {
    element: h(
      "div",
      { class: "table", tabindex: 0, role: "region", "aria-label": caption },
      h("table", {}, h("caption", {}, caption), head, body),
    ),
    add(name, cells) {
      const figures = cells.map((cell) => h("td", {}, /^\d+$/.test(cell) ? grouped(cell) : cell));
      body.append(h("tr", {}, h("th", { scope: "row" }, name), ...figures));
    },
  };
}

/**
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function compare({ draft, address, catalogue, closed }) {
  const [tabling, charting] = [new Task("Counting", closed), new Task("Charting", closed)];
  const [oneBoard, range, chart, list, copied] = [
    h("div"),
    h("div"),
    h("div"),
    h("div", { class: "row" }),
    h("div", { role: "status" }),
  ];
  const chosen = { ...USUAL, wrap: "none" };
  for (const key of /** @type {const} */ (["board", "sizes", "compared", "wrap"]))
    chosen[key] = address.state[key] ?? chosen[key];
  const pieces = () => chosen.compared.split("\n");
  const definitions = () =>
    ((draft.puzzle && draft.keys) || []).filter(([[table]]) => table === "define");
  let picture = "";

  /**
   * @param {Ask} ask
   * @param {string} size
   * @param {Format} format
   * @param {(row: Row) => void} hear
   * @returns {Promise<Outcome<Row>>}
   */
  async function askOn(ask, size, format, hear) {
    /** @type {Keys} */
    const keys = [
      ...definitions(),
      [["board", "size"], typed(size)],
      [["board", "wrap"], chosen.wrap],
    ];
    const { answer } = await ask("write", { keys });
    const rows = pieces().map((piece) => ({ piece }));
    return ask("compare", { puzzle: answer?.text ?? "", rows, format }, hear);
  }

  function count() {
    const { element, add } = table("On one board", [
      "Piece",
      "Ways",
      "Distinct",
      "Most that fit",
      "Ways to fit most",
    ]);
    fill(oneBoard, element);
    tabling.run(async (ask) => {
      if (chosen.board.includes("..")) throw new Error("this is for one board; a range goes below");
      await askOn(ask, chosen.board, "text", ({ name, words }) => add(name, words ?? []));
    });
  }

  function draw() {
    const { element, add } = table("Ways on each board", ["Board", ...pieces()]);
    [range, chart].forEach((it) => fill(it));
    picture = "";
    charting.run(async (ask) => {
      if (!chosen.sizes.includes(".."))
        throw new Error("this is for a range of boards, such as `4..10`");
      /** @type {string[]} */
      const cells = [];
      const { file } = await askOn(ask, chosen.sizes, "svg", ({ board, words }) => {
        if (cells.push(words?.[0] ?? "") < pieces().length) return;
        add(board, cells.splice(0));
        if (!element.isConnected) fill(range, element);
      });
      picture = new TextDecoder().decode(file);
      const alt = "A chart of the table of ways on each board";
      fill(chart, h("img", { class: "chart", src: imageAddress(picture), alt }));
    });
  }

  /**
   * @param {keyof typeof chosen} key
   * @param {string} value
   */
  function change(key, value) {
    chosen[key] = value;
    address.push({ [key]: value }, key);
    fill(copied);
    if (key !== "sizes") count();
    if (key !== "board") draw();
  }

  function listPieces() {
    /** @param {string[]} names */
    const choose = (names) => {
      change("compared", names.join("\n"));
      listPieces();
      list.querySelector("summary")?.focus();
    };
    const chips = pieces().map((name) =>
      h(
        "span",
        { class: "chip" },
        name,
        pieces().length > 1 &&
          signButton("×", `Remove ${name}`, () => choose(pieces().filter((it) => it !== name))),
      ),
    );
    const others = [...namesIn(definitions(), "define"), ...catalogue.pieces].filter(
      (name) => !pieces().includes(name),
    );
    fill(
      list,
      ...chips,
      menu(
        "Add a piece",
        others.map((name) => [name, () => choose([...pieces(), name])]),
      ),
    );
  }

  /**
   * Flags cannot define a piece, so one of the puzzle's own is given as its moves.
   * @param {string} name
   * @returns {string}
   */
  function spelledOut(name) {
    const [moves, side] = ["moves", "side"].map((key) =>
      valueOf(definitions(), ["define", name, key]),
    );
    if (moves === undefined) return name;
    const parts = String(moves)
      .split("+")
      .map((part) => spelledOut(part.trim()));
    return `${side ? `${side}-` : ""}${parts.join(" + ")}`;
  }

  function command() {
    const spelled = pieces().map(spelledOut);
    const wrap = chosen.wrap === "none" ? [] : ["--wrap", chosen.wrap];
    return ["standoff", "compare", ...spelled, "-b", chosen.board, ...wrap].map(quoted).join(" ");
  }

  draft.listen(() => {
    listPieces();
    count();
    draw();
  });
  const title = h(
    "div",
    { class: "title" },
    h("h1", {}, "Compare pieces"),
    h(
      "p",
      {},
      "In how many ways do n of a piece fit on a board of side n, so that none attacks another?",
    ),
  );
  const view = layout(
    h("div", { class: "heading" }, title, draft.task.element),
    [oneBoard, chart, range],
    [
      card("Pieces", list),
      card(
        "Boards",
        row(
          field(
            "Board",
            textInput(chosen.board, (text) => change("board", text)),
          ),
          field(
            "Wrap",
            select(catalogue.wraps, chosen.wrap, (wrap) => change("wrap", wrap)),
          ),
        ),
        tabling.element,
        row(
          field(
            "Range for the chart",
            textInput(chosen.sizes, (text) => change("sizes", text)),
          ),
        ),
        charting.element,
      ),
      card(
        "Save and share",
        row(
          button("Copy link", () => copy(copied, address.link)),
          button("Copy command", () => copy(copied, command())),
          button("Save chart", () => picture && download("chart.svg", picture)),
        ),
        copied,
      ),
    ],
  );
  view.classList.add("tables");
  return view;
}
