// A game of Monopoly that was followed at the table: its record, and reading that for review.
import { assign, detached, first } from "#engine/records.js";
import { opened, transfersIn } from "#monopoly/file.js";
import { partiesTo, writePosition } from "#monopoly/game.js";
import { asOffer, DEALINGS, entryOf } from "#monopoly/play/vocabulary.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#monopoly/game.js").Table} Table */
/** @typedef {import("#play/rules.js").Move} Move */

/**
 * The decisions in one thing that the clerk was told, other than dealings with the bank.
 * @type {(game: Game, did: NonNullable<Game["did"]>[0], isAfterDealing: boolean) => Move[]}
 */
function decisionsIn(game, { happening, player, subject, amount, trade }, isAfterDealing) {
  const { board, players, turn, owners, seen, engine } = game;
  const { name, at, tries } = players[turn.mover];
  const canBuild = owners.some((owner, each) => owner === turn.mover && seen.deeds[each].isInFullGroup);
  const isBought = player === turn.mover && amount === board.squares[at].price;
  const action = {
    THROW:
      turn.waitsFor !== engine.constants.sheet.A_THROW
        ? ""
        : tries !== null
          ? "stay in jail"
          : canBuild && !isAfterDealing && !turn.doubles
            ? "done"
            : "",
    SELL_DEED: turn.waitsFor !== engine.constants.sheet.A_BUYER ? "" : isBought ? "buy" : "pass",
    LEAVE_JAIL: "leave jail",
    CHOOSE_TAX: subject ? "pay percent" : "pay flat tax",
  }[happening];
  if (!trade) return action ? [{ player: name, action }] : [];
  return partiesTo(game, trade).map((me) => ({
    player: players[me].name,
    action: "accept",
    transfers: transfersIn(game, trade),
  }));
}

/** @type {(steps: import("#play/stories.js").Step[], tableFor: (board: string) => Promise<Table>) => Promise<any[]>} */
export async function momentsOf(steps, tableFor) {
  const moments = [];
  /** @type {Move[]} The last run of dealings, which ends in "done". */
  let run = [];
  for (const { file, progress, did } of steps) {
    if (!did.length || progress.debts.length || file.players.length < 2) continue;
    const [game, { trades: _, ...position }] = [await opened(file, tableFor, progress), file];
    const [{ name }, moment] = [
      game.players[game.turn.mover],
      { turn: progress.turns, position, decisions: /** @type {Move[][]} */ ([]) },
    ];
    for (const each of did) {
      const [action, player] = [each.happening.toLowerCase(), game.players[game.owners[each.subject]]?.name];
      if (DEALINGS.includes(action) && player) {
        if (run[0]?.player !== player) {
          run = [{ player, action: "done" }];
          moment.decisions.push(run);
        }
        run.splice(-1, 0, { player, action, property: game.board.squares[each.subject].name });
        continue;
      }
      moment.decisions.push(...decisionsIn(game, each, run[0]?.player === name).map((move) => [move]));
      run = [];
      if (action === "throw" && game.turn.waitsFor === game.engine.constants.sheet.A_THROW)
        Object.assign(moment, { dice: { player: name, action, total: each.subject, doubles: Boolean(each.amount) } });
    }
    if (moment.decisions.length || "dice" in moment) moments.push(moment);
  }
  return moments;
}

/** @type {(record: any, table: Table) => Awaited<ReturnType<import("#play/rules.js").Rules["follower"]>>} */
export function follower(record, table) {
  const { records, constants } = table.engine;
  return async ({ turn, position, decisions, dice }) => {
    const game = await opened({ ...position, type: "monopoly-position", board: table.board.name }, async () => table);
    const names = game.players.map(({ name }) => name);
    const seatOf = (/** @type {Move} */ move) =>
      new Entry(move?.player, "a move's player").among(names, "one of the players");
    const { moments: _, winner: __, ...head } = record;
    writePosition(game);
    const scene = {
      ...{ number: 0, turn, names, player: 0, game, position: detached(records.case.position) },
      onward: () => ({ ...head, start: { to_move: names[0], ...position }, moves: [] }),
    };
    const scripted = decisions.map((/** @type {Move[]} */ moves) => {
      const [player, script] = [seatOf(moves[0]), detached(records.case.scripts[0], true)];
      const read = moves.map((move) => entryOf(game, move, player, game.players[player].at));
      assign(script, {
        count: read.length,
        each: read.map(({ entry }) => entry),
        ...(read[0].trade && { offer: asOffer(read[0].trade) }),
      });
      return { ...scene, player, script };
    });
    if (!dice) return { scene, decisions: scripted, luck: [] };
    const { subject: total, amount } = entryOf(game, dice, 0, -1).entry;
    const { diceCount, longestThrow } = records.game;
    if (dice.action !== "throw" || total < diceCount || total > longestThrow)
      throw new Error("dice: this must be a throw that the board's dice can show");
    records.case.position.toMove = seatOf(dice);
    table.engine.call({ task: constants.entry.WEIGH, first: total, count: amount % 2 });
    return { scene, decisions: scripted, luck: first(records.game.ledger.luck, names.length) };
  };
}
