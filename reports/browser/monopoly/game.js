// A game of Monopoly as the page holds it, and how that goes into the engine's record. None is changed in place.
import { phrasebook } from "#engine/reasons.js";
import { first } from "#engine/records.js";
import { sum, upTo } from "#shared/lists.js";
import { money } from "#shared/words.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} cash
 * @property {number} at
 * @property {number | null} tries The throws that a prisoner has missed. Null for a free player.
 * @property {number} cards Get Out of Jail Free cards.
 * @property {boolean} missesTurn
 * @property {number} token Which shape stands for them.
 * @property {boolean} [isOut] In a game that is played here, the bankrupt keep their seats.
 */

/** @typedef {{ name: string, deeds: [at: number, taker: number][], cash: number[], cards: number[] }} Trade */
/** @typedef {{ debtor: number, creditor: number, amount: number, reason: number }} Debt */
/** @typedef {Record<"rent" | "toBuild" | "forSelling" | "forMortgaging" | "toLift", number> & { isTradable: boolean, isInFullGroup: boolean }} Deed */

/**
 * @typedef {object} Game
 * @property {import("#engine/engine.js").Engine} engine
 * @property {import("#monopoly/board.js").Board} board
 * @property {string} table The file of the engine's records for that board.
 * @property {string} id
 * @property {number} turns
 * @property {Player[]} players In the order of play.
 * @property {number[]} owners By square.
 * @property {number[]} levels By square: mortgaged, or its houses.
 * @property {number | null} next Who throws next, if that is known.
 * @property {number} jackpot
 * @property {Trade[]} trades
 * @property {{ title?: string, games?: number, seed?: number }} settings
 * @property {Record<string, number>} turn The clerk's.
 * @property {Debt[]} debts
 * @property {Seen} seen
 * @property {({ happening: string } & import("#monopoly/clerk.js").Details)[]} [did]
 */

/**
 * What the clerk makes of the game.
 * @typedef {object} Seen
 * @property {Deed[]} deeds By square.
 * @property {number[]} raisable
 * @property {number} houses In the bank.
 * @property {number} hotels
 * @property {string[]} faults For each trade, why it can't be made, or "".
 */

export const MOST_PLAYERS = 8;
export const [BANK, POT] = [MOST_PLAYERS, MOST_PLAYERS + 1];
export const TOKENS = ["Dog", "Hat", "Car", "Boot", "Ship", "Iron", "Thimble", "Penguin", "Wagon"];

/** @typedef {Pick<Game, "engine" | "board" | "table">} Table */

/** @type {(table: Table, name: string, token: number) => Player} */
export function newcomer({ board }, name, token) {
  return { name, cash: board.startingCash, at: 0, tries: null, cards: 0, missesTurn: false, token };
}

/** @param {Player[]} players */
export function spareName(players) {
  return TOKENS.find((name) => players.every((each) => each.name.toLowerCase() !== name.toLowerCase())) ?? "";
}

/**
 * The clerk has still to look at it.
 * @param {Table} table
 * @returns {Game}
 */
export function opening({ engine, board, table }, names = TOKENS.slice(0, 4)) {
  return {
    ...{ engine, board, table, id: Math.random().toString(36).slice(2), turns: 0, next: 0, jackpot: 0 },
    players: names.map((name, token) => newcomer({ engine, board, table }, name, token)),
    ...{ owners: board.squares.map(() => BANK), levels: board.squares.map(() => 0) },
    ...{ trades: [], settings: {}, turn: turnOf(0), debts: [], seen: /** @type {any} */ (null) },
  };
}

/** @param {number} mover */
export function turnOf(mover) {
  return { mover, waitsFor: 0, doubles: 0, pips: 0, deck: 0, rentMultiplier: 1, diceMultiplier: -1 };
}

/** @type {(game: Game, me: number, changes: Partial<Player>) => Game} */
export function withPlayer(game, me, changes) {
  return { ...game, players: game.players.with(me, { ...game.players[me], ...changes }) };
}

/**
 * The game among these of its players, in this order.
 * @type {(game: Game, order: number[]) => Game}
 */
