// Who is winning, what the chosen player should do now, and what they should offer.
import { happen } from "#monopoly/clerk.js";
import { soundTrades } from "#monopoly/file.js";
import { BANK } from "#monopoly/game.js";
import { dealingsInWords } from "#monopoly/story.js";
import { bid } from "#monopoly/turn.js";
import { bestOffer, tradeVerdicts } from "#monopoly/verdicts.js";
import { button, note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { busy, gainIfAny, keptOn, method, runnerUp, whoIsWinning } from "#table/findings.js";
import { trail } from "#table/trail.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */
/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/judge.js").Move} Move */

const GREYS = ["#39424c", "#dde2e7", "#7a848e", "#f4f6f8", "#14181d", "#aab3bc", "#56616c", "#c5ccd3"];

/** @param {Sitting} sitting */
export function adviceView(sitting) {
  const { game, me, names } = sitting;
  const [chart, trades] = [trail(sitting, (_, place) => GREYS[place % GREYS.length]), soundTrades(game)];
  if (sitting.judged === "idle")
    return [game.debts.length > 0 && note("The chances wait until the debt is settled."), chart];
  const planner = make("a", { href: `planner.html#${new URLSearchParams({ for: names[me] })}` }, "the planner");
  return [
    whoIsWinning(
      sitting,
      trades.length ? `, if ${trades.length > 1 ? "the trades on offer are" : "the trade on offer is"} refused` : "",
    ),
    keptOn(sitting),
    make("div", { class: "answer" }, ...decision(sitting)),
    ...trades.map((trade) =>
      make("section", { class: "verdicts" }, make("h2", {}, trade.name), ...tradeVerdicts(sitting, trade)),
    ),
    bestOffer(sitting),
    chart,
    game.owners.some((owner, at) => owner === me && game.seen.deeds[at].isInFullGroup) &&
      make("p", { class: "note" }, "For the most rent that any sum can build, see ", planner, "."),
    method(sitting),
  ];
}

/** @param {Sitting} sitting */
function decision(sitting) {
  const { game, me, names, answer } = sitting;
  if (!answer.decision) return [busy(`Weighing ${names[me]}'s plans…`)];
  const { moves, isClose, why } = answer.decision;
  const [best, second] = moves;
  const words = moveInWords(game, me, best);
  const isBuying = game.turn.waitsFor === game.engine.constants.sheet.A_BUYER;
  const { at } = game.players[isBuying ? game.turn.mover : me];
  const { name, group } = game.board.squares[at];
  const sale =
    group >= 0 && game.owners[at] === BANK && make("div", { class: "sale" }, `${name} is unsold. `, bid(sitting, at));
  if (isBuying && !best.steps.length) return [sale];
  return [
    sale,
    make(
      "p",
      { "data-steps": JSON.stringify(stepsIn(game, best)) },
      make("strong", {}, `${names[me]} should ${words}`),
      `${gainIfAny(best.change)}. Why: ${why}.`,
    ),
    best.steps.length > 0 &&
      button("Do that", () =>
        sitting.change((before) => carriedOut(before, best, `${names[me]} has done as advised: ${words}.`)),
      ),
    second && runnerUp(sitting, { words: moveInWords(game, me, second), change: second.change }, isClose),
  ];
}

/** @type {(game: Game, move: Move) => [happening: string, at: number][]} */
function stepsIn({ engine }, { steps }) {
  const kinds = ["BUILD", "MORTGAGE", "LIFT"];
  return steps.map(({ action, position }) => [
    String(kinds.find((kind) => engine.constants.record[kind] === action)),
    position,
  ]);
}

/** @type {(game: Game, move: Move, said: string) => { game: Game, said: string }} */
function carriedOut(game, move, said) {
  return {
    game: stepsIn(game, move).reduce((now, [what, subject]) => happen(now, what, { subject }).game, game),
    said,
  };
}

/** @type {(game: Game, me: number, move: Move) => string} */
function moveInWords(game, me, move) {
  const { engine, players, owners, seen } = game;
  const tasks = dealingsInWords(game, stepsIn(game, move));
  const { LEAVE, STAY } = engine.constants.record;
  const jail = { [STAY]: "stay in jail", [LEAVE]: `${players[me].cards ? "use a card" : "pay"} to leave jail` }[
    move.jail
  ];
  const canBuild = owners.some((owner, at) => owner === me && seen.deeds[at].isInFullGroup);
  return [jail, tasks].filter(Boolean).join("; ") || (canBuild ? "build nothing" : "play on");
}
