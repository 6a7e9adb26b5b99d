// Trades between two players: what one does, its fair price, and the best ones to offer.
import { interest, MORTGAGED, sum } from "#monopoly/board.js";
import { survey } from "#monopoly/evaluator/survey.js";
import { withPlayer } from "#monopoly/position.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Position} Position */
/** @typedef {import("#monopoly/evaluator/network.js").Evaluator} Evaluator */

/**
 * Each deed goes from its owner to the other party. `price` is what `me` pays, and is negative if they are paid.
 * @typedef {{ me: number, partner: number, deeds: number[], price: number }} Trade
 */

const HALVINGS = 9;
const LEAST_GAIN = 0.005;
const MOST_IDEAS = 400;

/**
 * A player's deeds in groups with no buildings.
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 */
export function tradable(board, { owners, levels }, me) {
  const bare = board.groups.filter(({ positions }) => positions.every((at) => levels[at] <= 0));
  return bare.flatMap(({ positions }) => positions.filter((at) => owners[at] === me));
}

/**
 * Whoever takes a mortgaged deed pays its interest. Cash can come out below 0.
 * @param {Board} board
 * @param {Position} position
 * @param {Trade} trade
 */
export function traded(board, position, { me, partner, deeds, price }) {
  const owners = position.owners.map((owner, at) => (deeds.includes(at) ? me + partner - owner : owner));
  const cashOf = (/** @type {number} */ player) => {
    const taken = deeds.filter((at) => owners[at] === player && position.levels[at] === MORTGAGED);
    return position.players[player].cash - sum(taken.map((at) => interest(board.squares[at])));
  };
  const paid = withPlayer(position, me, { cash: cashOf(me) - price });
  return { ...withPlayer(paid, partner, { cash: cashOf(partner) + price }), owners };
}

/** An exchange of deeds, at any price. */
export class Appraisal {
  /**
   * @param {Evaluator} evaluator
   * @param {Position} position
   * @param {Trade} trade
   */
  constructor(evaluator, position, trade, before = evaluator.chances(position)) {
    const { board } = evaluator;
    const free = traded(board, position, { ...trade, price: 0 });
    const found = survey(board, free);
    this.trade = trade;
    this.lowest = -free.players[trade.partner].cash;
    this.highest = free.players[trade.me].cash;
    this.step = Math.max(1, 10 ** Math.round(Math.log10(board.tables.unit / 200)));
    /** Every player's change in win chance. */
    this.changesAt = (/** @type {number} */ price) =>
      evaluator
        .chances(traded(board, position, { ...trade, price }), found)
        .map((chance, each) => chance - before[each]);
  }

  /**
   * The round price nearest to where a measure that falls with the price reaches 0, or else an end of the range.
   * @param {(mine: number, theirs: number) => number} measure
   */
  #crossing(measure) {
    let [low, high] = [this.lowest, this.highest];
    for (let left = HALVINGS; left > 0 && high - low > this.step / 2; left--) {
      const middle = (low + high) / 2;
      const changes = this.changesAt(middle);
      if (measure(changes[this.trade.me], changes[this.trade.partner]) > 0) low = middle;
      else high = middle;
    }
    if (low === this.lowest || high === this.highest) return low === this.lowest ? this.lowest : this.highest;
    return Math.min(this.highest, Math.max(this.lowest, this.step * Math.round((low + high) / 2 / this.step)));
  }

  /** Where the two gain alike, or come nearest to it. */
  fairPrice() {
    return this.#crossing((mine, theirs) => mine - theirs);
  }

  /** The least that the partner should take, and the most that the player should pay. */
  breakEvens() {
    return [this.#crossing((_, theirs) => -theirs), this.#crossing((mine) => mine)];
  }
}

/**
 * Buying, selling and swapping shares of groups. Those that join shares up come first.
 * @param {Board} board
 * @param {Position} position
 * @param {number} me
 */
function ideas(board, position, me) {
  const lots = position.players.map((_, player) => {
    const deeds = tradable(board, position, player);
    return board.groups.map(({ positions }) => positions.filter((at) => deeds.includes(at)));
  });
  return [...lots.keys()]
    .filter((partner) => partner !== me)
    .flatMap((partner) => {
      /** @type {(giver: number, taker: number) => { deeds: number[], group: number, share: number }[]} */
      const offered = (giver, taker) => [
        { deeds: [], group: -1, share: 0 },
        ...lots[giver].flatMap((deeds, group) => {
          const joined = lots[taker][group].length;
          const share = joined && (joined + deeds.length) / board.groups[group].positions.length;
          return deeds.length ? [{ deeds, group, share }] : [];
        }),
      ];
      return offered(partner, me).flatMap((wanted) =>
        offered(me, partner)
          .filter((given) => given.group !== wanted.group && given.share + wanted.share > 0)
          .map((given) => ({
            trade: { me, partner, deeds: [...wanted.deeds, ...given.deeds], price: 0 },
            promise: wanted.share ** 2 + given.share ** 2,
            topic: `${partner} ${wanted.share >= given.share ? wanted.group : given.group}`,
          })),
      );
    })
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_IDEAS);
}

/**
 * The best few trades that help both sides at their fair price. It yields often, so that a page can breathe.
 * @param {Evaluator} evaluator
 * @param {Position} position
 * @param {number} me
 */
export function* bestOffers(evaluator, position, me, most = 3) {
  const before = evaluator.chances(position);
  /** @type {Map<string, { trade: Trade, changes: number[] }>} */
  const best = new Map();
  for (const { trade, topic } of ideas(evaluator.board, position, me)) {
    yield;
    const appraisal = new Appraisal(evaluator, position, trade, before);
    if (appraisal.lowest > appraisal.highest) continue;
    const price = appraisal.fairPrice();
    const changes = appraisal.changesAt(price);
    if (changes[trade.partner] > LEAST_GAIN && changes[me] > (best.get(topic)?.changes[me] ?? LEAST_GAIN)) {
      best.set(topic, { trade: { ...trade, price }, changes });
    }
  }
  return [...best.values()].sort((a, b) => b.changes[me] - a.changes[me]).slice(0, most);
}
