// The island as a picture that can be tapped.
import { COLORS, harborName, pathName, RESOURCES, siteName, tileName } from "#catan/game.js";
import { make } from "#shared/dom.js";
import { initials } from "#shared/words.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Pair} Pair */
/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {{ places: number[], tap: (at: number) => void }} Targets */
/**
 * @typedef {object} Shown
 * @property {Targets} [hexes]
 * @property {Targets} [sites]
 * @property {Targets} [paths]
 * @property {Targets} [coast]
 * @property {number} [outlined] A hex.
 * @property {number} [outlinedHarbor] Its path.
 * @property {import("#catan/game.js").Move[]} [advised] Their places are marked.
 * @property {import("#catan/game.js").Move[]} [recent] Theirs are ringed.
 */

export const TERRAINS = [...RESOURCES, "desert"];
export const TERRAIN_COLORS = ["#7cc5a6", "#eba273", "#dcefc4", "#f5e76e", "#b9c4d0", "#f6efdd"];
const PAINTS = ["#d43d2a", "#1f6fc4", "#ffffff", "#f39200", "#1b7f4b", "#7a4a24"];
const [INK, OUTLINE] = ["#14181d", "M0 -100L86.6 -50V50L0 100L-86.6 50V-50Z"];
const [SETTLEMENT, CITY] = ["M-19 19V-8L0 -25L19 -8V19Z", "M-28 22V-16L-13 -32L2 -16V-10H28V22Z"];

/**
 * A player who is named for a color has it. The others share out the rest.
 * @type {(game: Game, me: number) => string}
 */
export function paintOf({ players }, me) {
  const own = players.map(({ name }) => COLORS.indexOf(name.toLowerCase()));
  const spare = PAINTS.filter((_, color) => !own.includes(color));
  return PAINTS[own[me]] ?? spare[own.slice(0, me).filter((color) => color < 0).length];
}

/** @param {number[]} point */
const xy = ([x, y]) => `${Math.round(100 * x)} ${Math.round(-100 * y)}`;
/** @param {number[]} point */
const moved = (point) => ({ transform: `translate(${xy(point)})` });

/** @type {(game: Game, path: number) => { ends: Pair[], middle: number[] }} */
function along({ box }, path) {
  const [a, b] = box.paths[path].ends.map((end) => box.sites[end].at);
  return { ends: [a, b], middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] };
}

/** @type {(game: Game, path: number) => number[]} */
function offshore(game, path) {
  const shore = game.box.hexes.find(({ sides }) => sides.includes(path))?.at ?? [0, 0];
  return along(game, path).middle.map((each, axis) => 1.6 * each - 0.6 * shore[axis]);
}

/** @type {(label: string, tap: (at: number) => void, at: number) => import("#shared/dom.js").Properties} */
function tappable(label, tap, at) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    tap(at);
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick: () => tap(at), onkeydown };
}

/** @type {WeakMap<object, Child>} Most taps change neither the hexes nor the harbors. */
const drawn = new WeakMap();

/** @type {(key: object, draw: () => Child[]) => Child} */
function once(key, draw) {
  if (!drawn.has(key)) drawn.set(key, make("g", { class: "marks" }, ...draw()));
  return drawn.get(key);
}

/** @param {Game} game */
function land({ box, tiles, engine }) {
  return tiles.map(({ terrain, number }, hex) =>
    make(
      "g",
      moved(box.hexes[hex].at),
      make("path", { d: OUTLINE, fill: TERRAIN_COLORS[terrain], stroke: "#8f9aa5", "stroke-width": 2 }),
      make("text", { y: -28, "font-size": 31 }, TERRAINS[terrain]),
      make("text", { y: 20, "font-size": 50, "font-weight": 700 }, String(number || "")),
      make("text", { y: 52, "font-size": 31 }, "•".repeat(engine.given.pips[number] ?? 0)),
    ),
  );
}

/** @param {Game} game */
function harbors(game) {
  return game.harbors.map(({ path, kind }) => {
    const [[a, b], at] = [along(game, path).ends, offshore(game, path)];
    return make(
      "g",
      {},
      make("path", { d: `M${xy(a)}L${xy(at)}L${xy(b)}`, fill: "none", stroke: "#56616c", "stroke-width": 5 }),
      make("circle", { ...moved(at), r: 45, fill: TERRAIN_COLORS[kind], stroke: "#56616c", "stroke-width": 2 }),
      make("text", { ...moved(at), y: 9, "font-size": 26 }, harborName(kind)),
    );
  });
}

