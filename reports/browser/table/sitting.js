// A game that is being followed: what it is now, how to change it or take that back, and what the judge says.
import { Refusal } from "#engine/reasons.js";
import { keep, ownsAddress, settings } from "#shared/address.js";
import { messageOf } from "#shared/files.js";
import { Keeping } from "#table/keeping.js";

/** @typedef {import("#engine/findings.js").Effort} Effort */
/**
 * Every game has these, to file its chances by. `did` is what its clerk was told in the last change, for a review.
 * @typedef {{ id: string, turns: number, did?: any[] }} Dated
 */
/** @typedef {{ chances?: import("#engine/findings.js").Chances }} Answered */

/**
 * What the page needs of a game.
 * @template Game, Answer
 * @typedef {object} Rules
 * @property {string} name
 * @property {import("#engine/engine.js").Engine} engine
 * @property {(settings: URLSearchParams) => Promise<Game>} fresh
 * @property {(file: any, progress?: any) => Promise<Game>} open
 * @property {(settings: URLSearchParams) => Promise<{ game: Game, view?: string, me?: number } | null>} fromLink
 *   For a link that spells its game out in keys of its own.
 * @property {(game: Game) => { file: any, progress: any }} write
 * @property {(game: Game) => string[]} names
 * @property {(game: Game) => number} atHand Whom to advise, unless the reader chooses.
 * @property {(game: Game) => Effort[]} efforts None for a game that can't be judged as it stands.
 * @property {(game: Game, me: number, effort: Effort, hear: (answer: Answer) => void) => Promise<boolean>} judge
 */

const ADVISING = ["game", "trade"];

/** @type {(file: unknown) => string} */
export function packedGame(file) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(file)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_" })[sign] ?? "");
}

/** @param {string} packed */
function unpackedGame(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error("it is cut short or damaged");
  }
}

/**
 * @template {Dated} Game
 * @template {Answered} Answer
 */
export class Sitting {
  /**
   * @param {Rules<Game, Answer>} rules
   * @param {() => void} draw
   */
  constructor(rules, draw) {
    this.rules = rules;
    this.draw = draw;
    this.kept = new Keeping(rules.name);
    this.game = /** @type {Game} */ (/** @type {unknown} */ (null));
    this.answer = /** @type {Answer} */ ({});
    /** @type {Record<string, number>} The last chances by name, which are shown faintly until there are new ones. */
    this.earlier = {};
    /** How far the judge has got: "working", "quick", "done" or "idle". */
    this.judged = "idle";
    this.view = "game";
    this.said = "";
    this.isFault = false;

    this.field = "";
    /** @type {string | null} */
    this.chosen = null;
    this.isChosenForAdvice = false;
    /** @type {any} What the reader is in the middle of entering. Any change to the game ends it. */
    this.asking = null;
    /** @type {Record<string, any>} What they have picked in each view's forms. */
    this.picked = {};
    this.question = 0;
  }

  get names() {
    return this.rules.names(this.game);
  }

  get me() {
    const chosen = this.names.indexOf(this.chosen ?? "");
    return chosen < 0 ? this.rules.atHand(this.game) : chosen;
  }

  /** Resumes the game on the device, unless the reader has come by a link to another. */
  async arrive() {
    const [given, isOurs, { rules, kept }] = [settings(), ownsAddress(), this];
    const resumed = await this.attempt("The game on this device can't be opened", async () => {
      if (kept.now) this.#show(await rules.open(kept.now.file, kept.now.progress), kept.now.said);
    });
    if (!(resumed && this.game && isOurs)) {
      await this.attempt("The game in this link can't be opened", async () => {
        const packed = given.get("game");
        const linked = packed ? { game: await rules.open(unpackedGame(packed)) } : await rules.fromLink(given);
        const isKnown = linked && JSON.stringify(rules.write(linked.game).file) === JSON.stringify(kept.now?.file);

        if (linked && !(isKnown && this.game)) this.replace(linked.game, "Opened the link's game.");
        else if (!linked && given.has("board") && kept.moments.length < 2) this.#begin(await rules.fresh(given));
        if (linked && "view" in linked) this.look({ view: linked.view ?? "game", chosen: this.names[linked.me ?? -1] });
      });
    }
    if (!this.game) {
      const { said, isFault } = this;
      this.#begin(await rules.fresh(new URLSearchParams()));
      if (isFault) this.say(said, true);
    }
    this.draw();
  }

