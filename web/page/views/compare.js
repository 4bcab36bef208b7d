// Compare: pieces side by side, on one board and on a range of them.

import { button, card, field, menu, row, select, signButton, textInput } from "../controls.js";
import { h, imageAddress } from "../dom.js";
import { namesIn, typed, valueOf } from "../keys.js";
import { heading } from "../page.js";
import { Copier, download, quoted } from "../share.js";
import { Failure } from "../solver/ask.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { boardName, grouped, sentence } from "../words.js";

/** @import { Shape } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {string} board
 * @property {string} sizes
 * @property {string} shape
 * @property {string} wrap
 * @property {string} compared A piece a line.
 * @property {string[]} leftOut Why some of them are not compared.
 * @property {{ board: string, cells: string[] }[]} lines Of the table of one board.
 * @property {Row[]} rows Of the range, board by board.
 * @property {string[]} charted The pieces of those rows.
 * @property {string} chart
 */

const USUAL = {
  board: "8",
  sizes: "1..8",
  shape: "rectangle",
  wrap: "none",
  compared: "queen\nrook\nbishop\nknight\nking",
};
const HEADINGS = ["Piece", "Amount", "Ways", "Distinct", "Most that fit", "Ways to fit most"];
const QUESTION =
  "In how many ways do n of a piece fit on a board of side n, so that none attacks another?";

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {string[][]} lines
 * @returns {Shape}
 */
