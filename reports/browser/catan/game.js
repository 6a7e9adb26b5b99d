// An island and the pieces on it. This mirrors `catan/engine`, as far as the draft and the robber need.

/** @typedef {[number, number]} Pair */
/** @typedef {{ terrains: number[], numbers: number[], harbors: number[] }} Layout */
/**
 * @typedef {Layout & {
 *   hexes: { at: Pair, cell: Pair, corners: number[], beside: number[] }[],
 *   sites: { at: Pair, name: [Pair, string], hexes: number[], near: number[], ways: number[] }[],
 *   paths: { ends: Pair, name: [Pair, string] }[],
 *   ports: number[],
 * }} Box An island's shape, and what comes in the box with it.
 */
/** @typedef {ReturnType<typeof islandOf>} Island */
/** @typedef {{ sites: number[], cities: number[], roads: number[], hand: number[], unknown: number }} Player */
/** @typedef {{ players: Player[], robber: number }} Game */

export const RESOURCES = ["lumber", "brick", "wool", "grain", "ore"];
export const SEATS = ["red", "blue", "white", "orange", "green", "brown"];
/** As a terrain it is the desert, and as a harbor, 3:1. */
export const NO_RESOURCE = 5;
export const KINDS = [0, 1, 2, 3, 4];

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, each) => total + each, 0);
/** @param {number} number */
export const pipsOf = (number) => (number ? 6 - Math.abs(7 - number) : 0);

/**
 * @param {Box} box
 * @param {Layout} layout
 */
export function islandOf(box, layout) {
  const { terrains, numbers, harbors } = layout;
  /** @param {number[]} hexes */
  const pipsOn = (hexes) =>
    KINDS.map((kind) => sum(hexes.map((at) => (terrains[at] === kind ? pipsOf(numbers[at]) : 0))));
  const supply = pipsOn(box.hexes.map((_, at) => at));
  const mean = sum(supply) / supply.filter(Boolean).length;
  const harborAt = box.sites.map(
    (_, at) => harbors[box.ports.findIndex((path) => box.paths[path].ends.includes(at))] ?? -1,
  );
  const rarity = supply.map((pips) => (pips ? Math.min(3, mean / pips) : 0));
  return { ...box, terrains, numbers, harbors, harborAt, rarity, pips: box.sites.map((site) => pipsOn(site.hexes)) };
}

/**
 * @param {Island} island
 * @param {number} seats
 * @returns {Game}
 */
export function emptyGame(island, seats) {
  const player = () => ({ sites: [], cities: [], roads: [], hand: [0, 0, 0, 0, 0], unknown: 0 });
  return { players: Array.from({ length: seats }, player), robber: island.terrains.indexOf(NO_RESOURCE) };
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {Partial<Player>} changes
 * @returns {Game}
 */
export function changed(game, seat, changes) {
  return { ...game, players: game.players.map((each, at) => (at === seat ? { ...each, ...changes } : each)) };
}

/**
 * Which sites are built on and which are free, and which paths are taken.
 * @param {Island} island
 * @param {Game} game
 */
export function ground(island, game) {
  const [built, free] = [new Uint8Array(island.sites.length), new Uint8Array(island.sites.length).fill(1)];
  const laid = new Uint8Array(island.paths.length);
  for (const player of game.players) {
    for (const at of player.sites) {
      built[at] = 1;
      for (const near of [at, ...island.sites[at].near]) free[near] = 0;
    }
    for (const at of player.roads) laid[at] = 1;
  }
  return { built, free, laid };
}

/**
 * @param {Island} island
 * @param {Player} player
 * @param {number} hex
 */
export function income(island, player, hex) {
  const { corners } = island.hexes[hex];
  return [...player.sites, ...player.cities].filter((at) => corners.includes(at)).length;
}

/**
 * What a player produces and trades at, and the rule of thumb for what a site is worth to them.
 * @param {Island} island
 * @param {Player} player
 */
export function needsOf(island, player) {
  const pips = KINDS.map((kind) => sum([...player.sites, ...player.cities].map((at) => island.pips[at][kind])));
  const owned = player.sites.map((at) => island.harborAt[at]);
  const rates = KINDS.map((kind) => (owned.includes(kind) ? 2 : owned.includes(NO_RESOURCE) ? 3 : 4));
  const weights = pips.map((each) => Math.fround(0.75 + 1.5 / (3 + each)));
  const harbors = KINDS.map((kind) => (rates[kind] > 2 ? 0.25 * pips[kind] : 0));
  harbors.push(sum(KINDS.map((kind) => (rates[kind] === 4 ? 0.09375 * pips[kind] : 0))));
  /** @param {number} at */
  const worth = (at) => {
    let total = island.harborAt[at] < 0 ? 0 : harbors[island.harborAt[at]] + 0.5;
    for (const kind of KINDS) total += Math.fround(island.pips[at][kind] * weights[kind]);
    return total;
  };
  return { pips, rates, worth };
}