  /** @param {Game} game */
  #begin(game) {
    this.kept.add({ ...this.rules.write(game), said: "" }, Boolean(this.game));
    this.#show(game, "");
  }

  /** Takes up what another tab has done. */
  follow() {
    this.kept.recall();
    const { now } = this.kept;
    return this.attempt("The other tab's game can't be opened", async () => {
      if (now) this.#show(await this.rules.open(now.file, now.progress), now.said);
    });
  }

  /** @type {(game: Game, said: string) => void} */
  replace(game, said) {
    const isKept = this.kept.moments.length > 1;
    this.change(() => ({ game, said: `${said}${isKept ? " Undo brings back the one before." : ""}` }));
  }

  /**
   * @param {(game: Game) => { game: Game, said: string }} happen It may throw a Refusal.
   * @param {string} field Changes that follow each other in one field are undone together.
   */
  change(happen, field = "") {
    try {
      const { game, said } = happen({ ...this.game, did: undefined });
      this.kept.add({ ...this.rules.write(game), said }, Boolean(field) && field === this.field);
      this.#show(game, said, field);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(`That can't be: ${error.message}.`, true);
    }
  }

  /** @type {(old: string, name: string) => void} */
  rename(old, name) {
    for (const { game, chances } of this.kept.readings) {
      if (game !== this.game.id || !(old in chances)) continue;
      const entries = Object.entries(chances).map(([each, chance]) => [each === old ? name : each, chance]);
      for (const each in chances) delete chances[each];
      Object.assign(chances, Object.fromEntries(entries));
    }
  }

  undo() {
    const [before, undone] = this.kept.moments.slice(-2);
    return this.attempt("That can't be undone", async () => {
      const game = await this.rules.open(before.file, before.progress);
      if (this.kept.now !== undone) return;
      this.kept.drop();
      this.#show(game, `Undone: ${undone.said}`);
    });
  }

  /** @type {(game: Game, said: string, field?: string) => void} */
  #show(game, said, field = "") {
    if (game.id !== this.game?.id) [this.earlier, this.picked, this.chosen] = [{}, {}, null];
    [this.game, this.field, this.asking] = [game, field, null];
    this.judge();
    this.say(said);
    keep(new URLSearchParams({ game: packedGame(this.kept.now?.file) }));
  }

  /** @type {(said: string, isFault?: boolean) => void} */
  say(said, isFault = false) {
    [this.said, this.isFault] = [said, isFault];
    if (this.game) this.draw();
  }

  /** @param {Partial<Pick<Sitting<Game, Answer>, "view" | "chosen" | "asking" | "picked" >>} changes */
  look(changes) {
    const { me } = this;
    Object.assign(this, changes, { picked: { ...this.picked, ...changes.picked } });
    if (this.me !== me) this.judge({ chances: this.answer.chances });
    this.draw();
  }

  /** @param {string | null} chosen */
  choose(chosen) {
    this.isChosenForAdvice = ADVISING.includes(this.view);
    this.look({ chosen });
  }

  /**
   * A player who was chosen only to enter their things doesn't keep the advice.
   * @param {string} view
   */
  turnTo(view) {
    const isReleased = ADVISING.includes(view) && !this.isChosenForAdvice;
    this.look({ view, asking: null, chosen: isReleased ? null : this.chosen });
  }

  /**
   * @param {string} apology What to say before the cause, if it fails.
   * @param {() => Promise<unknown>} action
   */
  async attempt(apology, action) {
    try {
      await action();
      return true;
    } catch (error) {
      this.say(`${apology}: ${messageOf(error).replace(/\.$/, "")}.`, true);
      return false;
    }
  }

  /** Stops the judge, so that its worker can be put to other use. */
  pause() {
    this.rules.engine.interrupt();
    [this.judged, this.question] = ["idle", this.question + 1];
  }

  /**
   * Asks at one effort after another. Each part of the answer stands until a sharper one comes.
   * @param {Answered} known
   */
  judge(known = {}) {
    this.pause();
    const { game, me, names, question, rules } = this;
    const efforts = rules.efforts(game).slice(known.chances ? 1 : 0, this.kept.isThorough ? undefined : 2);
    [this.answer, this.judged] = [/** @type {Answer} */ (known), efforts.length ? "working" : "idle"];
    /** @param {Answer} part */
    const hear = (part) => {
      this.answer = { ...this.answer, ...part };
      this.earlier = Object.fromEntries(names.map((name, each) => [name, part.chances?.each[each].value ?? 0]));
      this.kept.note({ game: game.id, turn: game.turns, chances: this.earlier });
      this.draw();
    };
    this.attempt("The judge has stopped", async () => {
      for (const effort of efforts) {
        if (question !== this.question || !(await rules.judge(game, me, effort, hear))) return;
        this.judged = effort === efforts.at(-1) ? "done" : effort.isGlance ? "working" : "quick";
        this.draw();
      }
    });
  }
}
