// Numbers and messages as people read them.

import { h } from "./dom.js";

/** @import { Shape } from "./dom.js" */

/**
 * @param {string | number} number A whole number of any size.
 * @returns {string}
 */
export function grouped(number) {
  return BigInt(number).toLocaleString("en");
}

/**
 * @param {string | number} number
 * @param {string} noun
 * @returns {string}
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/**
 * @param {NonNullable<Puzzle["objective"]>} objective
 * @param {number} value
 * @returns {string}
 */
export function valued(objective, value) {
  return objective === "score"
    ? `a score of ${grouped(value)}`
    : `${counted(value, "square")} covered`;
}

/**
 * @param {number} seconds
 * @returns {string}
 */
export function duration(seconds) {
  if (seconds < 0.001) return "under 1 ms";
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  /** @type {[string, number][]} */
  const units = [
    ["year", 31_536_000],
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? [];
  return unit && length
    ? counted(Math.round(Math.min(seconds / length, 1e15)), unit)
    : `${seconds.toFixed(1)} s`;
}

/**
 * A message of the solver, with what it puts between backticks as code.
 * @param {string} text
 * @param {string} [style] A class.
 * @returns {Shape}
 */
export function sentence(text, style) {
  const parts = text.replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase()).split("`");
  return h("p", { class: style }, ...parts.map((it, at) => (at % 2 ? h("code", {}, it) : it)));
}

/**
 * @param {Complaint} failure
 * @returns {Shape}
 */
export function complaint({ message, help, line }) {
  const place = line && h("pre", {}, `line ${line[0]}: ${line[1]}`);
  const advice = help.map((text) => sentence(text));
  return h("div", { class: "error", role: "alert" }, sentence(message, "strong"), place, ...advice);
}

/**
 * @param {string[]} texts
 * @returns {Shape}
 */
export function notes(texts) {
  return h("div", {}, ...texts.map((text) => sentence(text, "note")));
}

/**
 * @param {string} board As the solver names it.
 * @returns {string} Such as `8×8`, `4×4×4` or `hexagon 6`.
 */
export function boardName(board) {
  return board.replaceAll(/(\d)x/g, "$1×");
}
