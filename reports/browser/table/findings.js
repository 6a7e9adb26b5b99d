// The judge's figures in words, as both games' pages give them.
import { button, note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted, listed, points, roughly } from "#shared/words.js";

/** @typedef {import("#engine/findings.js").Figure} Figure */
/** @typedef {import("#table/page.js").AnySitting} AnySitting */

/** @param {Figure} change */
export function inPoints({ value, margin }) {
  return `${points(value)}\u00a0±${(100 * margin).toFixed(1)}`;
}

/** @type {(change: Figure) => string} */
export function gainIfAny(change) {
  return change.value >= 0.0005 ? ` (${inPoints(change)} points over the usual play)` : "";
}

/** @param {string} text */
export function busy(text) {
  return make("p", { "aria-busy": "true", class: "note" }, text);
}

/** @type {(sitting: AnySitting, condition?: string) => import("#shared/dom.js").Child} */
export function whoIsWinning({ answer: { chances }, names }, condition = "") {
  if (!chances) return busy("Playing on from here…");
  const { each, favorite, level } = chances;
  const rivals = level.toSorted((/** @type {number} */ a, /** @type {number} */ b) => each[b].value - each[a].value);
  const words = level.length
    ? `It is close between ${listed([favorite, ...rivals].map((me) => names[me]))}`
    : `${names[favorite]} is the favorite, at ${roughly(each[favorite].value)}`;
  return make("p", { class: "winning" }, make("strong", {}, words), `${condition}.`);
}

/**
 * @param {AnySitting} sitting
 * @param {import("#engine/findings.js").Judged} judged
 * @param {number} me
 */
export function verdict({ names, rules }, { byWay, verdicts }, me) {
  const [name, found, figures] = [names[me], verdicts.get(me), ` (${inPoints(byWay[0][me])} points)`];
  const clear = (/** @type {number} */ sign) =>
    /** @type {string[]} */ (rules.engine.given.ways)
      .filter((_, way) => sign * byWay[way][me].value > byWay[way][me].margin)
      .join(" or ");
  const words = { depends: `For ${name} it depends`, close: `For ${name} it is too close to call` }[String(found)];
  return [
    make(
      "strong",
      { "data-player": name, "data-verdict": found, "data-change": byWay[0][me].value },
      words ?? `${name} should ${found}`,
    ),
    found === "depends" ? `${figures}: good if ${clear(1)}, bad if ${clear(-1)}.` : `${figures}.`,
  ];
}

/** @type {(sitting: AnySitting, next: { words: string, change: Figure }, isClose: boolean) => import("#shared/dom.js").Child} */
export function runnerUp(sitting, { words, change }, isClose) {
  const gap = change.value - sitting.answer.decision.moves[0].change.value;
  return note(isClose ? `Too close to tell from that: ${words}.` : `Next best: ${words} (${points(gap)} points).`);
}

/** @type {(sitting: AnySitting) => import("#shared/dom.js").Child} */
export function method({ answer: { chances }, judged, me, names }) {
  if (!chances) return false;
  const ends = chances.byWay.map((/** @type {Figure[]} */ each) => each[me].value);
  const range = [...new Set([Math.min(...ends), Math.max(...ends)].map(roughly))].join(" to ");
  return note(
    `From ${counted(chances.games, "game")} among strong computer players, long and short (seed ${chances.seed})` +
      `${judged === "done" ? "" : ", and still sharpening"}. A point is 1% of win chance, and ± marks a 95% interval.` +
      (ends.length > 1 ? ` Among simpler or more reluctant traders, ${names[me]}'s chance can be ${range}.` : ""),
  );
}

/** @type {(sitting: AnySitting) => import("#shared/dom.js").Child} */
export function keptOn(sitting) {
  const release = button("Follow the turn", () => sitting.choose(null));
  return (
    sitting.names.includes(sitting.chosen ?? "") &&
    make("p", { class: "note kept" }, `The advice stays with ${sitting.chosen}. `, release)
  );
}
