// Numbers and messages as people read them.

import { h } from "./dom.js";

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
 * @param {number} seconds
 * @returns {string}
 */
export function duration(seconds) {
  if (seconds < 0.001) return "under 1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

/**
 * A message of the command, with what it puts between backticks as code.
 * @param {string} text
 * @param {string} [style] A class.
 * @returns {HTMLElement}
 */
export function sentence(text, style) {
  const parts = text.replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase()).split("`");
  return h("p", { class: style }, ...parts.map((it, at) => (at % 2 ? h("code", {}, it) : it)));
}

/**
 * @param {Complaint} failure
 * @returns {HTMLElement}
 */
export function complaint({ message, help, line }) {
  const place = line && h("pre", {}, `line ${line[0]}: ${line[1]}`);
  const advice = help.map((text) => sentence(text));
  return h("div", { class: "error", role: "alert" }, sentence(message, "strong"), place, ...advice);
}
