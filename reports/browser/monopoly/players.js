// Who is playing, their cash and places, payments between them, and leaving the game.
import { Refusal } from "#engine/reasons.js";
import { looked } from "#monopoly/clerk.js";
import { MOST_CASH } from "#monopoly/file.js";
import { BANK, MOST_PLAYERS, nameOf, newcomer, reseated, spareName, turnOf, withPlayer } from "#monopoly/game.js";
import { token } from "#monopoly/ring.js";
import { telling } from "#monopoly/turn.js";
import { button, buttons, labelled, menu, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { numbered, upTo } from "#shared/lists.js";
import { counted, money } from "#shared/words.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */
/** @typedef {import("#monopoly/game.js").Game} Game */

const LONGEST_NAME = 40;

/** @type {(sitting: Sitting, said: string, changed: (game: Game) => Game) => void} */
function correct(sitting, said, changed) {
  sitting.change((game) => ({ game: looked(changed(game)), said }));
}

/** @type {(sitting: Sitting, me: number) => import("#shared/dom.js").Child} */
export function cashField(sitting, me) {
  const { board, players } = sitting.game;
  const { name, cash } = players[me];
  const enter = (/** @type {number} */ typed) =>
    correct(
      sitting,
      `${name}'s cash goes from ${money(cash, board.currency)} to ${money(typed, board.currency)}.`,
      (game) => withPlayer(game, me, { cash: typed }),
    );
  return wholeNumber(cash, enter, MOST_CASH, false);
}

/** @param {Sitting} sitting */
export function playersView(sitting) {
  const { game, names } = sitting;
  const { board, players, jackpot, next, turn } = game;
  const join = () => {
    const shape = upTo(MOST_PLAYERS).find((each) => players.every((player) => player.token !== each)) ?? 0;
    const player = newcomer(game, spareName(players), shape);
    correct(sitting, `${player.name} joins.`, () =>
      reseated({ ...game, players: [...players, player] }, upTo(players.length + 1)),
    );
  };
  const pass = (/** @type {number | null} */ next) =>
    correct(sitting, `${next === null ? "Anyone may throw" : `${names[next]} throws`} next.`, () => ({
      ...game,
      next,
      turn: turnOf(next ?? 0),
    }));
  const fill = (/** @type {number} */ jackpot) =>
    correct(sitting, `Free Parking holds ${money(jackpot, board.currency)}.`, () => ({ ...game, jackpot }));
  return [
    payment(sitting),
    make("h2", {}, "The players, in order"),
    ...players.map((_, me) => player(sitting, me)),
    button("Add a player", join, { disabled: players.length >= MOST_PLAYERS }),
    labelled("Whose turn", menu([...numbered(names), [null, "not known"]], next === null ? null : turn.mover, pass)),
    board.hasJackpot && labelled("On Free Parking", wholeNumber(jackpot, fill, MOST_CASH, false)),
  ];
}

/** @param {Sitting} sitting */
function payment(sitting) {
  /** @type {[number, string][]} */
  const purses = [...numbered(sitting.names), [BANK, "the bank"]];
  const { payer, payee, amount = 0 } = sitting.picked;
  const known = (/** @type {number} */ who) => purses.some(([each]) => each === who);
  const [player, subject] = [known(payer) ? payer : sitting.me, known(payee) ? payee : BANK];
  const pay = () => {
    if (sitting.picked.amount) telling(sitting, "PAY", { player, subject, amount: sitting.picked.amount })();
    sitting.look({ picked: { amount: 0 }, view: sitting.game.debts.length ? "game" : sitting.view });
  };
  return make(
    "div",
    { class: "payment", role: "group", "aria-label": "A payment" },
    labelled(
      "From",
      menu(purses, player, (payer) => sitting.look({ picked: { payer } })),
    ),
    labelled(
      "To",
      menu(purses, subject, (payee) => sitting.look({ picked: { payee } })),
    ),
    labelled(
      "Sum",
      wholeNumber(amount, (amount) => sitting.look({ picked: { amount } }), MOST_CASH),
    ),
    button("Pay", pay, { disabled: player === subject }),
  );
}

/** @type {(sitting: Sitting, me: number) => import("#shared/dom.js").Child} */
function player(sitting, me) {
  const { game, names } = sitting;
  const { board, players } = game;
  const { name, at, tries, cards } = players[me];
  const rename = (/** @type {import("#shared/controls.js").Typed} */ { currentTarget: field }) => {
    const typed = field.value.trim();
    correct(sitting, `${name} is now called ${typed}.`, () => {
      if (
        !typed ||
        typed.toLowerCase() === nameOf(game, BANK) ||
        names.some((other, each) => each !== me && other.toLowerCase() === typed.toLowerCase())
      )
        throw new Refusal("each player needs a name of their own");
      sitting.rename(name, typed);
      return withPlayer(game, me, { name: typed });
    });
    field.value = sitting.names[me];
  };
  const [size, spots] = [board.squares.length, places(game)];
  const stand = (/** @type {number} */ spot) =>
    correct(sitting, `${name}'s token is put at: ${new Map(spots).get(spot)}.`, () => ({
      ...withPlayer(game, me, spot < size ? { at: spot, tries: null } : { at: board.jail ?? 0, tries: spot - size }),
      ...(me === game.turn.mover && game.next !== null && { turn: turnOf(me), next: me }),
    }));
  const hold = (/** @type {number} */ cards) =>
    correct(sitting, `${name} has ${counted(cards, "jail card")}.`, () => withPlayer(game, me, { cards }));
  const moveUp = () =>
    correct(sitting, `${name} now plays before ${names[me - 1]}.`, () =>
      reseated(game, upTo(names.length).toSpliced(me - 1, 2, me, me - 1)),
    );
  const isLeaving = sitting.asking?.leaver === me;
  const heirs = [...upTo(names.length).filter((each) => each !== me), BANK].map((subject) =>
    button(nameOf(game, subject), telling(sitting, "GO_BANKRUPT", { player: me, subject })),
  );
  return make(
    "div",
    { class: "seat", role: "group", "aria-label": name },
    make("span", { class: "mark" }, token(game, me)),
    labelled("Name", make("input", { value: name, maxlength: LONGEST_NAME, autocomplete: "off", onchange: rename })),
    labelled("Cash", cashField(sitting, me)),
    labelled("Jail cards", menu(numbered(upTo(board.jailCardDecks.length + 1).map(String)), cards, hold)),
    button("↑", moveUp, { disabled: me === 0, "aria-label": "Play earlier" }),
    labelled("Place", menu(spots, tries === null ? at : size + tries, stand)),
    button(isLeaving ? "Keep" : "Remove", () => sitting.look({ asking: isLeaving ? null : { leaver: me } }), {
      disabled: names.length < 2,
      "aria-expanded": String(isLeaving),
    }),
    isLeaving &&
      make(
        "div",
        { class: "heirs", role: "group", "aria-label": "Who is owed" },
        make("p", {}, `Who is owed? They take all that ${name} has.`),
        buttons(...heirs),
      ),
  );
}

/**
 * A prisoner's place is the number of squares, plus the throws that they have missed.
 * @param {Game} game
 * @returns {[number, string][]}
 */
function places({ board: { squares, jail }, engine }) {
  /** @type {[number, string][]} */
  const cells = upTo(engine.records.game.rules.jailTurns).map((tries) => [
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
