// Setting up or correcting who has each deed, and its houses or mortgage. No money moves.
import { HOTEL, levelInWords, MORTGAGED } from "#monopoly/board.js";
import { happen } from "#monopoly/clerk.js";
import { BANK, nameOf } from "#monopoly/game.js";
import { cashField } from "#monopoly/players.js";
import { token } from "#monopoly/ring.js";
import { labelled, menu, note } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { upTo } from "#shared/lists.js";
import { counted, listed } from "#shared/words.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */

/** @param {Sitting} sitting */
export function deedsView(sitting) {
  const { game, me, names } = sitting;
  const { board, owners, seen } = game;
  const give = (/** @type {number[]} */ deeds) => () =>
    sitting.change((before) => {
      const player = deeds.every((at) => owners[at] === me) ? BANK : me;
      const after = deeds.reduce((now, subject) => happen(now, "SET_OWNER", { subject, player }).game, before);
      const from = [...new Set(deeds.map((at) => owners[at]))]
        .filter((each) => each !== player)
        .map((each) => nameOf(game, each));
      const what = listed(deeds.map((at) => board.squares[at].name));
      return {
        game: after,
        said: `${what} ${deeds.length > 1 ? "go" : "goes"} from ${listed(from)} to ${nameOf(game, player)}.`,
      };
    });
  const rows = board.groups.map(({ name, color, positions }) =>
    make(
      "div",
      { class: "group" },
      make(
        "button",
        { type: "button", style: `border-color:${color}`, "aria-label": `All of ${name}`, onclick: give(positions) },
        "All",
      ),
      make("div", { class: "deeds" }, ...positions.map((at) => deed(sitting, at, give([at])))),
    ),
  );
  return [
    labelled(`${names[me]}'s cash`, cashField(sitting, me)),
    note(
      `Tap ${names[me]}'s deeds, then choose the next player above. A second tap returns a deed to the bank. No money moves here.`,
    ),
    ...rows,
    board.hasShortage &&
      note(`The bank has ${counted(seen.houses, "house")} and ${counted(seen.hotels, "hotel")} left.`),
  ];
}

/** @type {(sitting: Sitting, at: number, onclick: () => void) => import("#shared/dom.js").Child} */
function deed(sitting, at, onclick) {
  const { game } = sitting;
  const [{ name, group }, owner] = [game.board.squares[at], game.owners[at]];
  const heights = upTo(game.seen.deeds[at].isInFullGroup ? HOTEL + 1 : 1);
  /** @type {[number, string][]} */
  const options = [...heights, MORTGAGED].map((level) => [
    level,
    level || heights.length > 1 ? levelInWords(level) : "active",
  ]);
  const set = (/** @type {number} */ amount) =>
    sitting.change((before) => {
      const { game: after } = happen(before, "SET_LEVEL", { subject: at, amount });
      const changed = after.levels.flatMap((level, each) =>
        level === before.levels[each] ? [] : [game.board.squares[each].name],
      );
      return { game: after, said: `${listed(changed)}: ${levelInWords(amount)}.` };
    });
  return make(
    "div",
    {
      class: owner === BANK ? "deed" : owner === sitting.me ? "deed owned mine" : "deed owned",
      style: `--group:${game.board.groups[group].color}`,
      "data-level": game.levels[at],
    },
    make(
      "button",
      { type: "button", onclick },
      make("span", {}, name),
      " ",
      make("b", {}, owner !== BANK && token(game, owner), game.players[owner]?.name ?? "bank"),
    ),
    menu(options, game.levels[at], set, { "aria-label": `State of ${name}`, disabled: owner === BANK }),
  );
}
