// A game of Catan as the page holds it, which is nearly the engine's own sheet. None is changed in place.
import { phrasebook } from "#engine/reasons.js";
import { upTo } from "#shared/lists.js";
import { counted, listed } from "#shared/words.js";

/** @typedef {[number, number]} Pair */
/** @typedef {{ terrain: number, number: number }} Tile */
/** @typedef {{ path: number, kind: number }} Harbor */
/**
 * An island's shape, and what comes in the box with it.
 * @typedef {object} Box
 * @property {string} file
 * @property {number[]} seats
 * @property {{ at: Pair, cell: Pair, corners: number[], sides: number[] }[]} hexes
 * @property {{ at: Pair, name: [Pair, string], hexes: number[] }[]} sites
 * @property {{ ends: Pair, name: [Pair, string] }[]} paths
 * @property {number[]} coast Its paths, clockwise.
 * @property {Tile[]} tiles
 * @property {Harbor[]} harbors
 */

/** @typedef {number[] | number} Cards By kind, or only counted. */
/**
 * @typedef {object} Player
 * @property {string} name
 * @property {{ site: number, isCity: boolean }[]} buildings
 * @property {number[]} roads
 * @property {Cards | null} hand Null if nothing is known of it.
 * @property {Cards} cards Development cards.
 * @property {number[]} fresh
 * @property {number} knights
 * @property {number} toDiscard
 * @property {number | null} points On show, if they aren't those of the buildings and awards.
 */

/** @typedef {{ name: string, asker: number, partner: number, give: number[], get: number[] }} Trade */
/** @typedef {{ mover: number, rolled: boolean, cardPlayed: boolean, moveRobber: boolean, freeRoads: number, refusals: number, tradesMade: number, builder: number }} Turn */

/**
 * @typedef {object} Game
 * @property {import("#engine/engine.js").Engine} engine
 * @property {Box} box
 * @property {string} id
 * @property {number} turns
 * @property {string} [title]
 * @property {Tile[]} tiles
 * @property {Harbor[]} harbors
 * @property {Record<"settlements" | "cities" | "roads", number>} pieces
 * @property {boolean} isFriendly
 * @property {number} pointsToWin
 * @property {number} handLimit
 * @property {number} robber
 * @property {number} longestRoad
 * @property {number} largestArmy
 * @property {number[]} played
 * @property {Player[]} players In the order of play.
 * @property {Turn} turn
 * @property {Trade | null} offer One that is waiting for its answer.
 * @property {Trade[]} trades
 * @property {Seen} seen
 * @property {Move[]} [did]
 */

/**
 * What the clerk makes of the game.
 * @typedef {object} Seen
 * @property {string} phase
 * @property {number} actor
 * @property {string} lack What is still to be entered before it can be judged, or "".
 * @property {Move[]} legal
 * @property {number[]} freeSites
 * @property {number[]} robberHexes
 * @property {number[][]} victims By hex.
 * @property {{ points: number, roadLength: number, handSize: number, rates: number[], openPaths: number[] }[]} players
 * @property {string[]} faults For each trade, why it can't be made, or "".
 */

/** @typedef {{ kind: string, what?: number, more?: number[] }} Move `more` is an outcome, or some cards. */

export const RESOURCES = ["lumber", "brick", "wool", "grain", "ore"];
export const DEVELOPMENT = ["knight", "victory_point", "monopoly", "road_building", "year_of_plenty"];
export const CARD_NAMES = ["knight", "victory point", "Monopoly", "Road Building", "Year of Plenty"];
export const COLORS = ["red", "blue", "white", "orange", "green", "brown"];
/** As a terrain it is the desert, as a harbor 3:1, and as a card one that wasn't seen. */
export const NO_RESOURCE = 5;
export const [NOBODY, NONE] = [-1, [0, 0, 0, 0, 0]];

/** @type {(name: string) => Player} */
export function newcomer(name) {
  return {
    name,
    buildings: [],
    roads: [],
    hand: null,
    cards: NONE,
    fresh: NONE,
    knights: 0,
    toDiscard: 0,
    points: null,
  };
}

