// A game of Catan in the engine's steward. Dice and forced moves are found on a copy, so that each can be told.
import { enter } from "#catan/clerk.js";
import { NONE } from "#catan/game.js";
import { standingIn, unplayedIn } from "#catan/play/standing.js";
import { toldIn } from "#catan/play/telling.js";
import { entriesOf, entryIn, hasOutcome, moveOf, OUTCOMES, packedEntry, stepsOf } from "#catan/play/vocabulary.js";
import { Refusal } from "#engine/reasons.js";
import { assign, detached, first } from "#engine/records.js";
import { upTo } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/play/vocabulary.js").Entry} Entry */
/** @typedef {import("#play/rules.js").Move} Move */

const MOST_TOLD = 200;

export class Match {
  /**
   * @param {Game} start
   * @param {any} head
   * @param {import("#play/rules.js").Terms & { isCatanatrons?: boolean }} terms
   */
  constructor(start, head, terms) {
    this.start = start;
    this.head = head;
    this.terms = terms;
    this.names = start.players.map(({ name }) => name);
    /** @type {Move[]} */
    this.moves = [];
    /** @type {import("#catan/play/telling.js").Told[]} */
    this.told = [];
    this.luck = this.names.map(() => 0);
    this.isLive = false;
    /** The engine's records of the match and of the last decision. @type {any} */
    this.state = this.dilemma = null;
    this.unplayed = NONE;
    this.game = /** @type {ReturnType<typeof standingIn>} */ (start);
  }

  /** Any cards that the start only counts are dealt. @type {(start: Game, head: any, terms: Match["terms"]) => Match} */
  static begin(start, head, terms) {
    const [match, { engine }] = [new Match(start, head, terms), start];
    const { game } = engine.records;
    enter(start, "LOOK");
    game.maxTurns = engine.constants.umpire.MAX_ROUNDS * start.players.length;
    engine.call({ task: engine.constants.entry.BEGIN, seed: terms.seed ?? 1 });
    game.match = { isLive: false, isCatanatrons: terms.isCatanatrons ?? false, hidesHands: !terms.isCatanatrons };
    match.#take(null);
    [match.state, match.unplayed] = [detached(game.match), unplayedIn(game.match.now, start.players.length)];
    match.game = standingIn(start, match.unplayed, game.match.now);
    return match;
  }

  get asked() {
    return this.winner < 0 ? this.state.now.actor : -1;
  }

  get winner() {
    return this.state.winner;
  }

  get isDeciding() {
    const { isOpen, number, player, position } = this.state.dilemma;
    const { DISCARDING } = this.start.engine.constants.state;
    const isSameSort = (position.phase === DISCARDING) === (this.state.now.phase === DISCARDING);
    return isOpen && number === this.dilemma?.number && player === this.asked && isSameSort;
  }

  get mayOffer() {
    const { phase, offers, players, actor } = this.state.now;
    const { state, match } = this.start.engine.constants;
    return this.asked >= 0 && phase === state.AFTER_ROLL && offers < match.MOST_OFFERS && players[actor].hand !== 0;
  }

