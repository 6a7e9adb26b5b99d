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
  /** @type {(who: number, key: "give" | "get", other: "give" | "get") => import("#shared/dom.js").Child} */
  const side = (who, key, other) => {
    const steppers = RESOURCES.map((resource, kind) =>
      stepper(
        resource,
        trade[key][kind],
        (count) =>
          put({
            ...trade,
            [key]: trade[key].with(kind, Math.min(MOST_OF_A_KIND, count)),
            [other]: trade[other].with(kind, 0),
          }),
        { style: `background:${TERRAIN_COLORS[kind]}` },
      ),
    );
    return make(
      "fieldset",
      {},
      make("legend", {}, `${names[who]} gives`),
      make("div", { class: "steppers" }, ...steppers),
    );
  };
  const fault = own && game.seen.faults[game.trades.indexOf(own)];
  return [
    labelled(
      `${names[asker]}, whose turn it is, trades with`,
      menu(numbered(names).toSpliced(asker, 1), trade.partner, (partner) => put({ ...trade, partner })),
    ),
    side(asker, "give", "get"),
    side(trade.partner, "get", "give"),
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
