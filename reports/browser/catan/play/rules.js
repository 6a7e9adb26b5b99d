// Catan, for the pages that play and review.
import { looked, shuffled } from "#catan/clerk.js";
import { drawing, paintOf } from "#catan/drawing.js";
import { opened } from "#catan/file.js";
import { COLORS, NONE, opening, phrasesOf } from "#catan/game.js";
import { follower, momentsOf, recordFrom } from "#catan/play/followed.js";
import { Match } from "#catan/play/match.js";
import { board, holdings, trade } from "#catan/play/questions.js";
import { inWords, movesIn, stepsIn } from "#catan/play/vocabulary.js";
import { loadEngine } from "#engine/engine.js";
import { detached, spans } from "#engine/records.js";
import { swatch } from "#shared/controls.js";
import { messageOf } from "#shared/files.js";
import { counted } from "#shared/words.js";

/** @returns {Promise<import("#play/rules.js").Rules>} */
export async function catanRules() {
  const engine = await loadEngine("catan");
  const { records, constants } = engine;
  const head = { type: "catan-record", format_version: constants.records.FORMAT_VERSION };
  return {
    // The second takes turns at the two.
    ...{ name: "catan", engine, strategies: ["greedy", "expert or greedy", "expert"] },
    ...{ movesIn, inWords, labelOf: ({ action }) => action, holdings, board, trade },
    async fresh(players, seed) {
      const me = seed % players;
      const empty = await opening(engine, COLORS.slice(1, players).toSpliced(me, 0, COLORS[0]));
      const game = { ...shuffled(empty, seed), players: empty.players.map((each) => ({ ...each, hand: NONE })) };
      return { me, record: recordFrom(looked(game), head) };
    },
    async begin({ moves: _, winner: __, ...own }, terms) {
      const start = await opened(engine, own.start).catch((error) => {
        throw new Error(`start: ${messageOf(error)}`);
      });
      const isCounted = start.players.some(({ hand, cards }) =>
        [hand, cards].some((each) => typeof each === "number" && each > 0),
      );
      if (start.seen.lack || isCounted)
        throw new Error(`start: ${start.seen.lack || "a record gives every player's cards by kind"}`);
      return Match.begin(start, own, terms);
    },
    recordOf: async (steps) => ({ ...head, moments: await momentsOf(engine, steps) }),
    follower: async (record) => follower(engine, record),
    put({ game, names, player, position, mayOffer = false }, [played, better]) {
      const none = names.map(() => 0);
      const { island, state, unknownCards = none, unknownDevelopment = none, trades = true } = position;
      engine.sitAt(game.box.file);
      records.game = { island, maxTurns: constants.umpire.MAX_ROUNDS * names.length };
      records.case = {
        ...{
          position: state,
          unknownCards,
          unknownDevelopment,
          player,
          pool: 0,
          hidesHands: Boolean(played),
          searches: mayOffer,
        },
        ...{
          played: played ?? { count: 0 },
          better: better ?? { count: 0 },
          seatings: [{ entrants: names.map(() => ({ trades })) }],
        },
      };
      const asked = [
        "position",
        "unknownCards",
        "unknownDevelopment",
        "player",
        "pool",
        "hidesHands",
        "searches",
        "played",
        "better",
        "seatings",
      ];
      return {
        sent: [...spans(records.game, "island", "maxTurns"), ...spans(records.case, ...asked)],
        wanted: spans(records.case, "better", "why"),
      };
    },
    answer: ({ game }, subject) => ({
      best: detached(records.case.better),
      why: phrasesOf(game).why(records.case.why, subject),
    }),
    picture: (_, { game }, script) => drawing(game, { advised: script ? stepsIn(game, script) : [] }),
    seat(game, me) {
      const { points, handSize } = game.seen.players[me];
      return {
        badge: swatch(paintOf(game, me)),
        color: paintOf(game, me),
        detail: `${points}\u00a0pt, ${counted(handSize, "card")}`,
      };
    },
  };
}
