// The island as a game is followed on it: one tap for whatever the turn is waiting for.
import { looked } from "#catan/clerk.js";
import { drawing, TERRAIN_COLORS } from "#catan/drawing.js";
import { CARD_NAMES, isDrafting, NO_RESOURCE, NOBODY, NONE, RESOURCES } from "#catan/game.js";
import { dueNow, telling } from "#catan/moves.js";
import { button, buttons, labelled, menu, note, prompt } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { numbered, upTo } from "#shared/lists.js";
import { counted, sentence } from "#shared/words.js";

/** @typedef {import("#catan/page.js").Sitting} Sitting */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @type {(choose: (kind: number) => () => void, cards?: import("#catan/game.js").Cards | null, words?: (kind: number) => string) => Child} */
export function resources(choose, cards = null, words = (/** @type {number} */ kind) => RESOURCES[kind]) {
  const keys = RESOURCES.map((_, kind) =>
    button(words(kind), choose(kind), {
      style: `background:${TERRAIN_COLORS[kind]}`,
      disabled: Array.isArray(cards) && !cards[kind],
    }),
  );
  return make("div", { class: "palette" }, ...keys);
}

/** @param {Sitting} sitting */
export function playing(sitting) {
  const { game, answer, asking } = sitting;
  const legal = game.seen.lack ? [] : game.seen.legal;
  /** @type {(...kinds: string[]) => import("#catan/drawing.js").Targets} */
  const targets = (...kinds) => {
    const moves = new Map(legal.filter(({ kind }) => kinds.includes(kind)).map((move) => [move.what ?? 0, move]));
    return { places: [...moves.keys()], tap: (at) => telling(sitting, ...[moves.get(at) ?? []].flat())() };
  };
  const rob = (/** @type {number} */ hex) => {
    const victims = game.seen.victims[hex];
    if (victims.length) sitting.look({ asking: { hex, victim: victims.length > 1 ? undefined : victims[0] } });
    else telling(sitting, { kind: "MOVE_ROBBER", what: hex })();
  };
  const hexes = game.seen.phase === "MOVING_ROBBER" ? { places: game.seen.robberHexes, tap: rob } : undefined;
  const shown = { hexes, sites: targets("SETTLEMENT", "CITY"), paths: targets("ROAD"), outlined: asking?.hex };
  return [
    drawing(game, { ...shown, advised: dueNow(sitting, answer.decision?.moves[0]?.script ?? []) }),
    make("div", { class: "turn" }, ...panel(sitting)),
  ];
}

/** @type {(sitting: Sitting) => Child[]} */
function panel(sitting) {
  const { game, asking, names } = sitting;
  const { phase, actor, lack } = game.seen;
  const [name, { hand, toDiscard }] = [names[actor], game.players[actor]];
  const back = button("Back", () => sitting.look({ asking: null }));
  if (lack)
    return [note(sentence(`so far, ${lack}`)), button("Go on entering pieces", () => sitting.look({ view: "pieces" }))];
  if (phase === "OVER") {
    const { cards } = game.players[game.turn.mover];
    const hidden = Array.isArray(cards) && cards[CARD_NAMES.indexOf("victory point")];
    return [
      prompt(`${names[game.turn.mover]} has won${hidden ? `, with ${counted(hidden, "more point")} in cards` : ""}.`),
    ];
  }
  if (isDrafting(game) || phase === "FREE_ROADS")
    return [
      prompt(phase === "FIRST_SETTLEMENTS" ? `Tap the corner where ${name} settles` : `Tap where ${name} lays a road`),
    ];
  if (phase === "MOVING_ROBBER")
    return asking ? [...stealing(sitting), back] : [prompt(`Tap where ${name} moves the robber`)];
  if (phase === "DISCARDING") {
    const discard = (/** @type {number} */ what) => telling(sitting, { kind: "DISCARD", what });
    return [
      prompt(`${name} discards ${counted(toDiscard, "more card")}`),
      make(
        "div",
        { "data-repeats": true },
        resources(discard, hand, (kind) => `${RESOURCES[kind]}${Array.isArray(hand) ? ` (${hand[kind]})` : ""}`),
      ),
      button("Didn't see which", discard(NO_RESOURCE)),
    ];
  }
  if (phase === "REPLYING") return [prompt(`The offer waits for ${name}'s answer, below`)];
  if (asking)
    return [...{ buy: buying, play: playingCard, bank: banking }[/** @type {"buy"} */ (asking.to)](sitting), back];
  return ordinary(sitting);
}

