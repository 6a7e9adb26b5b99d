// Telling the engine's clerk what has happened, and reading back the game and the story.
import { Refusal } from "#engine/reasons.js";
import { copied, first } from "#engine/records.js";
import { asTerms, phrasesOf, reseated, standingIn, writePosition } from "#monopoly/game.js";
import { story } from "#monopoly/story.js";
import { sum, upTo } from "#shared/lists.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {{ player?: number, subject?: number, amount?: number, trade?: import("#monopoly/game.js").Trade }} Details */

/**
 * Returns the clerk's refusal, or "".
 * @type {(game: Game, happening: string, details?: Details) => string}
 */
function enter(game, happening, { player = 0, subject = 0, amount = 0, trade } = {}) {
  const { engine, turn, debts } = game;
  const { records, constants } = engine;
  writePosition(game);
  records.game.sheet = { turn, happening: constants.sheet[happening], player, subject, amount };
  records.game.unpaid = { count: debts.length, each: debts };
  if (trade) records.case.terms = asTerms(trade);
  engine.call({ task: constants.entry.ENTER });
  return phrasesOf(game).firstOf(records.game.sheet.refusal);
}

/**
 * The game, with what the clerk makes of it. Throws a Refusal if it can't be.
 * @param {Game} game
 * @returns {Game}
 */
export function looked(game) {
  const { board, players, engine } = game;
  if (sum(players.map(({ cards }) => cards)) > board.jailCardDecks.length)
    throw new Refusal(`the decks have only ${counted(board.jailCardDecks.length, "jail card")}`);
  const refusal = enter(game, "LOOK");
  if (refusal) throw new Refusal(refusal);
  const { sheet, houses, hotels } = engine.records.game;
  const seen = {
    ...{ houses, hotels, raisable: first(sheet.raisable, players.length) },
    deeds: board.squares.map(({ group }, at) => group >= 0 && copied(sheet.deeds[at])),
  };
  return { ...game, seen: { ...seen, faults: game.trades.map((trade) => enter(game, "TRADE", { trade })) } };
}

/**
 * @param {Game} game
 * @param {string} happening One of those in `monopoly/clerk/sheet.py`.
 * @param {Details} details
 */
export function happen(game, happening, details = {}) {
  const refusal = enter(game, happening, details);
  if (refusal) throw new Refusal(refusal);
  const [{ position }, { sheet, unpaid, events, eventCount }] = [game.engine.records.case, game.engine.records.game];
  const after = {
    ...standingIn(game, position),
    ...{ turn: copied(sheet.turn), did: [...(game.did ?? []), { happening, ...details }] },
    turns: game.turns + Number(sheet.turn.mover !== game.turn.mover),
    debts: first(unpaid.each, unpaid.count).map(copied),
  };
  // A trade is off once one of its deeds has changed hands.
  after.trades = game.trades.filter(
    (trade) => trade !== details.trade && trade.deeds.every(([at]) => after.owners[at] === game.owners[at]),
  );
  const [said, stillIn] = [
    story(after, first(events, eventCount)),
    upTo(game.players.length).filter((me) => !position.bankrupt[me]),
  ];
  return { game: looked(stillIn.length < game.players.length ? reseated(after, stillIn) : after), said };
}
