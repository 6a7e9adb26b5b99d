// Taking apart a saved game. Anything but what the page and `boardmath export` write is refused, by its place.

/** @type {(file: File, megabytes: number, kind: string) => Promise<any>} */
export async function parsed(file, megabytes, kind) {
  if (file.size > 1e6 * megabytes) throw new Error(`it is over ${megabytes} MB, which no ${kind} is`);
  const text = await file.text();
  if (text.includes("\uFFFD")) throw new Error("it isn't UTF-8 text");
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("it isn't JSON");
  }
}

/** A value in a file, with the way to it. */
export class Entry {
  /**
   * @param {any} value
   * @param {string} place
   */
  constructor(value, place = "") {
    this.value = value;
    this.place = place;
  }

  /**
   * @param {string} cause
   * @returns {never}
   */
  refuse(cause) {
    throw new Error(`${this.place || "it"} ${cause}`);
  }

  /** @param {string} kind */
  #expected(kind) {
    if (this.value === undefined) return this.refuse("is missing");
    return this.refuse(`is ${JSON.stringify(this.value).slice(0, 60)}, and must be ${kind}`);
  }

  /** @param {unknown} usual */
  or(usual) {
    return new Entry(this.value ?? usual, this.place);
  }

  /** @returns {[key: Entry, value: Entry][]} */
  pairs() {
    if (this.value?.constructor !== Object) this.#expected("a mapping");
    const prefix = this.place && `${this.place}.`;
    return Object.entries(this.value).map(([key, value]) => [
      new Entry(key, `a key of ${this.place || "it"}`),
      new Entry(value, prefix + key),
    ]);
  }

  /**
   * @param {string[]} keys
   * @returns {Record<string, Entry>}
   */
  fields(...keys) {
    const [stranger] = this.pairs().find(([key]) => !keys.includes(key.value)) ?? [];
    if (stranger) this.refuse(`has the key “${stranger.value}”, which this page doesn't read`);
    return Object.fromEntries(
      keys.map((key) => [key, new Entry(this.value[key], `${this.place && `${this.place}.`}${key}`)]),
    );
  }

  /** @type {(most: number, least?: number) => Entry[]} */
  list(most, least = 0) {
    if (!Array.isArray(this.value)) this.#expected("a list");
    if (this.value.length > most || this.value.length < least)
      this.refuse(`has ${this.value.length} entries, and must have ${least < most ? `${least} to ${most}` : most}`);
    return this.value.map(
      (/** @type {unknown} */ each, /** @type {number} */ at) => new Entry(each, `${this.place}[${at}]`),
    );
  }

  /** @type {(most: number, least?: number) => number} */
  whole(most, least = 0) {
    const fits = Number.isInteger(this.value) && least <= this.value && this.value <= most;
    return fits ? this.value : this.#expected(`a whole number from ${least} to ${most.toLocaleString("en-US")}`);
  }

  /** @returns {boolean} */
  flag() {
    return typeof (this.value ?? false) === "boolean" ? (this.value ?? false) : this.#expected("true or false");
  }

  /** @returns {string} */
  text() {
    const fits = typeof this.value === "string" && this.value.trim() && this.value.length <= 200;
    return fits ? this.value : this.#expected("text of up to 200 characters");
  }

  /**
   * Its place among these.
   * @type {(known: unknown[], kind: string) => number}
   */
  among(known, kind) {
    return known.includes(this.value) && this.value !== undefined ? known.indexOf(this.value) : this.#expected(kind);
  }
}

/**
 * @param {Entry[]} entries
 * @returns {string[]}
 */
export function distinctNames(entries) {
  const folded = entries.map((each) => each.text().toLowerCase());
  entries.find((_, at) => folded.indexOf(folded[at]) < at)?.refuse("is a name that is used twice");
  return entries.map((each) => each.text());
}
