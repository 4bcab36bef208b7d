// The keys of a puzzle file. A change makes a new list.

/**
 * @param {string[]} path
 * @param {string[]} start
 * @returns {boolean}
 */
export function isUnder(path, start) {
  return start.every((part, at) => path[at] === part);
}

/**
 * @param {Keys} keys
 * @param {string[]} path
 * @returns {Value | undefined}
 */
export function valueOf(keys, path) {
  return keys.find(([other]) => other.length === path.length && isUnder(other, path))?.[1];
}

/**
 * The names in a table.
 * @param {Keys} keys
 * @param {string} table
 * @returns {string[]}
 */
export function namesIn(keys, table) {
  const names = keys.flatMap(([[first, name]]) =>
    first === table && name !== undefined ? [name] : [],
  );
  return [...new Set(names)];
}

/**
 * Without a value, removes the key and all that is under it.
 * @param {Keys} keys
 * @param {string[]} path
 * @param {Value} [value]
 * @returns {Keys}
 */
export function withValue(keys, path, value) {
  if (value === undefined) return keys.filter(([other]) => !isUnder(other, path));
  if (valueOf(keys, path) === undefined) return [...keys, [path, value]];
  return keys.map(([other, old]) => [other, isUnder(other, path) ? value : old]);
}

/**
 * @param {Keys} keys
 * @param {string[]} tables
 * @param {string} from
 * @param {string} to
 * @returns {Keys}
 */
export function renamed(keys, tables, from, to) {
  return keys.map(([path, value]) => {
    const isMeant = tables.some((table) => isUnder(path, [table, from]));
    return [isMeant ? path.with(1, to) : path, value];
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
  return keys.map(([path, value]) => {
    const [table = "", name = "", key] = path;
    const isNamed = ["define", "pieces", "given"].includes(table);
    return [
      isNamed ? path.with(1, respelled(name)) : path,
      key === "moves" ? respelled(String(value)) : value,
    ];
  });
}

/**
 * @param {Value | undefined} value A list, or squares in one string.
 * @returns {Square[]}
 */
export function squaresIn(value) {
  return String(value ?? "").match(/[^\s,]+/g) ?? [];
}

/**
 * Takes a square off every list of what is on it, and adds it to one, unless it was there.
 * @param {Keys} keys
 * @param {string[]} path
 * @param {Square} square
 * @returns {Keys}
 */
export function toggled(keys, path, square) {
  const givens = namesIn(keys, "given").map((name) => ["given", name]);
  const rivals = path[0] === "rules" ? [path] : [["board", "holes"], ["board", "walls"], ...givens];
  const before = squaresIn(valueOf(keys, path));
  const cleared = rivals.reduce((keys, list) => {
    const rest = squaresIn(valueOf(keys, list)).filter((other) => other !== square);
    return withValue(keys, list, rest.length > 0 ? rest : undefined);
  }, keys);
  return before.includes(square) ? cleared : withValue(cleared, path, [...before, square]);
}

/**
 * What was typed, as a number if it is one.
 * @param {string} text
 * @returns {Value}
 */
export function typed(text) {
  return /^\d{1,15}$/.test(text.trim()) ? Number(text) : text.trim();
}
