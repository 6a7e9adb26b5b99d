// Catan's positions as files, as `boardmath advise` reads them and `boardmath export` writes them.
import { looked } from "#catan/clerk.js";
import {
  DEVELOPMENT,
  desertIn,
  isDrafting,
  NO_RESOURCE,
  NOBODY,
  NONE,
  opening,
  RESOURCES,
  tileName,
  turnOf,
} from "#catan/game.js";
import { sum } from "#shared/lists.js";
import { distinctNames, Entry } from "#table/reading.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Trade} Trade */

export const NUMBERS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12];
export const CORNERS = ["N", "NE", "SE", "S", "SW", "NW"];
export const SIDES = ["NE", "E", "SE", "SW", "W", "NW"];
const [MOST_OF_A_KIND, MOST_CARDS, MOST_TRADES] = [30, 120, 20];
const TURN = {
  rolled: "rolled",
  card_played: "cardPlayed",
  move_robber: "moveRobber",
  free_roads: "freeRoads",
  refusals: "refusals",
  trades_made: "tradesMade",
};

/** @type {(cards: import("#catan/game.js").Cards, kinds?: string[]) => Record<string, number> | number} */
export function byName(cards, kinds = RESOURCES) {
  return Array.isArray(cards)
    ? Object.fromEntries(kinds.flatMap((kind, place) => (cards[place] ? [[kind, cards[place]]] : [])))
    : cards;
}

/** @param {Record<string, any>} keys */
function withoutBlanks(keys) {
  return Object.fromEntries(
    Object.entries(keys).filter(([, value]) => value && (typeof value !== "object" || Object.keys(value).length)),
  );
}

/**
 * Those that are legal as the game stands.
 * @param {Game} game
 */
export function soundTrades(game) {
  return isDrafting(game) ? [] : game.trades.filter((_, index) => !game.seen.faults[index]);
}

/** @type {(game: Game, trade: Omit<Trade, "name">) => object[]} */
export function transfersIn({ players }, { asker, partner, give, get }) {
  const [from, to] = [players[asker].name, players[partner].name];
  return [
    { from, to, cards: byName(give) },
    { from: to, to: from, cards: byName(get) },
  ];
}

/** @param {Game} game */
export function written(game) {
  const { box, players, turn, seen, id, turns, did } = game;
  /** @type {string[][]} */
  const rows = [];
  box.hexes.forEach(({ cell: [row] }, hex) => {
    rows[row - 1] = [...(rows[row - 1] ?? []), tileName(game, hex)];
  });
  const side = (/** @type {number} */ path) => ({ hex: box.paths[path].name[0], side: box.paths[path].name[1] });
  const standings = players.map(({ name, hand, cards, fresh, knights, toDiscard, points }) => [
    name,
    {
      ...(hand !== null && { hand: byName(hand) }),
      ...withoutBlanks({
        development_cards: byName(cards, DEVELOPMENT),
        just_bought: byName(fresh, DEVELOPMENT),
        knights,
        discard: toDiscard,
        points,
      }),
    },
  ]);
  const stage = Object.fromEntries(Object.entries(TURN).map(([key, own]) => [key, Reflect.get(turn, own)]));
  const { SHORTEST_LONGEST_ROAD, POINTS_TO_WIN, SAFE_HAND } = game.engine.constants.components;
  const isSetAside = seen.players.some(({ roadLength }) => roadLength >= SHORTEST_LONGEST_ROAD);
  const file = {
    ...withoutBlanks({ type: "catan-board", title: game.title, rows }),
    harbors: game.harbors.map(({ path, kind }) => ({ ...side(path), resource: RESOURCES[kind] ?? "any" })),
    ...withoutBlanks({
      seats: players.map(({ name }) => name),
      buildings: players.flatMap(({ name, buildings }) =>
        buildings.map(({ site, isCity }) => ({
          player: name,
          kind: isCity ? "city" : "settlement",
          hex: box.sites[site].name[0],
          corner: box.sites[site].name[1],
        })),
      ),
      roads: players.flatMap(({ name, roads }) => roads.map((path) => ({ player: name, ...side(path) }))),
      players: withoutBlanks(Object.fromEntries(standings)),
      to_move: !isDrafting(game) && players[turn.mover].name,
      turn:
        !isDrafting(game) &&
        withoutBlanks({
          ...stage,
          builder: players[turn.builder]?.name,
          offer: game.offer && transfersIn(game, game.offer),
        }),
      longest_road: players[game.longestRoad]?.name ?? (isSetAside && "nobody"),
      largest_army: players[game.largestArmy]?.name,
      played_cards: byName(game.played, DEVELOPMENT),
      trades: soundTrades(game).map((trade) => ({ name: trade.name, transfers: transfersIn(game, trade) })),
      robber: withoutBlanks({ hex: box.hexes[game.robber]?.cell, friendly: game.isFriendly }),
      pieces: game.pieces !== game.engine.given.pieces && game.pieces,
      points_to_win: game.pointsToWin !== POINTS_TO_WIN && game.pointsToWin,
      hand_limit: game.handLimit !== SAFE_HAND && game.handLimit,
    }),
  };
  return { file, progress: { id, turns, did } };
}

