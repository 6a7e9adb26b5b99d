// What has happened in a game that is played here, briefly, with a paragraph for each turn.
import { story } from "#monopoly/story.js";
import { sum } from "#shared/lists.js";
import { listed, money } from "#shared/words.js";

/**
 * `number` is the move that led to it. An answer to an offer has its own words, and perhaps only some hear it.
 * @typedef {import("#monopoly/story.js").Event & { number: number, words?: string, hearers?: number[] }} Told
 */

/** @type {(game: import("#monopoly/game.js").Game, told: Told[]) => string[]} */
export function toldIn(game, told) {
  /** @type {Told[][]} */
  const turns = [[]];
  for (const event of told) {
    if (event.kind === game.engine.constants.events.TURN) turns.push([]);
    turns[turns.length - 1].push(event);
  }
  return turns.map((events) => story(game, events, (_, place) => reworded(game, events, place))).filter(Boolean);
}

/** @type {(game: import("#monopoly/game.js").Game, events: Told[], place: number) => import("#monopoly/story.js").Part[] | undefined} */
function reworded({ engine, board, players }, events, place) {
  const [{ kind, player, amount, words }, kinds] = [events[place], engine.constants.events];
  /** @type {(did: string) => import("#monopoly/story.js").Part[]} */
  const part = (did) => [[players[player].name, did]];
  if (words) return [["", `${players[player].name} ${words}`]];
  if (kind === kinds.PRICE && events[place + 1]?.kind === kinds.DEED) {
    const isAuction =
      events.slice(0, place).findLast((each) => each.kind === kinds.BID || each.kind === kinds.CHOSE_TO_BUY)?.kind ===
      kinds.BID;
    const deed = board.squares[events[place + 1].subject].name;
    return part(
      `${isAuction ? `wins the auction of ${deed} at` : `buys ${deed} for`} ${money(amount, board.currency)}`,
    );
  }
  const verb = {
    [kinds.BUILD]: "builds on",
    [kinds.SELL]: "sells buildings on",
    [kinds.MORTGAGE]: "mortgages",
    [kinds.LIFT]: "pays off",
  }[kind];
  if (verb) {
    const alike = events.filter((each) => each.kind === kind && each.player === player);
    const names = alike
      .map(({ subject }) => board.squares[subject])
      .map(({ name, group }) => (kind <= kinds.SELL ? board.groups[group].words : name));
    const total = money(sum(alike.map((each) => each.amount)), board.currency);
    return alike.at(-1) === events[place] ? part(`${verb} ${listed([...new Set(names)])} for ${total}`) : [];
  }
  if (kind === kinds.SPEED_DIE)
    return part(
      `gets ${{ 4: "Mr. Monopoly", 6: "the bus" }[events[place].subject] ?? events[place].subject} on the speed die`,
    );
  if (kind === kinds.CHOSE_TO_LEAVE) return amount ? [] : part("stays in jail");
  if (kind === kinds.CHOSE_TO_BUY) return amount ? [] : part("doesn't buy it");
  // The others' limits at an auction stay their own.
  const untold = ["BID", "WANTS_BUILDING", "DEED", "TRADE_CASH", "TRADE_JAIL_CARDS", "CHOSE_SQUARE"];
  return untold.some((name) => kinds[name] === kind) ? [] : undefined;
}