/** @type {(mover: number) => Turn} */
export function turnOf(mover) {
  return {
    mover,
    rolled: false,
    cardPlayed: false,
    moveRobber: false,
    freeRoads: 0,
    refusals: 0,
    tradesMade: 0,
    builder: NOBODY,
  };
}

/**
 * An empty island. The clerk has still to look at it.
 * @param {import("#engine/engine.js").Engine} engine
 * @param {string[]} names
 * @returns {Promise<Game>}
 */
export async function opening(engine, names) {
  /** @type {Box} */
  const box = engine.given.boxes.find((/** @type {Box} */ { seats }) => seats.includes(names.length));
  await engine.loadTable(box.file);
  return {
    ...{ engine, box, id: Math.random().toString(36).slice(2), turns: 0, tiles: box.tiles, harbors: box.harbors },
    ...{
      pieces: engine.given.pieces,
      isFriendly: false,
      pointsToWin: engine.constants.components.POINTS_TO_WIN,
      handLimit: engine.constants.components.SAFE_HAND,
      robber: desertIn(box.tiles),
      played: NONE,
      offer: null,
      trades: [],
    },
    ...{
      longestRoad: NOBODY,
      largestArmy: NOBODY,
      players: names.map(newcomer),
      turn: turnOf(0),
      seen: /** @type {any} */ (null),
    },
  };
}

/** @param {Tile[]} tiles */
export function desertIn(tiles) {
  return tiles.findIndex(({ number }) => !number);
}

/** @type {(game: Game, me: number, changes: Partial<Player>) => Game} */
export function withPlayer(game, me, changes) {
  return { ...game, players: game.players.with(me, { ...game.players[me], ...changes }) };
}

/** @param {Game} game */
export function isDrafting({ seen }) {
  return seen.phase.startsWith("FIRST");
}

/**
 * The engine keeps some cards, or a move, as one number with a byte for each part.
 * @param {number[]} bytes
 */
export function packed(bytes) {
  return bytes.reduce((number, byte, place) => number | (BigInt(byte) << BigInt(8 * place)), 0n);
}

/** @type {(number: number | bigint, count?: number) => number[]} */
export function unpacked(number, count = RESOURCES.length) {
  return upTo(count).map((place) => Number((BigInt(number) >> BigInt(8 * place)) & 255n));
}

/** @type {(cards: number[], kinds?: string[]) => string} */
export function cardsInWords(cards, kinds = RESOURCES) {
  return listed(
    kinds.flatMap((kind, place) =>
      cards[place] ? [kinds === RESOURCES ? `${cards[place]} ${kind}` : counted(cards[place], `${kind} card`)] : [],
    ),
  );
}

/** @type {(game: Pick<Game, "tiles">, hex: number) => string} */
export function tileName({ tiles }, hex) {
  return tiles[hex].number ? `${RESOURCES[tiles[hex].terrain]} ${tiles[hex].number}` : "desert";
}

/** @param {number} kind */
export function harborName(kind) {
  return RESOURCES[kind] ?? "3:1";
}

/** @type {(game: Game, site: number) => string} */
export function siteName(game, site) {
  return game.box.sites[site].hexes.map((hex) => tileName(game, hex)).join(", ");
}

/** @type {(game: Game, path: number) => string} */
export function pathName(game, path) {
  const [first, second] = game.box.paths[path].ends.map((end) => game.box.sites[end].hexes);
  const beside = first.filter((hex) => second.includes(hex)).map((hex) => tileName(game, hex));
  return beside.length > 1 ? `between ${listed(beside)}` : `on the ${game.box.paths[path].name[1]} shore of ${beside}`;
}

/** @param {Game} game */
export function phrasesOf(game) {
  const names = game.players.map(({ name }) => name);
  return phrasebook(game.engine, names, {
    hex: (at) => tileName(game, at),
    site: (at) => siteName(game, at),
    resource: (kind) => RESOURCES[kind],
    resources: (cards) => listed(RESOURCES.filter((_, kind) => unpacked(cards)[kind])),
    cards: (cards) => cardsInWords(unpacked(cards)),
  });
}
