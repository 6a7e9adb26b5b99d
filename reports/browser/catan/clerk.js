// Writing the game on the engine's sheet, telling its clerk what has happened, and reading the game back.
import { NONE, packed, phrasesOf, RESOURCES, unpacked } from "#catan/game.js";
import { Refusal } from "#engine/reasons.js";
import { bitsIn, copied, first } from "#engine/records.js";
import { sum, upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Move} Move */
/** @typedef {import("#catan/game.js").Trade} Trade */

const PHASES = ["FIRST_SETTLEMENTS", "FIRST_ROADS", "BEFORE_ROLL", "AFTER_ROLL", "BETWEEN_TURNS", "DISCARDING"];
PHASES.push("MOVING_ROBBER", "STEALING", "FREE_ROADS", "REPLYING", "OVER");
/** An offer has each resource's change for the asker, plus this. */
const EVEN = 32;

/** @type {(game: Game, move: Move) => bigint} */
export function packedMove({ engine }, { kind, what = 0, more = [] }) {
  return packed([engine.constants.moves[kind], what, ...more]);
}

/** @type {(game: Game, move: number | bigint) => Required<Move>} */
export function moveIn({ engine }, move) {
  const [code, what, ...more] = unpacked(move, 2 + RESOURCES.length);
  const kinds = Object.entries(engine.constants.moves);
  return { kind: kinds.find(([name, each]) => each === code && !name.startsWith("_"))?.[0] ?? "", what, more };
}

/** @type {(trade: Trade) => Move} */
export function offerOf({ partner, give, get }) {
  return { kind: "OFFER", what: partner, more: get.map((count, kind) => EVEN + count - give[kind]) };
}

/** @type {(asker: number, offer: Required<Move>) => Omit<Trade, "name">} */
export function tradeOf(asker, { what, more }) {
  return {
    asker,
    partner: what,
    give: more.map((each) => Math.max(0, EVEN - each)),
    get: more.map((each) => Math.max(0, each - EVEN)),
  };
}

/**
 * Returns the clerk's refusal, or "".
 * @type {(game: Game, task: string, more?: { moves?: Move[], asker?: number, seed?: number }) => string}
 */
export function enter(game, task, { moves = [], asker = 0, seed = 0 } = {}) {
  const { engine, box, tiles, harbors, pieces, robber, longestRoad, largestArmy, players, offer } = game;
  const { EXACT, NOT_GIVEN, UNSTATED } = engine.constants.sheet;
  /** @type {(cards: import("#catan/game.js").Cards | null) => [bigint, number]} */
  const held = (cards) => (Array.isArray(cards) ? [packed(cards), EXACT] : [0n, cards ?? NOT_GIVEN]);
  const holdings = players.map(({ buildings, roads, fresh, knights, toDiscard, points, ...player }) => {
    const [[hand, handCount], [cards, cardCount]] = [held(player.hand), held(player.cards)];
    return {
      ...{ buildings, buildingCount: buildings.length, roads, roadCount: roads.length, points: points ?? UNSTATED },
      ...{ hand, handCount, cards, cardCount, fresh: packed(fresh), knights, toDiscard },
    };
  });
  engine.sitAt(box.file);
  engine.records.game = {
    island: {
      seats: players.length,
      isFriendly: game.isFriendly,
      pointsToWin: game.pointsToWin,
      handLimit: game.handLimit,
    },
    sheet: {
      ...{ tiles, harbors, harborCount: harbors.length, pieces, robber, longestRoad, largestArmy, holdings },
      played: packed(game.played),
      turn: { ...game.turn, offer: offer ? packedMove(game, offerOf(offer)) : 0 },
    },
    ledger: {
      task: engine.constants.ledger[task],
      moveCount: moves.length,
      moves: moves.map((each) => packedMove(game, each)),
      asker,
      seed,
    },
  };
  engine.call({ task: engine.constants.entry.ENTER });
  return phrasesOf(game).firstOf(engine.records.game.ledger.refusal);
}

/** @type {(words: any, count: number) => number[]} */
export function members(words, count) {
  return upTo(Math.ceil(count / 64)).flatMap((word) => bitsIn(words[word], 64).map((bit) => 64 * word + bit));
}