function table(caption, headings, lines) {
  /** @param {string} cell */
  const figure = (cell) => h("td", {}, /^\d+$/.test(cell) ? grouped(cell) : cell);
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  const body = lines.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map(figure)),
  );
  return h(
    "div",
    { class: "table", tabindex: 0, role: "region", "aria-label": caption },
    h("table", {}, h("caption", {}, caption), h("thead", {}, head), h("tbody", {}, ...body)),
  );
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function compare(page) {
  const { draft, address, catalogue } = page;
  const [tabling, charting, copier] = [
    new Task("Counting", page),
    new Task("Charting", page),
    new Copier(page),
  ];
  /** @type {(state: Partial<typeof USUAL>) => typeof USUAL} */
  const chosen = ({
    board = USUAL.board,
    sizes = USUAL.sizes,
    shape = USUAL.shape,
    wrap = USUAL.wrap,
    compared = USUAL.compared,
  }) => ({ board, sizes, shape, wrap, compared });
  const store = new Store(
    page,
    /** @type {State} */ ({
      ...chosen(address.state),
      leftOut: [],
      lines: [],
      rows: [],
      charted: [],
      chart: "",
    }),
    chosen,
  );
  const pieces = () => store.state.compared.split("\n");
  const definitions = () =>
    ((draft.puzzle && draft.keys) || []).filter(([[table]]) => table === "define");

  /**
   * @param {Ask} ask
   * @param {Value} size
   * @param {Keys} [more]
   * @returns {Promise<Reading | undefined>}
   */
  async function setting(ask, size, more = []) {
    return (
      await ask("write", {
        keys: [
          ...definitions(),
          [["board", "size"], size],
          [["board", "shape"], store.state.shape],
          [["board", "wrap"], store.state.wrap],
          ...more,
        ],
      })
    ).answer;
  }

  /**
   * Each piece that can be compared, as it stands on a board of that size. The others are left out.
   * @param {Ask} ask
   * @param {Value} size
   * @returns {Promise<{ piece: string, amount?: string }[]>}
   */
  async function usable(ask, size) {
    const known = [];
    const leftOut = [];
    for (const piece of pieces()) {
      const [name = "", amount = "n"] = piece.split("=");
      const { puzzle, failure, key } =
        (await setting(ask, size, [[["pieces", name], amount]])) ?? {};
      if (failure && key?.[0] === "pieces")
        leftOut.push(`${piece} is left out: ${failure.message}`);
      else known.push({ piece, amount: puzzle?.kinds[0]?.amount });
    }
    store.set({ leftOut });
    return known;
  }

  const count = () =>
    tabling.run(async (ask) => {
      store.set({ lines: [] });
      const size = typed(store.state.board);
      if (store.state.board.includes(".."))
        throw new Failure("this is for one board; a range goes below");
      const [rows, puzzle] = [await usable(ask, size), (await setting(ask, size))?.text];
      if (rows.length === 0) return;
      await ask(
        "compare",
        { puzzle, rows: rows.map(({ piece }) => ({ piece })) },
        ({ name, board, words }) => {
          const { lines } = store.state;
          store.set({
            lines: [
              ...lines,
              { board, cells: [name, rows[lines.length]?.amount ?? "", ...(words ?? [])] },
            ],
          });
        },
      );
    });

  const draw = () =>
    charting.run(async (ask) => {
      store.set({ rows: [], chart: "" });
      if (!store.state.sizes.includes(".."))
        throw new Failure("this is for a range of boards, such as `4..10`");
      const charted = (await usable(ask, USUAL.board)).map(({ piece }) => piece);
      if (charted.length === 0) return;
      const request = {
        puzzle: (await setting(ask, store.state.sizes))?.text,
        rows: charted.map((piece) => ({ piece })),
      };
      const { file } = await ask("compare", { ...request, format: "svg" }, (row) =>
        store.set({ charted, rows: [...store.state.rows, row] }),
      );
      store.set({ chart: new TextDecoder().decode(file) });
    });

  /**
   * @param {keyof typeof USUAL} key
   * @param {string} value
   */
  function change(key, value) {
    store.set({ [key]: value }, key);
    if (key !== "sizes") count();
    if (key !== "board") draw();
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
    const { board, shape, wrap } = store.state;
    const flags = [
      "-b",
      board,
      ...(shape === USUAL.shape ? [] : ["--shape", shape]),
      ...(wrap === "none" ? [] : ["--wrap", wrap]),
    ];
    return ["standoff", "compare", ...pieces().map(spelledOut), ...flags].map(quoted).join(" ");
  }

  /** @returns {Shape} */
  function chips() {
    /** @param {string[]} names */
    const choose = (names) => {
      change("compared", names.join("\n"));
      page.focus("add-piece");
    };
    /** @param {string} name */
    const chip = (name) =>
      h(
        "span",
        { key: `chip ${name}`, class: "chip" },
        name,
        pieces().length > 1 &&
          signButton("×", `Remove ${name}`, () => choose(pieces().filter((it) => it !== name))),
      );
    const others = [...namesIn(definitions(), "define"), ...catalogue.pieces].filter(
      (name) => !pieces().includes(name),
    );
    return row(
      ...pieces().map(chip),
      menu(
        "Add a piece",
        "add-piece",
        others.map((name) => [name, () => choose([...pieces(), name])]),
      ),
    );
  }

  draft.listen(() => [count(), draw()]);
  return () => {
    const { board, sizes, shape, wrap, leftOut, lines, rows, charted, chart } = store.state;
    const joined = wrap === "none" ? "" : ` (${wrap})`;
    const boards = [...Map.groupBy(rows, ({ board }) => board)].filter(
      ([, rows]) => rows.length === charted.length,
    );
    const ways = boards.map(([board, rows]) => [
      boardName(board),
      ...rows.map(({ words }) => words?.[0] ?? ""),
    ]);
    const stage = [
      lines[0] &&
        table(
          `On the ${boardName(lines[0].board)} board${joined}`,
          HEADINGS,
          lines.map(({ cells }) => cells),
        ),
      chart &&
        h("img", {
          class: "chart",
          src: imageAddress(chart),
          alt: "A chart of the table of ways on each board",
        }),
      ways.length > 0 &&
        table(`Ways for n pieces on each board of side n${joined}`, ["Board", ...charted], ways),
    ];
    const cards = [
      card(
        "Pieces",
        chips(),
        leftOut.length > 0 &&
          h("div", { class: "error", role: "alert" }, ...leftOut.map((why) => sentence(why))),
      ),
      card(
        "Boards",
        row(
          field(
            "Board",
            textInput(board, (text) => change("board", text)),
          ),
          field(
            "Shape",
            select(catalogue.shapes, shape, (shape) => change("shape", shape)),
          ),
          field(
            "Wrap",
            select(catalogue.wraps, wrap, (wrap) => change("wrap", wrap)),
          ),
        ),
        tabling.view(),
        row(
          field(
            "Range for the chart",
            textInput(sizes, (text) => change("sizes", text)),
          ),
        ),
        charting.view(),
      ),
      card(
        "Save and share",
        row(
          button("Copy link", () => copier.copy(address.link)),
          button("Copy command", () => copier.copy(command())),
          button("Save chart", Boolean(chart) && (() => download("chart.svg", chart))),
        ),
        copier.view(),
      ),
    ];
    const title = heading("Compare pieces", QUESTION, draft.task.view());
    return h(
      "div",
      { class: "view tables" },
      title,
      h("div", { class: "stage" }, ...stage),
      h("div", { class: "cards" }, ...cards),
    );
  };
}
