// A game that Catanatron saved, on the usual island. `board/catanatron/history.py` reads any.
import { looked } from "#catan/clerk.js";
import { byName } from "#catan/file.js";
import { desertIn, isDrafting, NO_RESOURCE, NONE, opening, RESOURCES } from "#catan/game.js";
import { recordFrom } from "#catan/play/followed.js";
import { Match } from "#catan/play/match.js";
import { Refusal } from "#engine/reasons.js";
import { inTurn } from "#play/records.js";
import { blankStory, noteDecision } from "#play/stories.js";
import { sum } from "#shared/lists.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#play/rules.js").Move} Move */

const THEIRS = ["WOOD", "BRICK", "SHEEP", "WHEAT", "ORE"];
/** In twelfths of a turn from east, anticlockwise. */
const CORNERS = { NORTHEAST: 1, NORTH: 3, NORTHWEST: 5, SOUTHWEST: 7, SOUTH: 9, SOUTHEAST: 11 };
const SIDES = { EAST: 0, NORTHEAST: 2, NORTHWEST: 4, WEST: 6, SOUTHWEST: 8, SOUTHEAST: 10 };
const OTHER_RULES = ["build road", "build settlement", "discard"];
const HEAD = { type: "catan-record", format_version: 1 };

/** @type {(cube: number[], twelfths?: number, reach?: number) => number[]} */
function pointAt([x, , z], twelfths = 0, reach = 0) {
  const angle = (twelfths * Math.PI) / 6;
  return [Math.sqrt(3) * (x + z / 2) + reach * Math.cos(angle), -1.5 * z + reach * Math.sin(angle)];
}

/** -1 if none is there. @type {(places: { at: number[] }[], point: number[]) => number} */
function placeAt(places, [x, y]) {
  return places.findIndex(({ at }) => Math.hypot(at[0] - x, at[1] - y) < 0.1);
}

/** @type {(game: Game, first: number, second: number) => number} */
function pathBetween({ box }, first, second) {
  return box.paths.findIndex(({ ends }) => ends.includes(first) && ends.includes(second));
}

/** @type {(engine: Game["engine"], saved: any) => Promise<Game>} */
async function islandOf(engine, saved) {
  const names = new Entry(saved.colors, "colors").list(4, 2).map((each) => each.text().toLowerCase());
  const game = await opening(engine, names);
  const { box } = game;
  const land = saved.tiles.filter((/** @type {any} */ { tile }) => !["PORT", "WATER"].includes(tile.type));
  const tiles = box.hexes.map(
    (_, hex) => land.find((/** @type {any} */ each) => placeAt(box.hexes, pointAt(each.coordinate)) === hex)?.tile,
  );
  if (land.length !== tiles.length || tiles.includes(undefined))
    throw new Error("its island isn't the usual one. Use the command `boardmath review`, which takes any island");
  const kindOf = (/** @type {any} */ { resource }) =>
    resource ? new Entry(resource, "a resource").among(THEIRS, "one of the five") : NO_RESOURCE;
  game.tiles = tiles.map((tile) => ({ terrain: kindOf(tile), number: tile.number ?? 0 }));
  game.harbors = saved.tiles
    .filter((/** @type {any} */ { tile }) => tile.type === "PORT")
    .map((/** @type {any} */ { coordinate, tile }) => {
      const [first, second] = [-1, 1].map((turn) =>
        placeAt(box.sites, pointAt(coordinate, Reflect.get(SIDES, tile.direction) + turn, 1)),
      );
      return { path: pathBetween(game, first, second), kind: kindOf(tile) };
    });
  return looked({ ...game, robber: desertIn(game.tiles) });
}