/** @param {Sitting} sitting */
function ordinary(sitting) {
  const { game, names } = sitting;
  const { turn, seen } = game;
  const hasRolled = seen.phase !== "BEFORE_ROLL";
  const roller = names[(turn.mover + Number(hasRolled)) % names.length];
  const keys = upTo(13)
    .slice(2)
    .map((total) =>
      button(String(total), telling(sitting, { kind: "ROLL", more: [total] }), { "aria-label": `Roll ${total}` }),
    );
  const ask = (/** @type {string} */ to) => () => sitting.look({ asking: { to } });
  const isMover = seen.actor === turn.mover;
  const letBuild = (/** @type {number} */ who) =>
    sitting.change(() => ({
      game: looked({ ...game, turn: { ...turn, builder: who === turn.mover ? NOBODY : who } }),
      said: `${names[who]} is building.`,
    }));
  return [
    make(
      "div",
      { class: "actions" },

      button("Buy card", ask("buy"), { disabled: !seen.legal.some(({ kind }) => kind === "BUY_CARD") }),
      button("Play card", ask("play"), { disabled: !isMover || turn.cardPlayed }),
      button("Bank", ask("bank"), { disabled: !isMover }),
      button("End turn", telling(sitting, { kind: "END_TURN" })),
    ),
    prompt(hasRolled ? `Tap the island as ${names[seen.actor]} builds. Then ${roller} rolls` : `${roller} rolls`),
    make("div", { class: "palette numbers" }, ...keys),
    game.box.seats.includes(5) && hasRolled && labelled("Who is building", menu(numbered(names), seen.actor, letBuild)),
  ];
}

/** @param {Sitting} sitting */
function stealing(sitting) {
  const { game, names, asking } = sitting;
  const { hex, victim } = asking;
  if (victim === undefined) {
    const victims = game.seen.victims[hex].map((each) =>
      button(names[each], () => sitting.look({ asking: { hex, victim: each } })),
    );
    return [prompt("Who is robbed?"), buttons(...victims)];
  }
  const steal = (/** @type {number} */ card) =>
    telling(sitting, { kind: "MOVE_ROBBER", what: hex }, { kind: "STEAL", what: victim, more: [card] });
  return [
    prompt(`Which card does ${names[victim]} lose?`),
    resources(steal, game.players[victim].hand),
    button("Didn't see which", steal(NO_RESOURCE)),
  ];
}

/** @param {Sitting} sitting */
function buying(sitting) {
  const drawn = [...CARD_NAMES, "Didn't see which"].map((words, card) =>
    button(words, telling(sitting, ...(sitting.asking.first ?? []), { kind: "BUY_CARD", more: [card] })),
  );
  return [prompt("Which card was drawn?"), buttons(...drawn)];
}

/** @param {Sitting} sitting */
function playingCard(sitting) {
  const { game, asking } = sitting;
  const { cards, fresh } = game.players[game.seen.actor];
  const pick = (/** @type {object} */ more) => () => sitting.look({ asking: { ...asking, ...more } });
  if (asking.card === "Monopoly")
    return [
      prompt("Monopoly, for which resource?"),
      resources((what) => telling(sitting, { kind: "PLAY_MONOPOLY", what })),
    ];
  if (asking.card && asking.taken === undefined)
    return [prompt("Year of Plenty: the first card"), resources((taken) => pick({ taken }))];
  if (asking.card) {
    const both = (/** @type {number} */ second) =>
      NONE.map((_, kind) => Number(kind === second) + Number(kind === asking.taken));
    return [
      prompt("Year of Plenty: the second card"),
      make(
        "div",
        { "data-repeats": true },
        resources((kind) => telling(sitting, { kind: "PLAY_YEAR_OF_PLENTY", more: both(kind) })),
      ),
    ];
  }
  const plays = [
    telling(sitting, { kind: "PLAY_KNIGHT" }),
    null,
    pick({ card: "Monopoly" }),
    telling(sitting, { kind: "PLAY_ROAD_BUILDING" }),
    pick({ card: "Plenty" }),
  ];
  const isHeld = (/** @type {number} */ card) => (Array.isArray(cards) ? cards[card] > fresh[card] : cards > 0);
  return [
    prompt("Which card is played?"),
    buttons(...plays.map((play, card) => play && button(CARD_NAMES[card], play, { disabled: !isHeld(card) }))),
    !plays.some((play, card) => play && isHeld(card)) &&
      note("None is held from an earlier turn. If one is, add it under Hands."),
  ];
}

/** @param {Sitting} sitting */
function banking(sitting) {
  const { game, asking } = sitting;
  const [{ rates }, { hand }] = [game.seen.players[game.seen.actor], game.players[game.seen.actor]];
  const { given: what } = asking;
  if (what === undefined)
    return [
      prompt("What goes to the bank?"),
      resources(
        (given) => () => sitting.look({ asking: { ...asking, given } }),
        Array.isArray(hand) ? hand.map((count, kind) => Number(count >= rates[kind])) : null,
        (kind) => `${rates[kind]} ${RESOURCES[kind]}`,
      ),
    ];
  const others = NONE.map((_, kind) => Number(kind !== what));
  return [
    prompt(`${rates[what]} ${RESOURCES[what]}, for what?`),
    resources((kind) => telling(sitting, { kind: "BANK_TRADE", what, more: [kind] }), others),
  ];
}
