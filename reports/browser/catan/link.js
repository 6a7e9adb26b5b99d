// Links of format 1, which spell out the island, the draft's picks, and later taps on its corners.
import { followed, looked } from "#catan/clerk.js";
import { NUMBERS } from "#catan/file.js";
import { COLORS, desertIn, NO_RESOURCE, opening, turnOf, withPlayer } from "#catan/game.js";
import { Refusal } from "#engine/reasons.js";

/** @typedef {import("#catan/game.js").Game} Game */

const LETTERS = "lbwgod";
const MOST_TAPS = 400;

/**
 * @param {import("#engine/engine.js").Engine} engine
 * @param {URLSearchParams} values
 */
export async function linked(engine, values) {
  if (!values.has("hexes")) return null;
  /** @type {(key: string, isRight: unknown) => void} */
  const check = (key, isRight) => {
    if (!isRight) throw new Error(`its “${key}” is damaged`);
  };
  /** @type {(key: string, least: number, most: number) => number[]} */
  const numbers = (key, least, most) => {
    const found = (values.get(key) ?? "").split(",").filter(Boolean).map(Number);
    check(
      key,
      found.length <= 2 * MOST_TAPS && found.every((each) => Number.isInteger(each) && least <= each && each <= most),
    );
    return found;
  };
  const [seats = 3] = numbers("seats", 3, COLORS.length);
  const empty = await opening(engine, COLORS.slice(0, seats));
  const { box } = empty;
  const tiles = [...(values.get("hexes") ?? "").matchAll(/(\D)(\d*)/g)].map(([, letter, number]) => ({
    terrain: LETTERS.indexOf(letter),
    number: Number(number),
  }));
  const fits = tiles.every(({ terrain, number }) =>
    terrain === NO_RESOURCE ? !number : terrain >= 0 && NUMBERS.includes(number),
  );
  check("hexes", fits && tiles.length === box.hexes.length);
  const kinds = [...(values.get("harbors") ?? "")].map((letter) => LETTERS.indexOf(letter));
  check("harbors", kinds.length === box.harbors.length && !kinds.includes(-1));
  const harbors = box.harbors.map(({ path }, place) => ({ path, kind: kinds[place] }));
  let game = looked({ ...empty, tiles, harbors, robber: desertIn(tiles) });

  numbers("picks", 0, box.paths.length - 1).forEach((what, place) => {
    const kind = place % 2 ? "ROAD" : "SETTLEMENT";
    check("picks", place < 4 * seats && game.seen.legal.some((move) => move.kind === kind && move.what === what));
    game = followed(game, [{ kind, what }]);
  });
  const taps = numbers("later", 0, box.sites.length - 1);
  for (let tap = 0; tap < taps.length; tap += 2) {
    check("later", taps[tap] < seats && tap + 1 < taps.length);
    game = tapped(game, taps[tap], taps[tap + 1]);
  }
  if (values.get("view") !== "robber") return { game, view: values.get("view") === "openings" ? "game" : "island" };
  const [[hex = -1], [mover = 0]] = [numbers("hex", -1, box.hexes.length - 1), numbers("mover", 0, seats - 1)];
  const players = game.players.map((player) => ({ ...player, hand: null }));
  return {
    game: looked({
      ...game,
      players,
      robber: hex < 0 ? game.robber : hex,
      turn: { ...turnOf(mover), moveRobber: true },
    }),
  };
}

/**
 * A settlement on a free corner, or a city in place of the player's own. Any other tap did nothing.
 * @type {(game: Game, seat: number, site: number) => Game}
 */
function tapped(game, seat, site) {
  const { buildings } = game.players[seat];
  const place = buildings.findIndex((each) => each.site === site);
  try {
    return looked(
      withPlayer(game, seat, {
        buildings: buildings.toSpliced(place < 0 ? buildings.length : place, 1, { site, isCity: place >= 0 }),
      }),
    );
  } catch (error) {
    if (error instanceof Refusal) return game;
    throw error;
  }
}
