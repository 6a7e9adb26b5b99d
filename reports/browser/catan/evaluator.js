// Catan's evaluator, as in `catan/evaluator`, for players with two short roads and no development cards.
import { ground, income, KINDS, needsOf, pipsOf, sum } from "#catan/game.js";
import { CARD, CITY, plus, ROAD, rollsToWin, SETTLEMENT } from "#catan/prospects.js";

/** @typedef {import("#catan/game.js").Island} Island */
/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Player} Player */
/** @typedef {{ weights: Record<string, number[]>, shortlists: number[], decks: number[], boxes: import("#catan/game.js").Box[] }} Model */
/** @typedef {ReturnType<typeof explored>} Explored */

const COSTS = [ROAD, SETTLEMENT, CITY, CARD];
const { min, max } = Math;

/**
 * Each player's chance of winning, when `roller` is about to roll.
 * @param {Model} model
 * @param {Island} island
 * @param {Game} game
 * @param {number} roller
 */
export function chances(model, island, game, roller) {
  const land = ground(island, game);
  const all = game.players.map((player) => explored(island, land, player));
  const { first, first_bias, second, second_bias, last } = model.weights;
  const odds = all.map((me, seat) => {
    const rivals = all.filter((each) => each !== me);
    const room = roomOf(island, land.free, me, rivals);
    const wait = ((seat - roller + all.length) % all.length) / all.length;
    const parts = [...estate(island, me, rivals, room), ...hand(island, game, me, room, wait, model.decks[all.length])];
    /** @type {number[]} */
    const inputs = [];
    for (const part of parts) for (const each of Array.isArray(part) ? part : [part]) inputs.push(Number(each));
    const narrow = layer(second, second_bias, layer(first, first_bias, inputs));
    return Math.exp(min(15, sum(narrow.map((each, at) => each * last[at]))));
  });
  return odds.map((each) => each / sum(odds));
}

/**
 * @param {number[]} weights
 * @param {number[]} bias
 * @param {number[]} inputs
 */
function layer(weights, bias, inputs) {
  const [sums, width] = [bias.slice(), bias.length];
  for (let row = 0; row < inputs.length; row++) {
    const input = inputs[row];
    if (input) for (let at = 0, from = row * width; at < width; at++) sums[at] += input * weights[from + at];
  }
  return sums.map((each) => max(0, each));
}

/**
 * @param {Island} island
 * @param {ReturnType<typeof ground>} land
 * @param {Player} player
 */
function explored(island, { built, laid }, player) {
  const ends = player.roads.flatMap((at) => island.paths[at].ends);
  const here = new Set([...player.sites, ...ends.filter((at) => !built[at])]);
  /** @type {Map<number, number>} How many roads away each site is. */
  const away = new Map([...here].map((at) => [at, 0]));
  const open = new Set();
  for (const [at, roads] of away) {
    if (roads === 2 || (roads && built[at])) continue;
    island.sites[at].ways.forEach((path, way) => {
      if (laid[path]) return;
      if (!roads) open.add(path);
      if (!away.has(island.sites[at].near[way])) away.set(island.sites[at].near[way], roads + 1);
    });
  }
  const meet = ends.some((at, place) => ends.indexOf(at) !== place && here.has(at));
  const [length, points] = [meet ? 2 : min(1, ends.length), player.sites.length + player.cities.length];
  const settlements = player.sites.filter((at) => !player.cities.includes(at));
  const canUpgrade = settlements.length > 0 && player.cities.length < 4;
  return { ...player, ...needsOf(island, player), away, open: open.size, length, points, settlements, canUpgrade };
}

/**
 * @param {Island} island
 * @param {Uint8Array} free
 * @param {Explored} me
 * @param {Explored[]} rivals
 */
function roomOf(island, free, me, rivals) {
  const sites = [...me.away].filter(([at]) => free[at]).map(([at, roads]) => ({ at, roads, worth: me.worth(at) / 8 }));
  const byRoads = [0, 1, 2].map((roads) => sites.filter((each) => each.roads === roads));
  const safe = sites.filter(({ at, roads }) => rivals.every((rival) => (rival.away.get(at) ?? 3) > roads));
  /** @param {typeof sites} some */
  const ranked = (some) => some.map((each) => each.worth * (1 - each.roads / 4)).sort((a, b) => b - a);
  const figures = [
    ...byRoads.map((some) => max(0, ...some.map((each) => each.worth))),
    ...byRoads.map((some) => min(2, some.length / 2)),
    ...[ranked(sites)[1] ?? 0, ranked(safe)[0] ?? 0, min(2, safe.length / 2)],
  ];
  const [best] = sites.sort((a, b) => b.worth * (1 - b.roads / 4) - a.worth * (1 - a.roads / 4) || a.at - b.at);
  const nextPips = KINDS.map((kind) => (best ? (island.pips[best.at][kind] * (1 - best.roads / 4)) / 4 : 0));
  const further = island.sites.filter(
    ({ near }, at) =>
      free[at] && [me, ...rivals].every((each) => !each.away.has(at)) && near.some((each) => me.away.has(each)),
  );
  const counts = byRoads.map((some) => min(4, some.length));
  return {
    figures,
    nextPips,
    counts,
    further: min(2, further.length / 2),
    canSettle: counts[0] > 0 && me.settlements.length < 5,
  };
}

