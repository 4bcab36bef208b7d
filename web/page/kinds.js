// The keys that name a kind of piece, which follow it when it is renamed or removed.

import { isUnder, namesIn, valueOf, withValue, withoutGroup } from "./keys.js";

/** The tables whose keys are kinds. */
const TABLES = [
  ["pieces"],
  ["given"],
  ["only"],
  ["values"],
  ["rules", "attacks"],
  ["rules", "attacked_by"],
];

/**
 * @param {Keys} keys
 * @param {string} number
 * @returns {string[] | undefined} The kinds that a group counts, unless it counts all.
 */
export function kindsOfGroup(keys, number) {
  const value = valueOf(keys, ["group", number, "pieces"]);
  return value === undefined ? undefined : [value].flat().map(String);
}

/**
 * @param {Keys} keys
 * @param {(name: string) => string} change Gives the new name of each kind.
 * @returns {Keys}
 */
export function renamed(keys, change) {
  return keys.map(([path, value]) => {
    const table = TABLES.find((table) => isUnder(path, table) && path.length > table.length);
    if (table) return [path.with(table.length, change(path[table.length] ?? "")), value];
    const isList = path[0] === "group" && path[2] === "pieces";
    return [path, isList ? [value].flat().map((name) => change(String(name))) : value];
  });
}

/**
 * Gives a defined piece another name, also where a sum or another definition uses it.
 * @param {Keys} keys
 * @param {string} from
 * @param {string} to
 * @returns {Keys}
 */
export function redefined(keys, from, to) {
  /** @param {string} sum */
  const respelled = (sum) =>
    sum
      .split("+")
      .map((part) => {
        const [, lead, name, rest] = /^(\s*(?:(?:white|black)[- ])?)(.*?)(\s*)$/is.exec(part) ?? [];
        const isMeant = [name, part.trim()].map((it) => it?.toLowerCase() === from.toLowerCase());
        return isMeant[1]
          ? part.replace(part.trim(), () => to)
          : isMeant[0]
            ? lead + to + rest
            : part;
      })
      .join("+");
  return renamed(keys, respelled).map(([path, value]) =>
    path[0] === "define"
      ? [
          path.with(1, respelled(path[1] ?? "")),
          path[2] === "moves" ? respelled(String(value)) : value,
        ]
      : [path, value],
  );
}

/**
 * Removes all that is said of a kind. A group that counted no other kind goes too.
 * @param {Keys} keys
 * @param {string} name
 * @returns {Keys}
 */
export function withoutKind(keys, name) {
  const rest = TABLES.reduce((keys, table) => withValue(keys, [...table, name]), keys);
  return namesIn(rest, "group").reduceRight((keys, number) => {
    const others = kindsOfGroup(keys, number)?.filter((other) => other !== name);
    if (others?.length === 0) return withoutGroup(keys, number);
    return withValue(keys, ["group", number, "pieces"], others);
  }, rest);
}
