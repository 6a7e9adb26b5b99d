// One of the engine's states, as a game that the page can draw.
import { members, moveIn, onShow, phaseOf, tradeOf } from "#catan/clerk.js";
import { NOBODY, NONE, unpacked } from "#catan/game.js";
import { first } from "#engine/records.js";
import { sum } from "#shared/lists.js";

/** @typedef {import("#catan/game.js").Game} Game */

/** The development cards of each kind that are still to be played. @type {(state: any, seats: number) => number[]} */
export function unplayedIn(state, seats) {
  const piles = [state.deck, ...first(state.players, seats).map(({ cards }) => cards)].map((each) => unpacked(each));
  return NONE.map((_, kind) => sum(piles.map((pile) => pile[kind])));
}

/**
 * `unplayed` is as it was at the start.
 * @type {(start: Game, unplayed: number[], state: any) => Game & { counted: number[][] }}
 */
export function standingIn(start, unplayed, state) {
  const [{ box }, { mover, actor, robber, longestRoad, largestArmy, refusals }] = [start, state];
  const [seats, phase] = [first(state.players, start.players.length), phaseOf(start, state)];
  const players = seats.map((seat, me) => {
    const cities = members(seat.cities, box.sites.length);
    return {
      ...{ name: start.players[me].name, knights: seat.knights, toDiscard: seat.toDiscard },
      buildings: members(seat.built, box.sites.length).map((site) => ({ site, isCity: cities.includes(site) })),
      roads: members(seat.roads, box.paths.length),
      ...{ hand: unpacked(seat.hand), cards: unpacked(seat.cards), fresh: me === mover ? unpacked(seat.fresh) : NONE },
      points: start.players[me].points === null ? null : seat.points,
    };
  });
  const turn = {
    ...{
      mover,
      rolled: state.hasRolled,
      cardPlayed: state.hasPlayedCard,
      moveRobber: phase === "MOVING_ROBBER",
      refusals,
    },
    ...{ freeRoads: phase === "FREE_ROADS" ? state.freeRoads : 0, builder: phase === "BETWEEN_TURNS" ? actor : NOBODY },
    tradesMade: state.offers - refusals - Number(phase === "REPLYING"),
  };
  return {
    ...{ ...start, players, turn, robber, longestRoad, largestArmy, trades: [] },
    offer: phase === "REPLYING" ? { name: "The offer", ...tradeOf(mover, moveIn(start, state.offer)) } : null,
    // Knights are counted with those who played them.
    played: unplayedIn(state, seats.length).map((left, kind) => start.played[kind] + (kind && unplayed[kind] - left)),
    seen: { ...start.seen, phase, actor, players: seats.map((seat) => ({ ...onShow(seat), openPaths: [] })) },
    counted: seats.map(({ hand, hidden }) =>
      unpacked(hand).map((count, kind) => Math.max(0, count - unpacked(hidden)[kind])),
    ),
  };
}
