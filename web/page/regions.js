// Painting the regions of the open puzzle.

import { regionColour } from "./board.js";
import { h } from "./dom.js";
import { valueOf, withValue } from "./keys.js";
import { squaresOf } from "./squares.js";

/** @import { Shape } from "./dom.js" */
/** @import { Draft } from "./draft.js" */

const REGIONS = ["board", "regions"];

/**
 * @param {Draft} draft
 * @param {Move[]} changes
 * @param {boolean} [continues] Whether one Undo takes back this and the change before.
 * @returns {boolean} Whether anything changes.
 */
export function paint(draft, changes, continues) {
  const rows = valueOf(draft.keys ?? [], REGIONS);
  if (!Array.isArray(rows) || !rows.every((row) => Array.isArray(row))) return false;
  const width = rows[0]?.length ?? 0;
  const squares = squaresOf({ width, height: rows.length });
  const regionOf = new Map(changes.map(({ square, region }) => [square, region]));
  const painted = rows.map((row, y) =>
    row.map((old, x) => regionOf.get(squares[y * width + x] ?? "") ?? old),
  );
  if (String(painted) === String(rows)) return false;
  draft.edit((keys) => withValue(keys, REGIONS, painted), continues);
  return true;
}

/**
 * An option for each region, in the order of their labels.
 * @param {Region[]} regions
 * @returns {{ value: string, label: Shape[] }[]}
 */
export function swatches(regions) {
  const options = regions.map(({ label, colour }, number) => {
    const style = `background: ${colour ?? regionColour(label, number)}`;
    return { value: label, label: [h("span", { class: "swatch", style }, label)] };
  });
  return options.sort((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
}
