// Explore: any puzzle, its count, and its solutions one by one.

import { Board } from "../board.js";
import { Brush } from "../brush.js";
import { button, checkbox, plainCard, row, signButton, textInput } from "../controls.js";
import { h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { NO_MARKS } from "../marks.js";
import { layout, toolOn, tools, total } from "../page.js";
import { shareCard } from "../share.js";
import { Failure, asker } from "../solver/ask.js";
import { piecesOf } from "../squares.js";
import { Store } from "../store.js";
import { Task } from "../task.js";
import { counted, duration, grouped, notes, valued } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Child, Shape } from "../dom.js" */
/** @import { Page, Render } from "../page.js" */

/**
 * @typedef {object} State
 * @property {boolean} distinct
 * @property {boolean} heat
 * @property {string} n The number of the solution that the user has gone to, if any.
 * @property {string} tool
 * @property {bigint} [index] The number of the solution that is shown, or is on its way.
 * @property {Solution} [solution]
 * @property {number} [value] What the objective comes to in every solution.
 * @property {boolean} [isLeafing] Whether a chosen solution is on its way.
 * @property {BoardCount & { hints: string[], map: Picture["heat"] }} [count]
 */

/** In milliseconds. On a large board the first solution in order is far harder to find than some solution. */
const TIME_FOR_FIRST = 2000;
const SCALE =
  "Each square shows how many solutions have a piece there; a percentage is of the highest.";

/**
 * @param {Record<Square, string>} counts
 * @returns {Picture["heat"]}
 */
