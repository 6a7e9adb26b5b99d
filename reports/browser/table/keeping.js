// The game on this device, with the moments before it and its chances turn by turn.

/**
 * @typedef {object} Moment
 * @property {any} file The game, as `boardmath advise` reads it.
 * @property {any} progress What a file doesn't say.
 * @property {string} said What led to it.
 */
/** @typedef {{ game: string, turn: number, chances: Record<string, number> }} Reading */
/** @typedef {{ format: number, moments: Moment[], readings: Reading[], isThorough: boolean }} Kept The last moment is the present. */

const [FORMAT, MOST_READINGS] = [1, 3000];
/** Enough for a whole game's review. Catan's moments are the larger. @type {Record<string, number>} */
const MOST_MOMENTS = { monopoly: 1200, catan: 450 };

export class Keeping {
  /** @param {string} game */
  constructor(game) {
    this.key = `boardmath-${game}`;
    this.most = MOST_MOMENTS[game];
    /** @type {Moment[]} */
    this.moments = [];
    /** @type {Reading[]} */
    this.readings = [];
    this.isThorough = true;
    this.isKept = true;
    this.isDue = false;
    this.isChanged = false;
    this.recall();
    // Chances alone aren't worth the risk of overwriting what the next page has done by then.
    addEventListener("pagehide", () => this.isChanged && this.flush());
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

  /**
   * Whether another tab has changed the game, and not just noted its chances.
   * @param {StorageEvent} event
   */
  isChangedBy({ key, oldValue, newValue }) {
    const [before, after] = [oldValue, newValue].map((text) => text?.slice(0, text.lastIndexOf(',"readings":')));
    return key === this.key && before !== after;
  }

  get now() {
    return this.moments.at(-1);
  }

  /** @type {(moment: Moment, replaces: boolean) => void} */
  add(moment, replaces) {
    this.moments = [...this.moments.slice(-this.most, replaces ? -1 : undefined), moment];
    this.isChanged = true;
    this.#keepSoon();
  }

  drop() {
    this.moments.pop();
    this.isChanged = true;
    this.#keepSoon();
  }

  /** @param {boolean} isThorough */
  choose(isThorough) {
    [this.isThorough, this.isChanged] = [isThorough, true];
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
    this.isDue = this.isChanged = false;
  }
}
