// Putting together a trade between the mover and another player.
import { bestOffer, tradeVerdicts } from "#catan/advice.js";
import { looked } from "#catan/clerk.js";
import { TERRAIN_COLORS } from "#catan/drawing.js";
import { isDrafting, NONE, RESOURCES } from "#catan/game.js";
import { statedTrades } from "#catan/judge.js";
import { termsInWords } from "#catan/moves.js";
import { labelled, menu, note, stepper } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { numbered, sum } from "#shared/lists.js";
import { sentence } from "#shared/words.js";

/** @typedef {import("#catan/game.js").Trade} Trade */

const MOST_OF_A_KIND = 19;

/** @param {import("#catan/page.js").Sitting} sitting */
export function tradeView(sitting) {
  const { game, names, me } = sitting;
  const asker = game.turn.mover;
  if (isDrafting(game) || sitting.judged === "idle")
    return [note("Trades come once the draft is over, and until someone wins.")];
  const own = game.trades.findLast((each) => each.asker === asker);
  const partner = [sitting.picked.partner, me, (asker + 1) % names.length].find(
    (each) => each !== asker && names[each],
  );
  const trade = own ?? { name: "The offer", asker, partner, give: NONE, get: NONE };
  const put = (/** @type {Trade} */ changed) => {
    const kept = sum([...changed.give, ...changed.get]) ? [changed] : [];
    const after = looked({ ...game, trades: [...game.trades.filter((each) => each !== own), ...kept] });
    sitting.picked.partner = changed.partner;
    sitting.change(() => ({ game: after, said: `On offer: ${termsInWords(game, changed)}.` }), "trade");
  };
  const fault = own && game.seen.faults[game.trades.indexOf(own)];
  return [
    labelled(
      `${names[asker]}, whose turn it is, trades with`,
      menu(numbered(names).toSpliced(asker, 1), trade.partner, (partner) => put({ ...trade, partner })),
    ),
    side(`${names[asker]} gives`, trade, "give", put),
    side(`${names[trade.partner]} gives`, trade, "get", put),
    make(
      "div",
      {},
      fault && note(sentence(`it can't be made yet: ${fault}`)),
      ...statedTrades(game)
        .toReversed()
        .map((each) => tradeVerdicts(sitting, each)),
    ),
    !fault && bestOffer(sitting),
  ];
}

/**
 * A count for each resource, up to those in `most`.
 * @type {(legend: string, cards: number[], enter: (cards: number[], kind: number) => void, most?: number[]) => import("#shared/dom.js").Child}
 */
export function counters(legend, cards, enter, most = []) {
  const steppers = RESOURCES.map((resource, kind) =>
    stepper(
      resource,
      cards[kind],
      (count) => enter(cards.with(kind, Math.min(most[kind] ?? MOST_OF_A_KIND, count)), kind),
      {
        style: `background:${TERRAIN_COLORS[kind]}`,
      },
    ),
  );
  return make("fieldset", {}, make("legend", {}, legend), make("div", { class: "steppers" }, ...steppers));
}

/**
 * A resource goes one way only.
 * @type {(legend: string, trade: Trade, key: "give" | "get", put: (trade: Trade) => void, most?: number[]) => import("#shared/dom.js").Child}
 */
export function side(legend, trade, key, put, most) {
  const other = key === "give" ? "get" : "give";
  return counters(
    legend,
    trade[key],
    (cards, kind) => put({ ...trade, [key]: cards, [other]: trade[other].with(kind, 0) }),
    most,
  );
}
