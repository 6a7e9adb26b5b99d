// Wheeler-Dealer: what to back with the reader's own cash and turns left.
import { choice, keepChoice, onArrival } from "#shared/address.js";
import { failure, labelled, menu, note, wholeNumber } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { load, messageOf } from "#shared/files.js";
import { counted, money, percent } from "#shared/words.js";

/**
 * As in `wheeler_dealer/bands.py`. A band runs from its cash up to the next band's.
 * @typedef {[cash: number, commodity: string | null, stake: number, worth: number, runnerUp: string | null, runnerUpStake: number | null, margin: number | null]} Band
 */

/**
 * As `site/exchanges.py` writes them.
 * @typedef {{ target: number | null, roundedTo: number | null }} Goal
 * @typedef {{ currency: string | null, cash: number, turns: number, goals: Goal[] }} Exchange
 */

const MOST_CASH = 1e14;

/** @param {number} chance */
function howOften(chance) {
  if (chance === 1) return "whatever the dice do";
  return `${chance > 0.999 ? "over 99.9%" : chance < 0.001 ? "under 0.1%" : percent(chance, 1)} of the time`;
}

/**
 * @param {string | null} currency
 * @param {Goal} goal
 * @param {Band} band
 */
function advice(currency, { target, roundedTo }, [, commodity, stake, worth, runnerUp, runnerUpStake, margin]) {
  const inMoney = (/** @type {number} */ amount) => money(amount, currency);
  const strong = (/** @type {string} */ text) => make("strong", {}, text);
  if (target !== null && worth === 0)
    return roundedTo
      ? [strong(`${inMoney(target)} looks out of reach.`), " We found no run of luck that gets there in time."]
      : [strong(`${inMoney(target)} is out of reach.`), " No run of luck would get there in time."];
  const result =
    target === null
      ? `you ${worth < 0 ? "lose" : "make"} ${inMoney(Math.abs(worth))} on average from here`
      : `you end with ${inMoney(target)} or more ${howOften(worth)}`;
  if (commodity === null) {
    const why = runnerUp === null ? "There is no bet that you can pay for." : "No bet helps.";
    return [strong("Back nothing."), ` ${why}${target === null ? "" : ` If you wait, ${result}.`}`];
  }
  if (margin === 0)
    return [
      strong(`It is a tie: ${commodity} or ${runnerUp}.`),
      ` Stake ${inMoney(stake)} on the first, or ${inMoney(runnerUpStake ?? 0)} on the second.`,
      ` With either, and the best bets afterwards, ${result}.`,
    ];
  const loss = target === null ? inMoney(margin ?? 0) : `${percent(margin ?? 0, 2).slice(0, -1)} percentage points`;
  const gap = /[1-9]/.test(loss) ? `${loss} worse` : "only a shade worse";
  const reason =
    runnerUp === null ? "It is the only one that you can pay for." : `The next best, ${runnerUp}, is ${gap}.`;
  return [strong(`Back ${commodity}, for ${inMoney(stake)}.`), ` With the best bets afterwards, ${result}. ${reason}`];
}

/**
 * @param {HTMLElement} page
 * @param {string} file
 */
export async function start(page, file) {
  /** @type {Exchange} */
  let exchange;
  try {
    exchange = await load(file);
  } catch (error) {
    return show(page, ...failure(messageOf(error), () => start(page, file)));
  }
  const { currency, goals } = exchange;
  /** @type {Map<string, Band[]>} */
  const plans = new Map();
  /** @type {Map<string, string>} */
  const failures = new Map();

  /**
   * @param {Goal} goal
   * @param {number} turns
   * @param {number} cash
   */
  function answer(goal, turns, cash) {
    const path = `${file}/${goal.target ?? "cash"}-${turns}`;
    const message = failures.get(path);
    if (message)
      return failure(message, () => {
        failures.delete(path);
        draw();
      });
    const band = plans.get(path)?.findLast(([from]) => from <= cash);
    if (!band)
      load(path)
        .then(
          (bands) => plans.set(path, bands),
          (error) => failures.set(path, messageOf(error)),
        )
        .then(draw);
    const words = band ? advice(currency, goal, band) : ["Looking it up…"];
    return [make("p", { class: "answer", "aria-live": "polite" }, ...words)];
  }

  function draw() {
    const set = (/** @type {string} */ name) => (/** @type {number | null} */ value) => {
      keepChoice(name, String(value ?? ""));
      draw();
    };
    const cash = Math.min(MOST_CASH, Math.max(0, Math.trunc(Number(choice("cash") ?? exchange.cash)) || 0));
    const most = exchange.turns;
    const turns = Math.min(most, Math.max(1, Math.trunc(Number(choice("turns"))) || Math.ceil(most / 2)));
    const goal = goals.find(({ target }) => String(target) === choice("target")) ?? goals[0];
    /** @type {[number, string][]} */
    const spans = Array.from({ length: most }, (_, index) => [index + 1, counted(index + 1, "turn")]);
    /** @type {[number | null, string][]} */
    const aims = goals.map(({ target }) => [
      target,
      target === null ? "the most cash on average" : `ending with ${money(target, currency)}`,
    ]);
    show(
      page,
      labelled("Your cash", wholeNumber(cash, set("cash"), MOST_CASH)),
      labelled("Your turns left", menu(spans, turns, set("turns"))),
      labelled("Your aim", menu(aims, goal.target, set("target"))),
      ...answer(goal, turns, cash),
      goal.roundedTo !== null &&
        note(
          `This is approximate: the plan rounds your cash down each turn, by less than ${money(goal.roundedTo, currency)}.`,
        ),
    );
  }
  onArrival(draw);
}
