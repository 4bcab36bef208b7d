// The controls of the tables that say something of some kinds, such as `[only]`. Each of their keys has a line.

import { field, select } from "../controls.js";
import { isUnder, namesIn, valueOf, withValue } from "../keys.js";
import { SOME_SQUARES } from "./form.js";
import { scored } from "./weights.js";

/** @import { Shape } from "../dom.js" */
/** @import { Entry, Form } from "./form.js" */

/**
 * @typedef {object} Table
 * @property {string[]} path
 * @property {string} label
 * @property {string} [offer] Its entry in the menu, unless it has none.
 * @property {(kind: string) => Value} start The value that a kind is added with.
 * @property {(keys: Keys) => Keys} [prepare] What else must change when one is added.
 */

/**
 * @param {Form} form
 * @returns {Table[]}
 */
function tables({ keys, page }) {
  const hasSeveral = namesIn(keys, "pieces").length > 1;
  const ranges = page.catalogue.rules.filter(({ shape }) => shape.type === "range");
  return [
    {
      path: ["only"],
      label: "Stands only on",
      offer: "A piece stands only on some squares",
      start: (kind) => valueOf(keys, ["given", kind]) ?? [],
    },
    {
      path: ["values"],
      label: "Value",
      offer: "The value of a piece",
      start: () => 2,
      prepare: scored,
    },
    ...ranges.map(({ name, label, example }) => {
      const path = ["rules", name];
      const forAll = valueOf(keys, path);
      return {
        path,
        label,
        offer: hasSeveral ? `${label}, by kind` : undefined,
        start: () => forAll ?? example,
        prepare: (/** @type {Keys} */ keys) =>
          forAll === undefined ? keys : withValue(keys, path),
      };
    }),
  ];
}

/**
 * @param {Form} form
 * @param {string[]} path
 * @returns {string[]} The kinds that the table does not name.
 */
function unnamed({ keys }, path) {
  return namesIn(keys, "pieces").filter((kind) => !namesIn(keys, ...path).includes(kind));
}

/**
 * @param {Form} form
 * @returns {Shape[]}
 */
export function tableLines(form) {
  return tables(form).flatMap(({ path: table, label }) =>
    namesIn(form.keys, ...table).map((kind, at) => {
      const [path, id] = [[...table, kind], [...table, at].join("-")];
      const free = unnamed(form, table);
      const kinds = namesIn(form.keys, "pieces").filter((it) => it === kind || free.includes(it));
      /** @param {string} to */
      const move = (to) =>
        form.edit((keys) =>
          keys.map(([other, value]) => [isUnder(other, path) ? [...table, to] : other, value]),
        );
      const attributes = { id, "aria-label": `${label}: ${kind}` };
      const control =
        table[0] === "only"
          ? form.squares(path, { ...attributes, ...SOME_SQUARES })
          : form.text(path, attributes);
      return form.line(
        id,
        [path],
        field("Piece", select(kinds, kind, move, { "aria-label": `${label}: piece ${at + 1}` })),
        field(label, control),
        form.remover(`the rule for ${kind}: ${label}`, [path], "add-rule"),
      );
    }),
  );
}

/**
 * @param {Form} form
 * @returns {Entry[]} For each table, one that adds the first kind that it lacks.
 */
export function tableEntries(form) {
  return tables(form).flatMap(({ path, offer, start, prepare = (keys) => keys }) => {
    const [kind] = unnamed(form, path);
    if (!offer || kind === undefined) return [];
    const id = [...path, namesIn(form.keys, ...path).length].join("-");
    const add = () =>
      form.edit((keys) => withValue(prepare(keys), [...path, kind], start(kind)), id);
    return [[offer, add]];
  });
}