/** @type {(game: Game, state: any) => string} */
export function phaseOf({ engine }, { phase }) {
  return PHASES.find((name) => engine.constants.state[name] === phase) ?? "";
}

/** @param {any} player One of the engine's. */
export function onShow({ points, roadLength, hand, rates }) {
  return { points, roadLength, handSize: sum(unpacked(hand)), rates: unpacked(rates) };
}

/**
 * The game, with what the clerk makes of it. Throws a Refusal if it can't be.
 * @param {Game} game
 * @returns {Game}
 */
export function looked(game) {
  const refusal = enter(game, "LOOK");
  if (refusal) throw new Refusal(refusal);
  const { box, engine, players } = game;
  const { now, ledger, legal, sheet } = engine.records.game;
  const awarded = { ...game, longestRoad: sheet.longestRoad, largestArmy: sheet.largestArmy };
  const seen = {
    phase: phaseOf(game, now),
    ...{ actor: now.actor, lack: phrasesOf(game).firstOf(ledger.lack), freeSites: members(now.free, box.sites.length) },
    legal: first(legal.each, legal.count).map((each) => moveIn(game, each)),
    robberHexes: bitsIn(ledger.robberHexes, box.hexes.length),
    victims: box.hexes.map((_, hex) => bitsIn(ledger.victims[hex], players.length)),
    players: first(now.players, players.length).map((player, me) => ({
      ...onShow(player),
      openPaths: members(ledger.openPaths[me], box.paths.length),
    })),
  };
  const faults = game.trades.map((trade) =>
    enter(awarded, "CHECK_TRADE", { asker: trade.asker, moves: [offerOf(trade)] }),
  );
  return { ...awarded, seen: { ...seen, faults } };
}

/**
 * The game after these moves.
 * @type {(game: Game, moves: Move[]) => Game}
 */
export function followed(game, moves) {
  const refusal = enter(game, "FOLLOW", { moves });
  if (refusal) throw new Refusal(refusal);
  const [{ sheet }, { EXACT, NOT_GIVEN, UNSTATED }] = [game.engine.records.game, game.engine.constants.sheet];
  const { offer: _, isAnswered: __, ...turn } = copied(sheet.turn);
  const players = first(sheet.holdings, game.players.length).map((each, me) => ({
    name: game.players[me].name,
    buildings: first(each.buildings, each.buildingCount).map(copied),
    roads: first(each.roads, each.roadCount),
    hand: each.handCount === EXACT ? unpacked(each.hand) : each.handCount === NOT_GIVEN ? null : each.handCount,
    cards: each.cardCount === EXACT ? unpacked(each.cards) : each.cardCount,
    fresh: each.cardCount === EXACT ? unpacked(each.fresh) : NONE,
    ...{ knights: each.knights, toDiscard: each.toDiscard, points: each.points === UNSTATED ? null : each.points },
  }));
  const isNewTurn = turn.mover !== game.turn.mover;
  return looked({
    ...{ ...game, players, turn, robber: sheet.robber, played: unpacked(sheet.played), offer: null },
    ...{ longestRoad: sheet.longestRoad, largestArmy: sheet.largestArmy },
    ...{ turns: game.turns + Number(isNewTurn), trades: isNewTurn ? [] : game.trades, did: moves },
  });
}

/**
 * The same hexes, tokens and harbors, dealt again.
 * @type {(game: Game, seed: number) => Game}
 */
export function shuffled(game, seed) {
  enter(game, "SHUFFLE", { seed });
  const { tiles, harbors, robber } = game.engine.records.game.sheet;
  return {
    ...game,
    tiles: first(tiles, game.tiles.length).map(copied),
    harbors: first(harbors, game.harbors.length).map(copied),
    robber,
  };
}

/**
 * The evaluator's guess at each seat's chance, for choosing which islands to put to the judge.
 * @type {(game: Game) => number[]}
 */
export function foretold(game) {
  enter(game, "FORETELL");
  return first(game.engine.records.game.ledger.foretold, game.players.length);
}
