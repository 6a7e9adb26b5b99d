// Asking the compiled planner for the most rent that each sum can build.
import { first } from "#engine/records.js";

/** @typedef {import("#engine/engine.js").Engine} Engine */
/**
 * `houses` and `hotels` are the other players'.
 * @typedef {{ board: import("#monopoly/board.js").Board, groups: number[], levels: number[], houses: number, hotels: number, cash: number, policy: string }} Question
 */
/** @typedef {{ cost: number, ept: number }} Point */

/** @type {(engine: Engine, question: Question) => void} */
function put(engine, { board, groups, levels, houses, hotels, policy }) {
  engine.records.planner = {
    ...{ groupCount: groups.length, houses: board.houses - houses, hotels: board.hotels - hotels },
    groups: groups.map((index) => {
      const streets = board.groups[index].positions.map((at) => {
        const { houseCost, epts } = board.squares[at];
        return { houseCost, ept: epts[policy], built: levels[at] };
      });
      return { count: streets.length, streets };
    }),
  };
}

/**
 * The levels once a street is built so high, and what the bank then has. Less than none can't be.
 * @type {(engine: Engine, question: Question, at?: number, level?: number) => { levels: number[], houses: number, hotels: number }}
 */
export function withLevel(engine, question, at = -1, level = 0) {
  const { board, groups } = question;
  const which = groups.indexOf(board.squares[at]?.group);
  const positions = board.groups[groups[which]]?.positions ?? [];
  put(engine, question);
  engine.call({
    task: engine.constants.planner[which < 0 ? "COUNT" : "SET_LEVEL"],
    which,
    street: positions.indexOf(at),
    level,
  });
  const { planner } = engine.records;
  const levels = question.levels.map((old, each) =>
    positions.includes(each) ? planner.groups[which].streets[positions.indexOf(each)].built : old,
  );
  return { levels, houses: planner.housesLeft, hotels: planner.hotelsLeft };
}

/**
 * From the cheapest up. The first is to build nothing. There are none if there are too many to compare.
 * @type {(engine: Engine, question: Question) => Point[]}
 */
export function frontier(engine, question) {
  put(engine, question);
  const count = engine.call({ task: engine.constants.planner.SOLVE });
  const { plans, first: start } = engine.records.planner;
  return Array.from({ length: Math.max(0, count) }, (_, point) => ({
    cost: plans[start + point].cost,
    ept: plans[start + point].ept,
  }));
}

/**
 * What one point of the last frontier builds on each group, in an order that the bank's houses allow.
 * @type {(engine: Engine, question: Question, point: number) => { index: number, cost: number, levels: Map<number, number> }[]}
 */
export function jobsAt(engine, { board, groups, levels }, point) {
  engine.call({ task: engine.constants.planner.TRACE, which: point });
  return first(engine.records.planner.groups, groups.length)
    .map(({ cost, urgency, streets }, which) => {
      const planned = board.groups[groups[which]].positions.map(
        (at, each) => /** @type {[number, number]} */ ([at, streets[each].planned]),
      );
      return {
        index: groups[which],
        cost,
        urgency,
        levels: new Map(planned.filter(([at, level]) => level > levels[at])),
      };
    })
    .filter(({ levels }) => levels.size)
    .sort((a, b) => a.urgency - b.urgency);
}
