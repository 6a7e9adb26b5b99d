// The middle of the board: one tap for whatever the turn is waiting for, or a square's own card.
import { levelInWords } from "#monopoly/board.js";
import { happen, looked } from "#monopoly/clerk.js";
import { MOST_CASH } from "#monopoly/file.js";
import { BANK, nameOf, turnOf } from "#monopoly/game.js";
import { button, buttons, labelled, note, prompt, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { upTo } from "#shared/lists.js";
import { money } from "#shared/words.js";

/** @typedef {import("#monopoly/page.js").Sitting} Sitting */
/** @typedef {import("#shared/dom.js").Child} Child */

/**
 * What a tap does. `quiet` is said if the rules have nothing to report.
 * @type {(sitting: Sitting, happening: string, details?: import("#monopoly/clerk.js").Details, quiet?: string) => () => void}
 */
export function telling(sitting, happening, details = {}, quiet = "") {
  return () =>
    sitting.change((before) => {
      const { game, said } = happen(before, happening, details);
      const [debt] = game.debts.slice(before.debts.length);
      return { game, said: `${said || quiet}${debt ? ` ${debtInWords(game, debt)}` : ""}`.trim() };
    });
}

/** @type {(game: import("#monopoly/game.js").Game, debt: import("#monopoly/game.js").Debt) => string} */
function debtInWords(game, { debtor, creditor, amount }) {
  return `${nameOf(game, debtor)} owes ${nameOf(game, creditor)} ${money(amount, game.board.currency)}.`;
}

/** @type {(sitting: Sitting) => Child[]} */
export function turnPanel(sitting) {
  const { game, asking } = sitting;
  const { players, turn, debts, next, engine } = game;
  const waits = engine.constants.sheet;
  if (players.length < 2) return [prompt(`${players[0].name} has won.`)];
  if (asking?.square !== undefined) return squareCard(sitting, asking.square);
  if (debts.length) return debt(sitting);
  if (next === null) return whoThrows(sitting);
  if (turn.waitsFor === waits.A_BUYER) return asking?.price === undefined ? purchase(sitting) : auction(sitting);
  if (turn.waitsFor === waits.A_CARD) return cards(sitting);
  if (turn.waitsFor === waits.A_TAX_CHOICE) return tax(sitting);
  return throws(sitting, turn.waitsFor === waits.A_RENT_THROW);
}

/** @param {Sitting} sitting */
function whoThrows(sitting) {
  const choices = sitting.names.map((name, next) =>
    button(name, () =>
      sitting.change((game) => ({ game: looked({ ...game, next, turn: turnOf(next) }), said: `${name} throws next.` })),
    ),
  );
  return [prompt("Who throws next?"), buttons(...choices)];
}

/** @type {(sitting: Sitting, isForRent: boolean) => Child[]} */
function throws(sitting, isForRent) {
  const { engine, players, turn, board } = sitting.game;
  const { name, tries, cards } = players[turn.mover];
  engine.sitAt(sitting.game.table);
  const { throwOdds, doublesOdds, longestThrow, diceCount, rules } = engine.records.game;
  const totals = upTo(longestThrow + 1);
  /** @type {(text: string, total: number, amount: number, label: string) => Child} */
  const key = (text, subject, amount, label) =>
    button(text, telling(sitting, "THROW", { subject, amount }), { "aria-label": label });
  const plain = totals.filter((total) => throwOdds[total] - (isForRent ? 0 : doublesOdds[total]) > 1e-12);
  const doubles = totals.filter((total) => !isForRent && doublesOdds[total]);
  const keys = [
    ...plain.map((total) => key(String(total), total, 0, `Throw ${total}`)),
    ...doubles.map((total) =>
      key(
        upTo(diceCount)
          .fill(total / diceCount)
          .join("·"),
        total,
        1,
        `Double ${total / diceCount}s`,
      ),
    ),
  ];
  if (isForRent) return [prompt(`${name} throws for the rent`), make("div", { class: "pad" }, ...keys)];

  return [
    prompt(`${name} ${tries === null ? "throws" : "is in jail, and throws"}${turn.doubles ? " again" : ""}`),
    make("div", { class: "pad", style: `--plain:${plain.length}` }, ...keys.slice(0, plain.length)),
    make("div", { class: "pad doubles" }, ...keys.slice(plain.length)),
    buttons(
      tries === null
        ? button("Passed Go", telling(sitting, "PASS_GO", { player: turn.mover }))
        : button(`Pay ${money(rules.jailFine, board.currency)} to leave`, telling(sitting, "LEAVE_JAIL")),
      tries !== null && cards > 0 && button("Use a card", telling(sitting, "LEAVE_JAIL", { subject: 1 })),
      button("Next turn", telling(sitting, "END_TURN", {}, `${name}'s turn is over.`)),
    ),
    rules.speedDie && note("With the speed die, tap the square that the token reaches."),
  ];
}

/** @type {(sitting: Sitting, at: number) => Child} */
export function bid(sitting, at) {
  const { bids } = sitting.answer;
  const most = bids && money(bids[at], sitting.game.board.currency);
  return make(
    "p",
    { class: "bid", "data-bid": bids?.[at] },
    most
      ? `${sitting.names[sitting.me]} should ${bids[at] < sitting.game.board.squares[at].price ? "pass, and bid" : "want it, at"} up to ${most}.`
      : "Weighing it…",
  );
}

/** @param {Sitting} sitting */
function purchase(sitting) {
  const { board, players, turn } = sitting.game;
  const { name, at } = players[turn.mover];
  const { price, name: deed } = board.squares[at];
  return [
    prompt(`${deed} is for sale`),
    bid(sitting, at),
    button(
      `${name} buys it for ${money(price, board.currency)}`,
      telling(sitting, "SELL_DEED", { player: turn.mover, amount: price }),
      { class: "main" },
    ),
    buttons(
      button("Auction", () => sitting.look({ asking: { price } })),
      button("Nobody buys", telling(sitting, "SELL_DEED", { player: BANK }, `${deed} stays in the bank.`)),
    ),
  ];
}

/** @param {Sitting} sitting */
function auction(sitting) {
  const { board, players, turn } = sitting.game;
  const { at } = players[turn.mover];
  const winners = players.map(({ name }, player) =>
    button(name, () => telling(sitting, "SELL_DEED", { player, amount: sitting.asking.price })()),
  );
  return [
    prompt(`Auction of ${board.squares[at].name}`),
    bid(sitting, at),
    labelled(
      "Winning bid",
      wholeNumber(sitting.asking.price, (price) => sitting.look({ asking: { price } }), MOST_CASH),
    ),
    make("div", { class: "buttons", role: "group", "aria-label": "Won by" }, make("span", {}, "Won by"), ...winners),
    button("Back", () => sitting.look({ asking: null })),
  ];
}

/** @param {Sitting} sitting */
function cards(sitting) {
  const { board, players, turn } = sitting.game;
  const deck = board.decks[turn.deck];
  const inOrder = [...new Set(deck.cards)].sort(new Intl.Collator("en", { numeric: true }).compare);
  const choices = inOrder.map((words) =>
    button(words, telling(sitting, "DRAW", { subject: deck.cards.indexOf(words) })),
  );
  const skip = button(
    "Another card",
    telling(sitting, "SELL_DEED", { player: BANK }, "Enter what the card does under Players."),
  );
  return [
    prompt(`${players[turn.mover].name} draws ${board.squares[players[turn.mover].at].name}`),
    make("div", { class: "cards" }, ...choices, skip),
  ];
}

/** @param {Sitting} sitting */
function tax(sitting) {
  const { board, players, turn } = sitting.game;
  const { name, price, percent } = board.squares[players[turn.mover].at];
  const choices = [money(price, board.currency), `${percent}% of their worth`];
  return [
    prompt(`${name}: ${players[turn.mover].name} pays`),
    buttons(...choices.map((words, subject) => button(words, telling(sitting, "CHOOSE_TAX", { subject })))),
  ];
}

/** @param {Sitting} sitting */
function debt(sitting) {
  const { game } = sitting;
  const [{ debtor, creditor, amount }] = game.debts;
  const [{ name, cash }, most] = [game.players[debtor], game.seen.raisable[debtor]];
  const inMoney = (/** @type {number} */ sum) => money(sum, game.board.currency);
  const short = `${name} has ${inMoney(cash)}, and can raise ${most < amount ? "only " : ""}${inMoney(most)} in all.`;
  return [
    prompt(debtInWords(game, game.debts[0])),
    cash < amount && note(`${short}${most < amount ? "" : " Tap a deed to sell or mortgage."}`),
    most >= amount &&
      button(cash < amount ? "Raise it as an expert would" : `Pay ${inMoney(amount)}`, telling(sitting, "SETTLE"), {
        class: "main",
      }),
    buttons(
      cash < amount &&
        button(
          `Bankrupt to ${nameOf(game, Math.min(BANK, creditor))}`,
          telling(sitting, "GO_BANKRUPT", { player: debtor, subject: creditor }),
        ),
      button("Let off", telling(sitting, "WAIVE", {}, `${name} is let off ${inMoney(amount)}.`)),
    ),
  ];
}

/** @type {(sitting: Sitting, at: number) => Child[]} */
function squareCard(sitting, at) {
  const { board, players, owners, levels, turn, seen, debts, engine } = sitting.game;
  const [{ name, kind, price, group }, deed] = [board.squares[at], seen.deeds[at]];
  const inMoney = (/** @type {number} */ sum) => money(sum, board.currency);
  /** @type {(words: string, amount: number, happening: string) => Child} */
  const dealing = (words, amount, happening) => {
    const deal = () => {
      telling(sitting, happening, { subject: at })();
      sitting.look({ asking: { square: at } });
    };
    return button(amount < 0 ? words : `${words}, ${inMoney(amount)}`, deal, { disabled: amount < 0 });
  };
  const isOwned = group >= 0 && owners[at] !== BANK;
  const rent = isOwned && levels[at] >= 0 ? ` Rent: ${inMoney(deed.rent)}${kind === "utility" ? " a pip" : ""}.` : "";
  const canMove = !debts.length && turn.waitsFor === engine.constants.sheet.A_THROW;
  const mover = players[turn.mover].name;
  const buy = () =>
    sitting.change((before) => {
      const paid = happen(before, "PAY", { player: sitting.me, subject: BANK, amount: price }).game;
      const { game } = happen(paid, "SET_OWNER", { player: sitting.me, subject: at });
      return { game, said: `${sitting.names[sitting.me]} buys ${name} for ${inMoney(price)}.` };
    });
  return [
    prompt(name),
    group >= 0 &&
      note(
        isOwned
          ? `${players[owners[at]].name}'s${levels[at] ? `, ${levelInWords(levels[at])}` : ""}.${rent}`
          : `For sale at ${inMoney(price)}.`,
      ),
    group >= 0 && !isOwned && sitting.judged !== "idle" && bid(sitting, at),
    isOwned &&
      make(
        "div",
        { class: "cards", "data-repeats": true },
        kind === "street" && dealing("Build", deed.toBuild, "BUILD"),
        kind === "street" && dealing("Sell one", deed.forSelling, "SELL"),
        dealing("Mortgage", deed.forMortgaging, "MORTGAGE"),
        dealing("Pay off", deed.toLift, "LIFT"),
      ),
    buttons(
      group >= 0 && !isOwned && !debts.length && button(`${sitting.names[sitting.me]} buys it`, buy),
      canMove &&
        at !== players[turn.mover].at &&
        button(`${mover} lands here`, telling(sitting, "MOVE_TO", { subject: at })),
      canMove && at === board.jail && button(`${mover} goes to jail`, telling(sitting, "GO_TO_JAIL")),
      button("Close", () => sitting.look({ asking: null })),
    ),
  ];
}
