// Dealing an island on which the judge finds the seats even. Shuffles go through heats of more and more games.
import { looked, shuffled } from "#catan/clerk.js";
import { desertIn } from "#catan/game.js";
import { judge } from "#catan/judge.js";
import { sum, upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */

/** How many islands run in each heat, and the judge's effort for each. */
const HEATS = [
  [40, 16],
  [12, 64],
  [4, 300],
  [2, 300],
];
/** In win chance. A deal stops early at an island whose seats are this near, after the judge's usual effort. */
const EVEN_ENOUGH = 0.035;

/**
 * Null if the judge is called away.
 * @param {Game} empty
 * @param {(done: number) => void} report Given the share of the work.
 * @returns {Promise<{ game: Game, gap: number } | null>}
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
  let islands = upTo(HEATS[0][0]).map(() => ({
    game: looked(shuffled(boxed, anySeed())),
    totals: empty.players.map(() => 0),
    weight: 0,
    gap: 1,
  }));
  let done = 0;
  for (const [count, effort] of HEATS) {
    islands = islands.sort((a, b) => a.gap - b.gap).slice(0, count);
    for (const island of islands) {
      const isHeard = await judge(island.game, 0, { effort, seed: anySeed(), isGlance: true }, ({ chances }) => {
        island.totals = island.totals.map((total, seat) => total + effort * (chances?.each[seat].value ?? 0));
      });
      if (!isHeard) return null;
      island.weight += effort;
      island.gap = (Math.max(...island.totals) - Math.min(...island.totals)) / island.weight;
      if (effort >= empty.engine.constants.judge.USUAL && island.gap <= EVEN_ENOUGH)
        return { game: island.game, gap: island.gap };
      done += effort;
      report(done / sum(HEATS.map(([runners, each]) => runners * each)));
    }
  }
  const [{ game, gap }] = islands.sort((a, b) => a.gap - b.gap);
  return { game, gap };
}
