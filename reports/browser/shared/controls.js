// The buttons, menus, fields and tables that the interactive pages are made of.
import { make } from "#shared/dom.js";

/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {import("#shared/dom.js").Properties} Properties */
/** @typedef {{ currentTarget: HTMLInputElement, type: string }} Typed */

/** The largest sum that a config may hold. */
export const MOST_MONEY = 1e9;

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Properties} more
 */
export function button(text, onclick, more = {}) {
  return make("button", { type: "button", onclick, ...more }, text);
}

/**
 * @template Value
 * @param {[value: Value, text: string, disabled?: boolean][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 * @param {Properties} more
 */
export function menu(options, chosen, choose, more = {}) {
  const value = String(options.findIndex(([each]) => each === chosen));
  const onchange = (/** @type {Typed} */ event) => choose(options[Number(event.currentTarget.value)][0]);
  const entries = options.map(([, text, disabled], index) => make("option", { value: index, disabled }, text));
  return make("select", { value, onchange, autocomplete: "off", ...more }, ...entries);
}

/**
 * A whole number from 0 to `most`. What is typed counts at once, and is tidied when the field is left.
 * @param {number} value
 * @param {(value: number) => void} enter
 */
export function wholeNumber(value, enter, most = MOST_MONEY) {
  const oninput = (/** @type {Typed} */ { currentTarget: field, type }) => {
    const typed = Math.min(most, Math.max(0, Math.floor(Number(field.value)) || 0));
    if (type === "change") field.value = String(typed);
    if (typed !== value) enter(typed);
  };
  const limits = { type: "number", inputmode: "numeric", min: 0, max: most, autocomplete: "off" };
  return make("input", { ...limits, value: String(value), oninput, onchange: oninput });
}

/**
 * @param {string} text
 * @param {Child[]} controls
 */
export function labelled(text, ...controls) {
  return make("label", { class: "field" }, make("span", {}, text), ...controls);
}

/**
 * @param {Child[]} label
 * @param {boolean} checked
 * @param {() => void} onchange
 */
export function tick(label, checked, onchange) {
  return make("label", { class: "tick" }, make("input", { type: "checkbox", checked, onchange }), ...label);
}

/**
 * @param {string} message
 * @param {() => void} retry
 */
export function failure(message, retry) {
  return [make("p", { role: "alert" }, message), button("Try again", retry)];
}

/** @param {string} color */
export function swatch(color) {
  return make("i", { class: "swatch", style: `background:${color}` });
}

/** @param {string} text */
export function note(text) {
  return make("p", { class: "note" }, text);
}

/**
 * @param {string} title
 * @param {string[]} heads
 * @param {Child[][]} rows
 * @param {boolean[]} figures Which columns are set to the right.
 */
export function table(title, heads, rows, figures = []) {
  const style = (/** @type {number} */ column) => ({ class: figures[column] && "figure-cell" });
  const head = make("tr", {}, ...heads.map((text, column) => make("th", { scope: "col", ...style(column) }, text)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell, column) => make("td", style(column), cell))));
  return make(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": title },
    make("table", { class: "data" }, make("thead", {}, head), make("tbody", {}, ...body)),
  );
}
