// The engine's log, and dealings with the bank, in words.
import { buildingsInWords, levelInWords } from "#monopoly/board.js";
import { nameOf } from "#monopoly/game.js";
import { counted, listed, money } from "#shared/words.js";

/** @typedef {{ kind: number, player: number, subject: number, amount: number }} Event */
/** @typedef {[who: string, did: string]} Part */

/**
 * @param {import("#monopoly/game.js").Game} game As it stands after them.
 * @param {Event[]} events
 * @param {(event: Event, place: number) => Part[] | undefined} reworded
 */
export function story(game, events, reworded = () => undefined) {
  const { board, engine, players, levels } = game;
  const kinds = engine.constants.events;
  /** @type {Part[]} */
  const parts = events.flatMap((event, place) => {
    const [{ kind, player, subject, amount }, told] = [event, reworded(event, place)];
    if (told) return told;
    /** @type {Record<string, string>} */
    const facts = {
      ...{ who: nameOf(game, player), other: nameOf(game, subject), money: money(amount, board.currency) },
      ...{ square: board.squares[subject]?.name, buildings: levelInWords(levels[subject]) },
    };
    /** @type {Record<number, string>} */
    const own = {
      [kinds.THROW]: `{who} throws ${subject}${amount ? " (a double)" : ""}${events.length === 1 && players[player]?.tries ? ", and stays in jail" : ""}`,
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

/**
 * As an order.
 * @type {(game: import("#monopoly/game.js").Game, steps: [happening: string, at: number][]) => string}
 */
export function dealingsInWords(game, steps) {
  const { board } = game;
  const deeds = (/** @type {string} */ kind) => steps.flatMap(([what, at]) => (what === kind ? [at] : []));
  const named = (/** @type {number[]} */ some) =>
    listed(some.toSorted((a, b) => a - b).map((at) => board.squares[at].name));
  /** @type {Map<number, Map<number, number>>} By group, in the order in which they are finished. */
  const groups = new Map();
  for (const at of deeds("BUILD")) {
    const { group } = board.squares[at];
    const levels = groups.get(group) ?? new Map();
    groups.delete(group);
    groups.set(group, levels.set(at, (levels.get(at) ?? Math.max(0, game.levels[at])) + 1));
  }
  return [
    deeds("SELL").length &&
      `sell ${counted(deeds("SELL").length, "building")} on ${named([...new Set(deeds("SELL"))])}`,
    deeds("MORTGAGE").length && `mortgage ${named(deeds("MORTGAGE"))}`,
    deeds("LIFT").length && `pay off ${named(deeds("LIFT"))}`,
    ...[...groups.values()].map((levels) => `build up to ${listed(buildingsInWords(board, levels))}`),
  ]
    .filter(Boolean)
    .join(", then ");
}
