// A game in progress, and what can be done to one. No position is ever changed in place.

import { BANK, HOTEL, inBank, MORTGAGED, sum } from "#monopoly/board.js";
import { MOST_MONEY } from "#shared/controls.js";

/** @typedef {import("#monopoly/board.js").Board} Board */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} cash
 * @property {number} at
 * @property {number | null} tries The throws that a prisoner has missed. Null for a free player.
 * @property {number} cards Get Out of Jail Free cards.
 * @property {boolean} [isOut] Only in a position that is supposed, to look ahead.
 */

/**
 * @typedef {object} Position
 * @property {Player[]} players In the order of play.
 * @property {number[]} owners By square.
 * @property {number[]} levels By square: mortgaged, or its houses.
 * @property {number | null} turn Who throws next, if that is known.
 * @property {number} jackpot
 */

export const MOST_PLAYERS = 8;
export const LONGEST_NAME = 40;
const TOKENS = ["Dog", "Hat", "Car", "Boot", "Ship", "Cat", "Iron", "Thimble", "Barrow"];

/**
 * @param {Board} board
 * @returns {Position}
 */
export function opening(board, names = TOKENS.slice(0, 4)) {
  const players = names.map((name) => ({ name, cash: board.rules.startingCash, at: 0, tries: null, cards: 0 }));
  return { players, owners: board.squares.map(() => BANK), levels: board.squares.map(() => 0), turn: 0, jackpot: 0 };
}

/**
 * @param {Position} position
 * @param {number} me
 * @param {Partial<Player>} changes
 * @returns {Position}
 */
export function withPlayer(position, me, changes) {
  return { ...position, players: position.players.with(me, { ...position.players[me], ...changes }) };
}

/**
 * @param {Board} board
 * @param {Position} position
 * @returns {Position}
 */
export function withNewcomer(board, position) {
  const taken = position.players.map((player) => player.name.toLowerCase());
  const spare = TOKENS.filter((name) => !taken.includes(name.toLowerCase()));
  return { ...position, players: [...position.players, opening(board, spare).players[0]] };
}

/**
 * Their deeds go back to the bank.
 * @param {Position} position
 * @param {number} me
 * @returns {Position}
 */
export function without(position, me) {
  const { players, owners, levels, turn } = position;
  const renumbered = (/** @type {number} */ other) => (other > me ? other - 1 : other);
  return {
    ...position,
    players: players.toSpliced(me, 1),
    owners: owners.map((owner) => (owner === me ? BANK : renumbered(owner))),
    levels: levels.map((level, at) => (owners[at] === me ? 0 : level)),
    turn: turn === null ? null : renumbered(turn) % (players.length - 1),
  };
}

/**
 * A group that this breaks up loses its buildings, and the bank holds no mortgage.
 * @param {Board} board
 * @param {Position} position
 * @param {number[]} deeds
 * @param {number} owner
 * @returns {Position}
 */
export function withOwner(board, position, deeds, owner) {
  const owners = position.owners.map((old, at) => (deeds.includes(at) ? owner : old));
  const changed = { ...position, owners };
  const levels = position.levels.map((level, at) =>
    owners[at] === BANK || (level > 0 && !isFull(board, changed, at)) ? 0 : level,
  );
  return { ...changed, levels };
}

/**
 * Whether a deed is a street whose owner has all of its group.
 * @param {Board} board
 * @param {Position} position
 * @param {number} at
 */
export function isFull(board, { owners }, at) {
  const { kind, positions } = board.groups[board.squares[at].group];
  return kind === "street" && owners[at] !== BANK && positions.every((other) => owners[other] === owners[at]);
}

/**
 * Why a position can't be, if it can't.
 * @param {Board} board
 * @param {Position} position
 */
export function faultIn(board, position) {
  const { players, owners, levels, turn, jackpot } = position;
  if (players.length < 2 || players.length > MOST_PLAYERS) return `a game has 2 to ${MOST_PLAYERS} players`;
  if (new Set(players.map(({ name }) => name.toLowerCase())).size < players.length) return "two players share a name";
  for (const { name, cash, at, tries, cards } of players) {
    if (!name.trim()) return "a player has no name";
    if (!isWithin(cash, 0, MOST_MONEY)) return `${name}'s cash must be a whole number from 0 to a billion`;
    if (!isWithin(at, 0, board.squares.length - 1)) return `${name} is on no square of this board`;
    if (board.squares[at].kind === "go_to_jail") return `${name} can't stand on ${board.squares[at].name}`;
    if (tries !== null && at !== board.jail) return `${name} is a prisoner, but isn't at the jail`;
    if (tries !== null && !isWithin(tries, 0, board.rules.jailTurns - 1))
      return `${name} can't have missed so many throws`;
    if (!isWithin(cards, 0, board.jailCards)) return `${name} can't hold so many jail cards`;
  }
  if (sum(players.map(({ cards }) => cards)) > board.jailCards) return "the board doesn't have so many jail cards";
  if (turn !== null && !isWithin(turn, 0, players.length - 1)) return "the player to move isn't in the game";
  if (!isWithin(jackpot, 0, MOST_MONEY)) return "the jackpot must be a whole number from 0 to a billion";
  for (const { name, positions } of board.groups) {
    const built = positions.map((at) => levels[at]);
    for (const at of positions) {
      const deed = board.squares[at].name;
      if (!isWithin(owners[at], BANK, players.length - 1)) return `the owner of ${deed} isn't in the game`;
      if (!isWithin(levels[at], MORTGAGED, HOTEL)) return `${deed} can have 0 to 4 houses, or a hotel`;
      if (levels[at] && owners[at] === BANK) return `nobody owns ${deed}`;
      if (levels[at] > 0 && !isFull(board, position, at)) return `${deed} has buildings, but is in no full color group`;
    }
    if (Math.max(...built) > 0 && built.includes(MORTGAGED)) return `${name} has both buildings and a mortgage`;
    if (Math.max(...built) - Math.min(...built) > 1) return `${name} is built unevenly`;
  }
  const { houses, hotels } = inBank(board, levels);
  if (houses < 0 || hotels < 0) return `the bank doesn't have so many ${houses < 0 ? "houses" : "hotels"}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function isWithin(value, least, most) {
  return Number.isInteger(value) && least <= value && value <= most;
}
