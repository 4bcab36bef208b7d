// Explore: any puzzle, its count, and its solutions one by one.

import { Board } from "../board.js";
import { button, checkbox, enable, row, signButton, textInput } from "../controls.js";
import { fill, h } from "../dom.js";
import { controlsCard, fileCard } from "../editor/editor.js";
import { toggled, valueOf } from "../keys.js";
import { Tools, layout, puzzleTitle } from "../page.js";
import { shareCard } from "../share.js";
import { asker } from "../solver/ask.js";
import { piecesOf } from "../squares.js";
import { Task } from "../task.js";
import { counted, duration, grouped, sentence } from "../words.js";

/** @import { Picture } from "../board.js" */
/** @import { Page } from "../page.js" */

/** In milliseconds. On a large board the first solution in order is far harder to find than some solution. */
const TIME_FOR_FIRST = 2000;

/** @type {Record<string, string[]>} */
const LISTS = { hole: ["board", "holes"], wall: ["board", "walls"], target: ["rules", "targets"] };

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
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function explore(page) {
  const { draft, address, closed } = page;
  const [counting, solving] = [new Task("Counting", closed), new Task("Solving", closed)];
  const options = () => ({
    heat: Boolean(address.state.heat),
    distinct: Boolean(address.state.distinct),
  });
  /** @type {{ total?: bigint, index?: bigint, pieces: Marks["pieces"], heat?: Picture["heat"] }} */
  let known = { pieces: [] };

  const tools = new Tools();
  const board = new Board("The board", {
    press(square) {
      const name = draft.puzzle?.kinds[Number(tools.chosen)]?.name;
      const path = LISTS[tools.chosen] ?? (name === undefined ? undefined : ["given", name]);
      if (path && draft.keys) draft.edit((keys) => toggled(keys, path, square));
    },
  });
  const [total, remarks, aside] = [
    h("div", { class: "total", role: "status" }),
    h("div"),
    h("p", { class: "note" }),
  ];
  const number = textInput("", (text) => /\d/.test(text) && goTo(text.replace(/[\s,]/g, "")), {
    "aria-label": "Number of the solution",
    inputmode: "numeric",
    class: "number",
  });
  const previous = signButton("‹", "Previous solution", () =>
    goTo(
      String(
        known.total && known.index && known.index > known.total
          ? known.total
          : (known.index ?? 2n) - 1n,
      ),
    ),
  );
  const next = signButton("›", "Next solution", () => goTo(String((known.index ?? 0n) + 1n)));
  const random = button("At random", () => solve({ seed: Math.floor(Math.random() * 2 ** 32) }));
  const leafing = row(h("span", { class: "legend" }, "Solution"), previous, number, next, random);

  function draw() {
    const { total, index, pieces, heat } = known;
    board.show(options().heat ? { heat } : { pieces });
    leafing.hidden = options().heat || total === 0n || !draft.puzzle?.diagram;
    enable(previous, index !== undefined && index > 1n);
    enable(next, total === undefined || index === undefined || index < total);
    if (number !== document.activeElement)
      number.value = index === undefined ? "" : grouped(String(index));
    number.size = Math.min(Math.max(String(total ?? "").length + 2, 4), 16);
  }

  /** @param {string} nth */
  function goTo(nth) {
    // So that quick presses add up.
    if (/^\d+$/.test(nth)) known.index = BigInt(nth);
    solve({ nth });
  }

  /** @param {{ nth?: string, seed?: number }} which */
  function solve(which) {
    const { puzzle } = draft;
    if (!puzzle?.diagram) return;
    const request = { puzzle: draft.settled, distinct: options().distinct };
    const isChosen = which.nth !== undefined || which.seed !== undefined;
    /** @type {(answer: Questions["solve"][1] | undefined) => void} */
    const show = (answer) => {
      known.pieces = answer ? piecesOf(puzzle, answer.placement) : [];
      if (answer?.index) known.index = BigInt(answer.index);
      const size = answer?.class_size;
      aside.textContent = size ? `It stands for ${counted(size, "solution")}.` : "";
      board.element.classList.remove("pending");
      draw();
    };
    solving.run(async (ask, signal) => {
      board.element.classList.toggle("pending", isChosen);
      const { answer, outcome } = await ask("solve", {
        ...request,
        ...which,
        random: "seed" in which,
      }).catch((error) => {
        if (!signal.aborted) show(undefined);
        throw error;
      });
      show(answer);
      if (isChosen) address.replace({ n: answer?.index ?? undefined });
      if (isChosen && !answer) throw new Error(outcome);
      if (!answer || answer.index) return;
      const hurried = asker(AbortSignal.any([signal, AbortSignal.timeout(TIME_FOR_FIRST)]));
      await hurried("solve", { ...request, nth: "1" }, show).catch(() => {});
    });
  }

  function count() {
    const { heat, distinct } = options();
    [known.total, known.heat] = [undefined, undefined];
    fill(total, h("b", {}, draft.puzzle ? "…" : "No puzzle yet"));
    fill(remarks);
    draw();
    if (!draft.puzzle) return counting.cancel();
    const by_square = heat && Boolean(draft.puzzle.diagram);
    counting.run(async (ask) => {
      const { answer, hints } = await ask("count", { puzzle: draft.text, distinct, by_square });
      if (!answer) return;
      [known.total, known.heat] = [
        BigInt(answer.count),
        answer.by_square && heatOf(answer.by_square),
      ];
      const isOpen = draft.keys?.some(
        ([[table], amount]) => table === "pieces" && ["max", "min"].includes(String(amount)),
      );
      const placed =
        isOpen && answer.placed !== undefined ? `with ${counted(answer.placed, "piece")}, ` : "";
      const text = counted(answer.count, distinct ? "distinct solution" : "solution");
      fill(
        total,
        h("b", { class: text.length > 32 ? "long" : undefined }, text),
        h("span", {}, `${placed}counted in ${duration(answer.seconds)}`),
      );
      const scale =
        heat &&
        "Each square shows how many solutions have a piece there; a percentage is of the highest.";
      fill(
        remarks,
        ...[...hints, scale || ""].filter(Boolean).map((hint) => sentence(hint, "note")),
      );
      draw();
    });
  }

  function start() {
    known = { pieces: [] };
    aside.textContent = "";
    board.element.classList.remove("pending");
    solving.cancel();
    solve({ nth: address.state.n || undefined });
    count();
  }

  draft.listen(({ puzzle }) => {
    board.setPuzzle(puzzle);
    const hasTargets = valueOf(draft.keys ?? [], ["rules", "targets"]) !== undefined;
    if (puzzle) tools.offer(puzzle, ["hole", "wall", ...(hasTargets ? ["target"] : [])]);
    start();
  });

  const results = h(
    "section",
    { class: "card", "aria-label": "Solutions" },
    total,
    counting.element,
    remarks,
    leafing,
    aside,
    solving.element,
    row(
      checkbox("Only distinct ones", options().distinct, (isOn) => {
        address.replace({ distinct: isOn ? "1" : "", n: "" });
        start();
      }),
      checkbox("Heat map", options().heat, (isOn) => {
        address.replace({ heat: isOn ? "1" : "" });
        count();
      }),
    ),
  );
  const text = fileCard(page);
  text.open = matchMedia("(min-width: 60rem)").matches;
  const share = shareCard(page, {
    marks: () => ({ pieces: known.pieces, crosses: [] }),
    options,
    command() {
      const [{ heat, distinct }, { n }] = [options(), address.state];
      const flags = distinct ? ["--distinct"] : [];
      return n && !heat
        ? ["solve", "--nth", n, ...flags]
        : ["count", ...flags, ...(heat ? ["--by-square"] : [])];
    },
  });
  return layout(
    puzzleTitle(draft),
    [board.element, tools.element],
    [results, controlsCard(page), text, share],
  );
}
