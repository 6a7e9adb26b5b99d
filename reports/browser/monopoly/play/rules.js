// Monopoly, for the pages that play and review.
import { loadEngine } from "#engine/engine.js";
import { detached, spans } from "#engine/records.js";
import { looked } from "#monopoly/clerk.js";
import { opened, tableAmong, written } from "#monopoly/file.js";
import { opening, phrasesOf, TOKENS } from "#monopoly/game.js";
import { holdings, picture } from "#monopoly/play/board.js";
import { follower, momentsOf } from "#monopoly/play/followed.js";
import { Match } from "#monopoly/play/match.js";
import { board, trade } from "#monopoly/play/questions.js";
import { inWords, labelOf, movesIn } from "#monopoly/play/vocabulary.js";
import { token } from "#monopoly/ring.js";
import { load, messageOf } from "#shared/files.js";
import { money } from "#shared/words.js";
import { Entry } from "#table/reading.js";

/** @typedef {import("#monopoly/board.js").Listing} Listing */

/** Okabe and Ito's, for charts. */
const COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#7a848e"];
const MAX_ROUNDS = 500;

/** The same for two boards that play alike, whatever the order of their keys. @param {any} board */
function likeness({ squares, decks, dice, rules }) {
  /** @type {(key: string, value: any) => any} A record counts decks by their order. */
  const sorted = (key, value) =>
    value?.constructor === Object && key !== "decks"
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify([squares, decks, dice, rules], sorted);
}

/** @type {(boards: Listing[], record: any) => Promise<import("#monopoly/game.js").Table>} */
async function tableOf(boards, { board: wanted }) {
  new Entry(wanted, "board").pairs();
  for (const { name, file } of boards.toSorted(
    (a, b) => Number(b.name === wanted.name) - Number(a.name === wanted.name),
  ))
    if (likeness((await load(file)).plain) === likeness(wanted)) return tableAmong(boards, name);
  throw new Error("its board isn't one of this site's. Use the command `boardmath review`, which takes any board");
}

/** @type {(boards: Listing[]) => Promise<import("#play/rules.js").Rules>} */
export async function monopolyRules(boards) {
  const engine = await loadEngine("monopoly");
  const { records, constants } = engine;
  const headFor = (/** @type {import("#monopoly/game.js").Table} */ { board }) => ({
    ...{
      type: "monopoly-record",
      format_version: constants.records.FORMAT_VERSION,
      board: board.plain,
      max_rounds: MAX_ROUNDS,
    },
  });
  return {
    ...{ name: "monopoly", engine, strategies: ["trading", "growth", "expert"] },
    ...{ movesIn, inWords, labelOf, picture, holdings, board, trade },
    async fresh(players, seed, name) {
      const [table, me] = [await tableAmong(boards, name), seed % players];
      const names = TOKENS.slice(1, players).toSpliced(me, 0, TOKENS[0]);
      return {
        me,
        record: { ...headFor(table), opening: true, start: written(looked(opening(table, names))).file, moves: [] },
      };
    },
    async begin({ moves: _, winner: __, ...head }, terms) {
      const table = await tableOf(boards, head);
      const max_rounds = new Entry(head.max_rounds, "max_rounds").or(MAX_ROUNDS).whole(1e9);
      const start = await opened(
        { ...head.start, type: "monopoly-position", board: table.board.name },
        async () => table,
      ).catch((error) => {
        throw new Error(`start: ${messageOf(error)}`);
      });
      if (start.players.length < 2) throw new Error("start: a game takes at least 2 players");
      return Match.begin(start, { ...head, max_rounds }, terms);
    },
    async recordOf(steps) {
      const last = steps.at(-1);
      const own = steps.filter(({ file }) => file.board === last?.file.board);
      return {
        ...headFor(await tableAmong(boards, last?.file.board)),
        moments: await momentsOf(own, (name) => tableAmong(boards, name)),
      };
    },
    follower: async (record) => follower(record, await tableOf(boards, record)),
    put({ game, names, player, position, mayOffer = false }, scripts) {
      engine.sitAt(game.table);
      records.game.playerCount = names.length;
      records.case = { position, player, searches: mayOffer, scripts };
      const given = scripts.flatMap((_, place) => spans(records.case.scripts[place]));
      return {
        sent: [
          ...given,
          ...spans(records.case, "position", "player", "searches"),
          ...spans(records.game, "playerCount"),
        ],
        wanted: scripts.length ? spans(records.case, "scripts", "why") : [],
      };
    },
    answer: ({ game }, subject) => ({
      best: detached(records.case.scripts[records.case.docket.loss.best]),
      why: phrasesOf(game).why(records.case.why, subject),
    }),
    seat: (game, me) => ({
      ...{ badge: token(game, me), color: COLORS[me] },
      detail: game.players[me].isOut ? "bankrupt" : money(game.players[me].cash, game.board.currency),
    }),
  };
}
