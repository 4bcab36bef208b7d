// The page's few sorts of control.

import { h } from "./dom.js";

/** @import { Attributes, Child, Shape } from "./dom.js" */

/**
 * @param {string} text
 * @param {(() => unknown) | false} press With nothing to do it is disabled, but keeps the keyboard's focus.
 * @param {Attributes} [attributes]
 * @returns {Shape}
 */
export function button(text, press, attributes = {}) {
  const onclick = () => void (press && press());
  return h(
    "button",
    { type: "button", onclick, "aria-disabled": !press && "true", ...attributes },
    text,
  );
}

/**
 * A button that shows a sign.
 * @param {string} sign
 * @param {string} name
 * @param {(() => unknown) | false} press
 * @returns {Shape}
 */
export function signButton(sign, name, press) {
  return button(sign, press, { class: "sign", "aria-label": name, title: name });
}

/**
 * @param {(value: string) => unknown} change
 * @returns {(event: { target: { value: string } }) => void}
 */
export function withText(change) {
  return ({ target }) => void change(target.value);
}

export const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 * @returns {Shape}
 */
export function textInput(value, change, attributes = {}) {
  return h("input", { type: "text", value, oninput: withText(change), ...PLAIN, ...attributes });
}

/**
 * @param {(string | [string, string])[]} options Each a value, or a value and its text.
 * @param {string} value It is added to the options if they lack it.
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 * @returns {Shape}
 */
export function select(options, value, change, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([other]) => other === value)) pairs.push([value, value]);
  const shapes = pairs.map(([value, text]) => h("option", { key: `option ${value}`, value }, text));
  return h("select", { value, onchange: withText(change), ...attributes }, ...shapes);
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Attributes} [attributes]
 * @returns {Shape}
 */
export function checkbox(text, checked, change, attributes = {}) {
  const input = h("input", {
    type: "checkbox",
    checked,
    onchange: () => void change(!checked),
    ...attributes,
  });
  return h("label", { class: "check" }, input, text);
}

/**
 * One choice out of a few that are all in sight.
 * @param {string} legend
 * @param {{ value: string, label: Child[] }[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 * @returns {Shape}
 */
export function choices(legend, options, chosen, change) {
  const labels = options.map(({ value, label }) => {
    const input = {
      type: "radio",
      name: legend,
      checked: value === chosen,
      onchange: () => void change(value),
    };
    return h("label", {}, h("input", input), h("span", {}, ...label));
  });
  const attributes = { class: "choices", role: "radiogroup", "aria-label": legend };
  return h("div", attributes, h("span", { class: "legend" }, legend), ...labels);
}

/**
 * @param {string} text
 * @param {Shape} control
 * @returns {Shape}
 */
export function field(text, control) {
  const named = { ...control, attributes: { "aria-label": text, ...control.attributes } };
  return h("label", { class: "field" }, h("span", {}, text), named);
}

/**
 * A button that opens the browser's choice of a file.
 * @param {string} text
 * @param {(file: File) => unknown} open
 * @param {string} [accept] The types of file to offer.
 * @returns {Shape}
 */
export function fileButton(text, open, accept) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const [file] = target.files ?? [];
    if (file) open(file);
    target.value = "";
  };
  return h("label", { class: "button" }, text, h("input", { type: "file", accept, onchange }));
}

/**
 * @param {...Child} children
 * @returns {Shape}
 */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/**
 * @param {string} title
 * @param {...Child} children
 * @returns {Shape}
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * A card with no heading, whose name is for screen readers.
 * @param {string} name
 * @param {...Child} children
 * @returns {Shape}
 */
export function plainCard(name, ...children) {
  return h("section", { class: "card", "aria-label": name }, ...children);
}

/**
 * A card that the user opens and closes. It also opens whenever `open` becomes true.
 * @param {string} title
 * @param {boolean} open
 * @param {...Child} children
 * @returns {Shape}
 */
export function closedCard(title, open, ...children) {
  return h("details", { class: "card", open }, h("summary", {}, title), h("div", {}, ...children));
}

/**
 * Buttons that are in sight only when they are wanted. A `select` would act on each arrow key.
 * @param {string} title
 * @param {string} id
 * @param {[string, () => void][]} entries
 * @returns {Shape}
 */
export function menu(title, id, entries) {
  /** @param {{ target: Element, currentTarget: HTMLDetailsElement }} event */
  const onclick = ({ target, currentTarget }) => {
    if (target instanceof HTMLButtonElement) currentTarget.open = false;
  };
  const summary = h("summary", { id, class: "button", "aria-label": title }, `${title}…`);
  const buttons = entries.map(([text, press]) => button(text, press));
  return h("details", { class: "menu", onclick }, summary, row(...buttons));
}