  /** Puts the match into the engine. */
  #load() {
    const { engine, box } = this.start;
    engine.sitAt(box.file);
    engine.records.game.match = this.state;
    return engine.records.game.match;
  }

  /** On the match that is in the engine. With no entry, it goes on to the next decision. @param {Entry | null} entry */
  #take(entry) {
    const { engine } = this.start;
    const { GO_ON, REFUSED } = engine.constants.match;
    return (
      engine.call({ task: engine.constants.entry.TAKE, first: entry ? packedEntry(this.start, entry) : GO_ON }) !==
      REFUSED
    );
  }

  /** The entry with what would come up, and the forced ones after it. @param {Entry | null} entry */
  #ahead(entry) {
    const [match, { count }] = [this.#load(), this.state];
    match.isLive = true;
    return this.#take(entry)
      ? upTo(match.count - count).map((place) => entryIn(this.start, match.entries[count + place]))
      : [];
  }

  /** All or none. @type {(entries: Entry[], number: number, isForced: boolean) => boolean} */
  #enter(entries, number, isForced) {
    const [match, { start, names }, told] = [this.#load(), this, /** @type {Match["told"]} */ ([])];
    let { game, dilemma } = this;
    for (const entry of entries) {
      const now = this.terms.weighsLuck && hasOutcome(entry) && detached(match.now);
      if (!this.#take(entry)) return false;
      if (now) this.#weigh(now, entry);
      const after = standingIn(start, this.unplayed, match.now);
      told.push({ number, entry, before: game, after });
      game = after;
      if (!isForced || match.dilemma.number === dilemma?.number) dilemma = detached(match.dilemma);
    }
    for (const { entry, before } of told) {
      const [[key, values] = [], [step, following]] = [OUTCOMES[entry.kind], stepsOf(entry)];
      const outcome = hasOutcome(entry) && key && { [key]: values?.[entry.more[2]] };
      this.moves.push({ player: names[entry.player], ...moveOf(before, entry.player, step, following), ...outcome });
    }
    assign(this.state, match);
    [this.game, this.dilemma, this.told] = [game, dilemma, [...this.told.slice(-MOST_TOLD), ...told]];
    return true;
  }

  /** @type {(now: any, entry: Entry) => void} */
  #weigh(now, entry) {
    this.luck = luckOf(this.start, this.state.island, now, entry).map((each, me) => this.luck[me] + each);
  }

  goLive() {
    this.isLive = true;
    this.#enter(this.#ahead(null), this.moves.length, true);
  }

  /** @param {Move} move */
  play(move) {
    const { names, asked, game, isLive } = this;
    if (asked < 0) throw new Refusal(`the game is over, as ${names[this.winner]} has won`);
    const me = move?.player ? names.indexOf(move.player) : asked;
    let entries = entriesOf(game, move, Math.max(0, me));
    if (me !== asked && !(move.action === "discard" && game.players[me]?.toDiscard))
      throw new Refusal(`it is ${names[asked]}'s move, not ${move.player}'s`);
    const [[key] = [""], number] = [OUTCOMES[entries[0].kind], this.moves.length];
    if ((move[key] != null) !== (hasOutcome(entries[0]) && !isLive))
      throw new Refusal(move[key] == null ? `it must say what came up, as “${key}”` : "nothing was stolen");
    if (isLive && hasOutcome(entries[0])) entries = this.#ahead(entries[0]).slice(0, 1);
    if (!entries.length || !this.#enter(entries, number, false))
      throw new Refusal(`the rules don't let ${names[me]} ${move.action} like that now`);
    if (isLive) this.#enter(this.#ahead(null), number, true);
  }

  copy() {
    const other = new Match(this.start, this.head, this.terms);
    Object.assign(other, this, { state: detached(this.state), moves: [...this.moves], dilemma: null });
    other.state.dilemma.isOpen = false;
    return other;
  }

  decision() {
    if (!this.dilemma) return null;
    const { number, player, position: state, script } = this.dilemma;
    return {
      ...{
        id: number,
        number: number + 1,
        turn: state.turns + state.placed,
        names: this.names,
        player,
        script,
        mayOffer: true,
      },
      ...{ game: standingIn(this.start, this.unplayed, state), position: { island: this.state.island, state } },
    };
  }

  /** @param {Entry} entry */
  #moveOf(entry) {
    const [step, following] = stepsOf(entry);
    return moveOf(this.game, entry.player, step, following);
  }

  menu() {
    const entries = first(this.state.menu.each, this.state.menu.count).map((each) => entryIn(this.start, each));
    return entries.map((entry) => ({ ...entry, move: this.#moveOf(entry) }));
  }

  suggestion(strategy = "expert", trades = true) {
    const { engine } = this.start;
    this.#load();
    engine.records.game.entrants[0] = { strategy: engine.given.strategies.indexOf(strategy), trades, network: 0 };
    return this.#moveOf(entryIn(this.start, engine.call({ task: engine.constants.entry.SUGGEST })));
  }

  /** A rival asks the reader once a turn. @type {(me: number, hearsOffers: boolean) => Move | null} */
  routine(me, hearsOffers) {
    if (this.asked === me) return null;
    const { turns, placed } = this.state.now;
    const ways = (this.terms.strategies?.[this.asked] ?? "expert").split(" or ");
    const strategy =
      ways[
        (Math.floor(turns / this.names.length) + Math.floor(Math.max(0, placed - 1) / this.names.length)) % ways.length
      ];
    const move = this.suggestion(strategy);
    const turn = this.told.slice(this.told.findLastIndex(({ entry }) => entry.kind === "END_TURN") + 1);
    const hasRefused = turn.some(
      ({ entry, number }, place) =>
        entry.kind === "DECLINE" && entry.player === me && number !== turn[place - 1].number,
    );
    const isForReader = move.action === "offer" && move.transfers[0].to === this.names[me];
    return isForReader && (hasRefused || !hearsOffers) ? this.suggestion(strategy, false) : move;
  }

  /** @type {(me: number, since: number) => string[]} */
  story(me, since) {
    return toldIn(
      this.told.filter(({ number }) => number >= since),
      me,
    );
  }
}

/** What an entry's outcome adds to each chance. @type {(game: Game, island: any, now: any, entry: Entry) => number[]} */
export function luckOf(game, island, now, entry) {
  const { records, constants } = game.engine;
  records.game = { island, now, outcome: { luck: game.players.map(() => 0) } };
  game.engine.call({ task: constants.entry.WEIGH, first: packedEntry(game, entry) });
  return first(records.game.outcome.luck, game.players.length);
}
