// Moves in words, and telling the clerk of them.
import { followed, tradeOf } from "#catan/clerk.js";
import { CARD_NAMES, cardsInWords, isDrafting, NONE, pathName, RESOURCES, siteName, tileName } from "#catan/game.js";
import { counted, listed } from "#shared/words.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Move} Move */

/** @type {(game: Game, trade: Omit<import("#catan/game.js").Trade, "name">) => string} */
export function termsInWords({ players }, { asker, partner, give, get }) {
  return `${players[asker].name} gives ${cardsInWords(give) || "nothing"} to ${players[partner].name} for ${cardsInWords(get) || "nothing"}`;
}

/**
 * Each step is a verb, as in an order, and the rest. All the discards are one step.
 * @type {(game: Game, script: Move[]) => [verb: string, rest: string][]}
 */
function stepsIn(game, script) {
  const discards = NONE.map((_, kind) => script.filter((move) => move.kind === "DISCARD" && move.what === kind).length);
  if (script[0].kind === "DISCARD") return [["discard", cardsInWords(discards) || "cards that weren't seen"]];
  return script.map(({ kind, what = 0, more = [] }, step) => {
    // A new settlement may have brought a harbor.
    const rate = script.slice(0, step).some((each) => each.kind === "SETTLEMENT")
      ? ""
      : `${game.seen.players[game.seen.actor].rates[what]} `;
    /** @type {Record<string, () => [string, string]>} */
    const words = {
      ROLL: () => ["roll", more[0] ? String(more[0]) : "the dice"],
      BUY_CARD: () => ["buy", "a development card"],
      STEAL: () => ["steal", `from ${game.players[what].name}`],
      END_TURN: () => ["end", "the turn"],
      ROAD: () => ["build", `a road ${pathName(game, what)}`],
      SETTLEMENT: () => ["build", `a settlement on ${siteName(game, what)}`],
      CITY: () => ["build", `a city on ${siteName(game, what)}`],
      BANK_TRADE: () => ["trade", `${rate}${RESOURCES[what]} to the bank for 1 ${RESOURCES[more[0]]}`],
      MOVE_ROBBER: () => ["move", `the robber to ${tileName(game, what)}`],
      PLAY_KNIGHT: () => ["play", "a knight"],
      PLAY_MONOPOLY: () => ["play", `${CARD_NAMES[2]} for ${RESOURCES[what]}`],
      PLAY_ROAD_BUILDING: () => ["play", CARD_NAMES[3]],
      PLAY_YEAR_OF_PLENTY: () => ["play", `${CARD_NAMES[4]} for ${cardsInWords(more)}`],
      ACCEPT: () => ["accept", "the offer"],
      DECLINE: () => ["decline", "the offer"],
    };
    return words[kind]();
  });
}

/** @type {(game: Game, script: Move[]) => string} */
export function scriptInWords(game, script) {
  return stepsIn(game, script)
    .map((step) => step.join(" "))
    .join(", then ");
}

/**
 * What changed in the hands for a roll, and in the awards for anything.
 * @type {(before: Game, after: Game, script: Move[]) => string[]}
 */
function consequences(before, after, [{ kind }]) {
  const names = after.players.map(({ name }) => name);
  const gains = after.players.flatMap(({ name, hand }, me) => {
    const [old, more] = [before.players[me].hand, after.seen.players[me].handSize - before.seen.players[me].handSize];
    const cards =
      Array.isArray(hand) && Array.isArray(old)
        ? cardsInWords(hand.map((count, each) => count - old[each]))
        : counted(Math.abs(more), "card");
    return more && kind === "ROLL" ? [`${name} ${more > 0 ? "gets" : "discards"} ${cards}`] : [];
  });
  const isUncounted =
    kind === "PLAY_MONOPOLY" && after.players.some(({ hand }, me) => me !== after.turn.mover && !Array.isArray(hand));
  return [
    gains.join("; "),
    kind !== "ROLL" &&
      before.seen.phase === "BEFORE_ROLL" &&
      (kind === "END_TURN" || after.turn.rolled) &&
      "No roll was entered",
    after.longestRoad !== before.longestRoad && `${names[after.longestRoad] ?? "Nobody"} has Longest Road`,
    after.largestArmy !== before.largestArmy && `${names[after.largestArmy]} has Largest Army`,
    isUncounted && "Under Hands, move the cards that counted hands gave up",
  ].flatMap((words) => (words ? [words] : []));
}

/** @type {(before: Game, after: Game, script: Move[], aside?: string) => string} */
export function told(before, after, script, aside = "") {
  const [{ kind, what = 0, more = [] }] = script;
  const { name } = after.players[kind === "ROLL" ? after.turn.mover : before.seen.actor];
  const did =
    kind === "OFFER"
      ? termsInWords(after, tradeOf(before.turn.mover, { kind, what, more }))
      : `${name} ${listed(stepsIn(before, script).map(([verb, rest], step, all) => (all[step - 1]?.[0] === verb ? rest : `${verb}s ${rest}`)))}`;
  return `${[did + aside, ...consequences(before, after, script)].join(". ")}.`;
}

/**
 * What a tap does.
 * @type {(sitting: import("#catan/page.js").Sitting, ...script: Move[]) => () => void}
 */
export function telling(sitting, ...script) {
  return () =>
    sitting.change((before) => {
      const game = followed(before, script);
      return { game: script[0].kind === "OFFER" ? { ...game, trades: [] } : game, said: told(before, game, script) };
    });
}

/**
 * In the draft, a script goes on to the player's next pick.
 * @type {(sitting: import("#catan/page.js").Sitting, script: Move[]) => Move[]}
 */
export function dueNow({ game }, script) {
  return isDrafting(game) ? script.slice(0, game.seen.phase === "FIRST_ROADS" ? 1 : 2) : script;
}
