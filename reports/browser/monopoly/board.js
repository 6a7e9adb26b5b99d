// A Monopoly board, as `site/monopoly.py` writes it.
import { listed } from "#shared/words.js";

/**
 * @typedef {object} Square
 * @property {string} name
 * @property {string} kind
 * @property {number} price or a tax's amount
 * @property {number | null} percent Of their worth, that a player may pay in place of a tax.
 * @property {number} houseCost
 * @property {number} group an index into the board's groups, or -1
 * @property {Record<string, number[]>} epts A street's rent from one opponent's turn, by jail policy and houses.
 */

/** @typedef {{ name: string, words: string, kind: string, color: string, positions: number[] }} Group */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string | null} currency
 * @property {Square[]} squares
 * @property {Group[]} groups The color groups come first.
 * @property {{ name: string, cards: string[] }[]} decks
 * @property {number | null} jail
 * @property {number[]} jailCardDecks
 * @property {number} startingCash
 * @property {number} houses
 * @property {number} hotels
 * @property {boolean} hasShortage
 * @property {boolean} hasJackpot
 * @property {Record<string, unknown>} plain With a board file's keys, as a record has it.
 */

/** @typedef {{ name: string, title: string, file: string }} Listing */

export const HOTEL = 5;
export const MORTGAGED = -1;

/** @param {Board} board */
export function colorGroups(board) {
  return board.groups.filter((group) => group.kind === "street");
}

/** @param {Board} board */
export function deedsOf(board) {
  return board.squares.flatMap((square, at) => (square.group < 0 ? [] : [at]));
}

/** @param {number} level */
export function levelInWords(level) {
  return ["mortgaged", "no houses", "1 house", "2 houses", "3 houses", "4 houses", "a hotel"][level + 1];
}

/**
 * Streets at their new levels, the highest first.
 * @param {Board} board
 * @param {Map<number, number>} levels By square, all in one group.

 */
export function buildingsInWords(board, levels) {
  const heights = [...new Set(levels.values())].sort().reverse();
  return heights.map((level) => {
    const streets = [...levels.keys()].filter((at) => levels.get(at) === level).sort((a, b) => a - b);
    const { name, positions } = board.groups[board.squares[streets[0]].group];
    const where =
      streets.length === positions.length ? `each ${name} street` : listed(streets.map((at) => board.squares[at].name));
    return `${levelInWords(level)} on ${where}`;
  });
}
