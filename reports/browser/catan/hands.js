// Entering what the island doesn't show: hands, cards, knights, awards, and how far the turn has got.
import { looked } from "#catan/clerk.js";
import { TERRAIN_COLORS } from "#catan/drawing.js";
import { CARD_NAMES, cardsInWords, isDrafting, NOBODY, NONE, RESOURCES, turnOf, withPlayer } from "#catan/game.js";
import { Refusal } from "#engine/reasons.js";
import { labelled, menu, note, stepper } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { numbered, sum, upTo } from "#shared/lists.js";
import { counted } from "#shared/words.js";

/** @typedef {import("#catan/page.js").Sitting} Sitting */
/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#catan/game.js").Cards} Cards */
/** @typedef {import("#shared/dom.js").Child} Child */

/** @type {(sitting: Sitting, said: string, changed: Game, field?: string) => void} */
export function correct(sitting, said, changed, field) {
  sitting.change(() => ({ game: looked(changed), said }), field);
}

/** @param {Sitting} sitting */
export function handsView(sitting) {
  const { game, me, names } = sitting;
  const { name, hand, cards, knights, points } = game.players[me];
  /** @type {(what: string, changes: Partial<import("#catan/game.js").Player>) => void} */
  const set = (what, changes) =>
    correct(
      sitting,
      `${name} has ${what}.`,
      withPlayer({ ...game, offer: null }, me, changes),
      `${Object.keys(changes)} ${me}`,
    );
  /** @type {(held: Cards, kinds: string[], noun: string) => string} */
  const inWords = (held, kinds, noun) =>
    Array.isArray(held) ? cardsInWords(held, kinds) || `no ${noun}s` : counted(held, noun);
  /** @type {[number | null, string][]} */
  const scores = [[null, "those of the buildings and awards"], ...numbered(upTo(13).map(String)).slice(2)];
  return [
    note(`This is ${name}'s. Choose another player above.`),
    holding("Resource cards", hand ?? game.seen.players[me].handSize, RESOURCES, (hand) =>
      set(inWords(hand, RESOURCES, "resource card"), { hand, toDiscard: 0 }),
    ),
    holding("Development cards in hand", cards, CARD_NAMES, (cards) =>
      set(inWords(cards, CARD_NAMES, "development card"), { cards, fresh: NONE }),
    ),
    make(
      "div",
      { class: "steppers wide" },
      stepper("knights played", knights, (knights) => set(`played ${counted(knights, "knight")}`, { knights })),
    ),
    labelled(
      "Points on show",
      menu(scores, points, (points) => set(points === null ? "no other points" : counted(points, "point"), { points })),
    ),
    make("h2", {}, "The table"),
    award(
      sitting,
      "longestRoad",
      "Longest Road",
      (who) => `${names[who]}'s longest road is ${game.seen.players[who].roadLength}. Enter the roads under Pieces`,
    ),
    award(
      sitting,
      "largestArmy",
      "Largest Army",
      (who) => `${names[who]} has played ${counted(game.players[who].knights, "knight")}. Enter the knights above`,
    ),
    ...(isDrafting(game) ? [note("Whose turn it is can be set once everyone has two settlements.")] : stage(sitting)),
    make(
      "fieldset",
      {},
      make("legend", {}, "Other cards that have been played"),
      make(
        "div",
        { class: "steppers" },
        ...upTo(5)
          .slice(2)
          .map((card) =>
            stepper(CARD_NAMES[card], game.played[card], (count) =>
              correct(sitting, `${CARD_NAMES[card]} has been played ${counted(count, "time")}.`, {
                ...game,
                played: game.played.with(card, count),
              }),
            ),
          ),
      ),
    ),
  ];
}

/** @type {(title: string, held: Cards, kinds: string[], enter: (cards: Cards) => void) => Child} */
function holding(title, held, kinds, enter) {
  /** @type {[boolean, string][]} */
  const ways = [
    [true, "by kind"],
    [false, "only a count"],
  ];
  const change = (/** @type {boolean} */ isExact) => enter(isExact ? NONE : sum([held].flat()));
  const paint = (/** @type {number} */ kind) =>
    kinds === RESOURCES ? { style: `background:${TERRAIN_COLORS[kind]}` } : {};
  const steppers = Array.isArray(held)
    ? kinds.map((name, kind) => stepper(name, held[kind], (count) => enter(held.with(kind, count)), paint(kind)))
    : [stepper("cards", held, enter)];
  return make(
    "fieldset",
    { "aria-label": title },
    make("legend", {}, `${title}, `, menu(ways, Array.isArray(held), change, { "aria-label": `${title} are given` })),
    make("div", { class: Array.isArray(held) ? "steppers" : "steppers wide" }, ...steppers),
  );
}

/**
 * The rules give it to a clear leader by themselves, so this settles only a tie.
 * @type {(sitting: Sitting, key: "longestRoad" | "largestArmy", title: string, lack: (who: number) => string) => Child}
 */
function award(sitting, key, title, lack) {
  const { game, names } = sitting;
  const give = (/** @type {number} */ who) =>
    sitting.change(() => {
      const after = looked({ ...game, [key]: who });
      if (after[key] !== who)
        throw new Refusal(who === NOBODY ? `${names[after[key]]} has earned it` : `${lack(who)}, and ${title} follows`);
      return { game: after, said: `${names[who] ?? "Nobody"} has ${title}.` };
    });
  return labelled(title, menu([[NOBODY, "nobody"], ...numbered(names)], game[key], give));
}

/** @param {Sitting} sitting */
function stage(sitting) {
  const { game, names } = sitting;
  const { mover, rolled, moveRobber, cardPlayed } = game.turn;
  const stages = ["is to roll", "has rolled", "must move the robber"];
  /** @type {(mover: number, stage: number) => void} */
  const set = (next, stage) => {
    const turn = {
      ...turnOf(next),
      rolled: stage > 0,
      moveRobber: stage === 2,
      cardPlayed: cardPlayed && next === mover,
    };
    const players = game.players.map((player, me) => ({
      ...player,
      toDiscard: 0,
      fresh: me === next ? player.fresh : NONE,
    }));
    correct(sitting, `${names[next]} ${stages[stage]}.`, {
      ...game,
      turn,
      players,
      offer: null,
      trades: next === mover ? game.trades : [],
    });
  };
  const now = moveRobber ? 2 : Number(rolled);
  return [
    labelled(
      "Whose turn",
      menu(numbered(names), mover, (who) => set(who, now)),
    ),
    labelled(
      "That player",
      menu(numbered(stages), now, (stage) => set(mover, stage)),
    ),
  ];
}
