// The evaluator's inputs that change with cash and tokens. It mirrors `evaluator/network.py`.
import { sum } from "#monopoly/board.js";
import { TURNS_IN_A_UNIT } from "#monopoly/evaluator/survey.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Player} Player */
/** @typedef {import("#monopoly/evaluator/survey.js").Survey} Survey */
/** @typedef {import("#monopoly/evaluator/survey.js").Estate} Estate */
/** @typedef {ReturnType<typeof seatOf>} Seat */

const RESERVE = 0.05;
const SWING = 0.3;
const [ROUNDS_SOON, ROUNDS_LATER, ROUNDS_AT_LAST] = [3, 6, 15];
const SUMS = [0.25, 0.45, 0.8, 2];

/**
 * Each player's inputs by name, in three parts, or null for one who is out.
 * @param {Board} board
 * @param {Survey} found
 * @param {Player[]} players
 * @param {number} mover
 */
export function describe(board, found, players, mover) {
  const seats = players.map((player, me) => seatOf(board, player, found.estates[me]));
  const order = [...seats.slice(mover), ...seats.slice(0, mover)].filter((seat) => !seat.player.isOut);
  addBills(board, found, seats);
  return seats.map((seat) =>
    seat.player.isOut ? null : [means(board, seat, order), setting(board, found, seat, order), seat.estate.inputs],
  );
}

/**
 * @param {Board} board
 * @param {Player} player
 * @param {Estate} estate
 */
function seatOf({ squares, tables, rules, jail }, player, estate) {
  const loanable = player.cash + estate.loans;
  return {
    player,
    estate,
    loanable,
    reach: eptWith(estate, loanable - RESERVE * tables.unit),
    state: player.tries === null ? player.at : squares.length + player.tries,
    lap: (rules.salary * (player.tries === null ? player.at : (jail ?? 0))) / squares.length,
    billsNext: 0,
    takingsNext: 0,
    billsSoon: 0,
    takingsSoon: 0,
    shortfall: 0,
    ruin: 0,
    peril: 0,
    menace: 0,
  };
}

/**
 * The frontier. Below nothing, buildings are sold.
 * @param {Estate} estate
 * @param {number} money
 */
function eptWith(estate, money) {
  let { ept } = estate;
  if (money < 0) {
    const kept = Math.max(0, 1 + money / (estate.resale + 0.5 * estate.collateral + 1));
    return ept - estate.builtEpt * (1 - kept * kept);
  }
  let left = money;
  for (const { cost, slope } of estate.stretches) {
    const spent = Math.min(left, cost);
    ept += spent * slope;
    left -= spent;
  }
  return ept;
}

/**
 * @param {Board} board
 * @param {Survey} found
 * @param {Seat[]} seats
 */
function addBills({ tables }, found, seats) {
  for (const full of found.full) {
    const owner = seats[full.owner];
    const { perLanding } = tables.colors[full.index];
    const toCome = (Math.max(0, owner.reach - owner.estate.ept) * full.headroom) / (owner.estate.headroom + 1e-9);
    const [rent, rentSoon] = [full.ept * perLanding, (full.ept + toCome) * perLanding];
    for (const seat of seats.filter((each) => each !== owner && !each.player.isOut)) {
      const place = seat.state * tables.colors.length + full.index;
      const [next, soon] = [tables.nextTurn[place], tables.soon[place]];
      const beyond = Math.max(0, rentSoon - Math.max(0, seat.loanable));
      const unpaid = beyond - seat.estate.resale - seat.estate.collateral;
      const peril = (rentSoon / (rentSoon + Math.max(0, seat.loanable + seat.estate.resale) + 1)) ** 2 / perLanding;
      seat.billsNext -= next * rent;
      seat.billsSoon -= soon * rentSoon;
      seat.shortfall -= soon * beyond;
      seat.ruin -= soon * fraction(0.5 + (2 * unpaid) / (rentSoon + 1));
      seat.peril -= peril;
      owner.takingsNext += next * rent;
      owner.takingsSoon += soon * rentSoon;
      owner.menace += peril;
    }
  }
}

/** @param {number} value */
function fraction(value) {
  return Math.min(1, Math.max(0, value));
}

/**
 * @param {number[]} row
 * @param {number} purse
 */
function atPurse(row, purse) {
  const part = (/** @type {number} */ each) =>
    fraction((purse - (SUMS[each - 1] ?? 0)) / (SUMS[each] - (SUMS[each - 1] ?? 0)));
  return sum(row.map((ept, each) => (ept - (row[each - 1] ?? 0)) * part(each)));
}

/**
 * @param {Board} board
 * @param {Seat} seat
 * @param {Seat[]} order
 */
function means({ tables: { unit, wage }, rules }, seat, order) {
  const { estate, loanable } = seat;
  const spare = loanable - RESERVE * unit;
  const soon = seat.takingsSoon + seat.billsSoon + ROUNDS_SOON * wage + seat.lap - rules.salary / 2;
  const flow = wage + order.length * seat.reach - sum(order.map(({ reach }) => reach));
  const purse = spare / unit / 2;
  const reachWith = (/** @type {number} */ more) => (eptWith(estate, spare + more) * TURNS_IN_A_UNIT) / unit;
  return {
    cash: (2 * seat.player.cash) / unit,
    loanable: (2 * loanable) / unit,
    raisable: (loanable + estate.resale + estate.collateral) / unit,
    loanableSoon: (2 * (loanable + soon)) / unit,
    loanableLater: (loanable + estate.resale + ROUNDS_LATER * flow) / unit,
    reach: reachWith(0),
    reachIfPoorer: reachWith(-SWING * unit),
    reachIfRicher: reachWith(SWING * unit),
    reachSoon: reachWith(soon),
    reachLater: reachWith(ROUNDS_LATER * flow),
    reachAtLast: reachWith(ROUNDS_AT_LAST * flow),
    nearReach: Math.min(1.5 * estate.inputs.bestNear, Math.max(0, purse) * estate.nearYield),
    sharesInReach: atPurse(estate.inputs.shares, purse),
    twoWayInReach: atPurse(estate.inputs.twoWay, purse),
    oneShortInReach: atPurse(estate.inputs.oneShort, purse),
    billsNext: (8 * seat.billsNext) / unit,
    takingsNext: (8 * seat.takingsNext) / unit,
    billsSoon: (3 * seat.billsSoon) / unit,
    takingsSoon: (3 * seat.takingsSoon) / unit,
    shortfall: (6 * seat.shortfall) / unit,
    ruin: 3 * seat.ruin,
    peril: 12 * seat.peril,
    menace: 6 * seat.menace,
  };
}

/**
 * @param {Board} board
 * @param {Survey} found
 * @param {Seat} seat
 * @param {Seat[]} order
 */
function setting({ tables, rules }, found, seat, order) {
  const [players, colors, { tries, cards }] = [order.length, tables.colors.length, seat.player];
  return {
    lap: (4 * seat.lap) / tables.unit,
    jailCards: cards,
    wait: order.indexOf(seat) / players,
    inJail: tries === null ? 0 : 1 - tries / rules.jailTurns,
    unsold: found.unsold / tables.unit / players,
    evenShare: 2 / players,
    isDuel: Number(players === 2),
    wage: (2 * tables.wage * TURNS_IN_A_UNIT) / tables.unit,
    rentLevel: tables.rentLevel,
    housesPerStreet: tables.housesPerStreet / 2,
    housesLeft: fraction(found.houses / (4 * colors + 1)),
    groupsEach: colors / (2 * players),
    noAuctions: Number(!rules.auctions),
    noRentInJail: Number(!rules.rentInJail),
  };
}
