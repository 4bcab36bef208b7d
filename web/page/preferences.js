// How this player likes to play. The browser keeps it for all games.

import { keep, recall } from "./storage.js";

const KEY = "standoff-preferences";

/** @typedef {"hides-timer" | "automatic-crosses" | "crowns"} Preference */

/** What the browser has refused to keep holds until the page is closed. */
const chosen = new Set(recall(KEY).split(" ").filter(Boolean));

/**
 * @param {Preference} preference
 * @returns {boolean}
 */
export function prefers(preference) {
  return chosen.has(preference);
}

/**
 * @param {Preference} preference
 * @param {boolean} isWanted
 */
export function prefer(preference, isWanted) {
  if (isWanted) chosen.add(preference);
  else chosen.delete(preference);
  keep(KEY, [...chosen].join(" "));
}
