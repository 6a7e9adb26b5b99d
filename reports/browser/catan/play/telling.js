// What has happened in a game that is played here, as one player saw it, with a paragraph for each turn.
import { CARD_NAMES, cardsInWords, isDrafting, RESOURCES } from "#catan/game.js";
import { told } from "#catan/moves.js";
import { stepsOf } from "#catan/play/vocabulary.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {{ number: number, entry: import("#catan/play/vocabulary.js").Entry, before: Game, after: Game }} Told */

/** @type {(all: Told[], me: number) => string[]} */
export function toldIn(all, me) {
  /** @type {string[][]} */
  const turns = [[]];
  for (const [place, { entry, before, after }] of all.entries()) {
    turns[turns.length - 1].push(sentenceFor(all, place, me));
    if (entry.kind === "END_TURN" || (isDrafting(before) && entry.kind === "ROAD") || after.seen.phase === "OVER")
      turns.push([]);
  }
  return turns.map((sentences) => sentences.filter(Boolean).join(" ")).filter(Boolean);
}

/** @type {(all: Told[], place: number, me: number) => string} */
function sentenceFor(all, place, me) {
  const { entry, before, after } = all[place];
  const [{ kind, player, more }, names] = [entry, before.players.map(({ name }) => name)];
  if (kind === "END_TURN" || kind === "OFFER") return "";
  if (before.offer) {
    const { asker, give, get } = before.offer;
    const words = `${names[player]} ${kind.toLowerCase()}s ${names[asker]}'s offer of ${cardsInWords(give)} for ${cardsInWords(get)}.`;
    // An offer that the reader couldn't have taken was never put to them.
    const wasPut = asker === me || (player === me && all[place - 1]?.number !== all[place].number);
    return kind === "ACCEPT" || wasPut ? words : "";
  }
  const isOwnDiscard = (/** @type {Told | undefined} */ each) =>
    each?.entry.kind === "DISCARD" && each.entry.player === player;
  if (kind === "DISCARD" && isOwnDiscard(all[place - 1])) return "";
  const end = all.findIndex((each, at) => at > place && !isOwnDiscard(each));
  const steps =
    kind === "DISCARD" ? all.slice(place, end < 0 ? undefined : end).map((each) => each.entry) : stepsOf(entry);
  const gain =
    Array.isArray(after.players[player].hand) &&
    after.seen.players[player].handSize - before.seen.players[player].handSize;
  const aside = {
    BUY_CARD: player === me && CARD_NAMES[more[2]],
    MOVE_ROBBER: steps.length > 1 && [player, more[0]].includes(me) && `1 ${RESOURCES[more[2]]}`,
    PLAY_MONOPOLY: `${gain} in all`,
  }[kind];
  return told({ ...before, seen: { ...before.seen, actor: player } }, after, steps, aside ? ` (${aside})` : "");
}
