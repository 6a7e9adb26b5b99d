// The game against the computer that is kept on this device, and the one before it.

/** @typedef {import("#play/playing.js").Saved} Saved */

export const KEY = "boardmath-play";
const FORMAT = 1;

/**
 * What can't be read is set aside, for a version of the page that can.
 * @param {string} which
 * @returns {Saved | null}
 */
export function recalled(which = "") {
  try {
    const text = localStorage.getItem(KEY + which);
    if (text?.startsWith(`{"format":${FORMAT},`)) return JSON.parse(text);
    if (text) localStorage.setItem(`${KEY}-unread`, text);
  } catch {
    // There is no game to resume.
  }
  return null;
}

/** False if the browser won't keep it. @param {Saved} saved */
export function keep(saved, which = "") {
  try {
    localStorage.setItem(KEY + which, JSON.stringify({ format: FORMAT, ...saved }));
    return true;
  } catch {
    return false;
  }
}

export function anySeed() {
  return 1 + Math.floor(Math.random() * 2 ** 40);
}

/**
 * A game from this record, with the last one's settings. That one is put by, if the reader has moved in it.
 * @type {(record: any, me: number, more?: Partial<Saved>) => Saved}
 */
export function begun(record, me, more = {}) {
  const last = recalled();
  if (last?.marks.length) keep(last, "-before");
  const { strength = 1, tutor = 2, hearsOffers = true } = last ?? {};
  return {
    record,
    me,
    strength,
    tutor,
    hearsOffers,
    seed: anySeed(),
    marks: [],
    takenUpAt: record.moves.length,
    ...more,
  };
}

/** From another page. @type {(record: any, me: number) => void} */
export function playOn(record, me) {
  if (!keep(begun(record, me))) throw new Error("this browser won't keep a game");
  location.href = "play.html";
}
