// Reading and writing an engine's records where they lie, by the layouts that `site/engines.py` writes.

/** @typedef {{ size: number, number?: string, of?: Layout, fields?: Record<string, [number, Layout]> }} Layout */
/** @typedef {{ data: DataView, layout: Layout, at: number }} Place */
/** @typedef {[at: number, size: number]} Span */

const PLACE = Symbol("place");

/** @type {Record<string, string>} */
const NUMBERS = {
  ...{ b1: "Uint8", u1: "Uint8", i1: "Int8", i2: "Int16", u4: "Uint32", i4: "Int32" },
  ...{ i8: "BigInt64", u8: "BigUint64", f4: "Float32", f8: "Float64" },
};

/** @type {(place: Place, key: string | number) => Place} */
function within({ data, layout, at }, key) {
  const { of, fields, size } = layout;
  if (of && Number(key) >= 0 && Number(key) * of.size < size)
    return { data, layout: of, at: at + Number(key) * of.size };
  if (fields && Object.hasOwn(fields, key)) return { data, layout: fields[key][1], at: at + fields[key][0] };
  throw new Error(`the engine's record has no place for ${key}`);
}

/** @type {ProxyHandler<Place>} */
const LIVE = {
  get: (place, key) => (key === PLACE ? place : typeof key === "symbol" ? undefined : read(within(place, key))),
  set: (place, key, value) => write(within(place, String(key)), value),
};

/**
 * A number, or a live view of a record or an array. A whole number is a BigInt only if it has to be.
 * @param {Place} place
 * @returns {any}
 */
export function read(place) {
  const { number } = place.layout;
  if (!number) return new Proxy(place, LIVE);
  const value = Reflect.get(place.data, `get${NUMBERS[number]}`).call(place.data, place.at, true);
  if (number === "b1") return Boolean(value);
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/**
 * An object sets the fields that it has, and an array the first items.
 * @type {(place: Place, value: any) => true}
 */
function write(place, value) {
  const { number } = place.layout;
  if (value[PLACE]) bytesOf(place).set(bytesOf(value[PLACE]));
  else if (!number) for (const key in value) write(within(place, key), value[key]);
  else {
    const setter = Reflect.get(place.data, `set${NUMBERS[number]}`);
    setter.call(place.data, place.at, NUMBERS[number].startsWith("Big") ? BigInt(value) : Number(value), true);
  }
  return true;
}

/** @param {Place} place */
function bytesOf({ data, layout, at }) {
  return new Uint8Array(data.buffer, at, layout.size);
}

/** @type {(array: any, count: number) => any[]} */
export function first(array, count) {
  return Array.from({ length: count }, (_, index) => array[index]);
}

/**
 * A copy that no longer follows the engine.
 * @param {any} view
 * @returns {any}
 */
export function copied(view) {
  /** @type {Layout | undefined} */
  const layout = view[PLACE]?.layout;
  if (layout?.of) return first(view, layout.size / layout.of.size).map(copied);
  if (!layout?.fields) return view;
  return Object.fromEntries(Object.keys(layout.fields).map((name) => [name, copied(view[name])]));
}

/**
 * A record like this one, outside the engine: with its contents, or else with zeros.
 * @type {(view: any, isBlank?: boolean) => any}
 */
export function detached(view, isBlank = false) {
  const { layout } = view[PLACE];
  const bytes = isBlank ? new Uint8Array(layout.size) : bytesOf(view[PLACE]).slice();
  return read({ data: new DataView(bytes.buffer), layout, at: 0 });
}

/** @type {(view: any, value: any) => void} */
export function assign(view, value) {
  write(view[PLACE], value);
}

/**
 * Where some of a record's fields lie: with none named, the whole of it.
 * @type {(view: any, ...names: string[]) => Span[]}
 */
export function spans(view, ...names) {
  /** @type {Place[]} */
  const places = names.length ? names.map((name) => within(view[PLACE], name)) : [view[PLACE]];
  return places.map(({ at, layout }) => [at, layout.size]);
}

/** @type {(view: any, ...names: string[]) => Span[]} */
export function spansExcept(view, ...names) {
  return spans(view, ...Object.keys(view[PLACE].layout.fields).filter((name) => !names.includes(name)));
}

/** @type {(bits: number, count: number) => number[]} */
export function bitsIn(bits, count) {
  return Array.from({ length: count }, (_, index) => index).filter((index) => (BigInt(bits) >> BigInt(index)) & 1n);
}
