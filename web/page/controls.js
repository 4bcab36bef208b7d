// The page's few sorts of control.

import { h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @param {string} text
 * @param {() => void} press
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(text, press, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", () => element.ariaDisabled === "true" || press());
  return element;
}

/**
 * A button that shows a sign.
 * @param {string} sign
 * @param {string} name
 * @param {() => void} press
 * @returns {HTMLButtonElement}
 */
export function signButton(sign, name, press) {
  return button(sign, press, { class: "sign", "aria-label": name, title: name });
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  element.ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {Attributes} [attributes]
 * @returns {HTMLInputElement}
 */
export function textInput(value, change, attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const element = h("input", { type: "text", value, ...plain, ...attributes });
  element.addEventListener("input", () => change(element.value));
  return element;
}

/**
 * @param {(string | [string, string])[]} options Each a value, or a value and its text.
 * @param {string} value It is added to the options if they lack it.
 * @param {(value: string) => void} change
 * @param {Attributes} [attributes]
 * @returns {HTMLSelectElement}
 */
export function select(options, value, change, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([other]) => other === value)) pairs.push([value, value]);
  const element = h("select", attributes, ...pairs.map(([value, text]) => new Option(text, value)));
  element.value = value;
  element.addEventListener("change", () => change(element.value));
  return element;
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 * @returns {HTMLLabelElement}
 */
export function checkbox(text, checked, change) {
  const element = h("input", { type: "checkbox", checked });
  element.addEventListener("change", () => change(element.checked));
  return h("label", { class: "check" }, element, text);
}

/**
 * One choice out of a few that are all in sight.
 * @param {string} legend
 * @param {{ value: string, label: Child[] }[]} options
 * @param {string} chosen
 * @param {(value: string) => void} change
 * @returns {HTMLElement}
 */
export function choices(legend, options, chosen, change) {
  const labels = options.map(({ value, label }) => {
    const input = h("input", { type: "radio", name: legend, value, checked: value === chosen });
    input.addEventListener("change", () => change(value));
    return h("label", {}, input, h("span", {}, ...label));
  });
  const attributes = { class: "choices", role: "radiogroup", "aria-label": legend };
  return h("div", attributes, h("span", { class: "legend" }, legend), ...labels);
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 * @returns {HTMLLabelElement}
 */
export function field(text, control) {
  control.ariaLabel ??= text;
  return h("label", { class: "field" }, h("span", {}, text), control);
}

/**
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/**
 * @param {string} title
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * A card that is closed until it is wanted.
 * @param {string} title
 * @param {...Child} children
 * @returns {HTMLDetailsElement}
 */
export function closedCard(title, ...children) {
  return h("details", { class: "card" }, h("summary", {}, title), h("div", {}, ...children));
}

/**
 * Buttons that are in sight only when they are wanted. A `select` would act on each arrow key.
 * @param {string} title
 * @param {[string, () => void][]} entries
 * @returns {HTMLDetailsElement}
 */
export function menu(title, entries) {
  const buttons = entries.map(([text, press]) => button(text, press));
  return h(
    "details",
    { class: "menu" },
    h("summary", { class: "button", "aria-label": title }, `${title}…`),
    row(...buttons),
  );
}
