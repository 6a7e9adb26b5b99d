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
 * What was typed, if it is a whole number or a sum such as 620-50. One that starts with a sign changes `before`.
 * @param {string} text
 * @param {number} before
 */
function typedSum(text, before) {
  const plain = text
    .replaceAll("−", "-")
    .replace(/\p{Sc}|\s*(?=[+-])|(?<=[+-])\s*/gu, "")
    .trim();
  const terms = plain.match(/[+-]?(\d{1,3}([,. '\u00a0]\d{3})+(?!\d)|\d+)(?=[+-]|$)/g) ?? [];
  if (!plain || terms.join("") !== plain) return NaN;
  return terms.reduce((sum, term) => sum + Number(term.replace(/[^\d-]/g, "")), /^[+-]/.test(plain) ? before : 0);
}

/**
 * A whole number from 0 to `most`. Typing replaces it. Anything else is refused, and the number stays as it was.
 * @param {number} value
 * @param {(value: number) => void} enter
 * @param {boolean} isLive Whether plain digits count as they are typed, and not only once the field is left.
 */
export function wholeNumber(value, enter, most = MOST_MONEY, isLive = true) {
  const onchange = (/** @type {Typed} */ { currentTarget: field }) => {
    const [typed, before] = [typedSum(field.value, value), Number(field.dataset.before ?? value)];
    const wanted = typed > most ? `at most ${most.toLocaleString("en-US")}` : "a whole number, or a sum such as 620-50";
    const fault = `“${field.value}” wasn't entered. Type ${wanted}.`;
    const fits = typed >= 0 && typed <= most;
    const kept = fits ? typed : field.value.trim() || !isLive ? before : 0;
    // A page that has its own place for such news cancels the event.
    const news = new CustomEvent("mistyped", { bubbles: true, cancelable: true, detail: fault });
    if (!fits && field.value.trim() && field.dispatchEvent(news))
      field.parentElement?.setAttribute("data-fault", fault);
    field.value = String(kept);
    delete field.dataset.before;
    if (kept !== value) enter(kept);
  };
  const oninput = (/** @type {Typed} */ { currentTarget: field }) => {
    field.parentElement?.removeAttribute("data-fault");
    field.dataset.before ??= String(value);
    if (isLive && /^\d+$/.test(field.value) && Number(field.value) <= most) enter(Number(field.value));
  };
  const onfocus = (/** @type {Typed} */ { currentTarget: field }) => field.select();
  const kind = { class: "sum", inputmode: "numeric", enterkeyhint: "done", autocomplete: "off" };
  return make("input", { ...kind, value: String(value), oninput, onchange, onfocus });
}

/**
 * A small count, with a button on each side of it.
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} enter
 * @param {Properties} more
 */
export function stepper(label, value, enter, more = {}) {
  return make(
    "div",
    { class: "stepper", role: "group", "aria-label": label, ...more },
    make("span", {}, label),
    button("+", () => enter(value + 1), { "aria-label": `More ${label}` }),
    make("b", {}, String(value)),
    button("−", () => enter(value - 1), { "aria-label": `Fewer ${label}`, disabled: value <= 0 }),
  );
}

/**
 * A button that asks for a JSON file.
 * @param {string} text
 * @param {(file: File) => void} open
 */
export function opener(text, open) {
  const onchange = (/** @type {Typed} */ { currentTarget: input }) => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) open(file);
  };
  return make("label", { class: "opener" }, text, make("input", { type: "file", accept: ".json", onchange }));
}

/** @param {string} text */
export function prompt(text) {
  return make("p", { class: "prompt" }, text);
}

/** @param {Child[]} children */
export function buttons(...children) {
  return make("div", { class: "buttons" }, ...children);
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
