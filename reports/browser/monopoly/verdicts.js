// What the judge says of a trade, and the best offer that it can find.
import { looked } from "#monopoly/clerk.js";
import { transfersIn } from "#monopoly/file.js";
import { telling } from "#monopoly/turn.js";
import { button, buttons, note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted, listed, money } from "#shared/words.js";
import { busy, inPoints, verdict } from "#table/findings.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */
/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Trade} Trade */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @type {(game: Game, trade: Trade) => string} */
export function termsInWords(game, trade) {
  /** @type {Map<string, { from: string, to: string, gifts: string[] }>} */
  const ways = new Map();
  for (const { from, to, property, cash, jail_cards: cards } of transfersIn(game, trade)) {
    const key = JSON.stringify([from, to]);
    const gift = property ?? (cards ? counted(cards, "jail card") : money(cash ?? 0, game.board.currency));
    ways.set(key, { from, to, gifts: [...(ways.get(key)?.gifts ?? []), gift] });
  }
  const clauses = [];
  for (const { from, to, gifts } of ways.values()) {
    const back = ways.get(JSON.stringify([to, from]));
    ways.delete(JSON.stringify([to, from]));
    clauses.push(`${from} gives ${listed(gifts)} to ${to}${back ? ` for ${listed(back.gifts)}` : ""}`);
  }
  return clauses.join("; ");
}

/** @type {(sitting: Sitting, trade: Trade) => Child} */
export function makeButton(sitting, trade) {
  return button("The trade was made", telling(sitting, "TRADE", { trade }), { class: "main" });
}

/** @type {(sitting: Sitting, sale: import("#monopoly/judge.js").Sale, price: number) => string} */
function payment({ game, names }, { buyer, seller }, price) {
  return `${names[price < 0 ? seller : buyer]} pays ${money(Math.abs(price), game.board.currency)}`;
}

/** @type {(sitting: Sitting, appraisal: import("#monopoly/judge.js").Appraisal, me: number) => Child[]} */
function verdictAndPrice(sitting, { judged, sales }, me) {
  const { engine, board } = sitting.game;
  const [sale, ...others] = sales.filter(({ buyer, seller }) => buyer === me || seller === me);
  const price = others.length ? undefined : sale?.[me === sale.buyer ? "cap" : "floor"];
  const words = verdict(sitting, judged, me);
  if (price?.turn === engine.constants.prices.IS_VAGUE)
    return [...words, " The games can't tell at what price that turns."];
  if (price?.turn !== engine.constants.prices.TURNS) return words;
  const [about, ...bounds] = price.about;
  const [low, high] = bounds
    .map((end) => (about < 0 ? -end : end))
    .sort((a, b) => a - b)
    .map((end) => money(end, board.currency));
  const part = judged.verdicts.size > 2 ? ` for ${sitting.names[me]}'s part` : "";
  return [
    ...words,
    make(
      "span",
      { "data-turns-at": price.value },
      ` That turns where ${payment(sitting, sale, about)} (likely ${low} to ${high})${part}.`,
    ),
  ];
}

/** @type {(sitting: Sitting, trade: Trade) => Child[]} */
export function tradeVerdicts(sitting, trade) {
  const { answer, me, game, names } = sitting;
  const [found, later] = [answer.trades?.get(trade), answer.afterPlan?.get(trade)];
  const terms = make("p", {}, `${termsInWords(game, trade)}.`, found && ` ${found.why}.`);
  if (!found)
    return [terms, sitting.judged !== "idle" && busy("Playing on with it, and without…"), makeButton(sitting, trade)];
  const { judged, sales } = found;
  const parties = [...judged.verdicts.keys()].sort((a, b) => Number(b === me) - Number(a === me));
  const fair = sales.length === 1 && sales[0].suitsBoth && later === undefined ? sales[0] : null;
  const usePrice = () => {
    const price = fair?.nash.about[0] ?? 0;
    const cash = trade.cash.map((_, each) => price * (Number(each === fair?.seller) - Number(each === fair?.buyer)));
    const trades = game.trades.map((each) => (each === trade ? { ...trade, cash } : each));
    sitting.change(() => ({ game: looked({ ...game, trades }), said: "The price is changed." }));
  };
  return [
    terms,
    ...parties.map((each) =>
      make(
        "p",
        { class: "stated" },
        each === me && later !== undefined && "Without the advised plan: ",
        ...verdictAndPrice(sitting, found, each),
      ),
    ),
    later && make("p", { class: "planned" }, "After the plan: ", ...verdictAndPrice(sitting, later, me)),
    later === null && note("The advised plan rules this trade out."),
    !judged.verdicts.has(me) && note(`For ${names[me]} it is ${inPoints(judged.byWay[0][me])} points.`),
    fair && make("p", {}, `Both gain where ${payment(sitting, fair, fair.nash.about[0])}.`),
    buttons(makeButton(sitting, trade), fair && button("Use that price", usePrice)),
  ];
}

/** @type {(sitting: Sitting) => Child} */
export function bestOffer(sitting) {
  const { answer, game, names, me } = sitting;
  const { offer } = answer;
  if (sitting.judged === "idle") return false;
  if (names.length === 2) return note("With two players, one's gain is the other's loss, so no trade can help both.");
  if (offer === undefined) return busy("Looking for an offer to make…");
  if (!offer)
    return note(
      `The search found no ${game.trades.length ? "other " : ""}offer that surely helps ${names[me]} and suits the other side.`,
    );
  const { trade, judged, why } = offer;
  const gains = [...judged.verdicts].map(
    ([each, found]) =>
      `${names[each]} ${inPoints(judged.byWay[0][each])}${found === "close" ? " (too close to call)" : ""}`,
  );
  return make(
    "section",
    { class: "offer", "data-transfers": JSON.stringify(transfersIn(game, trade)) },
    make("h2", {}, `The best offer for ${names[me]}`),
    make(
      "p",
      {},
      make("strong", {}, `${termsInWords(game, trade)}.`),
      ` ${why}. Against a refusal, the points are ${listed(gains)}.`,
      offer.isExpected && ` ${names[me]}'s chance above already counts on some such deal.`,
    ),
    makeButton(sitting, trade),
  );
}
