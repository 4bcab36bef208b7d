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
 * @param {...string} table Its path.
 * @returns {string[]}
 */
export function namesIn(keys, ...table) {
  const names = keys.flatMap(([path]) => (isUnder(path, table) ? (path[table.length] ?? []) : []));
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
 * Removes a group. Those after it move up, as a group is known by its place in the file.
 * @param {Keys} keys
 * @param {string} number
 * @returns {Keys}
 */
export function withoutGroup(keys, number) {
  return withValue(keys, ["group", number]).map(([path, value]) => {
    const isLater = path[0] === "group" && Number(path[1]) > Number(number);
    return [isLater ? path.with(1, String(Number(path[1]) - 1)) : path, value];
  });
}

/**
 * What was typed, as a number if it is one.
 * @param {string} text
 * @returns {Value}
 */
export function typed(text) {
  return /^-?\d{1,15}$/.test(text.trim()) ? Number(text) : text.trim();
}
