// The island, and under it whatever the game is asking the reader.
import { drawing, paintOf, TERRAIN_COLORS } from "#catan/drawing.js";
import { byName, transfersIn } from "#catan/file.js";
import { CARD_NAMES, cardsInWords, NONE, RESOURCES } from "#catan/game.js";
import { stepsIn } from "#catan/play/vocabulary.js";
import { counters, side } from "#catan/trade.js";
import { resources } from "#catan/turn.js";
import { button, buttons, note, prompt, swatch } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { sum } from "#shared/lists.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#play/playing.js").Playing & { match: import("#catan/play/match.js").Match }} Playing */
/** @typedef {ReturnType<Playing["match"]["menu"]>} Menu */
/** @typedef {import("#shared/dom.js").Child} Child */

const COSTS =
  "A road costs lumber and brick. A settlement costs those, wool and grain. A city costs 2 grain and 3 ore, and a development card wool, grain and ore.";

/** @param {Playing} playing */
export function board(playing) {
  const { match, game, advice, asking, me, since } = playing;
  const choices = match.menu();
  /** @type {(...kinds: string[]) => import("#catan/drawing.js").Targets} */
  const targets = (...kinds) => {
    const own = choices.filter(({ kind }) => kinds.includes(kind));
    const tap = (/** @type {number} */ at) => {
      const there = own.filter(({ what }) => what === at);
      return there.length > 1 ? playing.look({ asking: { hex: at } }) : playing.play(there[0].move);
    };
    return { places: [...new Set(own.map(({ what }) => what))], tap };
  };
  const shown = {
    ...{
      hexes: targets("MOVE_ROBBER"),
      sites: targets("SETTLEMENT", "CITY"),
      paths: targets("ROAD"),
      outlined: asking?.hex,
    },
    advised: advice?.weighed ? stepsIn(game, advice.weighed.best) : [],
    recent: playing.mayTrade
      ? match.told.filter(({ number, entry }) => number >= since && entry.player !== me).map(({ entry }) => entry)
      : [],
  };
  const latest = match.story(me, playing.mayTrade ? since : 0).at(-1);
  return make(
    "div",
    {},
    drawing(game, shown),
    make(
      "div",
      { class: "turn" },
      make("p", { class: "note lately" }, latest),
      hand(playing),
      ...question(playing, choices),
    ),
  );
}

/** @param {Playing} playing */
function hand({ game, me }) {
  const cards = RESOURCES.map((name, kind) =>
    make(
      "span",
      { style: `background:${TERRAIN_COLORS[kind]}`, class: !game.players[me].hand[kind] && "none" },
      make("b", {}, String(game.players[me].hand[kind])),
      ` ${name}`,
    ),
  );
  return make("div", { class: "hand", role: "group", "aria-label": "Your hand" }, ...cards);
}

