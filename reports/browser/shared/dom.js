// Making and updating elements. Text is always set as text, so no name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Properties */

const LIVE = ["value", "checked", "onclick", "oninput", "onchange", "onsubmit"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  for (const [name, value] of Object.entries(properties)) {
    if (LIVE.includes(name)) Reflect.set(element, name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Makes an element's children like these, in place, so that the focus and the caret stay where they are.
 * @param {Node} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  const fresh = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  const old = [...parent.childNodes];
  for (const surplus of old.slice(fresh.length)) surplus.remove();
  fresh.forEach((child, index) => {
    const node = typeof child === "string" ? new Text(child) : child;
    const present = old[index];
    if (!present) parent.appendChild(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (present instanceof Element && node instanceof Element) update(present, node);
    else if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
  });
}

/**
 * @param {Element} present
 * @param {Element} fresh
 */
function update(present, fresh) {
  const live = LIVE.map((name) => /** @type {const} */ ([name, Reflect.get(fresh, name)]));
  for (const name of present.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") present.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  show(present, ...fresh.childNodes);
  const isTyping = present === document.activeElement && present.matches("input:not([type=range]), textarea");
  for (const [name, value] of live) {
    if (Reflect.get(present, name) !== value && !(isTyping && name === "value")) Reflect.set(present, name, value);
  }
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  const [found] = all(selector, within);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}
