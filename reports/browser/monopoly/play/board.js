// The board of a game that is played or reviewed here, with a square's card and everyone's deeds.
import { first } from "#engine/records.js";
import { deedsOf, HOTEL, levelInWords } from "#monopoly/board.js";
import { looked } from "#monopoly/clerk.js";
import { BANK } from "#monopoly/game.js";
import { actionsOf, tradeInScript } from "#monopoly/play/vocabulary.js";
import { ring, token } from "#monopoly/ring.js";
import { button, buttons, note, prompt } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted, money } from "#shared/words.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#shared/dom.js").Child} Child */

/** With the clerk's figures for each deed. In a review, a debt is cash below 0. @param {Game} game */
export function priced(game) {
  return looked({ ...game, players: game.players.map((each) => ({ ...each, cash: Math.max(0, each.cash) })) });
}

/** @type {(viewer: import("#play/rules.js").Viewer, ...dealings: Child[]) => Child[]} */
export function squareCard(viewer, ...dealings) {
  const [{ board, players, owners, levels, seen }, at] = [priced(viewer.game), viewer.asking.square];
  const { name, kind, price, group, houseCost } = board.squares[at];
  const inMoney = (/** @type {number} */ sum) => money(sum, board.currency);
  const facts = [
    owners[at] === BANK
      ? `For sale at ${inMoney(price)}.`
      : `${players[owners[at]]?.name}'s${levels[at] ? `, ${levelInWords(levels[at])}` : ""}.`,
    owners[at] !== BANK &&
      levels[at] >= 0 &&
      `Rent: ${inMoney(seen.deeds[at].rent)}${kind === "utility" ? " a pip" : ""}.`,
    kind === "street" && `A house costs ${inMoney(houseCost)}.`,
  ];
  return [
    prompt(name),
    group >= 0 && note(facts.filter(Boolean).join(" ")),
    make("div", { class: "cards", "data-repeats": true }, ...dealings),
    buttons(button("Close", () => viewer.look({ asking: null }))),
  ];
}

/** The squares that a script is about. @type {(game: Game, script: any) => number[]} */
export function squaresIn(game, script) {
  const isOfDeed = (/** @type {any} */ { kind }) =>
    ["build", "sell", "mortgage", "lift", "buy", "pass", "bid"].includes(actionsOf(game)[kind]);
  return (
    tradeInScript(game, script)?.deeds.map(([at]) => at) ??
    first(script.each, script.count)
      .filter(isOfDeed)
      .map(({ subject }) => subject)
  );
}

/** @type {import("#play/rules.js").Rules["picture"]} */
export function picture(viewer, { game }, script) {
  const middle = viewer.asking
    ? squareCard(viewer)
    : [note(script ? "The better move's squares are marked." : "Tap a square for its rent.")];
  return ring(viewer, middle, script ? squaresIn(game, script) : []);
}

/** @param {Game} game */
export function holdings(game) {
  const { board, players, owners, levels } = game;
  const inOrder = deedsOf(board).sort((a, b) => board.squares[a].group - board.squares[b].group);
  const chip = (/** @type {number} */ at) => {
    const { name, group, kind } = board.squares[at];
    const mark =
      levels[at] === HOTEL ? "H" : levels[at] > 0 ? levels[at] : kind === "street" ? "" : kind[0].toUpperCase();
    const words = `${name}${levels[at] ? `, ${levelInWords(levels[at])}` : ""}`;
    return make("i", {
      class: levels[at] < 0 ? "chip mortgaged" : "chip",
      style: `--group:${board.groups[group].color}`,
      role: "img",
      title: words,
      "aria-label": words,
      "data-mark": mark,
    });
  };
  const rows = players.map(
    ({ name, isOut, cards }, me) =>
      !isOut &&
      make(
        "p",
        {},
        make("b", {}, token(game, me), name),
        ...inOrder.filter((at) => owners[at] === me).map(chip),
        cards > 0 && ` ${counted(cards, "jail card")}`,
      ),
  );
  return make("section", { class: "holdings" }, make("h2", {}, "Deeds"), ...rows);
}
