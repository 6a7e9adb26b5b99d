// Putting a game of Monopoly to the judge, and reading its answer.
import { chancesIn, figuresIn, judgedIn, openDocket } from "#engine/findings.js";
import { copied, first, spans } from "#engine/records.js";
import { soundTrades } from "#monopoly/file.js";
import { asTerms, partiesTo, phrasesOf, tradeOf, writePosition } from "#monopoly/game.js";
import { sum, upTo } from "#shared/lists.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Trade} Trade */
/** @typedef {import("#engine/findings.js").Figure} Figure */
/** @typedef {import("#engine/findings.js").Judged} Judged */
/** @typedef {{ exists: boolean, value: number, turn: number, about: number[] }} Price */
/** @typedef {{ buyer: number, seller: number, floor: Price, cap: Price, nash: Price, suitsBoth: boolean }} Sale */
/** @typedef {{ judged: Judged, sales: Sale[] }} Appraisal */
/** @typedef {{ steps: { action: number, position: number }[], jail: number, change: Figure }} Move */

/**
 * @typedef {object} Answer
 * @property {import("#engine/findings.js").Chances} [chances]
 * @property {Map<Trade, Appraisal & { why: string }>} [trades]
 * @property {{ moves: Move[], isClose: boolean, why: string }} [decision]
 * @property {number[]} [bids] By square.
 * @property {Map<Trade, Appraisal | null>} [afterPlan] Null for a trade that the plan rules out.
 * @property {{ trade: Trade, judged: Judged, why: string, isExpected: boolean } | null} [offer]
 */

const GLANCE = 5;

/** @param {Game} game */
export function efforts({ engine, players, debts, settings }) {
  const { QUICK, PLAIN_GAMES } = engine.constants.judge;
  const full = (settings.games ?? engine.given.games) / PLAIN_GAMES;
  const rising = [{ effort: GLANCE, isGlance: true }, ...(QUICK < full ? [{ effort: QUICK }] : []), { effort: full }];
  return players.length < 2 || debts.length ? [] : rising.map((each) => ({ ...each, seed: settings.seed }));
}

/** @type {import("#table/sitting.js").Rules<Game, Answer>["judge"]} */
export function judge(game, me, effort, hear) {
  const [{ engine, players }, trades] = [game, soundTrades(game)];
  const asked = engine.records.case;
  writePosition(game);
  engine.records.case = {
    ...{ player: me, searches: true, tradeCount: trades.length },
    trades: trades.map((trade) => ({
      terms: asTerms(trade),
      named: sum(partiesTo(game, trade).map((each) => 2 ** each)),
    })),
  };
  const { sent, wanted } = openDocket(engine, players.length, effort);
  const stated = trades.flatMap((_, index) => spans(asked.trades[index]));
  sent.push(
    ...stated,
    ...spans(asked, "position", "player", "searches", "tradeCount"),
    ...spans(engine.records.game, "playerCount"),
  );
  wanted.push(...stated, ...spans(asked.decisions[me]), ...spans(asked, "bids"), ...spans(asked.search.racers[0]));
  wanted.push(...spans(asked.search, "hasOffer", "isExpected", "why"));
  return engine.judge(sent, wanted, (settled) => hear(answerIn(game, me, effort.isGlance ? 1 : settled)));
}

/** @type {(game: Game, me: number, settled: number) => Answer} */
function answerIn(game, me, settled) {
  const { engine, board, players } = game;
  const [asked, kinds, { why }] = [engine.records.case, engine.constants.case, phrasesOf(game)];
  const stated = soundTrades(game).map((trade, index) => ({ trade, record: asked.trades[index] }));
  /** @type {(record: any, stage: number) => Appraisal} */
  const appraisal = ({ appraisals }, stage) => ({
    judged: judgedIn(engine, appraisals[stage].judged),
    sales: first(appraisals[stage].ladders, players.length)
      .filter(({ count }) => count)
      .map(({ buyer, seller, floor, cap, nash, suitsBoth }) => ({
        ...{ buyer, seller, suitsBoth },
        ...{ floor: copied(floor), cap: copied(cap), nash: copied(nash) },
      })),
  });
  /** @type {Answer} */
  const answer = { chances: chancesIn(engine) };
  if (settled > kinds.PRICES)
    answer.trades = new Map(
      stated.map(({ trade, record }) => [trade, { ...appraisal(record, kinds.AS_STATED), why: why(record.why, "It") }]),
    );
  if (settled > kinds.MOVES) {
    const { ranking, moves, why: reasons } = asked.decisions[me];
    const ranked = upTo(ranking.count).map((place) => ({
      steps: first(moves[place].steps, moves[place].count).map(copied),
      jail: moves[place].jail,
      change: figuresIn(engine, ranking.changes[place])[me],
    }));
    answer.decision = { moves: ranked, isClose: ranking.isClose, why: why(reasons) };
  }
  if (settled > kinds.BIDS) answer.bids = board.squares.map((_, at) => asked.bids[at].byPlayer[me]);
  if (settled > kinds.PRICES_AFTER_PLAN) {
    const touched = stated.filter(({ record }) => record.fate !== kinds.UNTOUCHED);
    answer.afterPlan = new Map(
      touched.map(({ trade, record }) => [
        trade,
        record.fate === kinds.RULED_OUT ? null : appraisal(record, kinds.AFTER_PLAN),
      ]),
    );
  }
  if (settled > kinds.OFFERS) {
    const { terms, judged } = asked.search.racers[0];
    answer.offer = asked.search.hasOffer
      ? {
          trade: tradeOf(terms, players.length, "The best offer"),
          judged: judgedIn(engine, judged),
          why: why(asked.search.why, "It"),
          isExpected: asked.search.isExpected,
        }
      : null;
  }
  return answer;
}
