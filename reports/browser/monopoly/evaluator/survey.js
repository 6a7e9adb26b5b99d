// The evaluator's inputs that follow from the deeds and buildings alone. It mirrors `evaluator/survey.py`.
import { BANK, HOTEL, inBank, MORTGAGED, mortgageValue, sum } from "#monopoly/board.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Position} Position */
/** @typedef {ReturnType<typeof emptyEstate>} Estate */
/** @typedef {Record<"index" | "owner" | "houses" | "ept" | "liftingCost" | "liftingGain" | "headroom", number>} FullGroup */
/** @typedef {{ estates: Estate[], full: FullGroup[], unsold: number, houses: number, hotels: number }} Survey */

export const TURNS_IN_A_UNIT = 20;
const FIRST_TARGET = 3;
const OPEN_ODDS = 0.4;
const MAX_STRETCHES = 48;

/** @param {number} players */
function emptyEstate(players) {
  const row = () => [0, 0, 0, 0];
  return {
    ept: 0,
    builtEpt: 0,
    loans: 0,
    resale: 0,
    collateral: 0,
    headroom: 0,
    nearYield: 0,
    stretches: /** @type {{ cost: number, slope: number }[]} */ ([]),
    swaps: Array.from({ length: players }, () => [0, 0]),
    inputs: {
      debt: 0,
      ept: 0,
      looseEpt: 0,
      ceiling: 0,
      houses: 0,
      topRent: 0,
      railroads: 0,
      utilities: 0,
      bestYield: 0,
      bestNear: 0,
      bestFull: 0,
      bestSwap: 0,
      swapPartners: 0,
      shares: row(),
      blocked: row(),
      openGroups: row(),
      twoWay: row(),
      oneShort: row(),
      full: row(),
    },
  };
}

/**
 * @param {Board} board
 * @param {Position} position
 */
