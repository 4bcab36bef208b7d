// The games and the paintings that the browser keeps. Each is a line in the form of an address, and so has
// its version. The latest comes first. Lines of a later version are left as they are.

import { decode, encode, marksAsState, marksOf } from "./address.js";
import { NO_MARKS, areBegun } from "./marks.js";
import { keep, recall } from "./storage.js";

/** @import { State } from "./address.js" */
/** @import { Game } from "./attempt.js" */

export const SHELVES = { play: "standoff-games", set: "standoff-paintings" };

/** @typedef {keyof typeof SHELVES} Shelf The view that opens its lines. */

/**
 * @param {Shelf} shelf
 * @returns {string[]}
 */
export function linesOf(shelf) {
  return recall(SHELVES[shelf]).split("\n").filter(Boolean);
}

/**
 * @param {Shelf} shelf
 * @param {(lines: string[]) => string[]} change
 * @returns {boolean} Whether the browser has kept the change.
 */
export function rearrange(shelf, change) {
  return keep(SHELVES[shelf], [...new Set(change(linesOf(shelf)))].join("\n"));
}

/**
 * @param {Shelf} shelf
 * @returns {string | undefined} The text of the puzzle that was last played or painted.
 */
export function latestOn(shelf) {
  return linesOf(shelf).map(decode).find(Boolean)?.puzzle;
}

/**
 * @param {State} state
 * @returns {Game}
 */
export function gameOf(state) {
  const trial = state.trial ? marksOf(decode(state.trial) ?? {}) : undefined;
  return { marks: marksOf(state), hints: wholeNumber(state.hints), trial };
}

/**
 * @param {string} [text]
 * @returns {number}
 */
function wholeNumber(text = "") {
  return Math.max(parseInt(text) || 0, 0);
}

/**
 * @param {Game} game
 * @returns {State}
 */
export function gameAsState({ marks, hints, trial }) {
  const more = {
    hints: hints > 0 ? String(hints) : "",
    trial: trial ? encode(marksAsState(trial)) : "",
  };
  return { ...marksAsState(marks), ...more };
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @returns {string | undefined} The line of its game, under any spelling of the puzzle.
 */
function lineOf({ identity }, text) {
  return linesOf("play").find(
    (line) => decode(line)?.id === identity || decode(line)?.puzzle === text,
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @returns {Game}
 */
export function savedGame(puzzle, text) {
  const line = lineOf(puzzle, text);
  return line ? gameOf(decode(line) ?? {}) : { marks: NO_MARKS, hints: 0 };
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @returns {number} The seconds that have been spent on its game.
 */
export function savedTime(puzzle, text) {
  return wholeNumber(decode(lineOf(puzzle, text) ?? "")?.seconds);
}

/**
 * Changes only the time of a game, whose marks another tab may have changed.
 * @param {Puzzle} puzzle
 * @param {string} text
 * @param {number} seconds
 */
export function saveTime(puzzle, text, seconds) {
  const old = lineOf(puzzle, text);
  if (!old || Math.floor(seconds) <= savedTime(puzzle, text)) return;
  const line = encode({ ...decode(old), seconds: String(Math.floor(seconds)) });
  rearrange("play", (lines) => lines.map((other) => (other === old ? line : other)));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text
 * @param {Game} game
 * @param {number} time In seconds.
 * @returns {boolean} Whether it is kept.
 */
export function saveGame(puzzle, text, game, time) {
  const old = lineOf(puzzle, text);
  const seconds = time >= 1 ? String(Math.floor(time)) : "";
  const line = encode({
    view: "play",
    puzzle: text,
    ...gameAsState(game),
    seconds,
    id: puzzle.identity,
  });
  // Of the games that are not begun, only the latest is worth keeping.
  const isKept = (/** @type {string} */ other) =>
    other !== old && (!decode(other) || areBegun(marksOf(decode(other) ?? {})));
  return rearrange("play", (lines) => [line, ...lines.filter(isKept)]);
}

/**
 * Gives an `id` to each game that has none, as those of the first release and of some files do not.
 * @param {Ask} ask
 */
export async function identifyGames(ask) {
  for (const line of linesOf("play")) {
    const state = decode(line);
    if (!state || state.id) continue;
    const { answer } = await ask("read", { text: state.puzzle ?? "" });
    const known = encode({ ...state, id: answer?.puzzle?.identity ?? "none" });
    rearrange("play", (lines) => lines.map((other) => (other === line ? known : other)));
  }
}

/**
 * @param {string} before The text that it had, if it is a painting that goes on.
 * @param {string} text
 * @returns {boolean} Whether it is kept.
 */
export function savePainting(before, text) {
  const others = (/** @type {string[]} */ lines) =>
    lines.filter((line) => decode(line)?.puzzle !== before);
  return rearrange("set", (lines) => [encode({ view: "set", puzzle: text }), ...others(lines)]);
}
