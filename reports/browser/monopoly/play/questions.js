// The middle of the board: whatever the game is asking the reader, and the trade that they may offer.
import { MOST_CASH, transfersIn } from "#monopoly/file.js";
import { nameOf, partiesTo } from "#monopoly/game.js";
import { priced, squareCard, squaresIn } from "#monopoly/play/board.js";
import { DEALINGS } from "#monopoly/play/vocabulary.js";
import { ring } from "#monopoly/ring.js";
import { gifts } from "#monopoly/trade.js";
import { termsInWords } from "#monopoly/verdicts.js";
import { button, buttons, labelled, menu, note, prompt, wholeNumber } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { counted, money, sentence } from "#shared/words.js";

/** @typedef {Omit<import("#play/playing.js").Playing, "game"> & { match: import("#monopoly/play/match.js").Match, game: import("#monopoly/game.js").Game }} Playing */
/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {ReturnType<Playing["match"]["menu"]>} Menu */

/** @type {(playing: Playing, text: string, move: import("#play/rules.js").Move, isMain?: boolean) => Child} */
function key(playing, text, move, isMain = false) {
  return button(text, () => playing.play(move), { class: isMain && "main" });
}

/** @param {Playing} playing */
export function board(playing) {
  const { match, advice, game, since, me } = playing;
  const { DEED, BUILD, SELL, MORTGAGE, LIFT } = game.engine.constants.events;
  const changed = match.told.filter(
    ({ kind, number }) => number >= since && [DEED, BUILD, SELL, MORTGAGE, LIFT].includes(kind),
  );
  const offered = match.asked >= 0 && match.question === "TRADE" && match.offer?.deeds.map(([at]) => at);
  const marked = advice?.weighed
    ? squaresIn(game, advice.weighed.best)
    : offered || (playing.mayTrade ? changed.map(({ subject }) => subject) : []);
  if (playing.asking?.square !== undefined) {
    const own = match
      .menu()
      .filter(({ move, subject }) => DEALINGS.includes(move.action) && subject === playing.asking.square);
    return ring(playing, squareCard(playing, ...dealings(playing, own, false)), marked);
  }
  const latest = match.story(me, playing.mayTrade ? since : 0).at(-1);
  return ring(playing, [make("p", { class: "note lately" }, !offered && latest), ...question(playing)], marked);
}

/** @type {(playing: Playing, some: Menu, isNamed: boolean) => Child[]} */
function dealings(playing, some, isNamed) {
  const { board, seen } = some.length ? priced(playing.game) : playing.game;
  /** @type {Record<string, [string, "toBuild" | "forSelling" | "forMortgaging" | "toLift"]>} */
  const ways = {
    build: ["Build", "toBuild"],
    sell: ["Sell one", "forSelling"],
    mortgage: ["Mortgage", "forMortgaging"],
    lift: ["Pay off", "toLift"],
  };
  return some.map(({ move, subject, amount }) => {
    const [verb, sum] = ways[move.action];
    const where = isNamed ? `${move.action === "sell" || move.action === "build" ? " on" : ""} ${move.property}` : "";
    return key(playing, `${verb}${where}, ${money(amount || seen.deeds[subject][sum], board.currency)}`, move);
  });
}

