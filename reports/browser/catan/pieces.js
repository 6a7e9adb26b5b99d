// Putting pieces and the robber on the island, and taking them off, for any moment of a game. No cards move.
import { drawing } from "#catan/drawing.js";
import { pathName, siteName, tileName, withPlayer } from "#catan/game.js";
import { correct } from "#catan/hands.js";
import { button, note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { sentence } from "#shared/words.js";

/** @typedef {import("#catan/page.js").Sitting} Sitting */

const TOOLS = ["settlement", "city", "road", "robber", "take off"];

/** @type {(sitting: Sitting, tool: string) => import("#catan/drawing.js").Shown} */
function targets(sitting, tool) {
  const { game, me, names } = sitting;
  const { players, seen } = game;
  const { buildings, roads } = players[me];
  // The mover changes as a draft's pieces go down, and the next tap is still meant for this player.
  /** @type {(said: string, who: number, changes: Partial<import("#catan/game.js").Player>) => void} */
  const set = (said, who, changes) => {
    sitting.chosen = names[me];
    correct(sitting, said, withPlayer(game, who, changes));
  };
  if (tool === "robber") {
    const tap = (/** @type {number} */ robber) =>
      correct(sitting, `The robber is on ${tileName(game, robber)}.`, { ...game, robber });
    return { hexes: { places: game.tiles.map((_, hex) => hex), tap } };
  }
  if (tool === "road")
    return {
      paths: {
        places: seen.players[me].openPaths,
        tap: (path) => set(`${names[me]} has a road ${pathName(game, path)}.`, me, { roads: [...roads, path] }),
      },
    };
  if (tool !== "take off") {
    const isCity = tool === "city";
    const others = buildings.filter((each) => each.isCity !== isCity).map(({ site }) => site);
    const tap = (/** @type {number} */ site) => {
      const place = buildings.findIndex((each) => each.site === site);
      set(`${names[me]} has a ${tool} on ${siteName(game, site)}.`, me, {
        buildings: buildings.toSpliced(place < 0 ? buildings.length : place, 1, { site, isCity }),
      });
    };
    return { sites: { places: [...seen.freeSites, ...others], tap } };
  }
  const raze = (/** @type {number} */ at) => {
    const who = players.findIndex((each) => each.buildings.some(({ site }) => site === at));
    set(`${names[who]}'s building on ${siteName(game, at)} is taken off.`, who, {
      buildings: players[who].buildings.filter(({ site }) => site !== at),
    });
  };
  const lift = (/** @type {number} */ at) => {
    const who = players.findIndex((each) => each.roads.includes(at));
    set(`${names[who]}'s road ${pathName(game, at)} is taken off.`, who, {
      roads: players[who].roads.filter((path) => path !== at),
    });
  };
  return {
    sites: { places: players.flatMap((each) => each.buildings.map(({ site }) => site)), tap: raze },
    paths: { places: players.flatMap((each) => each.roads), tap: lift },
  };
}

/** @param {Sitting} sitting */
export function placing(sitting) {
  const chosen = sitting.picked.tool ?? TOOLS[0];
  const tools = TOOLS.map((tool) =>
    button(tool, () => sitting.look({ picked: { tool } }), { "aria-pressed": String(tool === chosen) }),
  );
  return [drawing(sitting.game, targets(sitting, chosen)), make("div", { class: "palette tools" }, ...tools)];
}

/** @param {Sitting} sitting */
export function piecesView({ game, names, me }) {
  return [
    note(
      `Pick a piece, and tap where ${names[me]} has one. Then choose the next player above. Pieces can be entered in any order, and cost no cards here.`,
    ),
    game.seen.lack && note(sentence(`the chances come once the pieces add up. So far, ${game.seen.lack}`)),
  ];
}
