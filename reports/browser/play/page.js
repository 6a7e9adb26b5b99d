// Play: a game of Monopoly or Catan against the computer, which ends in its review.
import { bar, coach, news, showWithCoach, table } from "#play/frame.js";
import { Playing } from "#play/playing.js";
import { gameOf, saveRecord } from "#play/records.js";
import { report } from "#play/report.js";
import { Review } from "#play/review.js";
import { rulesOf, STRENGTHS, TITLES } from "#play/rules.js";
import { anySeed, begun, KEY, keep, recalled } from "#play/shelf.js";
import { storyOf } from "#play/stories.js";
import { button, buttons, labelled, menu, note, tick } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { messageOf } from "#shared/files.js";
import { numbered } from "#shared/lists.js";
import { busy } from "#table/findings.js";
import { ignoreSlips } from "#table/slips.js";

/** @typedef {import("#play/playing.js").Saved} Saved */
/** @typedef {import("#shared/dom.js").Child} Child */

const TUTORS = ["never", "before a loss of 2 points", "before a loss of 4 points", "before a loss of 8 points"];

class Page {
  /**
   * @param {HTMLElement} element
   * @param {import("#monopoly/board.js").Listing[]} boards
   */
  constructor(element, boards) {
    this.element = element;
    this.boards = boards;
    /** @type {Playing | null} */
    this.playing = null;
    /** @type {Review | null} */
    this.review = null;
    /** @type {unknown} The record that is under review. */
    this.reviewed = null;
    this.wanted = {
      game: boards.length ? "monopoly" : "catan",
      rivals: 3,
      strength: recalled()?.strength ?? 1,
      board: boards[0]?.name,
    };
    this.fault = "";
    this.isKept = true;
    this.isOpening = false;
  }

  /** @type {(apology: string, saved: () => Promise<Saved> | Saved) => Promise<void>} */
  async open(apology, saved) {
    if (this.isOpening) return;
    [this.isOpening, this.fault] = [true, ""];
    this.review?.stop();
    this.draw();
    try {
      const found = await saved();
      const kept = (/** @type {Saved} */ each) => {
        this.isKept = keep(each);
      };
      const playing = new Playing(await rulesOf(gameOf(found.record), this.boards), found, () => this.draw(), kept);
      await playing.resume();
      [this.playing, this.review, this.reviewed] = [playing, null, null];
      this.element.dataset.game = playing.rules.name;
      const [rivals, board] = [
        Math.min(3, playing.match.names.length - 1),
        playing.game.board?.name ?? this.wanted.board,
      ];
      this.wanted = { game: playing.rules.name, rivals, strength: found.strength, board };
    } catch (error) {
      this.fault = `${apology}: ${messageOf(error)}.`;
    }
    this.isOpening = false;
    this.draw();
    if (this.playing) this.element.scrollIntoView({ behavior: "instant" });
  }

  draw() {
    const { playing, fault, isOpening } = this;
    const alert = make("div", {}, fault && make("p", { role: "alert" }, fault));
    if (isOpening) return show(this.element, busy("Setting out the game…"));
    if (!playing) return show(this.element, alert, ...this.#lobby());
    const { view, match, saved, isBusy, rules } = playing;
    const isVeiled = rules.name === "catan" && match.asked >= 0 && !playing.asking?.peeks;
    if (view === "review" && !isVeiled) this.#beginReview(playing);
    else this.review?.stop();
    const tab = (/** @type {string} */ name, /** @type {string} */ title) =>
      button(title, () => playing.look({ view: name, asking: null }), {
        "aria-pressed": String(name === view),
        disabled: isBusy,
      });
    const tools = [
      ...[tab("game", "Game"), tab("trade", "Trade"), tab("review", "Review"), tab("menu", "Menu")],
      button("Hint", () => playing.hint(), { class: "tool", disabled: match.asked < 0 || view === "review" }),
      button("Take back", () => playing.takeBack(), {
        class: "tool",
        disabled: !saved.marks.length || view === "review",
      }),
    ];
    /** @type {Record<string, () => Child[]>} */
    const views = {
      game: () => news(playing, saved.marks.length ? "Since your last move" : playing.since ? "Lately" : "So far"),
      trade: () => rules.trade(playing),
      menu: () => this.#menu(playing),
    };
    const playOn = (/** @type {any} */ record, /** @type {number} */ me) =>
      this.open("It can't be played on", () => begun(record, me));
    const review = () =>
      isVeiled
        ? make(
            "div",
            {},
            make("p", {}, "The game isn't over, and a review shows everyone's cards."),
            buttons(button("Review it all the same", () => playing.look({ asking: { peeks: true } }))),
          )
        : this.review
          ? report(this.review, playOn)
          : busy("Reading the game…");
    const body = view === "review" ? review() : table(playing, ...views[view]());
    showWithCoach(this.element, alert, bar(playing, ...tools), body, coach(playing));
  }

  /** @param {Playing} playing */
  async #beginReview({ rules, match, me, saved: { record } }) {
    if (this.reviewed === record) return;
    [this.reviewed, this.review] = [record, null];
    const story = await storyOf(rules, record);
    if (this.reviewed !== record) return;
    this.review = new Review(story, match.names[me], () => this.draw());
    this.review.run();
  }

