// A board that shows what it is told, and tells what is pressed. It knows no rule.

import { h, imageAddress, render } from "./dom.js";
import { arranged, backdrop, margins, moved, tileOf, variables } from "./layout.js";
import { piecesOf } from "./squares.js";

/** @import { Child, Shape } from "./dom.js" */

const PIXELS_BETWEEN_POINTS = 8;

/** The ways to mark a square: each is a class, and words for a screen reader. */
const MARKS = {
  cross: "crossed out",
  automatic: "by a piece",
  trial: "on trial",
  attacked: "attacked",
  covered: "covered",
  gone: "out of the search",
  painted: "painted",
  fault: "at fault",
  focus: "part of the reason",
  "to-place": "place here",
  "to-cross": "cross this out",
  tried: "being tried",
  refused: "ruled out",
  obstacle: "in the way",
  first: "first solution",
  second: "second solution",
};
/** The marks that are only a background. */
const BACKGROUNDS = ["attacked", "covered", "painted", "gone"];

/**
 * @typedef {object} Picture
 * @property {Marks["pieces"]} [pieces] Beside the givens.
 * @property {Marks["barred"]} [barred] Kinds that are ruled out on a square.
 * @property {Marks["barred"]} [toBar] Those that a hint says to rule out.
 * @property {boolean} [isSolved]
 * @property {boolean} [isPending] Whether another picture is on its way.
 * @property {Partial<Record<keyof typeof MARKS, Square[]>>} [marks]
 * @property {Map<Square, { share: number, text: string, words: string }>} [heat]
 * @property {[Square, Square][]} [lines]
 */

/**
 * @typedef {object} Input
 * @property {(square: Square) => void} [press] A click, a tap, Enter or Space.
 * @property {(square: Square) => void} [other] The right button.
 * @property {(square: Square, from: Square) => void} [drag] Each square of a drag, from its first.
 * @property {(square: Square, key: string) => boolean} [key] Says whether it has used the key.
 */

/** @typedef {{ element: HTMLElement, classes: string, words: string, labels: Child[], shown: string }} Cell */

/**
 * @param {Record<string, string>} attributes
 * @returns {HTMLElement}
 */
