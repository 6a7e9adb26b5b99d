// Handing out the deeds, and their houses and mortgages.
import { BANK, evenly, HOTEL, inBank, levelInWords, MORTGAGED, upTo } from "#monopoly/board.js";
import { isFull, withOwner, withPlayer } from "#monopoly/position.js";
import { labelled, menu, note, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#analysis/sitting.js").Table} Table */

/** @param {Table} table */
export function deedsView(table) {
  const { board, position, trade, change } = table;
  const { me } = trade;
  const { name, cash } = position.players[me];
  const { houses, hotels } = inBank(board, position.levels);
  const give = (/** @type {number[]} */ deeds) => () => {
    const owner = deeds.every((at) => position.owners[at] === me) ? BANK : me;
    change({ position: withOwner(board, position, deeds, owner) });
  };
  const rows = board.groups.map(({ name: group, color, positions }) =>
    make(
      "div",
      { class: "group" },
      make(
        "button",
        { type: "button", style: `border-color:${color}`, "aria-label": `All of ${group}`, onclick: give(positions) },
        "All",
      ),
      make("div", { class: "deeds" }, ...positions.map((at) => deed(table, at, give([at])))),
    ),
  );
  const enter = (/** @type {number} */ cash) => change({ position: withPlayer(position, me, { cash }) }, `cash ${me}`);
  return [
    labelled(`${name}'s cash`, wholeNumber(cash, enter)),
    note(`Tap ${name}'s deeds, then choose the next player above. Tap a deed again to return it to the bank.`),
    ...rows,
    !board.rules.unlimitedHouses &&
      note(`The bank has ${counted(houses, "house")} and ${counted(hotels, "hotel")} left.`),
  ];
}

/**
 * @param {Table} table
 * @param {number} at
 * @param {() => void} onclick
 */
function deed({ board, position, change }, at, onclick) {
  const { name, group } = board.squares[at];
  const owner = position.owners[at];
  const heights = upTo(isFull(board, position, at) ? HOTEL + 1 : 1);
  /** @type {[number, string, boolean][]} */
  const options = [...heights, MORTGAGED].map((level) => {
    const { houses, hotels } = inBank(board, evenly(board, position.levels, at, level));
    const bare = heights.length > 1 ? "no houses" : "active";
    return [level, level ? levelInWords(level) : bare, houses < 0 || hotels < 0];
  });
  const set = (/** @type {number} */ level) =>
    change({ position: { ...position, levels: evenly(board, position.levels, at, level) } });
  const style = { style: `--group:${board.groups[group].color}`, "data-level": position.levels[at] };
  return make(
    "div",
    { class: owner === BANK ? "deed" : `deed owned player-${owner}`, ...style },
    make(
      "button",
      { type: "button", onclick },
      make("span", {}, name),
      " ",
      make("b", {}, position.players[owner]?.name ?? "bank"),
    ),
    menu(options, position.levels[at], set, { "aria-label": `State of ${name}`, disabled: owner === BANK }),
  );
}
