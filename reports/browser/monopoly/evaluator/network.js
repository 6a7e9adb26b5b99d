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
 * Adds to the result in place. A tap can call this a thousand times.
 * @param {number[]} result
 * @param {number[]} weights A row of the result's size for each input.
 * @param {number[]} inputs
 */
function addWeighted(result, weights, inputs) {
  const width = result.length;
  for (let row = 0; row < inputs.length; row++) {
    const input = inputs[row];
    if (input) for (let k = 0, at = row * width; k < width; k++, at++) result[k] += input * weights[at];
  }
  return result;
}

/** @param {number} value */
function softened(value) {
  return (value * SOFTNESS) / (SOFTNESS + Math.abs(value));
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
    const byMover = (turn === null ? [...players.keys()] : [turn]).map((mover) =>
      this.#shares(describe(this.board, found, players, mover).map((parts) => parts && this.#traits(parts, isExpert))),
    );
    return players.map((_, me) => sum(byMover.map((chances) => chances[me])) / byMover.length);
  }

  /** @param {number[]} row */
  #clamped(row) {
    const { low, high } = this.weights;
    for (let k = 0; k < row.length; k++) row[k] = Math.min(high[k], Math.max(low[k], row[k]));
    return row;
  }

  /**
   * @param {Record<string, number | number[]>[]} parts
   * @param {number} isExpert
   */
  #traits([means, setting, deeds], isExpert) {
    const { inputs, first, firstBias } = this.weights;
    const row = [];
    for (const name of inputs) {
      const value = name === "isExpert" ? isExpert : (means[name] ?? setting[name] ?? deeds[name]);
      if (typeof value === "number") row.push(softened(value));
      else for (const each of value) row.push(softened(each));
    }
    return this.#clamped(addWeighted(firstBias.slice(), first, row));
  }

  /** @param {(number[] | null)[]} traits */
  #shares(traits) {
    const { own, rivals, secondBias, last } = this.weights;
    const stillIn = traits.filter((each) => each !== null);
    const total = stillIn.reduce((all, each) => all.map((value, k) => value + each[k]));
    const scores = traits.map((mine) => {
      if (!mine) return -Infinity;
      const others = total.map((value, k) => (value - mine[k]) / Math.max(1, stillIn.length - 1));
      const verdict = this.#clamped(addWeighted(addWeighted(secondBias.slice(), own, mine), rivals, others));
      return verdict.reduce((score, value, k) => score + value * last[k], 0);
    });
    const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
    return odds.map((each) => each / sum(odds));
  }
}