export function survey(board, position) {
  const { players, owners, levels } = position;
  /** @type {Survey} */
  const found = {
    estates: players.map(() => emptyEstate(players.length)),
    full: [],
    unsold: 0,
    ...inBank(board, levels),
  };
  board.groups.forEach((_, rank) => {
    const index = board.tables.ranked[rank] ?? rank;
    const { kind, positions } = board.groups[index];
    const held = players.map((_, me) => positions.filter((at) => owners[at] === me).length);
    const owner = held.indexOf(positions.length);
    if (kind === "street" && owner !== BANK) addFullGroup(board, levels, found, index, owner);
    else for (const at of positions) addLooseDeed(board, position, found, at, held);
    if (kind === "street") addProspects(board, found, index, held);
  });
  found.estates.forEach((estate, me) => {
    drawFrontier(board, found, me);
    finish(board, estate);
  });
  return found;
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {Survey} found
 * @param {number} at
 * @param {number[]} held
 */
function addLooseDeed(board, { owners, levels }, found, at, held) {
  const square = board.squares[at];
  if (owners[at] === BANK) {
    found.unsold += square.price;
    return;
  }
  const estate = found.estates[owners[at]];
  const ept = square.epts.leave[square.kind === "street" ? 0 : held[owners[at]] - 1];
  if (levels[at] === MORTGAGED) estate.inputs.debt -= mortgageValue(square);
  else {
    estate.ept += ept;
    estate.loans += mortgageValue(square);
  }
  estate.inputs.looseEpt += ept;
  if (square.kind === "railroad") estate.inputs.railroads += square.price;
  if (square.kind === "utility") estate.inputs.utilities += square.price;
}

/**
 * @param {Board} board
 * @param {number[]} levels
 * @param {Survey} found
 * @param {number} index
 * @param {number} owner
 */
function addFullGroup(board, levels, found, index, owner) {
  const estate = found.estates[owner];
  const { inputs } = estate;
  const full = { index, owner, houses: 0, ept: 0, liftingCost: 0, liftingGain: 0, headroom: 0 };
  for (const at of board.groups[index].positions) {
    const square = board.squares[at];
    const houses = Math.max(0, levels[at]);
    const ept = square.epts.leave[1 + houses];
    full.houses += houses;
    estate.resale += houses * Math.floor(square.houseCost / 2);
    inputs.houses += houses % HOTEL;
    inputs.looseEpt += square.epts.leave[0];
    if (levels[at] === MORTGAGED) {
      full.liftingCost += 1.1 * mortgageValue(square);
      full.liftingGain += ept;
      inputs.debt -= mortgageValue(square);
    } else {
      full.ept += ept;
      estate.collateral += mortgageValue(square);
      inputs.topRent = Math.max(inputs.topRent, square.rents[1 + houses]);
    }
  }
  const color = board.tables.colors[index];
  full.headroom = Math.max(0, color.builtEpt[HOTEL] - full.ept);
  estate.ept += full.ept;
  estate.builtEpt += full.ept;
  estate.headroom += full.headroom;
  inputs.bestYield = Math.max(inputs.bestYield, color.bestYield);
  inputs.bestFull = Math.max(inputs.bestFull, color.byPurse[2]);
  found.full.push(full);
}

/**
 * @param {Board} board
 * @param {Survey} found
 * @param {number} index
 * @param {number[]} held
 */
function addProspects(board, found, index, held) {
  const { byPurse, bestYield } = board.tables.colors[index];
  const count = board.groups[index].positions.length;
  const unsold = count - sum(held);
  const hope = OPEN_ODDS ** Math.min(unsold, 8);
  const holders = held.filter(Boolean).length;
  found.estates.forEach((estate, me) => {
    if (!held[me] && holders) return;
    const { inputs } = estate;
    const share = held[me] / count;
    byPurse.forEach((ept, purse) => {
      inputs.shares[purse] += ept * share;
      if (held[me]) inputs.blocked[purse] += ept;
      if (holders <= 1) inputs.openGroups[purse] += ept * hope;
      if (holders <= 2) inputs.twoWay[purse] += ept * hope * share;
      if (held[me] >= Math.max(1, count - 1)) inputs.oneShort[purse] += ept;
      if (held[me] === count) inputs.full[purse] += ept;
    });
    if (holders > 2 || unsold) return;
    estate.nearYield = Math.max(estate.nearYield, bestYield);
    inputs.bestNear = Math.max(inputs.bestNear, byPurse[2]);
    estate.swaps = estate.swaps.map(([best, second], rival) =>
      rival !== me && held[rival]
        ? [Math.max(best, byPurse[2]), Math.max(second, Math.min(best, byPurse[2]))]
        : [best, second],
    );
  });
}

/**
 * A stretch for each level still to be built, best group first, while the bank has the buildings.
 * @param {Board} board
 * @param {Survey} found
 * @param {number} me
 */
function drawFrontier(board, found, me) {
  const { stretches, headroom } = found.estates[me];
  /** @type {(cost: number, gain: number) => unknown} */
  const add = (cost, gain) =>
    stretches.length < MAX_STRETCHES && stretches.push({ cost, slope: Math.max(0, gain) / cost });
  let { houses, hotels } = found;
  for (const top of headroom > 0 ? [FIRST_TARGET, HOTEL] : []) {
    for (const full of found.full.filter(({ owner }) => owner === me)) {
      if (top === FIRST_TARGET && full.liftingCost > 0) add(full.liftingCost, full.liftingGain);
      const { builtEpt, levelCost } = board.tables.colors[full.index];
      const count = board.groups[full.index].positions.length;
      for (let level = 0; level < top; level++) {
        const missing = (level + 1) * count - full.houses;
        if (missing <= 0) continue;
        const isHotel = level === HOTEL - 1;
        const bought = Math.min(missing, isHotel ? hotels : houses);
        if (!bought) break;
        houses += isHotel ? 4 * bought : -bought;
        hotels -= isHotel ? bought : 0;
        full.houses += bought;
        add((bought / count) * levelCost, (bought / count) * (builtEpt[level + 1] - builtEpt[level]));
        if (bought < missing) break;
      }
    }
  }
}

/**
 * @param {Board} board
 * @param {Estate} estate
 */
function finish({ tables: { unit }, rules }, { inputs, ept, stretches, swaps }) {
  const perEpt = TURNS_IN_A_UNIT / unit;
  inputs.ept = ept * perEpt;
  inputs.looseEpt *= 4 * perEpt;
  inputs.railroads *= 2 / unit;
  inputs.utilities *= 2 / unit;
  inputs.ceiling = (ept + sum(stretches.map(({ cost, slope }) => cost * slope))) * perEpt;
  inputs.debt *= 2 / unit;
  inputs.topRent /= unit;
  inputs.houses *= 2 / Math.max(1, rules.houses);
  for (const [best, second] of swaps.filter(([, second]) => second > 0)) {
    inputs.bestSwap = Math.max(inputs.bestSwap, best + second);
    inputs.swapPartners += 1;
  }
}
