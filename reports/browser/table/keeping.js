// The game on this device, with the moments before it and its chances turn by turn.

/**
 * @typedef {object} Moment
 * @property {any} file The game, as `boardmath advise` reads it.
 * @property {any} progress What a file doesn't say.
 * @property {string} said What led to it.
 */
/** @typedef {{ game: string, turn: number, chances: Record<string, number> }} Reading */
/** @typedef {{ format: number, moments: Moment[], readings: Reading[], isThorough: boolean }} Kept The last moment is the present. */

const [FORMAT, MOST_MOMENTS, MOST_READINGS] = [1, 400, 3000];

export class Keeping {
  /** @param {string} game */
  constructor(game) {
    this.key = `boardmath-${game}`;
    /** @type {Moment[]} */
    this.moments = [];
    /** @type {Reading[]} */
    this.readings = [];
    this.isThorough = true;
    this.isKept = true;
    this.isDue = false;
    this.recall();
    addEventListener("pagehide", () => this.flush());
  }

  /** What can't be read is set aside, for a version of the page that can. */
  recall() {
    try {
      const text = localStorage.getItem(this.key);
      /** @type {Kept | null} */
      const kept = text?.startsWith(`{"format":${FORMAT},`) ? JSON.parse(text) : null;
      if (kept) [this.moments, this.readings, this.isThorough] = [kept.moments, kept.readings, kept.isThorough];
      else if (text) localStorage.setItem(`${this.key}-unread`, text);
    } catch {
      this.isKept = false;
    }
  }

  get now() {
    return this.moments.at(-1);
  }

  /** @type {(moment: Moment, replaces: boolean) => void} */
  add(moment, replaces) {
    this.moments = [...this.moments.slice(-MOST_MOMENTS, replaces ? -1 : undefined), moment];
    this.#keepSoon();
  }

  drop() {
    this.moments.pop();
    this.#keepSoon();
  }

  /** @param {Reading} reading */
  note(reading) {
    const earlier = this.readings.filter(({ game, turn }) => game !== reading.game || turn < reading.turn);
    this.readings = [...earlier.slice(-MOST_READINGS), reading];
    this.#keepSoon();
  }

  /** Once the tap has been drawn. */
  #keepSoon() {
    if (!this.isDue) setTimeout(() => this.flush(), 250);
    this.isDue = true;
  }

  flush() {
    try {
      const { moments, readings, isThorough } = this;
      if (this.isDue) localStorage.setItem(this.key, JSON.stringify({ format: FORMAT, moments, readings, isThorough }));
    } catch {
      this.isKept = false;
    }
    this.isDue = false;
  }
}