/**
 * @param {import("#engine/engine.js").Engine} engine
 * @param {unknown} file
 * @param {ReturnType<typeof written>["progress"]} [progress]
 */
export async function opened(engine, file, progress) {
  new Entry(/** @type {any} */ (file)?.type, "its type").among(["catan-board"], "catan-board");
  const keys = new Entry(file).fields(
    ...["type", "title", "rows", "harbors", "seats", "buildings", "roads", "players", "to_move", "turn"],
    ...["longest_road", "largest_army", "played_cards", "trades", "robber", "pieces", "points_to_win", "hand_limit"],
  );
  const names = distinctNames(keys.seats.list(6, 2));
  const game = { ...(await opening(engine, names)), ...progress };
  /** @type {(entry: Entry) => number} */
  const who = (entry) => (entry.value == null ? NOBODY : entry.among(names, "one of the seats"));
  const { MAX_POINTS_TO_WIN, MAX_HAND_LIMIT } = engine.constants.components;
  game.pointsToWin = keys.points_to_win.or(game.pointsToWin).whole(MAX_POINTS_TO_WIN, 3);
  game.handLimit = keys.hand_limit.or(game.handLimit).whole(MAX_HAND_LIMIT, 1);
  readIsland(game, keys);
  readPieces(game, keys, names);
  for (const [name, standing] of keys.players.or({}).pairs())
    Object.assign(game.players[who(name)], standingIn(standing));
  const stage = keys.turn.or({}).fields(...Object.keys(TURN), "builder", "offer");
  game.turn = {
    ...turnOf(Math.max(0, who(keys.to_move))),
    ...{ rolled: stage.rolled.flag(), cardPlayed: stage.card_played.flag(), moveRobber: stage.move_robber.flag() },
    ...{ freeRoads: stage.free_roads.or(0).whole(2), builder: who(stage.builder) },
    ...{ refusals: stage.refusals.or(0).whole(1000), tradesMade: stage.trades_made.or(0).whole(1000) },
  };
  game.offer = stage.offer.value == null ? null : tradeIn(game, names, "The offer on the table", stage.offer);
  game.trades = keys.trades
    .or([])
    .list(MOST_TRADES)
    .map((entry) => {
      const { name, transfers } = entry.fields("name", "transfers");
      return tradeIn(game, names, name.text(), transfers);
    });
  game.longestRoad = keys.longest_road.value === "nobody" ? NOBODY : who(keys.longest_road);
  [game.largestArmy, game.played] = [who(keys.largest_army), byKind(keys.played_cards.or({}), DEVELOPMENT)];
  if (keys.title.value != null) game.title = keys.title.text();
  const offered = looked({ ...game, offer: null, trades: game.offer ? [game.offer] : [] }).seen.faults[0];
  if (offered) stage.offer.refuse(`can't be made: ${offered}`);
  return looked(game);
}

/** @type {(game: Game, entry: Entry) => number} */
export function hexIn({ box }, entry) {
  const cell = String(entry.list(2, 2).map((each) => each.whole(99)));
  const hex = box.hexes.findIndex((each) => String(each.cell) === cell);
  return hex < 0 ? entry.refuse("is off the island") : hex;
}

/** @type {(game: Game, keys: Record<string, Entry>) => number} */
export function pathIn(game, { hex, side }) {
  return game.box.hexes[hexIn(game, hex)].sides[side.among(SIDES, `one of ${SIDES.join(", ")}`)];
}

/** @type {(game: Game, keys: Record<string, Entry>) => number} */
export function siteIn(game, { hex, corner }) {
  return game.box.hexes[hexIn(game, hex)].corners[corner.among(CORNERS, `one of ${CORNERS.join(", ")}`)];
}

