// Moves as a record writes them, as the steward's entries, and in words. `steward/match.py` says what an entry holds.
import { moveIn, offerOf, packedMove, tradeOf } from "#catan/clerk.js";
import { byKind, byName, hexIn, pathIn, siteIn, tradeIn, transfersIn } from "#catan/file.js";
import { cardsInWords, DEVELOPMENT, NONE, RESOURCES, unpacked } from "#catan/game.js";
import { scriptInWords } from "#catan/moves.js";
import { first } from "#engine/records.js";
import { keysOf } from "#play/records.js";
import { sum, upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {Required<import("#catan/game.js").Move>} Step One of the engine's moves. */
/** @typedef {Step & { player: number }} Entry */
/** @typedef {import("#play/rules.js").Move} Move */

/** @type {Record<string, string>} */
const ACTIONS = {
  ...{ ROLL: "roll", END_TURN: "end turn", ROAD: "build road", SETTLEMENT: "build settlement", CITY: "build city" },
  ...{ BUY_CARD: "buy card", BANK_TRADE: "trade with bank", DISCARD: "discard", MOVE_ROBBER: "move robber" },
  ...{ PLAY_KNIGHT: "play knight", PLAY_MONOPOLY: "play monopoly", PLAY_ROAD_BUILDING: "play road building" },
  ...{ PLAY_YEAR_OF_PLENTY: "play year of plenty", OFFER: "offer", ACCEPT: "accept", DECLINE: "decline" },
};
/** @type {Record<string, [key: string, values: unknown[]]>} */
export const OUTCOMES = {
  ROLL: ["number", upTo(13)],
  BUY_CARD: ["card", DEVELOPMENT],
  MOVE_ROBBER: ["stolen", RESOURCES],
};
const [NO_VICTIM, PLAYER] = [6, 56n];

/** @param {Entry} entry */
export function hasOutcome({ kind, more }) {
  return kind in OUTCOMES && (kind !== "MOVE_ROBBER" || more[0] !== NO_VICTIM);
}

/** @type {(game: Game, entry: Entry) => bigint} */
export function packedEntry(game, entry) {
  return packedMove(game, entry) | (BigInt(entry.player) << PLAYER);
}

/** @type {(game: Game, packed: number | bigint) => Entry} */
export function entryIn(game, packed) {
  return { ...moveIn(game, packed), player: Number(BigInt(packed) >> PLAYER) };
}

/**
 * One, or one for each card of a discard.
 * @type {(game: Game, move: Move, player: number) => Entry[]}
 */
export function entriesOf(game, move, player) {
  const [keys, names] = [keysOf(game.engine, move), game.players.map(({ name }) => name)];
  const kind = String(Object.keys(ACTIONS).find((each) => ACTIONS[each] === move.action));
  const entry = { kind, player, what: 0, more: [...NONE] };
  if (kind === "DISCARD") {
    const cards = byKind(keys.cards).flatMap((count, what) => upTo(count).map(() => ({ ...entry, what })));
    return cards.length ? cards : keys.cards.refuse("must have at least one card");
  }
  if (keys.corner) entry.what = siteIn(game, keys);
  else if (keys.side) entry.what = pathIn(game, keys);
  else if (keys.hex)
    [entry.what, entry.more[0]] = [
      hexIn(game, keys.hex),
      move.steal_from == null ? NO_VICTIM : keys.steal_from.among(names, "one of the seats"),
    ];
  else if (keys.resource) entry.what = keys.resource.among(RESOURCES, "a resource");
  else if (keys.cards) entry.more = byKind(keys.cards);
  else if (keys.give) {
    const [give, get] = [byKind(keys.give), byKind(keys.get)];
    if (sum(get) !== 1 || give.filter(Boolean).length !== 1)
      throw new Error("the bank takes cards of one kind, and gives one card");
    [entry.what, entry.more[0], entry.more[1]] = [give.findIndex(Boolean), get.indexOf(1), sum(give)];
  } else if (keys.transfers) {
    const trade = tradeIn(game, names, "", keys.transfers);
    if (trade.asker !== player || trade.give.some((count, each) => count && trade.get[each]))
      throw new Error(`an offer is from ${names[player]}, and no resource goes both ways`);
    Object.assign(entry, offerOf(trade));
  }
  const [key, values] = OUTCOMES[kind] ?? [];
  if (move[key] != null) entry.more[2] = keys[key].among(values, "something that can come up");
  return [entry];
}

/** As the engine's moves, with what came up. @type {(entry: Entry) => Step[]} */
export function stepsOf(entry) {
  const { kind, what, more } = entry;
  if (!hasOutcome(entry)) return [entry];
  return kind === "MOVE_ROBBER"
    ? [entry, { kind: "STEAL", what: more[0], more: [more[2]] }]
    : [{ kind, what, more: [more[2]] }];
}

/**
 * Without what came up. `rates` are the bank's, for a trade that doesn't say.
 * @type {(game: Game, player: number, step: Step, following?: Step, rates?: number[]) => Move}
 */
export function moveOf(game, player, step, following, rates = game.seen.players[player].rates) {
  const [{ box, players }, { kind, what, more }] = [game, step];
  const corner = () => ({ hex: box.sites[what].name[0], corner: box.sites[what].name[1] });
  /** @type {Record<string, () => object>} */
  const keys = {
    ...{ SETTLEMENT: corner, CITY: corner },
    ROAD: () => ({ hex: box.paths[what].name[0], side: box.paths[what].name[1] }),
    BANK_TRADE: () => ({ give: { [RESOURCES[what]]: more[1] || rates[what] }, get: { [RESOURCES[more[0]]]: 1 } }),
    DISCARD: () => ({ cards: { [RESOURCES[what]]: 1 } }),
    MOVE_ROBBER: () => ({
      hex: box.hexes[what].cell,
      steal_from: following?.kind === "STEAL" ? players[following.what].name : null,
    }),
    PLAY_MONOPOLY: () => ({ resource: RESOURCES[what] }),
    PLAY_YEAR_OF_PLENTY: () => ({ cards: byName(more) }),
    OFFER: () => ({ transfers: transfersIn(game, tradeOf(player, step)) }),
  };
  return { action: ACTIONS[kind], ...keys[kind]?.() };
}

/** @type {(game: Game, script: any) => Step[]} */
export function stepsIn(game, script) {
  return first(script.moves, script.count).map((move) => moveIn(game, move));
}

/** @type {import("#play/rules.js").Rules["movesIn"]} */
export function movesIn({ game, player, position }, script) {
  let { rates } = game.seen.players[player];
  return stepsIn(game, script).flatMap((step, place, steps) => {
    if (step.kind === "SETTLEMENT")
      rates = unpacked(position.island.sites[step.what].rates).map((rate, kind) => Math.min(rate, rates[kind]));
    return step.kind === "STEAL" ? [] : [moveOf(game, player, step, steps[place + 1], rates)];
  });
}

/** @type {import("#play/rules.js").Rules["inWords"]} */
export function inWords({ game, player, names }, script) {
  const steps = stepsIn(game, script);
  const [{ kind }] = steps;
  const trade = kind === "OFFER" ? tradeOf(player, steps[0]) : game.offer;
  if (!trade) return scriptInWords({ ...game, seen: { ...game.seen, actor: player } }, steps);
  const whose = kind === "OFFER" ? names[trade.partner] : `${names[trade.asker]}'s offer of`;
  return `${ACTIONS[kind]} ${whose} ${cardsInWords(trade.give)} for ${cardsInWords(trade.get)}`;
}
