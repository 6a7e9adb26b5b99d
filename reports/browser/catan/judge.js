// Putting a game of Catan to the judge, and reading its answer.
import { enter, moveIn, offerOf, packedMove, tradeOf } from "#catan/clerk.js";
import { soundTrades } from "#catan/file.js";
import { phrasesOf } from "#catan/game.js";
import { chancesIn, figuresIn, judgedIn, openDocket } from "#engine/findings.js";
import { first, spans } from "#engine/records.js";
import { upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Trade} Trade */
/** @typedef {{ judged: import("#engine/findings.js").Judged, why: string }} Verdicts */
/** @typedef {{ script: Required<import("#catan/game.js").Move>[], change: import("#engine/findings.js").Figure }} Plan */

/**
 * @typedef {object} Answer
 * @property {import("#engine/findings.js").Chances} [chances]
 * @property {Map<Trade, Verdicts>} [trades]
 * @property {{ moves: Plan[], isClose: boolean, why: string }} [decision]
 * @property {(Verdicts & { trade: Trade }) | null} [offer]
 */

const GLANCE = 5;

/** @param {Game} game */
export function efforts({ engine, seen }) {
  const { QUICK, USUAL } = engine.constants.judge;
  return seen.lack || seen.phase === "OVER"
    ? []
    : [{ effort: GLANCE, isGlance: true }, { effort: QUICK }, { effort: USUAL }];
}

/** @param {Game} game */
export function statedTrades(game) {
  return [...(game.offer ? [game.offer] : []), ...soundTrades(game)];
}

/** @type {import("#table/sitting.js").Rules<Game, Answer>["judge"]} */
export function judge(game, me, effort, hear) {
  const [{ engine, players }, trades] = [game, statedTrades(game)];
  const { game: table, case: asked } = engine.records;
  enter(game, "LOOK");
  table.maxTurns = engine.constants.umpire.MAX_ROUNDS * players.length;
  engine.records.case = {
    ...{ position: table.start, unknownCards: table.unknownCards, unknownDevelopment: table.unknownDevelopment },
    ...{ player: me, searches: true, tradeCount: trades.length, waiting: Number(game.offer !== null) },
    trades: trades.map((trade) => ({ asker: trade.asker, offer: packedMove(game, offerOf(trade)) })),
  };
  const { sent, wanted } = openDocket(engine, players.length, effort);
  const stated = trades.flatMap((_, index) => spans(asked.trades[index]));
  sent.push(...stated, ...spans(table, "island", "maxTurns"));
  sent.push(
    ...spans(asked, "position", "unknownCards", "unknownDevelopment", "player", "searches", "tradeCount", "waiting"),
  );
  wanted.push(...stated, ...spans(asked.decisions[me]), ...spans(asked, "offerCount"), ...spans(asked.offers[0]));
  return engine.judge(sent, wanted, (settled) => hear(answerIn(game, me, effort.isGlance ? 1 : settled)));
}

/** @type {(game: Game, me: number, settled: number) => Answer} */
function answerIn(game, me, settled) {
  const { engine } = game;
  const [asked, kinds, { why }] = [engine.records.case, engine.constants.case, phrasesOf(game)];
  /** @type {(record: any) => Verdicts} */
  const verdicts = (record) => ({ judged: judgedIn(engine, record.judged), why: why(record.why, "It") });
  /** @type {Answer} */
  const answer = { chances: chancesIn(engine) };
  if (settled > kinds.TRADES)
    answer.trades = new Map(statedTrades(game).map((trade, index) => [trade, verdicts(asked.trades[index])]));
  if (settled > kinds.MOVES) {
    const { ranking, scripts, whys } = asked.decisions[me];
    const moves = upTo(ranking.count).map((place) => ({
      script: first(scripts[place].moves, scripts[place].count).map((move) => moveIn(game, move)),
      change: figuresIn(engine, ranking.changes[place])[me],
    }));
    answer.decision = {
      moves,
      isClose: ranking.isClose,
      why: moves.length ? why(whys[0], game.offer ? "the trade" : "it") : "",
    };
  }
  if (settled > kinds.OFFERS) {
    const best = asked.offers[0];
    answer.offer = asked.offerCount
      ? { ...verdicts(best), trade: { name: "The best offer", ...tradeOf(best.asker, moveIn(game, best.offer)) } }
      : null;
  }
  return answer;
}
