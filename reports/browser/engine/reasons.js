// An engine's reasons in words. `play/judge/reasons.py` says how its phrases are written.
import { bitsIn, first } from "#engine/records.js";
import { counted, listed } from "#shared/words.js";

/** @typedef {Record<string, (fact: number) => string>} Readers */

/** What the rules have against something that the reader entered. */
export class Refusal extends Error {}

/**
 * @param {import("#engine/engine.js").Engine} engine
 * @param {string[]} names
 * @param {Readers} own For the game's own kinds of fact.
 */
export function phrasebook(engine, names, own) {
  const named = (/** @type {number} */ bits) => bitsIn(bits, names.length).map((me) => names[me]);
  /** @type {Readers} */
  const readers = {
    number: String,
    percent: (share) => `${share}%`,
    player: (me) => names[me],
    players: (bits) => listed(named(bits)),
    owners: (bits) => listed(named(bits).map((name) => `${name}'s`)),
    ...own,
  };
  /** @type {(reason: any) => string} */
  const clause = ({ kind, facts }) => {
    let next = 0;
    return engine.given.phrases[kind].replace(/\{(.*?)}/g, (/** @type {string} */ _, /** @type {string} */ name) => {
      const fact = facts[next++];
      if (name.startsWith("#")) return counted(fact, name.slice(1));
      return name.includes("|") ? name.split("|")[fact] : readers[name](fact);
    });
  };
  return {
    /** @type {(reasons: any, subject?: string) => string} */
    why(reasons, subject = "it") {
      const clauses = first(reasons.each, reasons.count).map(clause);
      let words = "";
      while (clauses.length) {
        const after = clauses.findIndex((each) => !each.startsWith("…"));
        const run = clauses.splice(0, after < 0 ? clauses.length : after).map((each) => each.slice(1));
        const part = run.length ? `${subject} ${listed(run)}` : clauses.shift();
        words += part?.startsWith(",") ? part : `; ${part}`;
      }
      return words.slice(2);
    },
    /** @type {(reasons: any) => string} */
    firstOf: (reasons) => (reasons.count ? clause(reasons.each[0]) : ""),
  };
}
