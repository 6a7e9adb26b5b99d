// Games as JSON, as `play/records.py` has them: reading one, replaying it and saving it.
import { messageOf, save } from "#shared/files.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#play/rules.js").Match} Match */

export const MOST_MEGABYTES = 25;
/** How long the page works before it answers a tap, in milliseconds. */
const SLICE = 30;

/** Which game a record or one of Catanatron's saves is of. @param {any} saved */
export function gameOf(saved) {
  if (saved?.type === undefined && saved?.tiles && saved.nodes) return "catan";
  const types = ["monopoly-record", "catan-record"];
  return types[new Entry(saved?.type, "its type").among(types, types.join(" or "))].split("-")[0];
}

/** @type {(rules: import("#play/rules.js").Rules, record: any) => void} */
export function check({ name, engine }, record) {
  const { FORMAT_VERSION, MAX_MOVES, MAX_MOMENTS } = engine.constants.records;
  if (record.format_version > FORMAT_VERSION)
    throw new Error(`it has format_version ${record.format_version}, and this site reads up to ${FORMAT_VERSION}`);
  const own = name === "monopoly" ? ["board", "max_rounds", "opening"] : [];
  const keys = new Entry(record).fields(
    "$schema",
    "type",
    "format_version",
    "start",
    "moves",
    "moments",
    "winner",
    ...own,
  );
  keys.format_version.whole(FORMAT_VERSION, 1);
  const [moves, moments] = [keys.moves.or([]).list(MAX_MOVES), keys.moments.or([]).list(MAX_MOMENTS)];
  if (!record.start === !moments.length || (moves.length && moments.length))
    throw new Error("a record has either “start” and “moves”, or “moments”");
}

/**
 * A move's keys, once they are known to suit its action.
 * @type {(engine: import("#engine/engine.js").Engine, move: unknown) => Record<string, Entry>}
 */
export function keysOf({ given: { needs, mayHave } }, move) {
  const entry = new Entry(move);
  entry.pairs();
  const { action } = entry.value;
  new Entry(action, "its action").among(Object.keys(needs), "one of the game's");
  const keys = entry.fields("action", "player", ...needs[action], ...(mayHave[action] ?? []));
  for (const key of needs[action]) if (keys[key].value == null) keys[key].refuse("is missing");
  return keys;
}

/**
 * Works through a list, and says where any mistake is.
 * @template Item
 * @param {Item[]} items
 * @param {string} noun
 * @param {(item: Item, number: number) => unknown} work
 */
export async function inTurn(items, noun, work) {
  let until = performance.now() + SLICE;
  for (const [place, item] of items.entries()) {
    try {
      await work(item, place + 1);
    } catch (error) {
      throw new Error(`${noun} ${(place + 1).toLocaleString("en-US")}: ${messageOf(error)}`);
    }
    if (performance.now() < until) continue;
    await new Promise((done) => setTimeout(done));
    until = performance.now() + SLICE;
  }
}

/** @type {(match: Match, record: any, afterEach?: (number: number) => void) => Promise<void>} */
export async function replay(match, { moves = [], winner }, afterEach) {
  await inTurn(moves, "move", (/** @type {any} */ move, number) => {
    if (move?.constructor === Object && !move.player) throw new Error("it has no “player”");
    match.play(move);
    afterEach?.(number);
  });
  const found = match.names[match.winner];
  if (winner && winner !== found)
    throw new Error(
      `its winner is ${winner}, but ${found ? `${found} has won` : "the game isn't over, so moves are missing"}`,
    );
}

/** @param {Match} match */
export function recordOf({ head, moves, names, winner }) {
  return { ...head, moves: [...moves], winner: names[winner] ?? null };
}

/** @param {any} record */
export function saveRecord(record) {
  save(`${record.type ?? "catanatron"}.json`, new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
}
