// A game against the computer: the reader's moves, the rivals' answers, take-backs, hints and the tutor.
import { Refusal } from "#engine/reasons.js";
import { weigh } from "#play/judging.js";
import { check, recordOf, replay } from "#play/records.js";
import { messageOf } from "#shared/files.js";

/** @typedef {import("#play/rules.js").Move} Move */
/** @typedef {import("#play/rules.js").Match} Match */
/**
 * @typedef {object} Saved
 * @property {any} record
 * @property {number} me
 * @property {number} strength
 * @property {number} seed
 * @property {number[]} marks How many moves came before each of the reader's own.
 * @property {number} [takenUpAt] How many moves had been made when the reader sat down.
 * @property {number} tutor The least grade of mistake that it speaks of, or 0 for none.
 * @property {boolean} hearsOffers
 */
/**
 * What the coach has to say. With `intended`, it is a warning about that move.
 * @typedef {{ words: string, moves: Move[], scene?: import("#play/rules.js").Scene, weighed?: import("#play/judging.js").Weighed, intended?: Move }} Advice
 */

const [TUTOR_EFFORT, HINT_EFFORT] = [8, 24];
/** The story of a game that is taken up midway begins at a throw, at least so many moves back. */
const LEAD_UP = 6;

/**
 * A move of a decision that is made all at once, so that whatever interrupts it is left to the strategies.
 * @type {(match: Match, move: Move) => void}
 */
export function carryOut(match, move) {
  match.play(move);
  while (match.isInterrupted) match.play(match.suggestion());
}

export class Playing {
  /**
   * `resume` must follow.
   * @param {import("#play/rules.js").Rules} rules
   * @param {Saved} saved
   * @param {() => void} draw
   * @param {(saved: Saved) => void} keep
   */
  constructor(rules, saved, draw, keep) {
    this.rules = rules;
    this.saved = saved;
    this.draw = draw;
    this.keep = keep;
    this.match = /** @type {Match} */ (/** @type {unknown} */ (null));
    this.view = "game";
    /** @type {any} What the reader is in the middle of entering. A move ends it. */
    this.asking = null;
    /** @type {any} The trade that they are putting together. */
    this.draft = null;
    /** @type {Advice | null} */
    this.advice = null;
    this.isBusy = false;
    this.fault = "";
    this.mayTrade = true;
  }

  get game() {
    return this.match.game;
  }

  get me() {
    return this.saved.me;
  }

  /** The reader's last decision began after so many moves. */
  get since() {
    const { marks, record, takenUpAt = 0 } = this.saved;
    const isLeadUp = (/** @type {Move} */ { action }, /** @type {number} */ place) =>
      place <= takenUpAt - LEAD_UP && ["throw", "roll"].includes(action);
    return marks.at(-1) ?? Math.max(0, record.moves.findLastIndex(isLeadUp));
  }

  /** @param {number} count Of the record's moves. The same seed brings the same dice again. */
  async resume(count = Infinity) {
    const { record, me, strength, seed, marks } = this.saved;
    check(this.rules, record);
    const strategies = Array(8).fill(this.rules.strategies[strength]).with(me, "expert");
    const match = await this.rules.begin(record, { seed, strategies });
    await replay(match, { moves: record.moves?.slice(0, count) });
    match.goLive();
    [this.match, this.saved] = [match, { ...this.saved, marks: marks.filter((each) => each < count) }];
    this.goOn();
  }

  /** To the reader's next decision. */
  goOn() {
    const { match, me, saved } = this;
    const routine = () => match.asked >= 0 && match.routine(me, saved.hearsOffers);
    for (let move = routine(); move; move = routine()) match.play(move);
    [this.asking, this.advice, this.fault] = [null, null, ""];
    this.change({ record: recordOf(match) });
  }

  /** @param {Partial<Saved>} changes */
  change(changes) {
    this.saved = { ...this.saved, ...changes };
    this.keep(this.saved);
    this.draw();
  }

  /** @param {Partial<Pick<Playing, "view" | "asking" | "draft" | "advice">>} changes */
  look(changes) {
    Object.assign(this, { fault: "" }, changes);
    this.draw();
  }

