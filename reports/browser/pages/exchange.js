// Wheeler-Dealer: what to back with the reader's own cash and turns left.
import { choice, keepChoice, onArrival } from "#shared/address.js";
import { failure, labelled, menu, note, wholeNumber } from "#shared/controls.js";
import { make, show } from "#shared/dom.js";
import { load, messageOf } from "#shared/files.js";
import { counted, money, percent } from "#shared/words.js";

/** @typedef {[commodity: string | null, stake: number, worth: number, runnerUp: string | null, margin: number | null]} Best */

/**
 * As `site/exchanges.py` writes them. A goal's rows are by turns left, and then by bankroll.
 * @typedef {{ currency: string | null, bankrolls: number[], turns: number, goals: { target: number | null, rows: Best[] }[] }} Plans
 */

const MOST_CASH = 1e14;

/**
 * @param {Plans} plans
 * @param {number | null} target
 * @param {Best} best
 */
function advice({ currency }, target, [commodity, stake, worth, runnerUp, margin]) {
  const inMoney = (/** @type {number} */ amount) => money(amount, currency);
  const strong = (/** @type {string} */ text) => make("strong", {}, text);
  if (target !== null && worth === 0)
    return [strong(`${inMoney(target)} is out of reach.`), " No run of luck would get there in time."];
  if (commodity === null)
    return [strong("Back nothing."), " There is no bet that you can pay for, or none that helps."];
  const result =
    target === null
      ? `you make ${inMoney(worth)} on average from here`
      : `you end with ${inMoney(target)} or more ${percent(worth, 1)} of the time`;
  if (margin === 0)
    return [
      strong(`It is a tie: ${commodity} or ${runnerUp}.`),
      ` With either, and the best bets afterwards, ${result}.`,
    ];
  const loss = target === null ? inMoney(margin ?? 0) : percent(margin ?? 0, 2);
  const gap = /[1-9]/.test(loss) ? `${loss} lower` : "only a shade lower";
  const reason =
    runnerUp === null ? "It is the only one that you can pay for." : `With the next best, ${runnerUp}, that is ${gap}.`;
  return [strong(`Back ${commodity}, for ${inMoney(stake)}.`), ` With the best bets afterwards, ${result}. ${reason}`];
}

/**
 * @param {HTMLElement} page
 * @param {string} file
 */
export async function start(page, file) {
  /** @type {Plans} */
  let plans;
  try {
    plans = await load(file);
  } catch (error) {
    return show(page, ...failure(messageOf(error), () => start(page, file)));
  }
  const { currency, bankrolls, goals } = plans;

  function draw() {
    const set = (/** @type {string} */ name) => (/** @type {number | null} */ value) => {
      keepChoice(name, String(value ?? ""));
      draw();
    };
    const cash = Math.max(0, Math.trunc(Number(choice("cash") ?? bankrolls[Math.floor(bankrolls.length / 10)])) || 0);
    const turns = Math.min(plans.turns, Math.max(1, Math.trunc(Number(choice("turns"))) || Math.ceil(plans.turns / 2)));
    const { target, rows } = goals.find((goal) => String(goal.target) === choice("target")) ?? goals[0];
    const place = Math.max(
      0,
      bankrolls.findLastIndex((bankroll) => bankroll <= cash),
    );
    /** @type {[number, string][]} */
    const spans = Array.from({ length: plans.turns }, (_, index) => [index + 1, counted(index + 1, "turn")]);
    /** @type {[number | null, string][]} */
    const aims = goals.map(({ target }) => [
      target,
      target === null ? "the most cash on average" : `ending with ${money(target, currency)}`,
    ]);
    show(
      page,
      labelled("Your cash", wholeNumber(cash, set("cash"), MOST_CASH)),
      labelled("Your turns left", menu(spans, turns, set("turns"))),
      labelled("Your aim", menu(aims, target, set("target"))),
      make(
        "p",
        { class: "answer", "aria-live": "polite" },
        ...advice(plans, target, rows[(turns - 1) * bankrolls.length + place]),
      ),
      bankrolls[place] !== cash &&
        note(
          `This is the plan for ${money(bankrolls[place], currency)}, the nearest sum below yours that we worked out.`,
        ),
    );
  }
  onArrival(draw);
}
