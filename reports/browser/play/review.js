// Putting every decision of a game to the judge, with the efforts and dice of `boardmath review`.
import { chancesAt, weigh } from "#play/judging.js";
import { messageOf } from "#shared/files.js";
import { sum } from "#shared/lists.js";

/** @typedef {import("#play/rules.js").Scene} Scene */
/** @typedef {import("#play/judging.js").Weighed & { scene: Scene, player: string, loss: number }} Decision */

/** Between drawings, in milliseconds. */
const PAUSE = 300;

export class Review {
  /**
   * @param {import("#play/rules.js").Story} story
   * @param {string | null} reader Their decisions are weighed first.
   * @param {() => void} draw
   */
  constructor(story, reader, draw) {
    const { BUDGET, LEAST_EFFORT, MOST_EFFORT, MOST_READINGS } = story.rules.engine.constants.judging;
    const firsts = story.scenes.filter(({ turn }, place) => turn !== story.scenes[place - 1]?.turn);
    const played = story.scenes.filter(({ script }) => script);
    const isOwn = (/** @type {Scene} */ { names, player }) => Number(names[player] === reader);
    this.story = story;
    this.draw = draw;
    this.effort = Math.max(LEAST_EFFORT, Math.min(MOST_EFFORT, BUDGET / Math.max(1, played.length)));
    this.moments = firsts.filter((_, place) => place % Math.ceil(firsts.length / MOST_READINGS) === 0);
    this.tasks = [...this.moments, ...played.sort((a, b) => isOwn(b) - isOwn(a))];
    /** @type {{ scene: Scene, chances: import("#engine/findings.js").Figure[] }[]} */
    this.readings = [];
    /** @type {Decision[]} */
    this.decisions = [];
    this.done = 0;
    this.isRunning = false;
    this.fault = "";
    // What the reader is looking at.
    this.whose = reader;
    /** @type {{ scene: Scene, decision?: Decision } | null} */
    this.shown = null;
    /** @type {any} */
    this.asking = null;
  }

  /** @param {Partial<Pick<Review, "whose" | "shown" | "asking">>} changes */
  look(changes) {
    Object.assign(this, { asking: null }, changes);
    this.draw();
  }

  async run() {
    if (this.isRunning) return;
    [this.isRunning, this.fault] = [true, ""];
    try {
      for (let due = 0; this.done < this.tasks.length && (await this.#judge(this.tasks[this.done])); this.done++) {
        if (performance.now() < due) continue;
        this.draw();
        due = performance.now() + PAUSE;
      }
    } catch (error) {
      this.fault = `The judge has stopped: ${messageOf(error)}.`;
    }
    this.isRunning = false;
    this.draw();
  }

  stop() {
    if (this.isRunning) this.story.rules.engine.interrupt();
  }

  /** @param {Scene} scene */
  async #judge(scene) {
    if (this.done < this.moments.length) {
      const chances = await chancesAt(this.story.rules, scene);
      return chances && this.readings.push({ scene, chances });
    }
    const weighed = await weigh(this.story.rules, scene, this.effort);
    if (weighed?.hasChoice)
      this.decisions.push({ ...weighed, scene, player: scene.names[scene.player], loss: Math.max(0, weighed.lead) });
    return weighed;
  }

  /** @param {string} name */
  figuresOf(name) {
    const own = this.decisions.filter(({ player }) => player === name);
    const mean = (/** @type {number} */ total) => total / Math.max(1, own.length);
    return {
      ...{ decisions: own.length, mistakes: own.filter(({ grade }) => grade).length },
      ...{ rate: mean(sum(own.map(({ loss }) => loss))), margin: mean(Math.hypot(...own.map(({ margin }) => margin))) },
    };
  }

  /** Those beyond the judge's error, the costliest first. One that was repeated is there once. */
  mistakes() {
    const [{ movesIn }, seen] = [this.story.rules, new Set()];
    return this.decisions
      .filter(({ loss, margin, player }) => loss > margin && (this.whose ?? player) === player)
      .sort((a, b) => b.loss - a.loss)
      .filter(({ player, scene, best }) => {
        const key = JSON.stringify([player, movesIn(scene, scene.script), movesIn(scene, best)]);
        return !seen.has(key) && seen.add(key);
      });
  }
}