  /**
   * Nothing else can be done until it is over.
   * @param {() => Promise<void> | void} work
   */
  async attend(work) {
    if (this.isBusy) return;
    [this.isBusy, this.fault] = [true, ""];
    try {
      const working = work();
      this.draw();
      await working;
    } catch (error) {
      this.fault = `${error instanceof Refusal ? "That can't be" : "The engine has stopped"}: ${messageOf(error)}.`;
    }
    this.isBusy = false;
    this.draw();
  }

  /**
   * What a tap does. The tutor looks at the move first.
   * @param {Move} move
   */
  play(move) {
    return this.attend(async () => {
      const { match, saved } = this;
      const trial = match.copy();
      trial.play(move);
      const scene = trial.decision();
      const isUsual = JSON.stringify(move) === JSON.stringify(match.suggestion());
      const weighed = scene && saved.tutor && !isUsual && (await this.#objection({ ...scene, mayOffer: false }));
      if (weighed) this.advice = { ...this.adviceFrom(scene, weighed), intended: move };
      else this.make([move]);
    });
  }

  /**
   * A quick look lets most moves through. The rest are set against the hint, so that both name the same move.
   * @param {import("#play/rules.js").Scene} scene
   */
  async #objection(scene) {
    const { rules, saved } = this;
    let weighed = await weigh(rules, scene, TUTOR_EFFORT, { depth: "BRIEF" });
    if (!weighed || weighed.grade < saved.tutor) return null;
    const hint = await this.#bestAdvice();
    // An offer may be refused, so it is no measure of what the reader loses.
    if (hint.weighed && hint.scene?.number === scene.number && hint.moves[0].action !== "offer")
      weighed = await weigh(rules, scene, HINT_EFFORT, { better: hint.weighed.best });
    return weighed && weighed.grade >= saved.tutor ? weighed : null;
  }

  /** @param {Move[]} moves One decision's. */
  make(moves) {
    const { match, saved } = this;
    const [mark, asking] = [match.moves.length, this.asking];
    if (moves.length === 1) match.play(moves[0]);
    else for (const [place, move] of moves.entries()) if (!place || match.isDeciding) carryOut(match, move);
    this.saved = { ...saved, marks: [...saved.marks, mark] };
    if (moves[0].action !== "offer") this.draft = null;
    this.view = "game";
    this.goOn();
    if (asking?.square !== undefined && match.isDeciding) this.look({ asking });
  }

  /** @type {(scene: import("#play/rules.js").Scene, weighed: import("#play/judging.js").Weighed) => Advice} */
  adviceFrom(scene, weighed) {
    const moves = this.rules.movesIn(scene, weighed.best);
    // Saying "done" after some building would take away the chance to trade.
    const steps = moves.length > 1 ? moves.filter(({ action }) => action !== "done") : moves;
    return { scene, weighed, words: this.rules.inWords(scene, weighed.best), moves: steps };
  }

  /** `expert`'s moves, as far as one decision goes. */
  #expertly() {
    const [trial, moves] = [this.match.copy(), /** @type {Move[]} */ ([])];
    do {
      moves.push(trial.suggestion());
      carryOut(trial, moves[moves.length - 1]);
    } while (trial.isDeciding);
    return { scene: trial.decision(), moves };
  }

  leaveToExpert() {
    return this.attend(() => this.make(this.#expertly().moves));
  }

  /**
   * It is `expert`'s move, unless the judge finds one that is surely better.
   * @returns {Promise<Advice>}
   */
  async #bestAdvice() {
    const { scene, moves } = this.#expertly();
    let weighed = scene && (await weigh(this.rules, scene, HINT_EFFORT));
    if (scene && weighed && weighed.lead > 0 && weighed.lead <= weighed.margin)
      weighed = await weigh(this.rules, scene, HINT_EFFORT, { better: scene.script });
    // The reason would be about an offer that the reader hasn't seen.
    if (weighed && weighed.lead > 0 && moves[0].action === "offer") weighed = { ...weighed, why: "" };
    return scene && weighed ? this.adviceFrom(scene, weighed) : { words: this.rules.labelOf(moves[0]), moves };
  }

  hint() {
    return this.attend(async () => {
      this.advice = await this.#bestAdvice();
      this.view = "game";
    });
  }

  takeBack() {
    this.view = "game";
    return this.attend(() => this.resume(this.since));
  }
}
