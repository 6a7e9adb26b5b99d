// Putting a trade together between two players, and the trades that are on offer.
import { deedsOf, MORTGAGED } from "#monopoly/board.js";
import { looked } from "#monopoly/clerk.js";
import { MOST_CASH, soundTrades } from "#monopoly/file.js";
import { partiesTo } from "#monopoly/game.js";
import { bestOffer, termsInWords, tradeVerdicts } from "#monopoly/verdicts.js";
import { button, labelled, menu, note, swatch, tick, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { numbered, upTo } from "#shared/lists.js";
import { money, sentence } from "#shared/words.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */
/** @typedef {import("#monopoly/game.js").Trade} Trade */

/** @param {Sitting} sitting */
export function tradeView(sitting) {
  const { game, names, me } = sitting;
  if (names.length < 2) return [];
  const own = game.trades.findLast((each) => partiesTo(game, each).length === 2);
  const picked = /** @type {string[]} */ (sitting.picked.traders ?? []).map((name) => names.indexOf(name));
  const usual = own ? partiesTo(game, own) : [me, (me + 1) % names.length];
  const pair =
    picked.length && !picked.includes(-1) && (!own || usual.every((each) => picked.includes(each))) ? picked : usual;
  const taken = game.trades.map(({ name }) => name);
  const name =
    ["The offer", ...taken.map((_, count) => `Offer ${count + 2}`)].find((each) => !taken.includes(each)) ?? "";
  const trade = own ?? { name, deeds: [], cash: names.map(() => 0), cards: names.map(() => 0) };

  /** @type {(old: Trade, changed: Trade | null) => void} */
  const put = (old, changed) => {
    const kept = changed && partiesTo(game, changed).length ? [changed] : [];
    const after = looked({ ...game, trades: [...game.trades.filter((each) => each !== old), ...kept] });
    const said = kept.length ? `On offer: ${termsInWords(game, kept[0])}.` : `${old.name} is dropped.`;
    sitting.picked.traders = pair.map((each) => names[each]);
    sitting.change(() => ({ game: after, said }), changed && old === trade ? "trade" : "");
  };
  /** @type {(side: number, who: number) => void} */
  const choose = (side, who) => {
    if (own) put(own, null);
    const traders = (who === pair[1 - side] ? pair.toReversed() : pair.with(side, who)).map((each) => names[each]);
    sitting.look({ picked: { traders } });
  };
  const sides = pair.map((giver, side) =>
    make(
      "fieldset",
      {},
      make(
        "legend",
        {},
        menu(numbered(names), giver, (who) => choose(side, who), {
          "aria-label": side ? "Other trader" : "First trader",
        }),
        " gives",
      ),
      ...gifts(game, trade, giver, pair[1 - side], (changed) => put(trade, changed)),
    ),
  );
  const listedTrades = game.trades.toReversed().map((each) => {
    const fault = game.seen.faults[game.trades.indexOf(each)];
    return make(
      "section",
      { class: "verdicts" },
      make("h2", {}, each.name),
      ...(soundTrades(game).includes(each)
        ? tradeVerdicts(sitting, each)
        : [make("p", { class: "fault" }, sentence(`it can't be made: ${fault}`))]),
      button("Drop it", () => put(each, null)),
    );
  });
  return [
    make("div", { class: "sides" }, ...sides),
    make(
      "div",
      {},
      ...listedTrades,
      !own && note("Tick what would change hands. A deed can't while its group has buildings."),
    ),
    bestOffer(sitting),
  ];
}

/**
 * Cash and jail cards go one way only, so one side's replaces the other's.
 * @type {(game: import("#monopoly/game.js").Game, trade: Trade, giver: number, taker: number, change: (trade: Trade) => void) => import("#shared/dom.js").Child[]}
 */
export function gifts(game, trade, giver, taker, change) {
  const { board, players, owners, levels, seen } = game;
  const { name, cash, cards } = players[giver];
  const given = (/** @type {number} */ amount) =>
    players.map((_, me) => amount * (Number(me === taker) - Number(me === giver)));
  const isIn = (/** @type {number} */ at) => trade.deeds.some(([each]) => each === at);
  const ticks = deedsOf(board)
    .filter((at) => owners[at] === giver && (seen.deeds[at].isTradable || isIn(at)))
    .map((at) => {
      const { name, group } = board.squares[at];
      /** @type {Trade["deeds"]} */
      const deeds = isIn(at) ? trade.deeds.filter(([each]) => each !== at) : [...trade.deeds, [at, taker]];
      return tick(
        [swatch(board.groups[group].color), make("span", {}, name, levels[at] === MORTGAGED && " (mortgaged)")],
        isIn(at),
        () => change({ ...trade, deeds }),
      );
    });
  const counts = numbered(upTo(cards + 1).map(String));
  return [
    labelled(
      `${name}'s cash, of ${money(cash, board.currency)}`,
      wholeNumber(
        Math.max(0, -(trade.cash[giver] ?? 0)),
        (amount) => change({ ...trade, cash: given(amount) }),
        MOST_CASH,
      ),
    ),
    cards > 0 &&
      labelled(
        `${name}'s jail cards`,
        menu(counts, Math.max(0, -trade.cards[giver]), (count) => change({ ...trade, cards: given(count) })),
      ),
    ...ticks,
  ];
}
