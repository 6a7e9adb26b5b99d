// A game of Monopoly in the engine's steward, which plays the present turn again for each move.
import { Refusal } from "#engine/reasons.js";
import { assign, copied, detached, first } from "#engine/records.js";
import { partiesTo, standingIn, tradeOf, writePosition } from "#monopoly/game.js";
import { priced } from "#monopoly/play/board.js";
import { toldIn } from "#monopoly/play/telling.js";
import { asOffer, entryOf, labelOf, moveOf } from "#monopoly/play/vocabulary.js";
import { termsInWords } from "#monopoly/verdicts.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Trade} Trade */
/** @typedef {import("#play/rules.js").Move} Move */

const QUESTIONS = ["CHANCE", "BUSINESS", "CASH", "TRADE", "PURCHASE", "AUCTION", "JAIL", "TAX"];
QUESTIONS.push("MOVE", "CLAIM", "COUNT", "BUILDING_AUCTION");
/** A rival doesn't ask the reader for the same deeds again within so many rounds. */
const PATIENCE = 8;
const MOST_TOLD = 600;
/** While the bank has more houses than this, or hotels, the reader isn't asked to claim one that `expert` wouldn't. */
const PLENTY = [12, 3];

/** @type {(move: Move) => boolean} */
const isOfShortage = ({ action, property }) => ["claim", "want"].includes(action) || (action === "pass" && !property);

export class Match {
  /**
   * @param {Game} start
   * @param {any} head
   * @param {any} state The engine's record of the match.
   */
  constructor(start, head, state) {
    this.start = start;
    this.head = head;
    this.state = state;
    this.names = start.players.map(({ name }) => name);
    /** @type {Move[]} */
    this.moves = [];
    /** @type {import("#monopoly/play/telling.js").Told[]} */
    this.told = [];
    /** So many of this turn's entries and events are in those. */
    this.noted = { entries: 0, events: 0 };
    this.mover = -1;
    /** @type {Trade | null} The latest. */
    this.offer = null;
    /** @type {{ by: number, maker: number, deeds: string, turn: number }[]} */
    this.refusals = [];
    /** @type {(number | undefined)[]} Each player's cash when they last had nothing more to do. */
    this.contentWith = [];
    this.last = { number: -1, turn: 0 };
    /** Their story ends with their bankruptcy. */
    this.isReaderOut = false;
    /** @type {Game | null} */
    this.standing = null;
  }

  /** @type {(start: Game, head: any, terms: import("#play/rules.js").Terms) => Match} */
  static begin(start, head, { seed = 1, strategies = [], weighsLuck = false }) {
    const { records, constants, given } = start.engine;
    writePosition(start);
    records.case.position.hasPassedGo = start.players.map(() => !head.opening);
    const players = start.players.map((_, me) => {
      const strategy = strategies[me] ?? "expert";
      const { style } = records.case.seatings[Number(strategy !== "expert")].seats[0];
      return { strategy: given.strategies.indexOf(strategy), hearsOffers: true, makesOffers: true, style };
    });
    const state = detached(records.game.match, true);
    assign(state, {
      playerCount: players.length,
      maxRounds: head.max_rounds,
      weighsLuck,
      saved: { start: records.case.position, players },
    });
    records.game.match = state;
    start.engine.call({ task: constants.entry.BEGIN, seed });
    assign(state, records.game.match);
    const match = new Match(start, head, state);
    match.#goOn();
    return match;
  }

