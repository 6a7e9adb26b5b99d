// A Monopoly board, as `site/tool_data.py` writes it, and the rules that follow from it alone.

/**
 * @typedef {object} Square
 * @property {string} name
 * @property {string} kind
 * @property {number} price or a tax's amount
 * @property {number} houseCost
 * @property {number} group an index into the board's groups, or -1
 * @property {number[]} rents A street's are: alone, in a full group, and then by houses. Others' go by how many are held.
 * @property {Record<string, number[]>} epts The same levels' rent from one opponent's turn, by jail policy.
 */

/** @typedef {{ name: string, kind: string, color: string, positions: number[] }} Group */

/**
 * @typedef {object} Tables What the evaluator takes from the board's exact odds.
 * @property {number} unit
 * @property {number} wage
 * @property {number} rentLevel
 * @property {number} housesPerStreet
 * @property {number[]} ranked The color groups, from the best return on building down.
 * @property {{ byPurse: number[], bestYield: number, perLanding: number, builtEpt: number[], levelCost: number }[]} colors
 * @property {number[]} nextTurn Landings, by the state that a turn starts in and then by color group.
 * @property {number[]} soon
 * @property {number[]} throwOdds
 * @property {number[]} doublesOdds
 * @property {boolean} isFamiliar
 */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string | null} currency
 * @property {Square[]} squares
 * @property {Group[]} groups The color groups come first.
 * @property {number | null} jail
 * @property {number} jailCards
 * @property {Record<"salary" | "startingCash" | "jailFine" | "jailTurns" | "houses" | "hotels", number>
 *   & Record<"auctions" | "rentInJail" | "freeParkingJackpot" | "unlimitedHouses", boolean>} rules
 * @property {Tables} tables Only for the boards that the analysis board lists.
 */

/** @typedef {{ name: string, title: string, file: string }} Listing */

export const HOTEL = 5;
export const MORTGAGED = -1;
export const BANK = -1;

/** @param {Board} board */
export function colorGroups(board) {
  return board.groups.filter((group) => group.kind === "street");
}

/** @param {Board} board */
export function deedsOf(board) {
  return board.squares.flatMap((square, at) => (square.group < 0 ? [] : [at]));
}

/** @param {Square} square */
export function mortgageValue(square) {
  return Math.floor(square.price / 2);
}

/** @param {Square} square */
export function interest(square) {
  return Math.ceil(mortgageValue(square) / 10);
}

/**
 * The buildings that stand on deeds at these levels.
 * @param {number[]} levels
 */
export function standing(levels) {
  return {
    houses: sum(levels.map((level) => Math.max(0, level) % HOTEL)),
    hotels: levels.filter((level) => level === HOTEL).length,
  };
}

/**
 * @param {Board} board
 * @param {number[]} levels
 */
export function inBank(board, levels) {
  const { houses, hotels } = standing(levels);
  return { houses: board.rules.houses - houses, hotels: board.rules.hotels - hotels };
}

/**
 * Puts a street at a level. Others of its group that would be left uneven go to that level too.
 * @param {Board} board
 * @param {number[]} levels
 * @param {number} at
 * @param {number} level
 */
export function evenly(board, levels, at, level) {
  const changed = levels.with(at, level);
  for (const other of board.groups[board.squares[at].group].positions) {
    const isUneven = Math.abs(changed[other] - level) > 1;
    if (isUneven) changed[other] = Math.max(0, level);
  }
  return changed;
}

/** @param {number} level */
export function levelInWords(level) {
  return ["mortgaged", "no houses", "1 house", "2 houses", "3 houses", "4 houses", "a hotel"][level + 1];
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/** @param {number} count */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}
