// The players' win chances, which are also the buttons that choose a player.
import { note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { percent } from "#shared/words.js";

/** @typedef {import("#analysis/sitting.js").Table} Table */

/** @param {Table} table */
export function standings({ position, trade, chances, change }) {
  const buttons = position.players.map(({ name }, me) => {
    const turned = me === trade.partner ? { ...trade, me, partner: trade.me, price: -trade.price } : { ...trade, me };
    const chance = chances[me];
    const figure = chance < 0.005 ? "<1%" : chance > 0.995 ? ">99%" : percent(chance);
    return make(
      "button",
      {
        type: "button",
        class: `player-${me}`,
        style: `--chance:${percent(chance)}`,
        "aria-pressed": String(me === trade.me),
        "data-chance": chance,
        onclick: () => change({ trade: turned }),
      },
      make("span", {}, name),
      " ",
      make("strong", {}, figure),
    );
  });
  return make(
    "div",
    { class: "standings", role: "group", "aria-label": "Chances of winning. Choose a player" },
    ...buttons,
  );
}

/** @param {Table} table */
export function doubts({ board, evaluator, position, trade, chances }) {
  const { chance, typicalChance } = evaluator.weights.errors;
  const mine = chances[trade.me];
  const margin = chance * Math.sqrt(mine * (1 - mine) + 0.002);
  const range = `${percent(Math.max(0, mine - margin))} and ${percent(Math.min(1, mine + margin))}`;
  return note(
    `These chances are estimates, for strong players. On the classic board they miss by ${Math.round(100 * typicalChance)} ` +
      `points on average, and by more while big trades are waiting to be made. ${position.players[trade.me].name}'s is very likely between ${range}.` +
      (board.tables.isFamiliar
        ? ""
        : " This board is unlike those that the estimates were learnt on, so they may be far worse."),
  );
}