  get #kinds() {
    return this.start.engine.constants.match;
  }

  get asked() {
    return this.state.status === this.#kinds.WAITING ? this.state.asked.player : -1;
  }

  get winner() {
    return this.asked < 0 ? this.state.winner : -1;
  }

  get question() {
    return QUESTIONS.find((name) => this.#kinds[`FOR_${name}`] === this.state.question);
  }

  get luck() {
    return first(this.state.luck, this.names.length);
  }

  get turns() {
    return this.state.saved.turns + Number(this.state.saved.hasBegun && this.asked >= 0);
  }

  get game() {
    this.standing ??= {
      ...standingIn(this.start, this.state.position),
      turn: { ...this.start.turn, mover: Math.max(0, this.mover) },
    };
    return this.standing;
  }

  get isInterrupted() {
    return this.asked >= 0 && (this.question === "CLAIM" || this.question === "COUNT");
  }

  get isDeciding() {
    const { lastStep, cursor, dilemma, opensAt } = this.state;
    const isSameSort = this.question === (dilemma.position.cash[dilemma.player] < 0 ? "CASH" : "BUSINESS");
    return this.asked === dilemma.player && lastStep === cursor - 1 && isSameSort && opensAt !== this.moves.length;
  }

  /**
   * To the next question, after a change to the match. False if that is refused.
   * @param {(match: any) => void} change
   * @param {() => void} onceTaken
   */
  #goOn(change = () => {}, onceTaken = () => {}) {
    const { engine, table } = this.start;
    engine.sitAt(table);
    const [{ game }, number] = [engine.records, this.moves.length];
    game.match = this.state;
    const { match } = game;
    change(match);
    engine.call({ task: engine.constants.entry.STEP });
    if (match.status === this.#kinds.REFUSED) return false;
    onceTaken();
    for (this.#note(game, number); match.status === this.#kinds.TURN_OVER; this.#note(game, number)) {
      this.noted = { entries: 0, events: 0 };
      engine.call({ task: engine.constants.entry.STEP });
    }
    assign(this.state, match);
    this.standing = null;
    return true;
  }

  /** @type {(record: any, number: number) => void} */
  #note({ match, events }, number) {
    for (const entry of first(match.script, match.count).slice(this.noted.entries))
      this.moves.push({
        player: this.names[entry.player],
        ...moveOf(entry.kind === this.#kinds.OFFER ? this.game : this.start, entry, this.offer),
      });
    const news = first(events, match.told)
      .slice(this.noted.events)
      .map((event) => ({ ...copied(event), number }));
    this.mover = news.findLast(({ kind }) => kind === this.start.engine.constants.events.TURN)?.player ?? this.mover;
    if (!this.isReaderOut) this.told = [...this.told.slice(-MOST_TOLD), ...news];
    this.noted = { entries: match.count, events: match.told };
  }

  goLive() {
    if (this.asked >= 0) this.#goOn((match) => assign(match, { isLive: true }));
  }

  /** @param {Move} move */
  play(move) {
    const { asked, state, names, game, turns } = this;
    if (asked < 0) throw new Refusal(`the game is over, as ${names[this.winner]} has won`);
    const isSale = ["PURCHASE", "AUCTION", "BUILDING_AUCTION"].includes(this.question ?? "");
    const { entry, trade } = entryOf(game, move, asked, isSale ? state.asked.subject : -1);
    if ((move.player ?? names[asked]) !== names[asked])
      throw new Refusal(`it is ${names[asked]}'s move, not ${move.player}'s`);
    const offered = move.action === "offer" ? trade : null;
    const enter = (/** @type {any} */ match) => {
      if (offered) match.offers[match.offersMade] = asOffer(offered);
      match.script[match.count] = offered ? { ...entry, subject: match.offersMade } : entry;
      match.count += 1;
    };
    const last = { number: this.moves.length, turn: turns };
    if (!this.#goOn(enter, () => this.#remember(move, asked, offered)))
      throw new Refusal(
        `the rules don't let ${names[asked]} ${offered ? "make that offer" : labelOf(move, game.board.currency)} now`,
      );
    this.last = last;
  }

  /** @type {(move: Move, me: number, offered: Trade | null) => void} */
  #remember({ action }, me, offered) {
    const { game, mover: maker } = this;
    this.offer = offered ?? this.offer;
    if (action === "done") this.contentWith[me] = game.players[me].cash;
    if (!this.offer || this.isReaderOut || (action !== "accept" && action !== "decline")) return;
    const parties = partiesTo(game, this.offer);
    const words = `${action}s ${this.names[maker]}'s offer, in which ${termsInWords(game, this.offer)}`;
    const told = { kind: -1, player: me, subject: 0, amount: 0, number: this.moves.length, words };
    this.told = [...this.told, { ...told, hearers: action === "decline" ? parties : undefined }];
    if (action === "accept") this.contentWith[me] = undefined;
    else
      this.refusals = [
        ...this.refusals.slice(-50),
        { by: me, maker, deeds: String(this.offer.deeds), turn: this.turns },
      ];
  }

  copy() {
    const other = new Match(this.start, this.head, null);
    Object.assign(other, this, {
      state: detached(this.state),
      moves: [...this.moves],
      contentWith: [...this.contentWith],
    });
    other.state.opensAt = this.moves.length;
    return other;
  }

  decision() {
    const { number, last, player, position, script, mayOffer } = this.state.dilemma;
    if (number < 0 || !this.moves.slice(last + 1, this.last.number + 1).every(isOfShortage)) return null;
    const game = { ...standingIn(this.start, position), turn: { ...this.start.turn, mover: player } };
    // In a live game the judge isn't told who has refused what, so it suggests one offer at most.
    const hasTried =
      this.state.isLive &&
      this.refusals.some(({ maker, turn }) => maker === player && turn > this.last.turn - PATIENCE * this.names.length);
    return {
      ...{ id: number, number: number + 1, turn: this.last.turn, names: this.names, player, game },
      ...{ position: detached(position), script: detached(script), mayOffer: mayOffer && !hasTried },
      isRoutine: !mayOffer && script.each[0].kind === this.#kinds.DONE && this.last.turn > 0,
    };
  }

  /** @param {any} entry */
  #moveOf(entry) {
    const trade =
      entry.kind === this.#kinds.OFFER ? tradeOf(this.state.offers[entry.subject], this.names.length) : null;
    const { subject, amount } = /** @type {{ subject: number, amount: number }} */ (entry);
    return { move: moveOf(this.game, entry, trade), trade, subject, amount };
  }

  menu() {
    return this.asked < 0 ? [] : first(this.state.menu, this.state.menuCount).map((entry) => this.#moveOf(entry));
  }

  suggestion() {
    return this.#moveOf(this.state.suggested).move;
  }

  /** @type {(me: number, hearsOffers: boolean) => Move | null} */
  routine(me, hearsOffers) {
    const { asked, turns, game } = this;
    this.isReaderOut = Boolean(game.players[me].isOut);
    if (asked === me && this.question === "CLAIM") return this.#wantsNone(me) ? { action: "pass" } : null;
    if (asked === me) return this.#isIdle(me) ? { action: "done" } : null;
    const { trade } = this.#moveOf(this.state.suggested);
    const isPestering = this.refusals.some(
      ({ by, maker, deeds, turn }) =>
        by === me &&
        maker === asked &&
        turns - turn <= (deeds === String(trade?.deeds) ? PATIENCE * this.names.length : 0),
    );
    if (trade && partiesTo(game, trade).includes(me) && (isPestering || !hearsOffers))
      this.#goOn(({ saved }) => assign(saved.players[asked], { quietUntil: saved.rounds + 2 }));
    return this.suggestion();
  }

  /** The bank's houses, or its hotels if those are being claimed. */
  get stock() {
    return priced(this.game).seen[this.state.asked.subject ? "hotels" : "houses"];
  }

  /** One "no" lasts for all of a rival's building. @param {number} me */
  #wantsNone(me) {
    const answers = this.moves.slice(this.state.dilemma.number).filter(({ player }) => player === this.names[me]);
    if (answers.at(-1)?.action === "pass") return true;
    return this.stock > PLENTY[this.state.asked.subject] && this.suggestion().action === "pass";
  }

  /** Between the others' turns, the reader is asked to build only if they have more to build with. @param {number} me */
  #isIdle(me) {
    const content = this.contentWith[me];
    if (this.question !== "BUSINESS" || this.mover === me || this.isDeciding || content === undefined) return false;
    return this.game.players[me].cash <= content || !this.menu().some(({ move }) => move.action === "build");
  }

  /** @type {(me: number, since: number) => string[]} */
  story(me, since) {
    return toldIn(
      this.game,
      this.told.filter(({ number, hearers }) => number >= since && (hearers?.includes(me) ?? true)),
    );
  }
}
