// Who is playing, with what cash, and where they stand.
import { sum, upTo } from "#monopoly/board.js";
import { LONGEST_NAME, MOST_PLAYERS, withNewcomer, without, withPlayer } from "#monopoly/position.js";
import { button, labelled, menu, note, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#analysis/sitting.js").Table} Table */

/** @param {Table} table */
export function playersView(table) {
  const { board, position, change } = table;
  const { players, turn, jackpot } = position;
  /** @type {[number | null, string][]} */
  const movers = players.map(({ name }, me) => [me, name]);
  const setJackpot = (/** @type {number} */ jackpot) => change({ position: { ...position, jackpot } }, "jackpot");
  return [
    note("List the players in the order of play. Remove anyone who is bankrupt."),
    ...players.map((_, me) => player(table, me)),
    button("Add a player", () => change({ position: withNewcomer(board, position) }), {
      disabled: players.length >= MOST_PLAYERS,
    }),
    labelled(
      "Next to throw",
      menu([...movers, [null, "not known"]], turn, (turn) => change({ position: { ...position, turn } })),
    ),
    board.rules.freeParkingJackpot && labelled("On Free Parking", wholeNumber(jackpot, setJackpot)),
  ];
}

/**
 * @param {Table} table
 * @param {number} me
 */
function player({ board, position, change }, me) {
  const { name, cash, at, tries, cards } = position.players[me];
  /** @type {(changes: Partial<import("#monopoly/position.js").Player>, field?: string) => void} */
  const set = (changes, field) => change({ position: withPlayer(position, me, changes) }, field && `${field} ${me}`);
  const rename = (/** @type {import("#shared/controls.js").Typed} */ { currentTarget: field, type }) => {
    const typed = field.value.trim();
    const isTaken = position.players.some(
      (other, each) => each !== me && other.name.toLowerCase() === typed.toLowerCase(),
    );
    if (typed && !isTaken) set({ name: typed }, "name");
    else if (type === "change") field.value = name;
  };
  const size = board.squares.length;
  const stand = (/** @type {number} */ state) =>
    set(state < size ? { at: state, tries: null } : { at: board.jail ?? 0, tries: state - size });
  const spare = board.jailCards - sum(position.players.map((each) => each.cards));
  /** @type {[number, string][]} */
  const hands = upTo(cards + spare + 1).map((count) => [count, String(count)]);
  return make(
    "div",
    { class: `seat player-${me}`, role: "group", "aria-label": name },
    labelled(
      "Name",
      make("input", { value: name, maxlength: LONGEST_NAME, autocomplete: "off", oninput: rename, onchange: rename }),
    ),
    labelled(
      "Cash",
      wholeNumber(cash, (cash) => set({ cash }, "cash")),
    ),
    labelled(
      "Jail cards",
      menu(hands, cards, (cards) => set({ cards })),
    ),
    labelled("Place", menu(places(board), tries === null ? at : size + tries, stand)),
    button("Remove", () => change({ position: without(position, me) }), { disabled: position.players.length <= 2 }),
  );
}

/**
 * A prisoner's place is the number of squares, plus the throws that they have missed.
 * @param {import("#monopoly/board.js").Board} board
 * @returns {[number, string][]}
 */
function places({ squares, jail, rules }) {
  /** @type {[number, string][]} */
  const cells = upTo(rules.jailTurns).map((tries) => [
    squares.length + tries,
    tries ? `In jail, missed ${counted(tries, "throw")}` : "In jail",
  ]);
  return squares.flatMap(({ name, kind }, at) => {
    const isRepeated = squares.some((other, place) => other.name === name && place !== at);
    if (kind === "go_to_jail") return [];
    return at === jail
      ? [[at, "Just visiting"], ...cells]
      : [[at, isRepeated ? `${name}, after ${squares.at(at - 1)?.name}` : name]];
  });
}
