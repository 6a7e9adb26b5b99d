// Making and updating elements. Text is always set as text, so no name can become markup.

/** @typedef {Record<string, unknown>} Properties */
/** @typedef {{ tag: string, properties: Properties, children: Child[] }} Sketch What an element should be. */
/** @typedef {Sketch | string | false | null | undefined} Child */

const LIVE = new Set(["value", "checked", "onclick", "oninput", "onchange", "onkeydown", "onfocus"]);
const DRAWN = new Set(["svg", "g", "path", "circle", "text"]);

/** @type {WeakMap<Node, Sketch | string>} */
const drawnFrom = new WeakMap();

/**
 * @param {string} tag
 * @param {Properties} properties
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function make(tag, properties = {}, ...children) {
  return { tag, properties, children };
}

/**
 * An element to keep hold of.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  update(made, make(tag, properties, ...children));
  return made;
}

/**
 * Makes an element's children like these, in place, so that the focus and the caret stay where they are.
 * @param {Node} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  let present = parent.firstChild;
  for (const child of children) {
    if (!child) continue;
    const old = present ? drawnFrom.get(present) : undefined;
    const fits = typeof child === "string" ? old === child : typeof old === "object" && old.tag === child.tag;
    const node = fits && present ? present : typeof child === "string" ? new Text(child) : created(child.tag);
    if (typeof child === "string") drawnFrom.set(node, child);
    else if (old !== child) update(/** @type {Element} */ (node), child);
    if (!present) parent.appendChild(node);
    else if (node !== present) present.replaceWith(node);
    present = node.nextSibling;
  }
  while (present?.nextSibling) present.nextSibling.remove();
  present?.remove();
}

/** @param {string} tag */
function created(tag) {
  return DRAWN.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/**
 * @param {Element} present
 * @param {Sketch} sketch
 */
function update(present, sketch) {
  const { properties, children } = sketch;
  const old = /** @type {Sketch | undefined} */ (drawnFrom.get(present))?.properties ?? {};
  drawnFrom.set(present, sketch);
  show(present, ...children);
  for (const name in old) if (!(name in properties)) set(present, name, null);
  for (const name in properties) {
    // What is being typed is left alone, unless the value has changed under it.
    if (name === "value" && old.value === properties.value && present.matches("input:focus")) continue;
    // The reader can change what is live, so that is compared with the element itself.
    const now = LIVE.has(name) && sketch.tag !== "option" ? Reflect.get(present, name) : old[name];
    if (now !== properties[name]) set(present, name, properties[name]);
  }
}

/**
 * @param {Element} present
 * @param {string} name
 * @param {unknown} value
 */
function set(present, name, value) {
  if (LIVE.has(name)) Reflect.set(present, name, value);
  else if (value === false || value == null) present.removeAttribute(name);
  else present.setAttribute(name, value === true ? "" : String(value));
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