/** @type {(playing: Playing) => Child[]} */
function question(playing) {
  const { match, game, me } = playing;
  if (match.asked < 0) {
    const isByWorth = game.players.filter(({ isOut }) => !isOut).length > 1;
    const words = `${match.winner === me ? "You have" : `${match.names[match.winner]} has`} won${isByWorth ? ", as the richest at the limit of rounds" : ""}.`;
    return [
      prompt(match.isReaderOut ? `The others played on without you. ${words}` : words),
      buttons(button("See the review", () => playing.look({ view: "review" }), { class: "main" })),
    ];
  }
  const [{ subject, amount }, choices] = [match.state.asked, match.menu()];
  const inMoney = (/** @type {number} */ sum) => money(sum, game.board.currency);
  const { cash, cards, at } = game.players[me];
  const square = game.board.squares[subject];
  /** @type {(title: string, ...texts: string[]) => Child[]} */
  const simple = (title, ...texts) => [
    prompt(title),
    buttons(...choices.map(({ move }, place) => key(playing, texts[place], move))),
  ];
  /** @type {(title: string, yes: [string, string], no: [string, string], ...more: Child[]) => Child[]} */
  const either = (title, yes, no, ...more) => [
    prompt(title),
    ...more,
    buttons(
      ...[yes, no].map(([text, action]) =>
        key(playing, text, choices.find(({ move }) => move.action === action)?.move ?? { action }),
      ),
    ),
  ];
  switch (match.question) {
    case "BUSINESS":
      return business(playing, choices);
    case "CASH":
      return [
        match.moves.findLast(({ action }) => !DEALINGS.includes(action))?.action === "bid" &&
          note("You have won the auction."),
        prompt(`You must pay ${nameOf(game, subject)} ${inMoney(amount)}, and have ${inMoney(cash)}`),
        make("div", { class: "cards", "data-repeats": true }, ...dealings(playing, choices, true)),
        playing.mayTrade && buttons(button("Raise it as an expert would", () => playing.leaveToExpert())),
      ];
    case "TRADE":
      return either(
        `${match.names[match.mover]} makes you an offer`,
        ["Accept", "accept"],
        ["Decline", "decline"],
        ...terms(playing),
      );
    case "PURCHASE":
      return either(`${square.name} is for sale`, [`Buy it for ${inMoney(square.price)}`, "buy"], ["Pass", "pass"]);
    case "AUCTION":
    case "BUILDING_AUCTION":
      return auction(playing, choices);
    case "JAIL":
      return either(
        "You are in jail",
        [cards ? "Use your card" : "Pay to leave", "leave jail"],
        ["Throw for doubles", "stay in jail"],
      );
    case "TAX": {
      const { name, price, percent } = game.board.squares[at];
      return either(name, [`Pay ${inMoney(price)}`, "pay flat tax"], [`Pay ${percent}% of your worth`, "pay percent"]);
    }
    case "MOVE":
      return simple(
        "Where do you go?",
        ...choices.map(({ subject: steps }) => game.board.squares[(at + steps) % game.board.squares.length].name),
      );
    default: {
      const left = `The bank has ${counted(match.stock, subject ? "hotel" : "house")} left`;
      if (match.question === "COUNT")
        return simple(`${left}. How many do you want?`, ...choices.map(({ move }) => String(move.count)));
      return [
        ...simple(
          `${left}, and ${match.names[match.state.dilemma.player]} is buying. Do you want one?`,
          "No",
          ...choices.slice(1).map(({ move }) => `On ${move.property}`),
        ),
        note("If there are too few for all who want them, they are auctioned."),
      ];
    }
  }
}

/** @type {(playing: Playing) => Child[]} */
function terms({ match: { offer, names }, game, me }) {
  if (!offer) return [];
  const [transfers, isPair] = [transfersIn(game, offer), partiesTo(game, offer).length === 2];
  const others = transfers.filter(({ from, to }) => from !== names[me] && to !== names[me]);
  const things = (/** @type {"from" | "to"} */ end) =>
    transfers
      .filter((each) => each[end] === names[me])
      .map(({ from, to, property, cash, jail_cards: cards }) => {
        const at = game.board.squares.findIndex(({ name }) => name === property);
        const color = at >= 0 && `--group:${game.board.groups[game.board.squares[at].group].color}`;
        const words = property
          ? `${property}${game.levels[at] < 0 ? " (mortgaged)" : ""}`
          : cards
            ? "a jail card"
            : money(cash ?? 0, game.board.currency);
        return make("li", { style: color }, words, !isPair && (end === "from" ? ` to ${to}` : ` from ${from}`));
      });
  /** @type {(title: string, end: "from" | "to") => Child} */
  const side = (title, end) =>
    make(
      "div",
      {},
      make("b", {}, title),
      make("ul", {}, ...things(end), !things(end).length && make("li", {}, "nothing")),
    );
  return [
    make("div", { class: "terms" }, side("You give", "from"), side("You get", "to")),
    ...others.map(({ from, to, property, cash }) =>
      note(`${from} gives ${to} ${property ?? (cash ? money(cash, game.board.currency) : "a jail card")}.`),
    ),
  ];
}

