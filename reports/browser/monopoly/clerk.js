// Telling the engine's clerk what has happened, and reading back the game and the story.
import { Refusal } from "#engine/reasons.js";
import { copied, first } from "#engine/records.js";
import { levelInWords } from "#monopoly/board.js";
import { asTerms, MOST_PLAYERS, nameOf, phrasesOf, reseated, writePosition } from "#monopoly/game.js";
import { sum, upTo } from "#shared/lists.js";
import { counted, listed, money } from "#shared/words.js";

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
  const { board, engine } = game;
  const [{ position }, { sheet, unpaid }] = [engine.records.case, engine.records.game];
  const after = {
    ...game,
    players: game.players.map((player, me) => ({
      ...player,
      ...{ cash: position.cash[me], at: position.at[me], missesTurn: position.missesTurn[me] > 0 },
      tries: position.jailTries[me] < 0 ? null : position.jailTries[me],
      cards: sum(board.decks.map((_, deck) => position.jailCards[deck * MOST_PLAYERS + me])),
    })),
    owners: first(position.owners, board.squares.length),
    levels: board.squares.map((_, at) => (position.mortgaged[at] ? -1 : position.houses[at])),
    ...{ next: position.toMove < 0 ? null : position.toMove, jackpot: position.pot, turn: copied(sheet.turn) },
    turns: game.turns + Number(sheet.turn.mover !== game.turn.mover),
    debts: first(unpaid.each, unpaid.count).map(copied),
  };
  // A trade is off once one of its deeds has changed hands.
  after.trades = game.trades.filter(
    (trade) => trade !== details.trade && trade.deeds.every(([at]) => after.owners[at] === game.owners[at]),
  );
  const [said, stillIn] = [story(after), upTo(game.players.length).filter((me) => !position.bankrupt[me])];
  return { game: looked(stillIn.length < game.players.length ? reseated(after, stillIn) : after), said };
}

/**
 * The log of the last entry, in words.
 * @param {Game} game
 */
function story(game) {
  const { board, engine, players, levels } = game;
  const [{ events, eventCount }, kinds] = [engine.records.game, engine.constants.events];
  /** @type {[string, string][]} */
  const parts = first(events, eventCount).flatMap(({ kind, player, subject, amount }) => {
    /** @type {Record<string, string>} */
    const facts = {
      ...{ who: nameOf(game, player), other: nameOf(game, subject), money: money(amount, board.currency) },
      ...{ square: board.squares[subject]?.name, buildings: levelInWords(levels[subject]) },
    };
    /** @type {Record<number, string>} */
    const own = {
      [kinds.THROW]: `{who} throws ${subject}${amount ? " (a double)" : ""}${eventCount === 1 && players[player]?.tries ? ", and stays in jail" : ""}`,
      [kinds.CARD]: "{who} draws “{card}”",
      [kinds.TRADE]: "",
      [kinds.TRADE_CASH]: amount < 0 ? "" : "{who} receives {money}",
      [kinds.TRADE_JAIL_CARDS]: amount < 0 ? "" : `{who} receives ${counted(amount, "jail card")}`,
      [kinds.BANKRUPT]: "{who} goes bankrupt to {other}",
    };
    facts.card = board.decks[subject]?.cards[amount];
    /** @type {string} */
    const words = own[kind] ?? engine.given.sentences[kind] ?? "";
    const [, subjectKey = "", rest = words] = /^\{(who|other)} (.*)/.exec(words) ?? [];
    return words ? [[facts[subjectKey] ?? "", rest.replace(/\{(\w+)}/g, (_, key) => facts[key])]] : [];
  });
  const runs = parts.reduce(
    (all, [who, did]) => {
      if (who && all.at(-1)?.who === who) all.at(-1)?.did.push(did);
      else all.push({ who, did: [did] });
      return all;
    },
    /** @type {{ who: string, did: string[] }[]} */ ([]),
  );
  const start = (/** @type {string} */ who) =>
    players.some(({ name }) => name === who) ? who : who.replace("the", "The");
  return runs.map(({ who, did }) => `${start(who)} ${listed(did)}.`.trim()).join(" ");
}