function heatOf(counts) {
  const all = Object.values(counts).map(BigInt);
  const most = all.reduce((most, count) => (count > most ? count : most), 1n);
  const least = all.reduce((least, count) => (count < least ? count : least), most);
  return new Map(
    Object.entries(counts).map(([square, count]) => {
      const share =
        most === least ? 0.5 : Number(((BigInt(count) - least) * 100n) / (most - least)) / 100;
      const text = most < 100_000n ? count : `${(BigInt(count) * 100n) / most}%`;
      return [square, { share, text, words: `in ${counted(count, "solution")}` }];
    }),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {State} state
 * @returns {string | undefined} What the best placements come to, once that is known.
 */
function optimumOf({ is_optimum, objective }, { count, value }) {
  if (objective) return value === undefined ? undefined : valued(objective, value);
  return is_optimum && count?.placed !== undefined ? counted(count.placed, "piece") : undefined;
}

/**
 * @param {Page} page
 * @returns {Render}
 */
export function explore(page) {
  const { draft, address } = page;
  const [counting, solving] = [new Task("Counting", page), new Task("Solving", page)];
  const { distinct, heat, n = "" } = address.state;
  const store = new Store(
    page,
    /** @type {State} */ ({ distinct: Boolean(distinct), heat: Boolean(heat), n, tool: "0" }),
    ({ distinct, heat, n }) => ({ distinct: distinct ? "1" : "", heat: heat ? "1" : "", n }),
  );
  const brush = new Brush(draft);
  const request = () => ({ puzzle: draft.settled, distinct: store.state.distinct });

  /**
   * @param {{ nth?: string, seed?: number }} which
   * @param {string} [cause] For a step that Back undoes.
   */
  function solve(which, cause) {
    if (!draft.puzzle?.diagram) return solving.cancel();
    const isChosen = which.nth !== undefined || which.seed !== undefined;
    /** @param {Solution | undefined} solution */
    const show = (solution) =>
      store.set({
        solution,
        isLeafing: false,
        ...(solution && { value: solution.value ?? undefined }),
        ...(solution?.index && { index: BigInt(solution.index) }),
      });
    // The number changes at once, so that quick presses add up.
    if (/^\d+$/.test(which.nth ?? "")) store.set({ index: BigInt(which.nth ?? "") });
    solving.run(async (ask, signal) => {
      store.set({ isLeafing: isChosen });
      const { answer, outcome } = await ask("solve", {
        ...request(),
        ...which,
        random: "seed" in which,
      }).catch((error) => {
        if (!signal.aborted) show(undefined);
        throw error;
      });
      show(answer);
      if (isChosen && !answer) throw new Failure(outcome);
      if (isChosen) store.set({ n: answer?.index ?? "" }, cause);
      if (!answer || answer.index) return;
      const hurried = asker(AbortSignal.any([signal, AbortSignal.timeout(TIME_FOR_FIRST)]));
      await hurried("solve", { ...request(), nth: "1" }, show).catch(() => {});
    });
  }

  function recount() {
    store.set({ count: undefined });
    if (!draft.puzzle) return counting.cancel();
    const by_square = store.state.heat && Boolean(draft.puzzle.diagram);
    counting.run(async (ask) => {
      const { answer, hints } = await ask("count", { ...request(), puzzle: draft.text, by_square });
      store.set({
        count: answer && { ...answer, hints, map: answer.by_square && heatOf(answer.by_square) },
      });
    });
  }

  /** @param {Partial<State>} changes */
  function start(changes) {
    store.set({
      ...changes,
      solution: undefined,
      value: undefined,
      index: undefined,
      isLeafing: false,
    });
    solve({ nth: store.state.n || undefined });
    recount();
  }

  draft.listen(() => {
    const tool = brush.added ?? toolOn(draft.puzzle, brush.tools, store.state.tool);
    start({ n: address.state.n ?? "", tool });
  });

  const board = new Board("The board", {
    press: (square) => brush.press(store.state.tool, square),
  });
  const pieces = () =>
    draft.puzzle ? piecesOf(draft.puzzle, store.state.solution?.placement ?? {}) : [];
  const [controls, isWide] = [controlsCard(page), matchMedia("(min-width: 60rem)").matches];
  const share = shareCard(page, {
    marks: () => ({ ...NO_MARKS, pieces: pieces() }),
    picture(ask, format) {
      if (store.state.heat) return ask("count", { ...request(), by_square: true, format });
      // A board that is too large for the page has not been solved yet.
      return !draft.puzzle?.diagram && ask("solve", { ...request(), format });
    },
    command() {
      const { heat, distinct, n } = store.state;
      const flags = distinct ? ["--distinct"] : [];
      return n && !heat
        ? ["solve", "--nth", n, ...flags]
        : ["count", ...flags, ...(heat ? ["--by-square"] : [])];
    },
  });

  /**
   * @param {State} state
   * @returns {Child}
   */
  function leafing({ heat, index, count }) {
    const last = count && BigInt(count.count);
    if (heat || last === 0n || !draft.puzzle?.diagram) return null;
    /** @param {bigint} number */
    const goTo = (number) => () => solve({ nth: String(number) }, `solution ${number}`);
    /** @param {string} text */
    const type = (text) =>
      /\d/.test(text) && solve({ nth: text.replace(/[\s,]/g, "") }, "typed number");
    const size = Math.min(Math.max(String(last ?? "").length + 2, 4), 16);
    const attributes = {
      "aria-label": "Number of the solution",
      inputmode: "numeric",
      class: "number",
      size,
    };
    const seed = Math.floor(Math.random() * 2 ** 32);
    return row(
      h("span", { class: "legend" }, "Solution"),
      signButton(
        "‹",
        "Previous solution",
        index !== undefined && index > 1n && goTo(last && index > last ? last : index - 1n),
      ),
      textInput(index === undefined ? "" : grouped(String(index)), type, attributes),
      signButton(
        "›",
        "Next solution",
        !(last && index && index >= last) && goTo((index ?? 0n) + 1n),
      ),
      button("At random", () => solve({ seed }, `draw ${seed}`)),
    );
  }

  /**
   * @param {State} state
   * @returns {Shape}
   */
  function results(state) {
    const { count, solution, distinct, heat } = state;
    const optimum = draft.puzzle && optimumOf(draft.puzzle, state);
    const toggleHeat = (/** @type {boolean} */ heat) => {
      store.set({ heat });
      recount();
    };
    return plainCard(
      "Solutions",
      count
        ? total(
            counted(count.count, distinct ? "distinct solution" : "solution"),
            `${optimum ? `with ${optimum}, ` : ""}counted in ${duration(count.seconds)}`,
          )
        : total(draft.puzzle ? "…" : "Nothing to count"),
      counting.view(),
      notes([...(count?.hints ?? []), ...(count?.map ? [SCALE] : [])]),
      leafing(state),
      !heat &&
        Boolean(solution?.class_size) &&
        notes([`It stands for ${counted(solution?.class_size ?? 1, "solution")}.`]),
      solving.view(),
      row(
        checkbox("Only distinct ones", distinct, (distinct) => start({ distinct, n: "" })),
        checkbox("Heat map", heat, toggleHeat),
      ),
    );
  }

  return () => {
    const { heat, count, isLeafing, tool } = store.state;
    const picture = heat ? { heat: count?.map } : { pieces: pieces(), isPending: isLeafing };
    return layout(
      draft,
      [
        board.view(draft.puzzle, { ...picture, marks: { painted: brush.squares(tool) } }),
        tools(draft.puzzle, brush.tools, tool, (tool) => store.set({ tool })),
      ],
      [results(store.state), controls(), fileCard(page, isWide), share()],
    );
  };
}
