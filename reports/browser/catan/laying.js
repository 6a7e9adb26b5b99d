// Laying out the island, moving its harbors, seating the players, and dealing a fair one.
import { looked } from "#catan/clerk.js";
import { fairIsland } from "#catan/dealing.js";
import { drawing, TERRAIN_COLORS, TERRAINS } from "#catan/drawing.js";
import { NUMBERS } from "#catan/file.js";
import { COLORS, desertIn, harborName, NO_RESOURCE, NOBODY, newcomer, opening, tileName } from "#catan/game.js";
import { correct } from "#catan/hands.js";
import { button, buttons, labelled, menu, note, tick } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { upTo } from "#shared/lists.js";
import { listed, percent } from "#shared/words.js";

/** @typedef {import("#catan/page.js").Sitting} Sitting */
/** @typedef {import("#catan/game.js").Game} Game */

const NEW = "a harbor that is to be added";

/** @type {(least: number, most: number) => [number, string][]} */
function counts(least, most) {
  return upTo(most + 1)
    .slice(least)
    .map((count) => [count, String(count)]);
}

/** @param {Game} game */
function isEmpty({ players }) {
  return players.every(({ buildings }) => !buildings.length);
}

/**
 * A hex or a harbor is picked. Then the palette changes it, and for a harbor a tap on the coast moves it.
 * @param {Sitting} sitting
 */
export function laying(sitting) {
  const { game } = sitting;
  const { box, tiles, harbors } = game;
  const port = harbors.findIndex(({ path }) => path === sitting.picked.port);
  const isAdding = sitting.picked.port === NEW;
  const hex = port < 0 && !isAdding ? Math.min(sitting.picked.hex ?? 0, tiles.length - 1) : -1;
  /** @type {(terrain: number, number: number, isDone: boolean) => void} */
  const lay = (terrain, number, isDone) => {
    const laid = { ...game, tiles: tiles.with(hex, { terrain, number }) };
    sitting.picked.hex = (hex + Number(isDone)) % tiles.length;
    correct(sitting, `${tileName(game, hex)} becomes ${tileName(laid, hex)}.`, {
      ...laid,
      robber: isEmpty(game) ? desertIn(laid.tiles) : game.robber,
    });
  };
  const tapCoast = (/** @type {number} */ path) => {
    const isHarbor = harbors.some((each) => each.path === path);
    if (isHarbor) return sitting.look({ picked: { port: path === sitting.picked.port ? null : path } });
    const after = port < 0 ? [...harbors, { path, kind: NO_RESOURCE }] : harbors.with(port, { ...harbors[port], path });
    correct(sitting, port < 0 ? "A harbor is added." : `The ${harborName(harbors[port].kind)} harbor is moved.`, {
      ...game,
      harbors: after,
    });
    if (sitting.game !== game) sitting.look({ picked: { port: port < 0 ? path : null } });
  };
  const terrains = () =>
    TERRAINS.map((name, kind) => {
      const isOn = kind === (port < 0 ? tiles[hex].terrain : harbors[port].kind);
      const more = { style: `background:${TERRAIN_COLORS[kind]}`, "aria-pressed": String(isOn) };
      const setHarbor = () =>
        correct(sitting, `That harbor is now ${harborName(kind)}.`, {
          ...game,
          harbors: harbors.with(port, { ...harbors[port], kind }),
        });
      const isDesert = kind === NO_RESOURCE;
      return port < 0
        ? button(name, () => lay(kind, isDesert ? 0 : tiles[hex].number || 2, isDesert), more)
        : button(harborName(kind), setHarbor, more);
    });
  const numbers = () =>
    NUMBERS.map((number) =>
      button(String(number), () => lay(tiles[hex].terrain, number, true), {
        disabled: !tiles[hex].number,
        "aria-pressed": String(tiles[hex].number === number),
      }),
    );
  const remove = () =>
    correct(sitting, `The ${harborName(harbors[port].kind)} harbor is taken off.`, {
      ...game,
      harbors: harbors.toSpliced(port, 1),
    });
  const hexes = {
    places: upTo(tiles.length),
    tap: (/** @type {number} */ hex) => sitting.look({ picked: { hex, port: null } }),
  };
  const picture = drawing(game, {
    hexes,
    coast: { places: hex < 0 ? box.coast : harbors.map(({ path }) => path), tap: tapCoast },
    outlined: hex,
    outlinedHarbor: harbors[port]?.path,
  });
  if (isAdding) return [picture, make("p", { class: "prompt" }, "Tap the coast where the harbor is")];
  return [
    picture,
    make("div", { class: "palette" }, ...terrains()),
    port < 0
      ? make("div", { class: "palette numbers" }, ...numbers())
      : make("div", { class: "actions" }, make("span", {}, "Tap the coast to move it."), button("Take it off", remove)),
  ];
}

