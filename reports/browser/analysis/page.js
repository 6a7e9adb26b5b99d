// The analysis board: keeps the sitting, its address and its undo list, and shows the chosen view.
import { adviceView } from "#analysis/advice.js";
import { deedsView } from "#analysis/deeds.js";
import { parsed, savePosition } from "#analysis/files.js";
import { playersView } from "#analysis/players.js";
import { asSettings, fromSettings, settled, sittingAt, VIEWS } from "#analysis/sitting.js";
import { doubts, standings } from "#analysis/standings.js";
import { tradeView } from "#analysis/trade.js";
import { Evaluator } from "#monopoly/evaluator/network.js";
import { faultIn, opening } from "#monopoly/position.js";
import { fromFile } from "#monopoly/position-file.js";
import { carryBoardAlong } from "#pages/navigation.js";
import { keep, onArrival, settings } from "#shared/address.js";
import { button, failure, labelled, menu } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { load, messageOf } from "#shared/files.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#analysis/sitting.js").Sitting} Sitting */
/** @typedef {import("#analysis/sitting.js").Table} Table */
/** @typedef {{ evaluator: Evaluator, sitting: Sitting }} Moment */

/** @type {Record<string, (table: Table) => import("#shared/dom.js").Child[]>} */
const SHOWN = { deeds: deedsView, players: playersView, trade: tradeView, advice: adviceView };

/**
 * @param {HTMLElement} page
 * @param {import("#monopoly/board.js").Listing[]} boards
 */
export function start(page, boards) {
  /** @type {Moment} */
  let now;
  /** @type {Moment[]} */
  const earlier = [];
  /**
   * A closed view stays on the page as it was, since laying it out afresh is slow.
   * @type {Record<string, import("#shared/dom.js").Sketch>}
   */
  const lastDrawn = {};
  let [lastField, message] = ["", ""];

  /** @param {unknown} name */
  async function evaluatorFor(name) {
    const listing = boards.find((each) => each.name === name);
    if (!listing) throw new Error(`this site has no board “${name}” to play on`);
    const [board, weights] = await Promise.all([load(listing.file), load("evaluator")]);
    return new Evaluator(board, weights);
  }

  /** @param {Moment} moment */
  function go(moment, { field = "", isFresh = false, canUndo = true } = {}) {
    if (canUndo && !(field && field === lastField)) earlier.push(now);
    now = { ...moment, sitting: settled(moment.evaluator.board, moment.sitting) };
    [lastField, message] = [field, ""];
    draw();
    keep(asSettings(now.evaluator.board, now.sitting), isFresh);
  }

  /** @type {Table["change"]} */
  function change(changes, field) {
    if (!Object.keys(changes).length) return draw();
    const isNewView = changes.view && changes.view !== now.sitting.view;
    const isOnlyLooking = !changes.position && (changes.trade?.me !== now.sitting.trade.me || !changes.trade);
    go({ ...now, sitting: { ...now.sitting, ...changes } }, { field, canUndo: !isOnlyLooking });
    if (isNewView && page.getBoundingClientRect().top < 0) page.scrollIntoView({ behavior: "instant" });
  }

  /**
   * @param {string} apology What to say before the cause, if it fails.
   * @param {() => Promise<void>} action
   */
  async function attempt(apology, action) {
    try {
      await action();
    } catch (error) {
      message = `${apology}: ${messageOf(error).replace(/\.$/, "")}.`;
      if (now) draw();
      else show(page, ...failure(message, arrive));
    }
  }

  function arrive() {
    return attempt("The game in this address can't be shown", async () => {
      const given = settings();
      const name = given.get("board") ?? boards[0].name;
      const evaluator = await evaluatorFor(boards.some((each) => each.name === name) ? name : boards[0].name);
      now = { evaluator, sitting: sittingAt(opening(evaluator.board)) };
      now.sitting = fromSettings((await evaluatorFor(name)).board, given);
      message = "";
      draw();
    });
  }

  /** @param {string} name */
  function switchTo(name) {
    attempt("That board can't be shown", async () => {
      const evaluator = await evaluatorFor(name);
      const { position } = now.sitting;
      const [from, to] = [now.evaluator, evaluator].map(({ board }) => String(board.squares.map(({ group }) => group)));
      const fresh = sittingAt(
        opening(
          evaluator.board,
          position.players.map((each) => each.name),
        ),
      );
      go(
        { evaluator, sitting: from === to && !faultIn(evaluator.board, position) ? now.sitting : fresh },
        { isFresh: true },
      );
    });
  }

  /** @param {import("#shared/controls.js").Typed} event */
  function open({ currentTarget: input }) {
    const [file] = input.files ?? [];
    input.value = "";
    attempt(`${file.name} can't be opened`, async () => {
      const contents = await parsed(file);
      const evaluator = await evaluatorFor(contents.board);
      const { position, trade, leftOut } = fromFile(evaluator.board, contents);
      go({ evaluator, sitting: trade ? { position, trade, view: "trade" } : sittingAt(position) }, { isFresh: true });
      if (leftOut)
        message = `This page shows one trade, of deeds and cash between two players, so it left out ${counted(leftOut, "other")}.`;
      draw();
    });
  }

  async function share() {
    keep(asSettings(now.evaluator.board, now.sitting));
    await attempt("Copy the address from the browser's bar", async () => {
      await navigator.clipboard.writeText(location.href);
      message = "The link to this position is copied.";
      draw();
    });
  }

  function draw() {
    const { evaluator, sitting } = now;
    const { board } = evaluator;
    const table = { ...sitting, board, evaluator, chances: evaluator.chances(sitting.position), change };
    const tabs = Object.entries(VIEWS).map(([view, title]) =>
      button(title, () => change({ view }), { "aria-pressed": String(view === sitting.view) }),
    );
    const undo = () => {
      const { evaluator, sitting } = earlier.pop() ?? now;
      go({ evaluator, sitting }, { canUndo: false });
    };
    /** @type {[string, string][]} */
    const titles = boards.map(({ name, title }) => [name, title]);
    lastDrawn[sitting.view] = make("div", {}, ...SHOWN[sitting.view](table));
    const names = sitting.position.players.map(({ name }) => name);
    show(
      page,
      make(
        "div",
        { class: "bar" },
        standings(table),
        make("div", { class: "views" }, ...tabs, button("Undo", undo, { disabled: !earlier.length })),
        make("p", { role: "status" }, message),
      ),
      ...Object.keys(VIEWS).map((view) => {
        const isOpen = view === sitting.view;
        return make("div", { class: `${view}-view ${isOpen ? "view" : "closed"}`, inert: !isOpen }, lastDrawn[view]);
      }),
      doubts(table),
      labelled("Board", menu(titles, board.name, switchTo)),
      make(
        "div",
        { class: "buttons" },
        button("Copy link", share),
        button("Save as a file", () => savePosition(table)),
        make(
          "label",
          { class: "opener" },
          "Open a file",
          make("input", { type: "file", accept: ".json,.yaml,.yml", onchange: open }),
        ),
        button("New game", () => go({ evaluator, sitting: sittingAt(opening(board, names)) }, { isFresh: true })),
      ),
    );
    carryBoardAlong(board.name);
  }

  onArrival(arrive);
}