/** @type {(game: Game, keys: Record<string, Entry>) => void} */
function readIsland(game, keys) {
  const { box } = game;
  const rows = keys.rows.list(20).map((row) => row.list(20));
  if (String(rows.flatMap((row, r) => row.map((_, c) => [r + 1, c + 1]))) !== String(box.hexes.map(({ cell }) => cell)))
    keys.rows.refuse(`must have the shape of the usual island for ${game.players.length} players`);
  const tiles = [
    { terrain: NO_RESOURCE, number: 0 },
    ...RESOURCES.flatMap((_, terrain) => NUMBERS.map((number) => ({ terrain, number }))),
  ];
  const known = tiles.map((_, each) => tileName({ tiles }, each));
  game.tiles = rows.flat().map((entry) => tiles[entry.among(known, "like “ore 10” or “desert”")]);
  game.harbors = keys.harbors.list(box.coast.length).map((entry) => {
    const harbor = entry.fields("hex", "side", "resource");
    if (!box.coast.includes(pathIn(game, harbor))) entry.refuse("isn't on the coast");
    return { path: pathIn(game, harbor), kind: harbor.resource.among([...RESOURCES, "any"], "a resource, or “any”") };
  });
  const robber = keys.robber.or({}).fields("hex", "friendly");
  [game.robber, game.isFriendly] = [
    robber.hex.value == null ? desertIn(game.tiles) : hexIn(game, robber.hex),
    robber.friendly.flag(),
  ];
}

/** @type {(game: Game, keys: Record<string, Entry>, names: string[]) => void} */
function readPieces(game, keys, names) {
  const { MAX_BUILDINGS, MAX_PLAYED_ROADS } = game.engine.constants.sheet;
  if (keys.pieces.value != null) {
    const { settlements, cities, roads } = keys.pieces.fields("settlements", "cities", "roads");
    game.pieces = {
      settlements: settlements.or(game.pieces.settlements).whole(MAX_BUILDINGS / 2, 2),
      cities: cities.or(game.pieces.cities).whole(MAX_BUILDINGS / 2),
      roads: roads.or(game.pieces.roads).whole(MAX_PLAYED_ROADS, 2),
    };
  }
  for (const entry of keys.buildings.or([]).list(200)) {
    const { player, kind, hex, corner } = entry.fields("player", "kind", "hex", "corner");
    const site = siteIn(game, { hex, corner });
    const isCity = kind.among(["settlement", "city"], "settlement or city") === 1;
    if (game.players[player.among(names, "one of the seats")].buildings.push({ site, isCity }) > MAX_BUILDINGS)
      entry.refuse("is one too many");
  }
  for (const entry of keys.roads.or([]).list(480)) {
    const road = entry.fields("player", "hex", "side");
    if (game.players[road.player.among(names, "one of the seats")].roads.push(pathIn(game, road)) > MAX_PLAYED_ROADS)
      entry.refuse("is one too many");
  }
}

/** @type {(entry: Entry, kinds?: string[]) => number[]} */
export function byKind(entry, kinds = RESOURCES) {
  return Object.values(entry.fields(...kinds)).map((count) => count.or(0).whole(MOST_OF_A_KIND));
}

/** @param {Entry} entry */
function standingIn(entry) {
  const keys = entry.fields("hand", "points", "development_cards", "just_bought", "knights", "discard");
  /** @type {(cards: Entry, kinds?: string[]) => import("#catan/game.js").Cards} */
  const held = (cards, kinds) => (typeof cards.value === "object" ? byKind(cards, kinds) : cards.whole(MOST_CARDS));
  const [hand, cards] = [
    keys.hand.value == null ? null : held(keys.hand),
    held(keys.development_cards.or({}), DEVELOPMENT),
  ];
  const fresh = byKind(keys.just_bought.or({}), DEVELOPMENT);
  if (fresh.some((count, kind) => count > (Array.isArray(cards) ? cards : NONE)[kind]))
    keys.just_bought.refuse("must be among the development_cards");
  return {
    ...{
      hand,
      cards,
      fresh,
      knights: keys.knights.or(0).whole(MOST_OF_A_KIND),
      points: keys.points.value == null ? null : keys.points.whole(MOST_OF_A_KIND),
    },
    toDiscard: keys.discard.or(0).whole(Math.floor((Array.isArray(hand) ? sum(hand) : (hand ?? 0)) / 2)),
  };
}

/** @type {(game: Game, names: string[], name: string, entry: Entry) => Trade} */
export function tradeIn({ turn }, names, name, entry) {
  const transfers = entry.list(20, 1).map((each) => {
    const { from, to, cards } = each.fields("from", "to", "cards");
    return { ends: [from, to].map((end) => end.among(names, "one of the seats")), cards: byKind(cards) };
  });
  const pair = [...new Set(transfers.flatMap(({ ends }) => ends))];
  if (pair.length !== 2) entry.refuse("must be between two players");
  const [asker, partner] = pair[1] === turn.mover ? pair.toReversed() : pair;
  const from = (/** @type {number} */ giver) =>
    NONE.map((_, kind) =>
      Math.min(MOST_OF_A_KIND, sum(transfers.map(({ ends, cards }) => (ends[0] === giver ? cards[kind] : 0)))),
    );
  return { name, asker, partner, give: from(asker), get: from(partner) };
}