function div(attributes) {
  const element = document.createElement("div");
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

/**
 * A letter keeps its colour, however the regions are painted.
 * @param {string} label
 * @param {number} number The region's place among those of its board.
 * @returns {string}
 */
export function regionColour(label, number) {
  const index = /^[a-z]$/i.test(label) ? parseInt(label, 36) - 10 : number;
  return `oklch(${[0.87, 0.8, 0.93][index % 3]} ${[0.08, 0.09, 0.09][index % 3]} ${25 + index * 137.5})`;
}

/** It keeps its own elements, so that a click on a large board changes only the squares that differ. */
export class Board {
  #grid = div({ class: "squares", role: "grid" });
  #element = div({ class: "board" });
  #lines = div({ class: "lines" });
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Map<Square, Cell>} */
  #cells = new Map();
  /** @type {Square[]} */
  #squares = [];
  /** @type {Square[]} Those that show more than the bare board, or are still to show it. */
  #touched = [];
  #cursor = "";

  /**
   * @param {string} label
   * @param {Input} [input]
   */
  constructor(label, input = {}) {
    this.#grid.ariaLabel = label;
    this.#grid.ariaReadOnly = String(!input.press);
    this.#grid.classList.toggle("draggable", Boolean(input.drag));
    this.#grid.addEventListener("keydown", (event) => this.#hearKey(event, input));
    this.#hearPointer(input);
  }

  /**
   * Without a puzzle, the last stays in sight, but faded.
   * @param {Puzzle | null} puzzle
   * @param {Picture} picture
   * @returns {HTMLElement}
   */
  view(puzzle, picture) {
    if (puzzle && puzzle !== this.#puzzle) this.#setPuzzle(puzzle);
    const states = {
      stale: !puzzle,
      solved: puzzle && picture.isSolved,
      pending: picture.isPending,
    };
    Object.entries(states).forEach(([name, isSo]) =>
      this.#element.classList.toggle(name, Boolean(isSo)),
    );
    if (this.#puzzle) this.#show(this.#puzzle, puzzle ? picture : {});
    return this.#element;
  }

  /** @param {Puzzle} puzzle */
  #setPuzzle(puzzle) {
    const old = this.#puzzle;
    this.#puzzle = puzzle;
    if (old?.board !== puzzle.board) this.#build(puzzle);
    this.#element.dataset.wrap = puzzle.wrap;
    this.#element.classList.toggle("large", Math.max(...(puzzle.diagram?.layout.size ?? [])) > 16);
    puzzle.kinds.forEach(({ svg }, kind) =>
      this.#element.style.setProperty(`--kind-${kind}`, `url("${imageAddress(svg)}")`),
    );
    if (puzzle.diagram) this.#paint(puzzle, puzzle.diagram);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Picture} picture
   */
  #show(puzzle, { pieces = [], barred = [], toBar = [], marks = {}, heat, lines = [] }) {
    const bars = [barred, toBar].flatMap((list) =>
      list.map(([kind, at]) => ({ kind, at, isNew: list === toBar })),
    );
    const barsOn = Map.groupBy(bars, ({ at }) => at);
    const kindOn = new Map(
      [...pieces, ...piecesOf(puzzle, puzzle.given)].map(([kind, at]) => [at, kind]),
    );
    /** @type {Map<Square, (keyof typeof MARKS)[]>} */
    const marksOn = new Map();
    for (const name of /** @type {(keyof typeof MARKS)[]} */ (Object.keys(marks))) {
      marks[name]?.forEach((square) => marksOn.set(square, [...(marksOn.get(square) ?? []), name]));
    }
    const now = [...kindOn.keys(), ...marksOn.keys(), ...barsOn.keys(), ...(heat?.keys() ?? [])];
    const changing = new Set([...this.#touched, ...now]);
    this.#touched = now;
    for (const square of changing) {
      const cell = this.#cells.get(square);
      if (!cell) continue;
      const [kind, warmth, own = []] = [kindOn.get(square), heat?.get(square), marksOn.get(square)];
      const piece = kind === undefined ? "" : puzzle.kinds[kind]?.noun;
      const ownBars = barsOn.get(square) ?? [];
      const barWords = ownBars.map(
        ({ kind, isNew }) => `${isNew ? "rule out the" : "no"} ${puzzle.kinds[kind]?.name}`,
      );
      const shown = `${cell.classes} ${cell.words} ${kind} ${piece} ${own} ${barWords} ${warmth?.share} ${warmth?.words}`;
      if (shown === cell.shown) continue;
      const words = [
        square,
        piece,
        cell.words,
        ...own.map((name) => MARKS[name]),
        ...barWords,
        warmth?.words,
      ];
      const isSigned = ownBars.length > 0 || own.some((name) => !BACKGROUNDS.includes(name));
      const classes = [
        cell.classes,
        piece && "piece",
        warmth && "heat",
        isSigned && "signed",
        ...own,
      ];
      const [label, className] = [
        words.filter(Boolean).join(", "),
        classes.filter(Boolean).join(" "),
      ];
      cell.shown = shown;
      Object.assign(cell.element, { ariaLabel: label, className, title: warmth?.words ?? "" });
      cell.element.style.setProperty("--piece", piece ? `var(--kind-${kind})` : "none");
      cell.element.style.setProperty("--heat", String(warmth?.share ?? 0));
      cell.element.dataset.text = warmth?.text ?? "";
      const signs = ownBars.map(({ kind, isNew }) =>
        h("i", { class: isNew && "new", style: `--piece: var(--kind-${kind})` }),
      );
      render(
        cell.element,
        ...cell.labels,
        signs.length > 0 && h("span", { class: "bars" }, ...signs),
      );
    }
    render(this.#lines, ...lines.map(([from, to]) => this.#line(from, to)));
  }

  /** @param {Puzzle} puzzle */
  #build({ diagram, is_rectangle }) {
    this.#squares = diagram?.squares ?? [];
    this.#cells = new Map(
      this.#squares.map((square) => {
        const element = div({ role: "gridcell", tabindex: "-1", "data-square": square });
        return [square, { element, classes: "", words: "", labels: [], shown: "" }];
      }),
    );
    const [files, ranks] = diagram?.layout.size ?? [1, 1];
    this.#element.style.setProperty("--files", String(files));
    this.#element.style.setProperty("--ranks", String(ranks));
    this.#element.classList.toggle("shaped", Boolean(diagram) && !is_rectangle);
    this.#element.classList.toggle("tiled", (diagram?.layout.corners.length ?? 4) !== 4);
    if (!diagram) {
      render(this.#element, h("p", { class: "note" }, "This board is too large to draw."));
      return;
    }
    const cells = [...this.#cells.values()].map(({ element }) => element);
    const { layout } = diagram;
    this.#element.style.setProperty("--tile", tileOf(layout));
    render(this.#grid, ...arranged(layout, cells));
    const coordinates = is_rectangle ? margins(layout) : [backdrop(layout)];
    render(this.#element, ...coordinates, this.#grid, this.#lines);
    this.#setCursor(this.#squares[0] ?? "");
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Diagram} diagram
   */
  #paint(
    { width, given, is_rectangle },
    { grounds, region_of, regions, labelled, targets, clues, weights },
  ) {
    this.#touched = this.#squares;
    const isTiled = this.#element.classList.contains("tiled");
    const givens = new Set(Object.values(given).flat());
    [...this.#cells].forEach(([square, cell], at) => {
      const [ground, number] = [grounds[at], region_of[at] ?? -1];
      const [region, clue, weight] = [regions[number], clues[at] ?? null, weights[at] ?? null];
      /** @type {(other: number, side: string) => string | false} */
      const border = (other, side) => other >= 0 && (region_of[other] ?? -1) !== number && side;
      const things = [targets[at] && "target", givens.has(square) && "given"];
      const borders = [border(at - width, "top"), at % width > 0 && border(at - 1, "left")];
      cell.classes = [
        ground,
        region && "region",
        labelled.includes(at) && "labelled",
        clue !== null && "clue",
        weight !== null && "weighted",
        ...things,
        ...(is_rectangle ? borders : []),
      ]
        .filter(Boolean)
        .join(" ");
      const gap = (ground === "hole" || ground === "wall") && ground;
      const numbers = [clue !== null && `clue ${clue}`, weight !== null && `weight ${weight}`];

      cell.words = [gap, ...numbers, ...things, region && `region ${region.label}`]
        .filter(Boolean)
        .join(", ");
      const colour = region && (region.colour ?? regionColour(region.label, number));
      cell.element.style.setProperty("--region", colour ?? "");
      const digits = String(clue ?? weight ?? "").replace("-", "−");
      cell.labels = [
        isTiled && h("span", { class: "tile" }),
        labelled.includes(at) && region && h("small", {}, region.label),
        digits && h("b", { style: `--digits: ${digits.length}` }, digits),
      ];
      cell.shown = "";
    });
  }

  /**
   * @param {Square} from
   * @param {Square} to
   * @returns {Shape}
   */
  #line(from, to) {
    const centres = this.#puzzle?.diagram?.layout.centres ?? [];
    const [[x, y] = [0, 0], end = [0, 0]] = [from, to].map(
      (it) => centres[this.#squares.indexOf(it)],
    );
    const [right, down] = [end[0] - x, end[1] - y];
    const shape = { x, y, length: Math.hypot(right, down), angle: Math.atan2(down, right) };
    return h("div", { style: variables(shape) });
  }

  /**
   * The board is one stop of Tab, and the arrows move within it.
   * @param {Square} square
   */
  #setCursor(square) {
    this.#cells.get(this.#cursor)?.element.setAttribute("tabindex", "-1");
    this.#cells.get(square)?.element.setAttribute("tabindex", "0");
    this.#cursor = square;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Input} input
   */
  #hearKey(event, input) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const layout = this.#puzzle?.diagram?.layout;
    const to = layout && moved(layout, this.#squares.indexOf(this.#cursor), event.key);
    if (to !== undefined) this.#cells.get(this.#squares[to] ?? "")?.element.focus();
    else if (event.key === "Enter" || event.key === " ") input.press?.(this.#cursor);
    else if (!input.key?.(this.#cursor, event.key)) return;
    event.preventDefault();
  }

  /** @param {Input} input */
  #hearPointer({ press, other, drag }) {
    /** @param {EventTarget | null} target */
    const squareOf = (target) =>
      target instanceof HTMLElement && this.#grid.contains(target)
        ? (target.closest("[data-square]")?.getAttribute("data-square") ?? undefined)
        : undefined;
    /** @type {Square[]} The squares of the drag so far. */
    let path = [];
    this.#grid.addEventListener("focusin", ({ target }) => this.#setCursor(squareOf(target) ?? ""));
    let last = { x: 0, y: 0 };
    this.#grid.addEventListener("pointerdown", ({ target, button, x, y }) => {
      const square = squareOf(target);
      [path, last] = [square && button === 0 ? [square] : [], { x, y }];
    });
    this.#grid.addEventListener("pointermove", ({ x, y, buttons }) => {
      const [from] = path;
      if (!drag || !from || buttons !== 1) return;
      // A quick hand passes several squares between two events.
      const steps = Math.ceil(Math.hypot(x - last.x, y - last.y) / PIXELS_BETWEEN_POINTS);
      const points = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
      const passed = points.map((part) =>
        squareOf(
          document.elementFromPoint(last.x + (x - last.x) * part, last.y + (y - last.y) * part),
        ),
      );
      last = { x, y };
      for (const square of passed) {
        if (!square || path.includes(square)) continue;
        if (path.push(square) === 2) drag(from, from);
        drag(square, from);
      }
    });
    this.#grid.addEventListener("click", ({ target }) => {
      const square = squareOf(target);
      if (square && path.length < 2) press?.(square);
      path = [];
    });
    this.#grid.addEventListener("contextmenu", (event) => {
      const square = squareOf(event.target);
      if (!square || !other) return;
      event.preventDefault();
      other(square);
    });
  }
}