/** @param {Game} game */
function pieces(game) {
  const names = game.players.map(({ name }) => name);
  const roads = game.players.flatMap(({ roads }, me) => {
    const d = roads.map((path) => `M${along(game, path).ends.map(xy).join("L")}`).join("");
    /** @type {(stroke: string, width: number) => Child} */
    const line = (stroke, width) => make("path", { d, stroke, "stroke-width": width, "stroke-linecap": "round" });
    return [line(INK, 19), line(paintOf(game, me), 13)];
  });
  const buildings = game.players.flatMap(({ buildings }, me) =>
    buildings.map(({ site, isCity }) =>
      make(
        "g",
        { transform: `translate(${xy(game.box.sites[site].at)}) scale(1.25)` },
        make("path", { d: isCity ? CITY : SETTLEMENT, fill: paintOf(game, me), stroke: INK, "stroke-width": 3 }),
        make(
          "text",
          {
            y: 14,
            "font-size": 25,
            "font-weight": 700,
            fill: PAINTS.slice(2, 4).includes(paintOf(game, me)) ? INK : "white",
          },
          initials(names, me),
        ),
      ),
    ),
  );
  const robber = game.box.hexes[game.robber];
  const pawn = "M-66 34q3-26 12-36a14 14 0 1 1 14 0q9 10 12 36z";
  return [
    ...roads,
    ...buildings,
    robber && make("path", { ...moved(robber.at), d: pawn, fill: INK, stroke: "white", "stroke-width": 3 }),
  ];
}

/** @type {(game: Game, moves: import("#catan/game.js").Move[], style: "advised" | "recent") => Child[]} */
function marks(game, moves, style) {
  /** @type {Record<string, (at: number) => number[]>} */
  const spots = {
    ROAD: (at) => along(game, at).middle,
    SETTLEMENT: (at) => game.box.sites[at].at,
    CITY: (at) => game.box.sites[at].at,
    MOVE_ROBBER: (at) => [game.box.hexes[at].at[0] + (style === "advised" ? 0.52 : -0.53), game.box.hexes[at].at[1]],
  };
  return moves
    .filter(({ kind }) => kind in spots)
    .map(({ kind, what = 0 }) =>
      make(
        "g",
        { class: style, ...moved(spots[kind](what)) },
        make("circle", { r: (kind === "ROAD" ? 13 : 21) * (style === "advised" ? 1 : 2.2) }),
        kind !== "ROAD" && style === "advised" && make("text", { y: 10 }, "★"),
      ),
    );
}

/** @type {(game: Game, shown: Shown) => Child} */
export function drawing(
  game,
  { hexes, sites, paths, coast, outlined = -1, outlinedHarbor = -1, advised = [], recent = [] },
) {
  const { box } = game;
  /** @type {(targets: Targets | undefined, name: (at: number) => string, tag: string, shape: (at: number) => object) => Child} */
  const targets = (targets, name, tag, shape) =>
    make(
      "g",
      {},
      ...(targets?.places ?? []).map(
        (at) => targets && make(tag, { ...shape(at), ...tappable(name(at), targets.tap, at) }),
      ),
    );
  const [right, top] = [0, 1].map((axis) => Math.round(100 * Math.max(...box.sites.map(({ at }) => at[axis]))) + 104);
  /** @type {(cell: Pair) => string} */
  const called = ([row, column]) => `row ${row}, hex ${column}`;
  const side = (/** @type {number} */ at) => `${box.paths[at].name[1]} of ${called(box.paths[at].name[0])}`;
  const harborOn = (/** @type {number} */ at) =>
    game.harbors.flatMap(({ path, kind }) => (path === at ? [`: ${harborName(kind)}`] : []));
  const isBuilt = (/** @type {number} */ at) =>
    game.players.some(({ buildings }) => buildings.some(({ site }) => site === at));
  return make(
    "svg",
    {
      class: "island",
      role: "group",
      "aria-label": "The island",
      viewBox: `${-right} ${-top} ${2 * right} ${2 * top}`,
    },
    once(game.harbors, () => harbors(game)),
    once(game.tiles, () => land(game)),
    make(
      "g",
      { class: "marks" },
      outlined >= 0 &&
        make("path", { d: OUTLINE, fill: "none", stroke: INK, "stroke-width": 10, ...moved(box.hexes[outlined].at) }),
      outlinedHarbor >= 0 &&
        make("circle", {
          r: 45,
          fill: "none",
          stroke: INK,
          "stroke-width": 10,
          ...moved(offshore(game, outlinedHarbor)),
        }),
    ),
    make("g", { class: "marks" }, ...pieces(game)),
    targets(
      hexes,
      (at) => `Hex at ${called(box.hexes[at].cell)}: ${tileName(game, at)}`,
      "path",
      (at) => ({ class: "target hex", d: OUTLINE, ...moved(box.hexes[at].at) }),
    ),
    targets(
      coast,
      (at) => `Coast ${side(at)}${harborOn(at)}`,
      "circle",
      (at) => ({
        class: harborOn(at).length ? "target harbor" : "target",
        r: 12,
        ...moved(harborOn(at).length ? offshore(game, at) : along(game, at).middle),
      }),
    ),
    targets(
      paths,
      (at) => `Side ${side(at)}, ${pathName(game, at)}`,
      "circle",
      (at) => ({ class: "target side", r: 9, ...moved(along(game, at).middle) }),
    ),
    targets(
      sites,
      (at) => `Corner ${box.sites[at].name[1]} of ${called(box.sites[at].name[0])}: ${siteName(game, at)}`,
      "circle",
      (at) => ({ class: isBuilt(at) ? "target built" : "target", r: 13, ...moved(box.sites[at].at) }),
    ),
    make("g", { class: "marks" }, ...marks(game, recent, "recent"), ...marks(game, advised, "advised")),
  );
}