/** @param {Sitting} sitting */
export function islandView(sitting) {
  const { game, names, asking } = sitting;
  const { box, tiles, harbors } = game;
  const extra = [
    ...surplus(tiles, box.tiles, "terrain").map((each) => `${TERRAINS[each]} hexes`),
    ...surplus(tiles, box.tiles, "number").flatMap((each) => (each ? [`${each}s`] : [])),
    ...surplus(harbors, box.harbors, "kind").map((each) => `${harborName(each)} harbors`),
  ];
  // The small frame fits six ways round, and the large one two.
  const step = box.coast.length / (box.seats.includes(4) ? 6 : 2);
  const turned = harbors.map(({ path, kind }) => ({
    path: box.coast[(box.coast.indexOf(path) + step) % box.coast.length],
    kind,
  }));
  const { isFriendly } = game;
  const { MAX_POINTS_TO_WIN, MAX_HAND_LIMIT } = game.engine.constants.components;
  return [
    buttons(
      button("Turn the frame", () => correct(sitting, "The frame is turned clockwise.", { ...game, harbors: turned })),
      button("Add a harbor", () => sitting.look({ picked: { port: NEW } })),
      asking?.dealt === undefined
        ? button("Deal a fair island", () => deal(sitting))
        : button(`Dealing, ${percent(asking.dealt)}. Stop`, () => stopDealing(sitting), { "aria-busy": "true" }),
    ),
    make(
      "p",
      { class: "box" },
      extra.length ? `This has more ${listed(extra)} than the box.` : "This uses nothing but what is in the box.",
    ),
    note("Tap a terrain and then a number, and the next hex comes up. Tap a harbor to change or move it."),
    make("h2", {}, "The seats, in order"),
    labelled(
      "Players",
      menu(counts(2, 6), names.length, (count) => seat(sitting, count)),
    ),
    make("div", { class: "seats" }, ...names.map((_, place) => seatMenu(sitting, place))),
    make("h2", {}, "The rules"),
    labelled(
      "Points to win",
      menu(counts(3, MAX_POINTS_TO_WIN), game.pointsToWin, (pointsToWin) =>
        correct(sitting, `${pointsToWin} points win.`, { ...game, pointsToWin }),
      ),
    ),
    labelled(
      "Hand limit",
      menu(counts(1, MAX_HAND_LIMIT), game.handLimit, (handLimit) =>
        correct(sitting, `A 7 takes half of a hand of over ${handLimit}.`, { ...game, handLimit }),
      ),
    ),
    tick(["The robber is friendly"], isFriendly, () =>
      correct(sitting, `The robber is ${isFriendly ? "not " : ""}friendly.`, { ...game, isFriendly: !isFriendly }),
    ),
  ];
}

/** @type {(used: Record<string, number>[], supplied: Record<string, number>[], key: string) => number[]} */
function surplus(used, supplied, key) {
  /** @type {(things: typeof used, value: number) => number} */
  const count = (things, value) => things.filter((each) => each[key] === value).length;
  return [...new Set(used.map((each) => each[key]))].filter((value) => count(used, value) > count(supplied, value));
}

/**
 * Choosing a color that is seated swaps the two players, with all that they have.
 * @type {(sitting: Sitting, place: number) => import("#shared/dom.js").Child}
 */
function seatMenu(sitting, place) {
  const { game, names } = sitting;
  const choose = (/** @type {string} */ name) => {
    const other = names.indexOf(name);
    const seatOf = (/** @type {number} */ old) =>
      old === NOBODY || other < 0 ? old : old === place ? other : old === other ? place : old;
    const players = game.players
      .map((_, me) => game.players[seatOf(me)])
      .with(place, { ...game.players[seatOf(place)], name });
    const turn = {
      ...game.turn,
      mover: isEmpty(game) ? 0 : seatOf(game.turn.mover),
      builder: seatOf(game.turn.builder),
    };
    if (other < 0) sitting.rename(names[place], name);
    const awards = { longestRoad: seatOf(game.longestRoad), largestArmy: seatOf(game.largestArmy) };
    correct(sitting, `The order is ${listed(players.map((each) => each.name))}.`, {
      ...game,
      ...awards,
      players,
      turn,
      offer: null,
      trades: [],
    });
  };
  const known = [...names, ...COLORS.filter((color) => !names.some((name) => name.toLowerCase() === color))].sort();
  return labelled(
    `Seat ${place + 1}`,
    menu(
      known.map((name) => [name, name]),
      names[place],
      choose,
    ),
  );
}

/** @type {(sitting: Sitting, count: number) => Promise<unknown>} */
function seat(sitting, count) {
  const { game, names } = sitting;
  const seated = [...names, ...COLORS.filter((color) => !names.some((name) => name.toLowerCase() === color))].slice(
    0,
    count,
  );
  return sitting.attempt("That island can't be shown", async () => {
    const fresh = await opening(game.engine, seated);
    const isKept = fresh.box === game.box && game.players.slice(count).every(({ buildings }) => !buildings.length);
    if (!isKept)
      return sitting.replace(
        looked({ ...fresh, ...(fresh.box === game.box && islandOf(game)) }),
        `A new game, for ${count}.`,
      );
    const players = seated.map((name, me) => game.players[me] ?? newcomer(name));
    const [longestRoad, largestArmy] = [game.longestRoad, game.largestArmy].map((who) => (who < count ? who : NOBODY));
    const turn = game.turn.mover < count && game.turn.builder < count ? game.turn : fresh.turn;
    correct(sitting, `The seats are ${listed(seated)}.`, {
      ...game,
      players,
      turn,
      longestRoad,
      largestArmy,
      offer: null,
      trades: [],
    });
  });
}

/** @param {Game} game */
export function islandOf({ tiles, harbors, isFriendly, pointsToWin, handLimit }) {
  return { tiles, harbors, isFriendly, pointsToWin, handLimit, robber: desertIn(tiles) };
}

/** @param {Sitting} sitting */
function deal(sitting) {
  const { game, names } = sitting;
  return sitting.attempt("No island can be dealt", async () => {
    const empty = { ...(await opening(game.engine, names)), ...islandOf(game) };
    sitting.pause();
    sitting.look({ asking: { dealt: 0 } });
    const found = await fairIsland(empty, (dealt) => sitting.look({ asking: { dealt } }));
    if (found) sitting.replace(found, "Dealt the island whose seats the judge found most even.");
    else sitting.look({ asking: null });
  });
}

/** @param {Sitting} sitting */
function stopDealing(sitting) {
  sitting.judge();
  sitting.look({ asking: null });
}
