// Whether to leave jail, by looking one throw ahead both ways. It mirrors `strategies/expert/jail.py`.
import { BANK, MORTGAGED, mortgageValue, sum } from "#monopoly/board.js";
import { isFull, withPlayer } from "#monopoly/position.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Position} Position */

/** A player can't see who is an expert. */
const UNKNOWN = 0.5;

/**
 * What a prisoner's chance gains by leaving before their next throw.
 * @param {import("#monopoly/evaluator/network.js").Evaluator} evaluator
 * @param {Position} position
 * @param {number} me
 */
export function gainByLeaving(evaluator, position, me) {
  const { board } = evaluator;
  const { jailFine, jailTurns } = board.rules;
  const { cash, cards, tries } = position.players[me];
  const start = { ...position, turn: (me + 1) % position.players.length };
  const chance = (/** @type {Position} */ supposed) => evaluator.chances(supposed, undefined, UNKNOWN)[me];
  const paid = withPlayer(start, me, { cash: cash - jailFine });
  const left = cards ? withPlayer(start, me, { cards: cards - 1 }) : paid;
  const isLast = tries === jailTurns - 1;
  const gains = board.tables.throwOdds.map((odds, total) => {
    const doubles = board.tables.doublesOdds[total];
    /** @type {(odds: number, from: Position) => number} */
    const share = (odds, from) => odds && odds * chance(afterThrow(board, from, me, total));
    return share(odds, left) - share(doubles, start) - (isLast ? share(odds - doubles, paid) : 0);
  });
  if (isLast) return sum(gains);
  return sum(gains) - (1 - sum(board.tables.doublesOdds)) * chance(withPlayer(start, me, { tries: (tries ?? 0) + 1 }));
}

/**
 * A deed that is for sale is bought, if it can be.
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 * @param {number} total
 * @returns {Position}
 */
function afterThrow(board, position, me, total) {
  const { squares, rules } = board;
  const walked = position.players[me].at + total;
  const at = walked % squares.length;
  const cash = position.players[me].cash + rules.salary * Math.floor(walked / squares.length);
  const moved = withPlayer(position, me, { at, cash, tries: null });
  const [square, owner] = [squares[at], position.owners[at]];
  if (square.kind === "tax") return afterPaying(board, moved, me, BANK, square.price);
  if (square.kind === "go_to_jail") return withPlayer(moved, me, { tries: 0 });
  if (square.kind === "free_parking" && rules.freeParkingJackpot) {
    return withPlayer(moved, me, { cash: cash + position.jackpot });
  }
  if (square.group < 0 || owner === me) return moved;
  if (owner === BANK) {
    if (square.price > cash + Math.floor(collateral(board, position, me) / 2)) return moved;
    return { ...withPlayer(moved, me, { cash: cash - square.price }), owners: position.owners.with(at, me) };
  }
  if (position.levels[at] === MORTGAGED || (!rules.rentInJail && position.players[owner].tries !== null)) return moved;
  const held = board.groups[square.group].positions.filter((each) => position.owners[each] === owner).length;
  const level = square.kind !== "street" ? held - 1 : isFull(board, position, at) ? 1 + position.levels[at] : 0;
  return afterPaying(board, moved, me, owner, square.rents[level] * (square.kind === "utility" ? total : 1));
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 */
function resale({ squares }, { owners, levels }, me) {
  return sum(
    squares.map((each, at) => (owners[at] === me ? Math.max(0, levels[at]) * Math.floor(each.houseCost / 2) : 0)),
  );
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 */
function collateral(board, position, me) {
  const free = board.squares.filter((_, at) => position.owners[at] === me && position.levels[at] !== MORTGAGED);
  return sum(free.map(mortgageValue)) + resale(board, position, me);
}

/**
 * Cash can go below 0, for what is still to be raised. If it can't be, the creditor takes everything.
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 * @param {number} creditor
 * @param {number} amount
 * @returns {Position}
 */
function afterPaying(board, position, me, creditor, amount) {
  const { owners, levels, players } = position;
  const { cash } = players[me];
  const isOut = amount > cash + collateral(board, position, me);
  const paid = withPlayer(position, me, { cash: cash - amount, isOut });
  const taken = isOut ? cash + resale(board, position, me) : amount;
  const after = creditor === BANK ? paid : withPlayer(paid, creditor, { cash: players[creditor].cash + taken });
  if (!isOut) return after;
  return {
    ...after,
    owners: owners.map((owner) => (owner === me ? creditor : owner)),
    levels: levels.map((level, at) => (owners[at] !== me ? level : creditor === BANK ? 0 : Math.min(0, level))),
  };
}
