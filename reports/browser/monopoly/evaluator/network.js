// Every player's chance of winning a position, by the same network and weights as Python's.
import { sum } from "#monopoly/board.js";
import { describe } from "#monopoly/evaluator/inputs.js";
import { survey } from "#monopoly/evaluator/survey.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Position} Position */

/**
 * @typedef {Record<"first" | "firstBias" | "own" | "rivals" | "secondBias" | "last" | "low" | "high", number[]> & {
 *   inputs: string[], keenness: number,
 *   errors: Record<"chance" | "typicalChance" | "typicalChange", number>,
 * }} Weights
 */

const SOFTNESS = 3;

/**
 * @param {number[]} start
 * @param {number[]} weights A row of the result's size for each input.
 * @param {number[]} inputs
 */
function weighted(start, weights, inputs) {
  const result = [...start];
  const width = result.length;
  for (let row = 0; row < inputs.length; row++) {
    const input = inputs[row];
    if (input) for (let k = 0; k < width; k++) result[k] += input * weights[row * width + k];
  }
  return result;
}

export class Evaluator {
  /**
   * @param {Board} board
   * @param {Weights} weights
   */
  constructor(board, weights) {
    this.board = board;
    this.weights = weights;
  }

  /**
   * With nobody to move, the mean over each moving first.
   * @param {Position} position
   * @param {number} isExpert How sure it is that the players are experts.
   */
  chances(position, found = survey(this.board, position), isExpert = 1) {
    const { players, turn } = position;
    const byMover = (turn === null ? [...players.keys()] : [turn]).map((mover) => {
      const described = describe(this.board, found, players, mover);
      return this.#run(described.map((own, me) => own && { ...found.estates[me].inputs, ...own, isExpert }));
    });
    return players.map((_, me) => sum(byMover.map((chances) => chances[me])) / byMover.length);
  }

  /** @param {(Record<string, number | number[]> | null)[]} players Their inputs. */
  #run(players) {
    const { inputs, first, firstBias, own, rivals, secondBias, last, low, high } = this.weights;
    const clamped = (/** @type {number[]} */ row) => row.map((value, k) => Math.min(high[k], Math.max(low[k], value)));
    const softened = (/** @type {number} */ value) => (value * SOFTNESS) / (SOFTNESS + Math.abs(value));
    const traits = players.map(
      (player) => player && clamped(weighted(firstBias, first, inputs.flatMap((name) => player[name]).map(softened))),
    );
    const stillIn = traits.filter((each) => each !== null);
    const total = last.map((_, k) => sum(stillIn.map((each) => each[k])));
    const scores = traits.map((mine) => {
      if (!mine) return -Infinity;
      const others = total.map((value, k) => (value - mine[k]) / Math.max(1, stillIn.length - 1));
      const verdict = clamped(weighted(weighted(secondBias, own, mine), rivals, others));
      return sum(verdict.map((value, k) => value * last[k]));
    });
    const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
    return odds.map((each) => each / sum(odds));
  }
}