/**
 * In the order of `Estate`.
 * @param {Island} island
 * @param {Explored} me
 * @param {Explored[]} rivals
 * @param {ReturnType<typeof roomOf>} room
 */
function estate(island, me, rivals, room) {
  const { pips, rates } = me;
  const [lumber, brick, wool, grain, ore] = pips;
  const hexes = me.sites.flatMap((at) => island.sites[at].hexes);
  const [road, top] = [max(...rivals.map((each) => each.length)), max(...rivals.map((each) => each.points))];
  const upgrade = me.canUpgrade ? max(...me.settlements.map((at) => sum(island.pips[at]))) : 0;
  return [
    pips.map((each) => each / 8),
    pips.map((each) => Math.sqrt(each) / 2),
    rates.map((each) => (4 - each) / 2),
    pips.map((each, kind) => each / rates[kind] / 2),
    [sum(pips) / 32, pips.filter(Boolean).length / 4],
    sum([...new Set(hexes.map((at) => island.numbers[at]))].map(pipsOf)) / 16,
    sum(pips.map((each, kind) => each * island.rarity[kind])) / 32,
    max(0, ...hexes.map((at) => pipsOf(island.numbers[at]) * income(island, me, at))) / 8,
    [min(lumber, brick) / 4, min(lumber, brick, wool, grain) / 4, min(grain / 4, ore / 6), min(wool, grain, ore) / 4],
    [me.points / 4, (5 - me.settlements.length) / 4, (4 - me.cities.length) / 4, (15 - me.roads.length) / 8],
    [room.canSettle, me.canUpgrade, upgrade / 8],
    room.figures,
    [me.length / 8, (me.length - road) / 4, 0, min(me.open, 12) / 8, 1 / (5 - me.length)],
    [0, 0, 0, 0],
    [top / 4, sum(rivals.map((each) => each.points)) / rivals.length / 4],
    sum(rivals.map((each) => sum(each.pips))) / rivals.length / 32,
    [(me.points - top) / 4, (rivals.length - 3) / 2, 1],
    pips.map((each, kind) => (2 * each) / (each + sum(rivals.map((rival) => rival.pips[kind])) + 2)),
    room.nextPips,
    room.further,
    [1, 2, 3].map((more) => (me.length + more - 4) / 4),
    [(road - me.length) / 4, 0],
  ];
}

/**
 * In the order of `Hand`.
 * @param {Island} island
 * @param {Game} game
 * @param {Explored} me
 * @param {ReturnType<typeof roomOf>} room
 * @param {number} wait
 * @param {number} deck
 */
function hand(island, { robber }, me, room, wait, deck) {
  const short = COSTS.map((cost) => sum(cost.map((each, kind) => max(0, each - me.hand[kind]))));
  /** @param {number[]} cost */
  const affords = (cost) => {
    const spare = plus(me.hand, cost, -1);
    return sum(spare.map((each, kind) => (each < 0 ? each : Math.floor(each / me.rates[kind])))) >= 0;
  };
  const canBuy = [me.open > 0, room.canSettle, me.canUpgrade, true].map((can, each) => can && affords(COSTS[each]));
  const time = rollsToWin(me, room.counts);
  const blocked = robber < 0 ? 0 : pipsOf(island.numbers[robber]) * income(island, me, robber);
  return [
    me.hand.map((each) => each / 2),
    me.hand.map((each) => each > 0),
    [me.unknown / 4, (sum(me.hand) + me.unknown) / 4, 0, 0],
    short.map((each) => each / 2),
    canBuy,
    [0, 0, 0, 0, 0, 0],
    [me.points / 4, me.points >= 8, me.points >= 9, me.points + Number(canBuy[1] || canBuy[2]) >= 10],
    [1 / 4, min(deck, 16) / 16, wait, wait === 0, 0],
    KINDS.map((kind) => (kind === island.terrains[robber] ? blocked / 8 : 0)),
    blocked ? (4 * blocked) / sum(me.pips) : 0,
    [min(3, time), 1 / (1 + 6 * time), affords(ROAD.map((each) => each * (5 - me.length)))],
    room.counts[1] > 0 && me.settlements.length < 5 && affords(plus(SETTLEMENT, ROAD)),
    canBuy[2] && affords(plus(CITY, CITY)),
  ];
}
