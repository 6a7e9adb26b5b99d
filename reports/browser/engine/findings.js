// Putting a question to the judge of either game, and reading the figures of its answer.
import { bitsIn, first, spans, spansExcept } from "#engine/records.js";

/** @typedef {import("#engine/engine.js").Engine} Engine */
/** @typedef {{ value: number, margin: number }} Figure */
/** @typedef {{ byWay: Figure[][], verdicts: Map<number, string> }} Judged The verdicts are by party. */
/** @typedef {{ each: Figure[], byWay: Figure[][], favorite: number, level: number[], games: number, seed: number }} Chances */
/**
 * A glance takes one matter, which is the chances unless it says, and only among experts.
 * @typedef {{ effort: number, seed?: number, isGlance?: boolean, matter?: number, firstGame?: number }} Effort
 */

const VERDICTS = ["CLOSE", "ACCEPT", "DECLINE", "DEPENDS"];

/**
 * Returns the parts of the docket to send, and those to have back.
 * @param {Engine} engine
 * @param {number} players
 * @param {Effort} effort
 */
export function openDocket(
  { records, given },
  players,
  { effort, seed = 1, isGlance = false, matter = 0, firstGame = 0 },
) {
  const { docket } = records.case;
  records.case.docket = {
    ...{ players, effort, seed, wayCount: isGlance ? 1 : given.ways.length, goesOn: !isGlance },
    ...{ matter, firstGame, subject: 0, step: 0, decider: 0, gamesPlayed: 0, disagreement: 0 },
    hearing: { games: 0, played: 0, batch: 0 },
    chances: { byWay: [{ games: 0 }] },
  };
  const own = spansExcept(docket, "hearing", "trials");
  return { sent: [...own, ...spans(docket.hearing, "games", "played", "batch")], wanted: own };
}

/** @type {(engine: Engine, finding: any) => Figure[]} */
export function figuresIn({ records }, { value, margin }) {
  return first(value, records.case.docket.players).map((each, me) => ({ value: each, margin: margin[me] }));
}

/** @type {(engine: Engine, judged: any) => Judged} */
export function judgedIn(engine, { byWay, parties, verdicts }) {
  const { players, wayCount } = engine.records.case.docket;
  const named = (/** @type {number} */ me) => VERDICTS.find((name) => engine.constants.docket[name] === verdicts[me]);
  return {
    byWay: first(byWay, wayCount).map((each) => figuresIn(engine, each)),
    verdicts: new Map(bitsIn(parties, players).map((me) => [me, String(named(me)).toLowerCase()])),
  };
}

/** @type {(engine: Engine) => Chances} */
export function chancesIn(engine) {
  const { chances, favorite, level, players, gamesPlayed, seed } = engine.records.case.docket;
  const { byWay } = judgedIn(engine, chances);
  return { each: byWay[0], byWay, favorite, level: bitsIn(level, players), games: gamesPlayed, seed };
}