/** Refused offers are left out. @type {(game: Game, saved: any, action: any[], result: any) => Move[]} */
function movesOf(game, saved, [color, kind, what], result) {
  const [{ box }, player] = [game, color.toLowerCase()];
  const site = (/** @type {number} */ id) =>
    placeAt(box.sites, pointAt(saved.nodes[id].tile_coordinate, Reflect.get(CORNERS, saved.nodes[id].direction), 1));
  const named = (/** @type {string} */ key, /** @type {{ name: any[] }} */ { name }) => ({
    hex: name[0],
    [key]: name[1],
  });
  const ours = (/** @type {string} */ resource) => RESOURCES[THEIRS.indexOf(resource)];
  const cards = (/** @type {string[]} */ some) =>
    byName(NONE.map((_, each) => some.filter((name) => name === THEIRS[each]).length));
  // Some versions let a player take their own offer.
  if (kind === "CONFIRM_TRADE" && what[10] !== color) {
    const to = what[10].toLowerCase();
    const transfers = [
      { from: player, to, cards: byName(what.slice(0, 5)) },
      { from: to, to: player, cards: byName(what.slice(5, 10)) },
    ];
    return [
      { player, action: "offer", transfers },
      { player: to, action: "accept" },
    ];
  }
  if (kind.endsWith("_TRADE") && kind !== "MARITIME_TRADE") return [];
  /** @type {Record<string, () => object>} */
  const keys = {
    roll: () => ({ number: sum(what) }),
    "build settlement": () => named("corner", box.sites[site(what)]),
    "build city": () => named("corner", box.sites[site(what)]),
    "build road": () => named("side", box.paths[pathBetween(game, site(what[0]), site(what[1]))]),
    "buy card": () => ({ card: what.toLowerCase() }),
    "play monopoly": () => ({ resource: ours(what) }),
    "play year of plenty": () => ({ cards: cards([what].flat()) }),
    discard: () => ({ cards: cards([what].flat()) }),
    "trade with bank": () => ({ give: cards(what.slice(0, -1)), get: cards(what.slice(-1)) }),
    "move robber": () => ({
      hex: box.hexes[placeAt(box.hexes, pointAt(what[0]))].cell,
      ...(what[1] && { steal_from: what[1].toLowerCase(), stolen: ours(result ?? what[2]) }),
    }),
  };
  const action = game.engine.given.catanatronsActions[kind];
  return [{ player, action, ...keys[action]?.() }];
}

/** @template T @param {string} cause @param {() => T} read */
function readAs(cause, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof TypeError ? new Error(cause) : error;
  }
}

/**
 * Its players need not have been able to trade, so no offer is put forward as the better move.
 * @type {(rules: import("#play/rules.js").Rules, saved: any) => Promise<import("#play/rules.js").Story>}
 */
export async function catanatronsStory(rules, saved) {
  const start = await islandOf(rules.engine, saved).catch((error) =>
    readAs("this isn't a game as Catanatron saves them", () => {
      throw error;
    }),
  );
  const actions = new Entry(saved.actions ?? saved.action_records, "its list of actions").list(
    rules.engine.constants.records.MAX_MOVES,
  );
  const [story, match] = [
    blankStory(rules, saved),
    Match.begin(start, HEAD, { weighsLuck: true, isCatanatrons: true }),
  ];
  await inTurn(actions, "move", ({ value }, number) => {
    const moves = readAs("this isn't an action as Catanatron writes them", () =>
      saved.actions ? movesOf(start, saved, value, null) : movesOf(start, saved, value[0], value[1]),
    );
    for (const move of moves) {
      try {
        if (story.notes.length) return;
        match.play(move);
        noteDecision(story, match, number);
      } catch (error) {
        if (
          !(
            error instanceof Refusal &&
            (match.asked < 0 || OTHER_RULES.includes(move.action)) &&
            !isDrafting(match.game)
          )
        )
          throw error;
        story.notes.push(`The review stops at move ${number}, where Catanatron's rules differ: ${error.message}.`);
      }
    }
  });
  const trades = match.moves.some(({ action }) => action === "offer");
  for (const scene of story.scenes)
    Object.assign(scene, {
      mayOffer: false,
      position: { ...scene.position, trades },
      onward: () => recordFrom(scene.game, HEAD),
    });
  return { ...story, names: match.names, winner: saved.winning_color?.toLowerCase() ?? null };
}