/** @type {(playing: Playing, choices: Menu) => Child[]} */
function business(playing, choices) {
  const { match, game, me } = playing;
  const builds = choices.filter(({ move }) => move.action === "build");
  const dearest = new Map(builds.map((each) => [game.board.squares[each.subject].group, each]));
  const lifts = choices.filter(({ move }) => move.action === "lift").slice(0, 4);
  const isMover = match.mover === me;
  return [
    prompt(isMover ? "Your turn" : "You may build before the next throw"),
    make("div", { class: "cards", "data-repeats": true }, ...dealings(playing, [...dearest.values(), ...lifts], true)),
    buttons(
      match.state.mayOffer && playing.mayTrade && button("Make an offer", () => playing.look({ view: "trade" })),
      key(playing, isMover ? "End turn" : "Play on", { action: "done" }, true),
    ),
    game.owners.includes(me) && note("Tap a deed to deal with the bank."),
  ];
}

/** @type {(playing: Playing, choices: Menu) => Child[]} */
function auction(playing, choices) {
  const { match, game, asking } = playing;
  const { name, price } = game.board.squares[match.state.asked.subject];
  const [isDeed, least, most] = [match.question === "AUCTION", choices[0].move.amount, match.state.asked.amount];
  const limit = asking?.limit ?? Math.min(most, isDeed ? price : least);
  const bid = (/** @type {number} */ amount) => ({ action: "bid", property: name, amount });
  return [
    prompt(isDeed ? `Auction of ${name} (${money(price, game.board.currency)})` : `Auction of a building for ${name}`),
    labelled(
      "Your limit",
      wholeNumber(limit, (each) => playing.look({ asking: { limit: each } }), Math.min(most, MOST_CASH)),
    ),
    buttons(
      button("Bid", () => playing.play(bid(playing.asking?.limit ?? limit)), { class: "main" }),
      !least && key(playing, "No bid", bid(0)),
    ),
    note("The highest limit wins, and pays just over the next."),
  ];
}

/** @type {(playing: Playing) => Child[]} */
export function trade(playing) {
  const { match, me } = playing;
  if (match.asked !== me || !match.state.mayOffer)
    return [note("You can make offers in your own turn, once you have moved.")];
  const game = priced(playing.game);
  const rivals = game.players.flatMap(({ name, isOut }, each) =>
    isOut || each === me ? [] : [/** @type {[number, string]} */ ([each, name])],
  );
  const nothing = { name: "The offer", deeds: [], cash: match.names.map(() => 0), cards: match.names.map(() => 0) };
  const isStale = playing.draft?.owners !== String(game.owners);
  const { partner, offer } = isStale
    ? { partner: playing.draft?.partner ?? rivals[0][0], offer: nothing }
    : playing.draft;
  /** @type {(partner: number, offer: import("#monopoly/game.js").Trade) => void} */
  const put = (partner, offer) => playing.look({ draft: { partner, offer, owners: String(game.owners) } });
  const [transfers, [fault]] = [transfersIn(game, offer), priced({ ...game, trades: [offer] }).seen.faults];
  /** @type {(giver: number, taker: number, title: string) => Child} */
  const side = (giver, taker, title) =>
    make(
      "fieldset",
      {},
      make("legend", {}, title),
      ...gifts(game, offer, giver, taker, (changed) => put(partner, changed)),
    );
  return [
    labelled(
      "Trade with",
      menu(rivals, partner, (other) => put(other, nothing)),
    ),
    make("div", { class: "sides" }, side(me, partner, "You give"), side(partner, me, `${match.names[partner]} gives`)),
    make(
      "p",
      { class: transfers.length && fault ? "fault" : "note" },
      transfers.length
        ? fault
          ? sentence(fault)
          : `${termsInWords(game, offer)}.`
        : "Tick what would change hands. A deed can't while its group has buildings.",
    ),
    buttons(
      button("Make the offer", () => playing.play({ action: "offer", transfers }), {
        class: "main",
        disabled: !transfers.length || Boolean(fault),
      }),
    ),
  ];
}
