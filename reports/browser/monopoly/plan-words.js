// A building plan, as the steps to take.
import { levelInWords, MORTGAGED } from "#monopoly/board.js";
import { built } from "#monopoly/frontier.js";
import { swatch } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { listed, money } from "#shared/words.js";

/**
 * @param {import("#monopoly/board.js").Board} board
 * @param {number[]} now The levels before it.
 * @param {import("#monopoly/frontier.js").Plan} plan
 */
export function steps(board, now, plan) {
  const after = built(now, plan);
  const names = (/** @type {number[]} */ streets) => listed(streets.map((at) => board.squares[at].name));
  const items = plan.jobs.map(({ group, cost }) => {
    const mortgaged = group.positions.filter((at) => now[at] === MORTGAGED);
    const raised = group.positions.filter((at) => after[at] > Math.max(0, now[at]));
    const heights = [...new Set(raised.map((at) => after[at]))].sort().reverse();
    const targets = heights.map(
      (level) => `${levelInWords(level)} on ${names(raised.filter((at) => after[at] === level))}`,
    );
    const tasks = [
      mortgaged.length && `pay off the mortgage on ${names(mortgaged)}`,
      raised.length && `build evenly up to ${targets.join(", and ")}`,
    ];
    const text = `${tasks.filter(Boolean).join(", then ")} (${money(cost, board.currency)}).`;
    return make("li", { "data-group": group.name }, swatch(group.color), text[0].toUpperCase() + text.slice(1));
  });
  return make("ol", { class: "plan", "data-levels": after, "data-cost": plan.cost, "data-ept": plan.ept }, ...items);
}
