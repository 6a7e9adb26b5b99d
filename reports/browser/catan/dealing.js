// Dealing an island on which the judge finds the seats even. Shuffles go through heats of more and more games.
import { foretold, looked, shuffled } from "#catan/clerk.js";
import { desertIn } from "#catan/game.js";
import { judge } from "#catan/judge.js";
import { sum, upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {{ game: Game, chances: number[], effort: number }} Island */

/** The evaluator looks at so many shuffles first. Its guess counts as much as so many games. */
const [SHUFFLES, GUESS] = [600, 40];
/** How many islands run in each heat, and the judge's effort for each. */
const HEATS = [
  [16, 48],
  [6, 150],
  [3, 300],
  [2, 400],
];
/** How long the page goes on shuffling before it answers a tap, in milliseconds. */
const SLICE = 20;

/** @type {(island: Island) => number} */
function unevenness({ chances }) {
  return sum(chances.map((each) => (each - 1 / chances.length) ** 2));
}

/** @type {(islands: Island[], count: number) => Island[]} */
function mostEven(islands, count) {
  return islands.sort((a, b) => unevenness(a) - unevenness(b)).slice(0, count);
}

/**
 * Null if the judge is called away.
 * @param {Game} empty
 * @param {(done: number) => void} report Given the share of the work.
 * @returns {Promise<Game | null>}
 */
export async function fairIsland(empty, report) {
  const { tiles, harbors } = empty.box;
  const boxed = {
    ...empty,
    tiles,
    harbors: empty.harbors.length === harbors.length ? empty.harbors : harbors,
    robber: desertIn(tiles),
  };
  const anySeed = () => 2 + Math.floor(Math.random() * 2 ** 40);
  const { asked } = empty.engine;
  /** @type {Island[]} */
  let islands = [];
  let until = 0;
  for (const _ of upTo(SHUFFLES)) {
    if (performance.now() > until) {
      await new Promise((done) => setTimeout(done));
      if (empty.engine.asked !== asked) return null;
      until = performance.now() + SLICE;
    }
    const game = shuffled(boxed, anySeed());
    islands.push({ game, chances: foretold(game), effort: GUESS });
  }
  let done = 0;
  for (const [count, effort] of HEATS) {
    islands = mostEven(islands, count);
    for (const island of islands) {
      island.game = looked(island.game);
      island.effort += effort;
      const isHeard = await judge(island.game, 0, { effort, seed: anySeed(), isGlance: true }, ({ chances }) => {
        const found = chances?.each ?? [];
        island.chances = island.chances.map((old, seat) => old + ((found[seat].value - old) * effort) / island.effort);
      });
      if (!isHeard) return null;
      done += effort;
      report(done / sum(HEATS.map(([runners, each]) => runners * each)));
    }
  }
  return mostEven(islands, 1)[0].game;
}
