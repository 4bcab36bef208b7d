// Describing elements, and bringing the document in line with a description. Every string becomes a text
// node or an attribute, never markup.
//
// Elements are changed in place, so a control keeps its focus, its caret and a click that is under way.

/**
 * Those that begin with `on` are listeners. A `key` tells an element from its siblings as they come and go.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 */
/** @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Shape */
/** @typedef {Shape | Element | string | null | undefined | false} Child An `Element` looks after itself. */

/** @type {WeakMap<Node, { key: string, attributes: Attributes }>} */
const rendered = new WeakMap();

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {Shape}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children };
}

/**
 * Makes an element hold these children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [rendered.get(node)?.key, node]));
  let place = 0;
  const nodes = children.flatMap((child) => {
    const isShape = typeof child === "object" && child !== null && !(child instanceof Element);
    const name = (isShape ? child.attributes.key : undefined) ?? (place += 1);
    if (!child) return [];
    if (child instanceof Element) return [child];
    const key = `${isShape ? child.tag : ""} ${name}`;
    const node = old.get(key) ?? (isShape ? create(child.tag, parent) : new Text());
    old.delete(key);
    if (isShape) update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = String(child);
    rendered.set(node, { key, attributes: isShape ? child.attributes : {} });
    return [node];
  });
  const kept = new Set(nodes);
  [...parent.childNodes].forEach((node) => kept.has(node) || node.remove());
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {string} tag
 * @param {Element} parent
 * @returns {Element}
 */
function create(tag, parent) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  return isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function update(element, { tag, attributes, children }) {
  const before = rendered.get(element)?.attributes ?? {};
  render(element, ...children);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "value" && tag !== "progress") {
      // What is being typed may not be in its usual spelling yet.
      const isRespelled = attributes.type === "text" || attributes["data-respelled"];
      const isTyping = isRespelled && element === document.activeElement;
      if (!isTyping && Reflect.get(element, name) !== String(value))
        Reflect.set(element, name, value);
    } else if (name === "checked" || name.startsWith("on"))
      Reflect.set(element, name, value ?? null);
    else if (value === before[name] || name === "key") continue;
    else if (name === "style") element.style.cssText = String(value ?? "");
    else if (name === "open" && !value) continue;
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {string} picture SVG, which as an image can run nothing.
 * @returns {string}
 */
export function imageAddress(picture) {
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}
