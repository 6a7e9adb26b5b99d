// Who is winning, what the chosen player should do now, and whether to trade.
import { looked, offerOf } from "#catan/clerk.js";
import { paintOf } from "#catan/drawing.js";
import { transfersIn } from "#catan/file.js";
import { CARD_NAMES, cardsInWords, isDrafting, siteName } from "#catan/game.js";
import { statedTrades } from "#catan/judge.js";
import { dueNow, scriptInWords, telling, termsInWords } from "#catan/moves.js";
import { button, buttons, note } from "#shared/controls.js";
import { make, one } from "#shared/dom.js";
import { counted } from "#shared/words.js";
import { busy, gainIfAny, keptOn, method, runnerUp, verdict, whoIsWinning } from "#table/findings.js";
import { trail } from "#table/trail.js";

/** @typedef {import("#catan/page.js").Sitting} Sitting */
/** @typedef {import("#catan/game.js").Move} Move */
/** @typedef {import("#catan/game.js").Trade} Trade */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @param {Sitting} sitting */
export function adviceView(sitting) {
  const { game, names } = sitting;
  const chart = trail(sitting, (name) => (names.includes(name) ? paintOf(game, names.indexOf(name)) : "#aab3bc"));
  if (sitting.judged === "idle") return [chart];
  return [
    whoIsWinning(sitting, isDrafting(game) ? ", if the draft is finished well" : ""),
    keptOn(sitting),
    make("div", { class: "answer" }, ...decision(sitting)),
    holdings(sitting),
    ...statedTrades(game).map((trade) => tradeVerdicts(sitting, trade)),
    bestOffer(sitting),
    chart,
    game.players.some(({ hand }) => hand === null) &&
      !isDrafting(game) &&
      note(`A player whose hand isn't given is taken to hold ${game.engine.constants.arranging.USUAL_HAND} cards.`),
    method(sitting),
  ];
}

/**
 * What the island doesn't show.
 * @type {(sitting: Sitting) => Child}
 */
function holdings({ game, me, names }) {
  const { hand, cards, knights } = game.players[me];
  const held = [
    Array.isArray(hand) ? cardsInWords(hand) : hand && counted(hand, "resource card"),
    Array.isArray(cards) ? cardsInWords(cards, CARD_NAMES) : cards && counted(cards, "development card"),
  ].filter(Boolean);
  const facts = [
    held.length && `${names[me]} holds ${held.join("; ")}.`,
    knights && `${names[me]} has played ${counted(knights, "knight")}.`,
    names[game.longestRoad] && `${names[game.longestRoad]} has Longest Road.`,
    names[game.largestArmy] && `${names[game.largestArmy]} has Largest Army.`,
  ];
  return note(facts.filter(Boolean).join(" "));
}

/** @type {(sitting: Sitting) => Child[]} */
function decision(sitting) {
  const { game, me, names, answer } = sitting;
  if (!answer.decision) return [busy(`Weighing ${names[me]}'s moves…`)];
  const { moves, isClose, why } = answer.decision;
  const [[best, second], isActor] = [moves, me === game.seen.actor];
  if (!best && !isActor) return [make("p", {}, `The turn waits for ${names[game.seen.actor]}.`)];
  if (!best)
    return [
      make("p", {}, `Give ${names[me]}'s hand by resource, under Hands, to see what to build, offer and discard.`),
    ];
  const sites = best.script.filter(({ kind }) => kind === "SETTLEMENT").map(({ what }) => siteName(game, what));
  if (isDrafting(game) && !isActor)
    return [
      make(
        "p",
        {},
        make("strong", {}, `${names[me]} should aim for ${sites.join(", and then for ")}`),
        `. Why: ${why}.`,
      ),
    ];
  const due = dueNow(sitting, best.script);
  const later = best.script.slice(due.length).find(({ kind }) => kind === "SETTLEMENT");
  const act = carryingOut(sitting, due);
  return [
    make(
      "p",
      { "data-script": JSON.stringify(best.script) },
      make("strong", {}, `${names[me]} should ${scriptInWords(game, due)}`),
      `${gainIfAny(best.change)}.${later ? ` The second settlement should then go on ${siteName(game, later.what)}.` : ""} Why: ${why}.`,
    ),
    isActor && act && button("Do that", act),
    second &&
      runnerUp(sitting, { words: scriptInWords(game, dueNow(sitting, second.script)), change: second.change }, isClose),
  ];
}

/**
 * Where the last step has an outcome, the reader is then asked for it.
 * @type {(sitting: Sitting, script: Move[]) => (() => void) | undefined}
 */
function carryingOut(sitting, script) {
  const { kind, what } = script[script.length - 1];
  const before = script.slice(0, -1);
  const ask = (/** @type {object} */ asking) => () => {
    sitting.look({ asking });
    one(".turn").scrollIntoView({ block: "nearest", behavior: "instant" });
  };
  if (kind === "STEAL") return ask({ hex: script[0].what, victim: what });
  if (kind === "BUY_CARD") return ask({ to: "buy", first: before });
  if (kind === "ROLL") return before.length ? telling(sitting, ...before) : undefined;
  return kind === "ACCEPT" || kind === "DECLINE" ? undefined : telling(sitting, ...script);
}

/** @type {(sitting: Sitting, trade: Trade, found?: import("#catan/judge.js").Verdicts) => Child} */
export function tradeVerdicts(sitting, trade, found = sitting.answer.trades?.get(trade)) {
  const { game, me } = sitting;
  const parties = [...(found?.judged.verdicts.keys() ?? [])].sort((a, b) => Number(b === me) - Number(a === me));
  const drop = () => {
    const without = {
      ...game,
      offer: trade === game.offer ? null : game.offer,
      trades: game.trades.filter((each) => each !== trade),
    };
    const turn = { ...game.turn, rolled: game.turn.rolled || trade === game.offer };
    sitting.change(() => ({ game: looked({ ...without, turn }), said: `${trade.name} is dropped.` }));
  };
  const isStated = statedTrades(game).includes(trade);
  return make(
    "section",
    { class: isStated ? "verdicts" : "offer", "data-transfers": JSON.stringify(transfersIn(game, trade)) },
    make("h2", {}, isStated ? trade.name : `${trade.name} for ${sitting.names[me]}`),
    make("p", {}, `${termsInWords(game, trade)}.`, found && ` ${found.why}.`),
    ...(found
      ? parties.map((each) => make("p", { class: "stated" }, ...verdict(sitting, found.judged, each)))
      : [busy("Playing on with it, and without…")]),
    buttons(
      button("The trade was made", telling(sitting, offerOf(trade)), { class: "main" }),
      isStated && button("Drop it", drop),
    ),
  );
}

/** @type {(sitting: Sitting) => Child} */
export function bestOffer(sitting) {
  const { answer, game, names, me } = sitting;
  const mayOffer = game.seen.phase === "AFTER_ROLL" && me === game.turn.mover && Array.isArray(game.players[me].hand);
  if (!mayOffer || sitting.judged === "idle") return false;
  if (answer.offer === undefined) return busy("Looking for an offer to make…");
  if (answer.offer) return tradeVerdicts(sitting, answer.offer.trade, answer.offer);
  return note(
    `The search found no ${game.trades.length ? "other " : ""}offer that surely helps ${names[me]} and suits the other side.`,
  );
}
