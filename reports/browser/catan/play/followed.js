// A game of Catan that was followed at the table: its record, and reading that for review.
import { enter, tradeOf } from "#catan/clerk.js";
import { opened, written } from "#catan/file.js";
import { isDrafting, NO_RESOURCE, NONE, turnOf } from "#catan/game.js";
import { luckOf, Match } from "#catan/play/match.js";
import { entriesOf, moveOf } from "#catan/play/vocabulary.js";
import { Refusal } from "#engine/reasons.js";
import { detached, first } from "#engine/records.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#play/rules.js").Move} Move */

/** After these, a player's decision goes on. */
const OPEN = ["ROAD", "SETTLEMENT", "CITY", "BANK_TRADE", "PLAY_ROAD_BUILDING", "PLAY_YEAR_OF_PLENTY"];

/** @type {(engine: Game["engine"], steps: import("#play/stories.js").Step[]) => Promise<any[]>} */
export async function momentsOf(engine, steps) {
  /** @type {any[]} */
  const moments = [];
  /** @type {Move[] | null} */
  let run = null;
  for (const { file, progress, did } of steps) {
    if (!did.length) continue;
    const game = await opened(engine, file, progress);
    const [{ seen, players, turn }, script] = [game, did.map((each) => ({ what: 0, more: NONE, ...each }))];
    const at = (/** @type {Game} */ now) => ({ turn: now.turns, position: written({ ...now, trades: [] }).file });
    /** @type {(step: typeof script[0], following?: typeof script[0]) => void} */
    const decide = (step, following) => {
      const move = { player: players[seen.actor].name, ...moveOf(game, seen.actor, step, following) };
      if (run?.[0].player === move.player && step.kind !== "OFFER") run.push(move);
      else {
        run = [move];
        moments.push({ ...at(game), decisions: [run] });
      }
      const goesOn = step.kind === "DISCARD" ? players[seen.actor].toDiscard > 1 : OPEN.includes(step.kind);
      if (!goesOn || (isDrafting(game) && step.kind === "ROAD")) run = null;
    };
    const [{ kind, what, more }] = script;
    if (kind === "ROLL") {
      const isNext = seen.phase !== "BEFORE_ROLL";
      decide(isNext ? { kind: "END_TURN", what, more } : script[0]);
      const mover = (turn.mover + Number(isNext)) % players.length;
      const next = {
        ...game,
        turns: game.turns + 1,
        turn: turnOf(mover),
        players: players.map((each) => ({ ...each, fresh: NONE })),
      };
      moments.push({
        ...at(isNext ? next : game),
        dice: { player: players[mover].name, action: "roll", number: more[0] },
      });
    } else if (kind === "DISCARD" && what === NO_RESOURCE) run = null;
    else for (const [place, step] of script.entries()) if (step.kind !== "STEAL") decide(step, script[place + 1]);
    if (kind === "OFFER" && seen.phase === "AFTER_ROLL" && !game.offer) {
      const offer = { name: "", ...tradeOf(turn.mover, script[0]) };
      moments.push({ ...at({ ...game, offer }), decisions: [[{ player: players[what].name, action: "accept" }]] });
    }
  }
  return moments;
}

/** A record that begins at this position, with any cards that it only counts dealt. @type {(game: Game, head: any) => any} */
export function recordFrom(game, { type, format_version }) {
  return { type, format_version, start: written(game).file, moves: [] };
}

/** @type {(engine: Game["engine"], record: any) => Awaited<ReturnType<import("#play/rules.js").Rules["follower"]>>} */
export function follower(engine, record) {
  return async ({ turn, position: file, decisions, dice }) => {
    const game = await opened(engine, file);
    if (game.seen.lack) throw new Error(game.seen.lack);
    const [names, { game: table }] = [game.players.map(({ name }) => name), engine.records];
    enter(game, "LOOK");
    const [unknownCards, unknownDevelopment] = [table.unknownCards, table.unknownDevelopment].map((each) =>
      first(each, names.length),
    );
    const position = { island: detached(table.island), state: detached(table.start), unknownCards, unknownDevelopment };
    const match = Match.begin(game, record, {});
    const { game: dealt } = match;
    const scene = {
      number: 0,
      turn: turn + position.state.placed,
      names,
      player: 0,
      game,
      position,
      onward: () => recordFrom(dealt, record),
    };
    const scripted = decisions.map((/** @type {Move[]} */ moves) => {
      const player = new Entry(moves[0]?.player, "a move's player").among(names, "one of the seats");
      const needsCards = !isDrafting(game) && game.seen.phase !== "MOVING_ROBBER";
      const script = !(needsCards && (unknownCards[player] || unknownDevelopment[player])) && scriptOf(match, moves);
      return script ? { ...scene, player, script } : null;
    });
    const [roll] = dice ? entriesOf(game, dice, 0) : [];
    if (roll && !(roll.kind === "ROLL" && roll.more[2] > 1))
      throw new Error("dice: this must be a roll, with its “number”");
    return { scene, decisions: scripted, luck: roll ? luckOf(game, position.island, match.state.now, roll) : [] };
  };
}

/** As far as the rules allow the moves. @type {(match: Match, moves: Move[]) => any} */
function scriptOf(match, moves) {
  const trial = Object.assign(match.copy(), { isLive: true });
  for (const [place, move] of moves.entries()) {
    try {
      if (!place || trial.isDeciding) trial.play(move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return trial.decision()?.script;
}
