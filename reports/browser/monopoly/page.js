// Your game: following a game of Monopoly at the table.
import { loadEngine } from "#engine/engine.js";
import { adviceView } from "#monopoly/advice.js";
import { looked } from "#monopoly/clerk.js";
import { deedsView } from "#monopoly/deeds.js";
import { opened, tableAmong, written } from "#monopoly/file.js";
import { opening } from "#monopoly/game.js";
import { efforts, judge } from "#monopoly/judge.js";
import { linked } from "#monopoly/link.js";
import { playersView } from "#monopoly/players.js";
import { ring, token } from "#monopoly/ring.js";
import { tradeView } from "#monopoly/trade.js";
import { turnPanel } from "#monopoly/turn.js";
import { button, labelled, menu } from "#shared/controls.js";
import { money } from "#shared/words.js";
import { startTable } from "#table/page.js";

/** @typedef {import("#monopoly/game.js").Game} Game */
/** @typedef {import("#table/sitting.js").Sitting<Game, import("#monopoly/judge.js").Answer>} Sitting */

/**
 * @param {HTMLElement} page
 * @param {import("#monopoly/board.js").Listing[]} boards
 */
export function start(page, boards) {
  const tableFor = (/** @type {string | undefined} */ name) => tableAmong(boards, name);

  /** @returns {Promise<import("#table/sitting.js").Rules<Game, import("#monopoly/judge.js").Answer>>} */
  async function rules() {
    return {
      ...{ name: "monopoly", engine: await loadEngine("monopoly"), write: written, efforts, judge },
      fresh: async (settings) => looked(opening(await tableFor(settings.get("board") ?? undefined))),
      open: (file, progress) => opened(file, tableFor, progress),
      fromLink: (settings) => linked(settings, tableFor),
      names: ({ players }) => players.map(({ name }) => name),
      atHand: ({ turn, debts }) => debts[0]?.debtor ?? turn.mover,
    };
  }

  /** @param {Sitting} sitting */
  function newGame(sitting) {
    /** @type {[string, string][]} */
    const titles = boards.map(({ name, title }) => [name, title]);
    const name = sitting.picked.board ?? sitting.game.board.name;
    const begin = () =>
      sitting.attempt("That board can't be shown", async () => {
        const names = sitting.names.length > 1 ? sitting.names : undefined;
        sitting.replace(looked(opening(await tableFor(name), names)), "A new game.");
        sitting.look({ view: "game" });
      });
    return [
      labelled(
        "Board",
        menu(titles, name, (board) => sitting.look({ picked: { board } })),
      ),
      button("Start a new game", begin),
    ];
  }

  startTable(page, rules, {
    views: {
      game: ["Game", adviceView],
      trade: ["Trade", tradeView],
      deeds: ["Deeds", deedsView],
      players: ["Players", playersView],
    },
    board: (sitting) => ring(sitting, turnPanel(sitting)),
    seat: (/** @type {Sitting} */ { game }, me) => ({
      badge: token(game, me),
      detail: money(game.players[me].cash, game.board.currency),
      hasWon: game.players.length === 1,
    }),
    newGame,
    isMidTurn: (/** @type {Sitting} */ { game }) =>
      game.debts.length > 0 || game.turn.waitsFor !== game.engine.constants.sheet.A_THROW,
    fileName: "my-game.json",
  });
}
