// Find the move: the dataset's puzzles, each posed on the board of its game.
import { bar, news, sheet, showWithCoach, table } from "#play/frame.js";
import { lossInWords, weigh } from "#play/judging.js";
import { carryOut, Playing } from "#play/playing.js";
import { rulesOf, TITLES } from "#play/rules.js";
import { playOn } from "#play/shelf.js";
import { keep, onArrival, settings } from "#shared/address.js";
import { button, buttons, failure, menu } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { load, messageOf } from "#shared/files.js";
import { busy } from "#table/findings.js";
import { ignoreSlips } from "#table/slips.js";

/** @typedef {{ game: keyof typeof TITLES, id: string, kind: string, file: string }} Listing */
/** @typedef {import("#play/rules.js").Move} Move */

const EFFORT = 48;

class Puzzle extends Playing {
  /**
   * @param {import("#play/rules.js").Rules} rules
   * @param {any} row Of the game's table of puzzles.
   * @param {() => void} draw
   */
  constructor(rules, row, draw) {
    const { record, seat: me } = row;
    const terms = { strength: 0, seed: 1, marks: [], tutor: 0, hearsOffers: true };
    super(rules, { record, me, takenUpAt: record.moves.length, ...terms }, draw, () => {});
    this.row = row;
    this.mayTrade = false;
    /** @type {{ isRight: boolean | null, words: string } | null} */
    this.verdict = null;
  }

  /** The board stays at the puzzle. */
  goOn() {
    this.opening = this.match;
    [this.match, this.asking, this.advice, this.verdict] = [this.match.copy(), null, null, null];
  }

  retry() {
    this.match = this.opening ?? this.match;
    this.goOn();
    this.draw();
  }

  /** The best move's scene. */
  #solution() {
    const trial = (this.opening ?? this.match).copy();
    for (const [place, move] of this.row.best_moves.entries()) if (!place || trial.isDeciding) carryOut(trial, move);
    return /** @type {import("#play/rules.js").Scene} */ (trial.decision());
  }

  /** @type {(isRight: boolean | null, words: string) => void} */
  reveal(isRight, words) {
    const scene = this.#solution();
    const { script: best } = scene;
    this.match = (this.opening ?? this.match).copy();
    const weighed = {
      hasChoice: true,
      lead: this.row.loss,
      margin: this.row.margin,
      grade: 0,
      best,
      why: this.row.why,
    };
    [this.verdict, this.advice, this.asking] = [{ isRight, words }, this.adviceFrom(scene, weighed), null];
    this.draw();
  }

  /** @param {Move} move */
  play(move) {
    return this.attend(async () => {
      if (this.verdict) this.retry();
      const { match, rules } = this;
      carryOut(match, move);
      if (this.asking?.square === undefined) this.asking = null;
      if (match.isDeciding) return;
      // What came of the move isn't shown.
      const scene = /** @type {import("#play/rules.js").Scene} */ (match.decision());
      this.match = (this.opening ?? match).copy();
      const weighed = await weigh(rules, scene, EFFORT, { better: this.#solution().script });
      if (!weighed?.hasChoice) this.reveal(true, "That's it.");
      else if (weighed.lead <= weighed.margin) this.reveal(true, "The judge can't tell yours from the best.");
      else this.reveal(false, `To ${rules.inWords(scene, scene.script)} loses ${lossInWords(weighed)}.`);
    });
  }
}

/** @type {(page: HTMLElement, given: { boards: import("#monopoly/board.js").Listing[], puzzles: Listing[] }) => void} */
export function start(page, { boards, puzzles }) {
  /** @type {Puzzle | null} */
  let puzzle = null;
  let listing = puzzles[0];

  /** @param {Listing} wanted */
  async function pose(wanted) {
    listing = wanted;
    try {
      const [rules, row] = await Promise.all([rulesOf(wanted.game, boards), load(wanted.file)]);
      const posed = new Puzzle(rules, row, draw);
      await posed.resume();
      if (listing !== wanted) return;
      [puzzle, page.dataset.game] = [posed, wanted.game];
      draw();
    } catch (error) {
      show(page, ...failure(messageOf(error), () => pose(wanted)));
    }
  }

  /** @param {Listing} wanted */
  function turnTo(wanted) {
    keep(new URLSearchParams({ [wanted.game]: wanted.id }));
    pose(wanted);
  }

  /** @type {(puzzle: Puzzle, next: () => void) => import("#shared/dom.js").Child} */
  function outcome(puzzle, next) {
    const { verdict, advice, isBusy, fault, row } = puzzle;
    if (fault) return sheet(make("p", { class: "fault" }, fault));
    if (isBusy || !verdict || !advice?.weighed) return sheet(isBusy && busy("Thinking…"));
    return sheet(
      make(
        "p",
        { "data-right": String(verdict.isRight) },
        verdict.words && make("strong", {}, `${verdict.words} `),
        `The best move is to ${advice.words}. Why: ${row.why}.`,
      ),
      make("p", { class: "note" }, `A computer player got this wrong, and lost ${lossInWords(advice.weighed)}.`),
      buttons(
        button("Next puzzle", next, { class: "main" }),
        button("Try again", () => puzzle.retry()),
        button("Play on", () => puzzle.attend(() => playOn(row.record, row.seat))),
      ),
    );
  }

  function draw() {
    if (!puzzle) return;
    const [posed, own] = [puzzle, puzzles.filter(({ game }) => game === listing.game)];
    const firsts = puzzles.filter(({ game }, place) => game !== puzzles[place - 1]?.game);
    const next = () => turnTo(own[(own.indexOf(listing) + 1) % own.length]);
    const tools = [
      menu(
        firsts.map((each) => [each, TITLES[each.game]]),
        own[0],
        turnTo,
        { "aria-label": "Game" },
      ),
      menu(
        own.map((each, place) => [each, `${place + 1}. ${each.kind}`]),
        listing,
        turnTo,
        { "aria-label": "Puzzle" },
      ),
      button("Show me", () => posed.isBusy || posed.reveal(null, ""), { class: "tool" }),
    ];

    showWithCoach(page, bar(posed, ...tools), table(posed, ...news(posed, "What led to it")), outcome(posed, next));
  }

  ignoreSlips(page, () => {});
  onArrival(() =>
    pose(
      puzzles.find(({ game, id }) => settings().get(game) === id) ??
        puzzles.find(({ game }) => settings().has(game)) ??
        listing,
    ),
  );
}