export function reseated(game, order) {
  const seat = (/** @type {number} */ old) => (old >= BANK ? old : Math.max(0, order.indexOf(old)));
  return {
    ...game,
    players: order.map((old) => game.players[old]),
    owners: game.owners.map(seat),
    next: game.next === null ? null : seat(game.next),
    turn: { ...game.turn, mover: seat(game.turn.mover) },
    debts: game.debts.map((debt) => ({ ...debt, debtor: seat(debt.debtor), creditor: seat(debt.creditor) })),
    trades: game.trades
      .filter((trade) => partiesTo(game, trade).every((party) => order.includes(party)))
      .map(({ name, deeds, cash, cards }) => ({
        name,
        deeds: deeds.map(([at, taker]) => [at, seat(taker)]),
        cash: order.map((old) => cash[old] ?? 0),
        cards: order.map((old) => cards[old] ?? 0),
      })),
  };
}

/** @type {(game: Game, trade: Trade) => number[]} */
export function partiesTo({ players, owners }, { deeds, cash, cards }) {
  return upTo(players.length).filter(
    (me) => cash[me] || cards[me] || deeds.some(([at, taker]) => taker === me || owners[at] === me),
  );
}

/**
 * As in a position file, jail cards come from the decks in turn.
 * @param {Game} game
 */
export function writePosition({ engine, board, table, players, owners, levels, next, jackpot }) {
  engine.sitAt(table);
  const jailCards = upTo(board.decks.length * MOST_PLAYERS).fill(0);
  players
    .flatMap(({ cards }, me) => upTo(cards).fill(me))
    .forEach((me, card) => {
      jailCards[board.jailCardDecks[card] * MOST_PLAYERS + me] += 1;
    });
  engine.records.game.playerCount = engine.records.case.docket.players = players.length;
  engine.records.case.position = {
    ...{ owners, jailCards, pot: jackpot, toMove: next ?? -1 },
    houses: levels.map((level) => Math.max(0, level)),
    mortgaged: levels.map((level) => level < 0),
    cash: players.map(({ cash }) => cash),
    at: players.map(({ at }) => at),
    jailTries: players.map(({ tries }) => tries ?? -1),
    missesTurn: players.map(({ missesTurn }) => missesTurn),
    bankrupt: players.map(() => false),
    hasPassedGo: players.map(() => true),
  };
}

/**
 * The game as it stands in one of the engine's positions.
 * @type {(game: Game, position: any) => Game}
 */
export function standingIn(game, position) {
  const { board } = game;
  return {
    ...game,
    players: game.players.map((player, me) => ({
      ...player,
      ...{ cash: position.cash[me], at: position.at[me], missesTurn: position.missesTurn[me] > 0 },
      tries: position.jailTries[me] < 0 ? null : position.jailTries[me],
      cards: sum(board.decks.map((_, deck) => position.jailCards[deck * MOST_PLAYERS + me])),
      isOut: position.bankrupt[me] > 0,
    })),
    owners: first(position.owners, board.squares.length),
    levels: board.squares.map((_, at) => (position.mortgaged[at] ? -1 : position.houses[at])),
    ...{ next: position.toMove < 0 ? null : position.toMove, jackpot: position.pot },
  };
}

/** @type {(terms: any, players: number, name?: string) => Trade} */
export function tradeOf({ count, deeds, takers, cash, jailCards }, players, name = "The offer") {
  return {
    name,
    deeds: upTo(count).map((each) => [deeds[each], takers[each]]),
    ...{ cash: first(cash, players), cards: first(jailCards, players) },
  };
}

/** @param {Trade} trade */
export function asTerms({ deeds, cash, cards }) {
  return {
    count: deeds.length,
    deeds: deeds.map(([at]) => at),
    takers: deeds.map(([, taker]) => taker),
    cash: upTo(MOST_PLAYERS).map((me) => cash[me] ?? 0),
    jailCards: upTo(MOST_PLAYERS).map((me) => cards[me] ?? 0),
  };
}

/** @type {(game: Game, who: number) => string} */
export function nameOf({ players }, who) {
  return players[who]?.name ?? (who === POT ? "the Free Parking pot" : "the bank");
}

/** @param {Game} game */
export function phrasesOf({ engine, board, players }) {
  const names = players.map(({ name }) => name);
  return phrasebook(engine, names, {
    money: (amount) => money(amount, board.currency),
    square: (at) => board.squares[at].name,
    group: (index) => board.groups[index].words,
  });
}