/** @type {(playing: Playing, choices: Menu) => Child[]} */
function question(playing, choices) {
  const { match, game, asking, me } = playing;
  /** @type {(text: string, kind: string, isMain?: boolean) => Child} */
  const key = (text, kind, isMain = false) => {
    const choice = choices.find((each) => each.kind === kind);
    return button(text, () => choice && playing.play(choice.move), { disabled: !choice, class: isMain && "main" });
  };
  const back = button("Back", () => playing.look({ asking: null }));
  const { phase } = game.seen;
  if (match.asked < 0)
    return [
      prompt(`${match.winner === me ? "You have" : `${match.names[match.winner]} has`} won.`),
      buttons(button("See the review", () => playing.look({ view: "review" }), { class: "main" })),
    ];
  if (phase === "FIRST_SETTLEMENTS") return [prompt("Tap a corner for your settlement")];
  if (phase === "FIRST_ROADS" || phase === "FREE_ROADS") return [prompt("Tap a side for your road")];
  if (phase === "DISCARDING") return discarding(playing);
  if (phase === "REPLYING") {
    const { asker, give, get } = game.offer;
    return [
      prompt(`${match.names[asker]} offers you ${cardsInWords(give)} for your ${cardsInWords(get)}`),
      buttons(key("Accept", "ACCEPT"), key("Decline", "DECLINE")),
    ];
  }
  if (phase === "MOVING_ROBBER") {
    const victims = choices
      .filter(({ what }) => what === asking?.hex)
      .map(({ move }) => button(move.steal_from, () => playing.play(move)));
    return victims.length
      ? [prompt("Whom do you rob?"), buttons(...victims, back)]
      : [prompt("Tap a hex for the robber")];
  }
  if (asking) return [...(asking.to === "bank" ? banking : playingCard)(playing, choices), back];
  /** @type {(text: string, to: string, start: string) => Child} */
  const ask = (text, to, start) =>
    button(text, () => playing.look({ asking: { to } }), {
      disabled: !choices.some(({ kind }) => kind.startsWith(start)),
    });
  if (phase === "BEFORE_ROLL")
    return [
      prompt("Your turn"),
      make("div", { class: "actions" }, ask("Play card", "play", "PLAY"), key("Roll", "ROLL", true)),
    ];
  const builds = ["ROAD", "SETTLEMENT", "CITY"].filter((each) => choices.some(({ kind }) => kind === each));
  return [
    prompt(
      builds.length
        ? `Tap the island to build ${builds.map((each) => `a ${each.toLowerCase()}`).join(" or ")}`
        : "Your turn",
    ),
    make(
      "div",
      { class: "actions" },
      ...[key("Buy card", "BUY_CARD"), ask("Play card", "play", "PLAY"), ask("Bank", "bank", "BANK")],
      playing.mayTrade && button("Offer", () => playing.look({ view: "trade" }), { disabled: !match.mayOffer }),
      key("End turn", "END_TURN", true),
    ),
  ];
}

/** @param {Playing} playing */
function discarding(playing) {
  const [{ hand, toDiscard }, cards] = [playing.game.players[playing.me], playing.asking?.cards ?? NONE];
  const discard = () => playing.play({ action: "discard", cards: byName(cards) });
  return [
    counters(
      `Discard ${counted(toDiscard, "card")}`,
      cards,
      (chosen) => playing.look({ asking: { cards: chosen } }),
      hand,
    ),
    button(`Discard these ${sum(cards)}`, discard, { class: "main", disabled: sum(cards) !== toDiscard }),
  ];
}

/** A row of resources, of which those with a choice can be tapped. @type {(find: (kind: number) => (() => void) | undefined, words?: (kind: number) => string) => Child} */
function among(find, words) {
  return resources(
    (kind) => find(kind) ?? (() => {}),
    NONE.map((_, kind) => Number(Boolean(find(kind)))),
    words,
  );
}

/** @type {(playing: Playing, choice: Menu[0] | undefined, asking?: object) => (() => void) | undefined} */
function taking(playing, choice, asking) {
  return (
    choice && (() => (asking ? playing.look({ asking: { ...playing.asking, ...asking } }) : playing.play(choice.move)))
  );
}

/** @type {(playing: Playing, choices: Menu) => Child[]} */
function banking(playing, choices) {
  const [trades, { rates }, { given }] = [
    choices.filter(({ kind }) => kind === "BANK_TRADE"),
    playing.game.seen.players[playing.me],
    playing.asking,
  ];
  if (given === undefined)
    return [
      prompt("What do you give the bank?"),
      among(
        (kind) =>
          taking(
            playing,
            trades.find(({ what }) => what === kind),
            { given: kind },
          ),
        (kind) => `${rates[kind]} ${RESOURCES[kind]}`,
      ),
    ];
  return [
    prompt(`${rates[given]} ${RESOURCES[given]}, for what?`),
    among((kind) =>
      taking(
        playing,
        trades.find(({ what, more }) => what === given && more[0] === kind),
      ),
    ),
  ];
}

