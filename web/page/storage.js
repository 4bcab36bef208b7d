// What the browser keeps between visits: games in progress, and the theme.

import { decode, encode, marksAsState, marksOf } from "./address.js";

/** A line for each game, latest first. Each is an address, and so has its version. */
const GAMES = "standoff-games";
const MOST_GAMES = 50;

/**
 * A browser that forbids storage has nothing kept.
 * @param {string} key
 * @returns {string}
 */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether it is kept.
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} */
function games() {
  return recall(GAMES).split("\n").filter(Boolean);
}

/** @returns {string | undefined} */
export function lastPlayed() {
  return games().map(decode).find(Boolean)?.puzzle;
}

/**
 * @param {string} puzzle
 * @returns {Marks}
 */
export function savedMarks(puzzle) {
  return marksOf(
    games()
      .map(decode)
      .find((game) => game?.puzzle === puzzle) ?? {},
  );
}

/**
 * @param {string} puzzle
 * @param {Marks} marks
 * @returns {boolean} Whether it is kept.
 */
export function saveGame(puzzle, marks) {
  // A game that is not begun must not push out one that is.
  const others = games().filter((game) => {
    const state = decode(game);
    return !state || (state.puzzle !== puzzle && (state.pieces || state.crosses));
  });
  const game = encode({ view: "play", puzzle, ...marksAsState(marks) });
  return keep(GAMES, [game, ...others].slice(0, MOST_GAMES).join("\n"));
}
