// Tonight's island: following a game of Catan at the table.
import { adviceView } from "#catan/advice.js";
import { looked } from "#catan/clerk.js";
import { paintOf } from "#catan/drawing.js";
import { opened, written } from "#catan/file.js";
import { COLORS, isDrafting, opening } from "#catan/game.js";
import { handsView } from "#catan/hands.js";
import { efforts, judge } from "#catan/judge.js";
import { islandOf, islandView, laying } from "#catan/laying.js";
import { linked } from "#catan/link.js";
import { piecesView, placing } from "#catan/pieces.js";
import { tradeView } from "#catan/trade.js";
import { playing } from "#catan/turn.js";
import { loadEngine } from "#engine/engine.js";
import { button, swatch } from "#shared/controls.js";
import { make } from "#shared/dom.js";
import { startTable } from "#table/page.js";

/** @typedef {import("#catan/game.js").Game} Game */
/** @typedef {import("#table/sitting.js").Sitting<Game, import("#catan/judge.js").Answer>} Sitting */

/** @returns {Promise<import("#table/sitting.js").Rules<Game, import("#catan/judge.js").Answer>>} */
async function rules() {
  const engine = await loadEngine("catan");
  return {
    ...{ name: "catan", engine, write: written, efforts, judge },
    fresh: async () => looked(await opening(engine, COLORS.slice(0, 4))),
    open: (file, progress) => opened(engine, file, progress),
    fromLink: (settings) => linked(engine, settings),
    names: ({ players }) => players.map(({ name }) => name),
    atHand: ({ seen }) => seen.actor,
  };
}

/** @param {Sitting} sitting */
function newGame(sitting) {
  const { game, names } = sitting;
  const begin = async () => {
    sitting.replace(
      looked({ ...(await opening(game.engine, names)), ...islandOf(game) }),
      "A new game, on the same island.",
    );
    sitting.look({ view: "island" });
  };
  return [button("Start a new game", begin)];
}

/** @param {HTMLElement} page */
export function start(page) {
  startTable(page, rules, {
    views: {
      game: ["Game", adviceView],
      trade: ["Trade", tradeView],
      hands: ["Hands", handsView],
      pieces: ["Pieces", piecesView],
      island: ["Island", islandView],
    },
    board: (/** @type {Sitting} */ sitting) =>
      make("div", {}, ...({ pieces: placing, island: laying }[sitting.view] ?? playing)(sitting)),
    seat: (/** @type {Sitting} */ { game }, me) => {
      const { points, handSize } = game.seen.players[me];
      return {
        badge: swatch(paintOf(game, me)),
        detail: `${points}\u00a0pt, ${game.players[me].hand === null && !isDrafting(game) ? "?" : handSize}\u00a0card${handSize === 1 ? "" : "s"}`,
        hasWon: game.seen.phase === "OVER" && game.turn.mover === me,
      };
    },
    newGame,
    fileName: "my-island.json",
  });
}
