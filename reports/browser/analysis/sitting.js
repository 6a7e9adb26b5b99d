// All that the analysis board shows, and how that is written in the address.
import { BANK, deedsOf, MORTGAGED } from "#monopoly/board.js";
import { faultIn, opening } from "#monopoly/position.js";
import { tradable, traded } from "#monopoly/trades.js";

/** @typedef {import("#monopoly/board.js").Board} Board */
/** @typedef {import("#monopoly/position.js").Position} Position */
/** @typedef {import("#monopoly/trades.js").Trade} Trade */

/** @typedef {{ position: Position, trade: Trade, view: string }} Sitting The trade's `me` is the chosen player in every view. */

/**
 * What a view is given.
 * @typedef {Sitting & {
 *   board: Board, evaluator: import("#monopoly/evaluator/network.js").Evaluator, chances: number[],
 *   change(changes: Partial<Sitting>, field?: string): void,
 * }} Table Changes that follow each other in one `field` are undone together.
 */

export const VIEWS = { deeds: "Deeds", players: "Players", trade: "Trade", advice: "Advice" };

/**
 * @param {Position} position
 * @returns {Sitting}
 */
export function sittingAt(position) {
  return { position, trade: { me: 0, partner: 1, deeds: [], price: 0 }, view: "deeds" };
}

/**
 * Cuts the trade down to one that the position allows.
 * @param {Board} board
 * @param {Sitting} sitting
 * @returns {Sitting}
 */
export function settled(board, { position, trade, view }) {
  const me = position.players[trade.me] ? trade.me : 0;
  const partner = position.players[trade.partner] && trade.partner !== me ? trade.partner : Number(me === 0);
  const deeds = [me, partner]
    .flatMap((each) => tradable(board, position, each))
    .filter((at) => trade.deeds.includes(at));
  const { players } = traded(board, position, { me, partner, deeds, price: 0 });
  const price = Math.max(Math.min(0, -players[partner].cash), Math.min(Math.max(0, players[me].cash), trade.price));
  return { position, trade: { me, partner, deeds, price }, view: Object.hasOwn(VIEWS, view) ? view : "deeds" };
}

/**
 * A deed is two characters: its owner's number and its houses or `m`, or `--` in the bank.
 * @param {Board} board
 * @param {Sitting} sitting
 */
export function asSettings(board, { position, trade, view }) {
  const { players, owners, levels, turn, jackpot } = position;
  const deeds = deedsOf(board).map((at) =>
    owners[at] === BANK ? "--" : `${owners[at]}${levels[at] < 0 ? "m" : levels[at]}`,
  );
  return new URLSearchParams([
    ["board", board.name],
    ...players.map(({ cash, at, tries, cards, name }) => ["player", String([cash, at, tries, cards, name])]),
    ["deeds", deeds.join("")],
    ["turn", String(turn ?? "")],
    ...(jackpot ? [["jackpot", String(jackpot)]] : []),
    ["trade", String([trade.me, trade.partner, trade.price, ...trade.deeds])],
    ["view", view],
  ]);
}

/**
 * @param {Board} board
 * @param {URLSearchParams} settings
 */
export function fromSettings(board, settings) {
  const position = opening(board);
  const view = settings.get("view") ?? "";
  if (!settings.has("player")) return settled(board, { ...sittingAt(position), view });
  const deeds = settings.get("deeds")?.match(/--|\d[\dm]/g) ?? [];
  if (deeds.length !== deedsOf(board).length)
    throw new Error("it is cut short, or is for other deeds than this board's");
  deedsOf(board).forEach((at, index) => {
    const [owner, level] = deeds[index];
    if (owner !== "-")
      [position.owners[at], position.levels[at]] = [Number(owner), level === "m" ? MORTGAGED : Number(level)];
  });
  position.players = settings.getAll("player").map((text) => {
    const [cash, at, tries, cards, ...name] = text.split(",");
    return {
      name: name.join(),
      cash: Number(cash),
      at: Number(at),
      tries: tries ? Number(tries) : null,
      cards: Number(cards),
    };
  });
  position.turn = settings.get("turn") ? Number(settings.get("turn")) : null;
  position.jackpot = Number(settings.get("jackpot"));
  const fault = faultIn(board, position);
  if (fault) throw new Error(fault);
  const [me = 0, partner = 1, price = 0, ...given] = (settings.get("trade") ?? "")
    .split(",")
    .map((each) => Math.trunc(Number(each)) || 0);
  return settled(board, { position, trade: { me, partner, price, deeds: given }, view });
}
