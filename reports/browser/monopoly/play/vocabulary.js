// Moves as a record writes them, as the steward's entries, and in words.
import { first } from "#engine/records.js";
import { deedIn, MOST_CASH, tradeIn, transfersIn } from "#monopoly/file.js";
import { asTerms, tradeOf } from "#monopoly/game.js";
import { dealingsInWords } from "#monopoly/story.js";
import { termsInWords } from "#monopoly/verdicts.js";
import { keysOf } from "#play/records.js";
import { money } from "#shared/words.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Trade} Trade */
/** @typedef {import("#monopoly/story.js").Event} Entry */
/** @typedef {import("#play/rules.js").Move} Move */

export const DEALINGS = ["build", "sell", "mortgage", "lift"];
const SALES = ["buy", "pass", "bid"];
/** The speed die's faces, by the engine's numbers. */
const FACES = [undefined, 1, 2, 3, "mr monopoly", undefined, "bus"];
const SMALL = 100_000;

/** In the order of the kinds of entry. @param {Game} game */
export function actionsOf({ engine }) {
  return Object.keys(engine.given.needs);
}

/**
 * `atHand` is the deed that is meant if the move names none.
 * @type {(game: Game, move: Move, player: number, atHand: number) => { entry: Entry, trade: Trade | null }}
 */
export function entryOf(game, move, player, atHand) {
  const {
    property,
    total,
    doubles,
    first_die: firstDie,
    face,
    deck,
    card,
    transfers,
    ...keys
  } = keysOf(game.engine, move);
  const entry = {
    kind: actionsOf(game).indexOf(move.action),
    player,
    subject: 0,
    amount: keys.amount?.whole(MOST_CASH) ?? 0,
  };
  if (property) entry.subject = property.value == null ? atHand : deedIn(game, property);
  else if (total)
    [entry.subject, entry.amount] = [total.whole(SMALL, 1), 2 * firstDie.or(0).whole(SMALL) + Number(doubles.flag())];
  else if (face) entry.subject = face.among(FACES, "a face of the speed die");
  else if (deck) {
    entry.subject = deck.among(
      game.board.decks.map(({ name }) => name),
      "one of the board's decks",
    );
    entry.amount = card.whole(SMALL, 1) - 1;
  } else entry.subject = (keys.steps ?? keys.count)?.whole(SMALL, 1) ?? 0;
  const trade = transfers?.value == null ? null : tradeIn(game, "The offer", transfers);
  const { MAX_OFFER_DEEDS } = game.engine.constants.record;
  if (trade && trade.deeds.length > MAX_OFFER_DEEDS) transfers.refuse(`can have up to ${MAX_OFFER_DEEDS} deeds`);
  return { entry, trade };
}

/** @param {Trade} trade */
export function asOffer(trade) {
  const terms = asTerms(trade);
  const withBanks = [...terms.cash, 0];
  return { ...terms, cash: withBanks, slack: withBanks.map(() => 0) };
}

/** @type {(game: Game, entry: Entry, trade?: Trade | null) => Move} */
export function moveOf(game, { kind, subject, amount }, trade) {
  const [{ board }, action] = [game, actionsOf(game)[kind]];
  /** @type {Record<string, () => object>} */
  const keys = {
    throw: () => ({
      total: subject,
      doubles: amount % 2 === 1,
      ...(amount > 1 && { first_die: Math.floor(amount / 2) }),
    }),
    "throw speed die": () => ({ face: FACES[subject] }),
    draw: () => ({ deck: board.decks[subject].name, card: amount + 1 }),
    offer: () => ({ transfers: trade && transfersIn(game, trade) }),
    move: () => ({ steps: subject }),
    want: () => ({ count: subject }),
    bid: () => ({ amount }),
  };
  const isOfDeed = [...DEALINGS, ...SALES, "claim"].includes(action) && subject >= 0;
  return { action, ...(isOfDeed && { property: board.squares[subject].name }), ...keys[action]?.() };
}

/** The trade that a script makes or answers, if any. @type {(game: Game, script: any) => Trade | null} */
export function tradeInScript(game, script) {
  const isOfTrade = ["offer", "accept", "decline"].includes(actionsOf(game)[script.each[0].kind]);
  return isOfTrade ? tradeOf(script.offer, game.players.length) : null;
}

/** @type {import("#play/rules.js").Rules["movesIn"]} */
export function movesIn({ game }, script) {
  return first(script.each, script.count).map((entry) => moveOf(game, entry, tradeInScript(game, script)));
}

/** @type {(move: Move, currency?: string | null) => string} */
export function labelOf({ action, property, amount, steps, count }, currency = null) {
  /** @type {Record<string, string>} */
  const words = {
    ...{
      done: "do nothing more",
      buy: `buy ${property}`,
      pass: property ? `pass on ${property}` : "claim no building",
      move: `move ${steps}`,
    },
    ...{ "pay flat tax": "pay the flat tax", "pay percent": "pay the percentage", want: `ask for ${count}` },
    claim: `claim a building for ${property}`,
    bid: amount ? `bid up to ${money(amount, currency)} for ${property}` : `make no bid for ${property}`,
  };
  return words[action] ?? (property ? `${action} ${property}` : action);
}

/** @type {import("#play/rules.js").Rules["inWords"]} */
export function inWords(scene, script) {
  const [{ game }, [move]] = [scene, movesIn(scene, script)];
  const trade = tradeInScript(game, script);
  if (trade) return `${move.action} a trade in which ${termsInWords(game, trade)}`;
  if (![...DEALINGS, "done"].includes(move.action)) return labelOf(move, game.board.currency);
  /** @type {[string, number][]} */
  const steps = first(script.each, script.count).map(({ kind, subject }) => [
    actionsOf(game)[kind].toUpperCase(),
    subject,
  ]);
  return dealingsInWords(game, steps) || "do nothing more";
}