  /** @returns {Child[]} */
  #lobby() {
    const { wanted, boards } = this;
    /** @type {(title: string, key: string, options: [any, string][]) => Child} */
    const choice = (title, key, options) => {
      const choose = (/** @type {unknown} */ value) => () => {
        Object.assign(wanted, { [key]: value });
        this.draw();
      };
      const keys = options.map(([value, text]) =>
        button(text, choose(value), { "aria-pressed": String(Reflect.get(wanted, key) === value) }),
      );
      return make("div", { class: "options", role: "group", "aria-label": title }, make("span", {}, title), ...keys);
    };
    const begin = () =>
      this.open("That game can't be set out", async () => {
        const { record, me } = await (await rulesOf(wanted.game, boards)).fresh(
          wanted.rivals + 1,
          anySeed(),
          wanted.board,
        );
        return begun(record, me, { strength: wanted.strength });
      });
    const titles = boards.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
    const setBoard = (/** @type {string} */ board) => {
      wanted.board = board;
      this.draw();
    };
    return [
      choice("Game", "game", Object.entries(TITLES).slice(Number(!boards.length))),
      choice(
        "Opponents",
        "rivals",
        [1, 2, 3].map((count) => [count, String(count)]),
      ),
      choice("Strength", "strength", numbered(STRENGTHS)),
      make("div", {}, wanted.game === "monopoly" && labelled("Board", menu(titles, wanted.board, setBoard))),
      buttons(button("Start the game", begin, { class: "main" })),
    ];
  }

  /** @type {(playing: Playing) => Child[]} */
  #menu(playing) {
    const [{ tutor, hearsOffers, record, strength }, before] = [playing.saved, recalled("-before")];
    const goBack = (/** @type {Saved} */ earlier) => () =>
      this.open("That game can't be opened", () => begun(earlier.record, earlier.me, earlier));
    return [
      labelled(
        "The tutor speaks up",
        menu(numbered(TUTORS), tutor, (value) => playing.change({ tutor: value })),
      ),
      tick(["The others may make me offers"], hearsOffers, () => playing.change({ hearsOffers: !hearsOffers })),
      buttons(
        button("Save the record", () => saveRecord(record)),
        before && button("Back to the game before", goBack(before)),
      ),
      note(
        `Your opponents' strength is “${STRENGTHS[strength]}”. ` +
          (this.isKept
            ? "This game is kept on this device, and resumes when you come back."
            : "This browser won't keep the game."),
      ),
      make("h2", {}, "A new game"),
      ...this.#lobby(),
    ];
  }
}

/** @type {(element: HTMLElement, boards: import("#monopoly/board.js").Listing[]) => void} */
export function start(element, boards) {
  const page = new Page(element, boards);
  const resume = () => {
    const saved = recalled();
    if (saved) page.open("The game on this device can't be opened", () => saved);
    else page.draw();
  };
  ignoreSlips(element, (fault) => {
    if (page.playing) page.playing.fault = fault;
    page.draw();
  });
  addEventListener("storage", ({ key }) => key === KEY && resume());
  resume();
}