/** @type {(playing: Playing, choices: Menu) => Child[]} */
function playingCard(playing, choices) {
  const { card, taken } = playing.asking;
  const own = choices.filter(({ kind }) => kind === card);
  if (card === "PLAY_MONOPOLY")
    return [
      prompt("Monopoly, for which resource?"),
      among((kind) =>
        taking(
          playing,
          own.find(({ what }) => what === kind),
        ),
      ),
    ];
  if (card && taken === undefined)
    return [
      prompt("Year of Plenty: the first card"),
      among((kind) =>
        taking(
          playing,
          own.find(({ more }) => more[kind]),
          own.some(({ more }) => sum(more) > 1) ? { taken: kind } : undefined,
        ),
      ),
    ];
  if (card) {
    const second = among((kind) =>
      taking(
        playing,
        own.find(({ more }) => more[taken] && more[kind] > Number(kind === taken)),
      ),
    );
    return [prompt("Year of Plenty: the second card"), make("div", { "data-repeats": true }, second)];
  }
  const plays = ["KNIGHT", "", "MONOPOLY", "ROAD_BUILDING", "YEAR_OF_PLENTY"].map((name, place) => {
    const asking = name === "MONOPOLY" || name === "YEAR_OF_PLENTY" ? { card: `PLAY_${name}` } : undefined;
    const play = taking(
      playing,
      choices.find(({ kind }) => kind === `PLAY_${name}`),
      asking,
    );
    return play && button(CARD_NAMES[place], play);
  });
  return [prompt("Which card do you play?"), buttons(...plays)];
}

/** @type {(playing: Playing) => Child[]} */
export function trade(playing) {
  const { match, game, me } = playing;
  if (!match.mayOffer)
    return [note("You can make offers in your own turn, once you have rolled and while you hold a card.")];
  const kept = playing.draft ?? { name: "", asker: me, partner: 0, give: NONE, get: NONE };
  const draft = {
    ...kept,
    give: kept.give.map((/** @type {number} */ count, /** @type {number} */ kind) =>
      Math.min(count, game.players[me].hand[kind]),
    ),
  };
  const put = (/** @type {import("#catan/game.js").Trade} */ changed) => playing.look({ draft: changed });
  const offers = match.names.map(
    (name, partner) =>
      partner !== me &&
      button(
        `Offer to ${name}`,
        () => playing.play({ action: "offer", transfers: transfersIn(game, { ...draft, partner }) }),
        {
          disabled: !sum(draft.give) || !sum(draft.get),
        },
      ),
  );
  return [
    hand(playing),
    side("You give", draft, "give", put, game.players[me].hand),
    side("You get", draft, "get", put),
    buttons(...offers),
    holdings(game, me),
  ];
}

/** Of a rival's hand, a player knows what can be counted. @type {import("#play/rules.js").Rules["holdings"]} */
export function holdings(game, me) {
  const rows = game.players.map(
    (/** @type {import("#catan/game.js").Player} */ { name, hand, cards, knights }, /** @type {number} */ each) => {
      const isShown = me === null || each === me;
      const known = isShown ? (Array.isArray(hand) ? hand : NONE) : game.counted[each];
      const [unseen, held] = [game.seen.players[each].handSize - sum(known), Array.isArray(cards) ? sum(cards) : cards];
      const facts = [
        [cardsInWords(known), unseen > 0 && counted(unseen, "unseen card")].filter(Boolean).join(", plus ") ||
          "no resources",
        held > 0 &&
          (isShown && Array.isArray(cards) ? cardsInWords(cards, CARD_NAMES) : counted(held, "development card")),
        knights > 0 && `${counted(knights, "knight")} played`,
        game.longestRoad === each && "Longest Road",
        game.largestArmy === each && "Largest Army",
      ];
      return make("p", {}, make("b", {}, swatch(paintOf(game, each)), name), `${facts.filter(Boolean).join("; ")}.`);
    },
  );
  return make("section", { class: "holdings" }, make("h2", {}, "Cards"), ...rows, me !== null && note(COSTS));
}
