// What the pages that play and review need of a game. Moves are as a record writes them.
import { catanRules } from "#catan/play/rules.js";
import { monopolyRules } from "#monopoly/play/rules.js";

/** @typedef {import("#shared/dom.js").Child} Child */
/** @typedef {{ action: string } & Record<string, any>} Move */
/** @typedef {{ game: any, asking: any, look: (changes: { asking: any }) => void }} Viewer Of a board. */
/** @typedef {{ seed?: number, strategies?: string[], weighsLuck?: boolean }} Terms */

/**
 * A position, with the moves that one player made there, if any.
 * @typedef {object} Scene
 * @property {number} number Of the first of them in the record, from 1.
 * @property {number} turn
 * @property {string[]} names
 * @property {number} player
 * @property {any} game To draw.
 * @property {any} position The engine's.
 * @property {any} [script]
 * @property {boolean} [mayOffer] Whether an offer can be the better move.
 * @property {boolean} [isRoutine] Whether it only repeats a choice that the review judges elsewhere.
 * @property {number} [id] It is the same for every part of one decision.
 * @property {() => any} [onward] A record that stops here.
 */

/**
 * A game in the engine's steward. Until `goLive`, every throw and card must be given as a move.
 * @typedef {object} Match
 * @property {string[]} names
 * @property {number} asked -1 once the game is over.
 * @property {number} winner
 * @property {Move[]} moves
 * @property {number[]} luck
 * @property {any} game
 * @property {any} head Its record, without the moves.
 * @property {boolean} isDeciding Whether the next move would be part of the last decision.
 * @property {boolean} [isInterrupted] Whether a question has come between two moves of one decision.
 * @property {() => void} goLive
 * @property {(move: Move) => void} play It throws if the move is illegal, and nothing changes.
 * @property {() => Match} copy Its next move begins a decision.
 * @property {() => Scene | null} decision The one that the last move was part of.
 * @property {() => Move} suggestion `expert`'s, if the player's strategy is that.
 * @property {(me: number, hearsOffers: boolean) => Move | null} routine The next move, unless the reader must make it.
 * @property {(me: number, since: number) => string[]} story What they have seen since that move, turn by turn.
 */

/**
 * @typedef {object} Story
 * @property {Rules} rules
 * @property {any} source What it was read from.
 * @property {string[]} names
 * @property {Scene[]} scenes
 * @property {Record<string, number>} luck
 * @property {string | null} winner
 * @property {string[]} notes
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {import("#engine/engine.js").Engine} engine
 * @property {string[]} strategies The rivals', from the weakest.
 * @property {(players: number, seed: number, board?: string) => Promise<{ record: any, me: number }>} fresh
 * @property {(record: any, terms: Terms) => Promise<Match>} begin
 * @property {(steps: import("#play/stories.js").Step[]) => Promise<any>} recordOf For a game that was followed.
 * @property {(record: any) => Promise<(moment: any) => Promise<{ scene: Scene, decisions: (Scene | null)[], luck: number[] }>>} follower
 * @property {(scene: Scene, scripts: any[]) => Record<"sent" | "wanted", import("#engine/records.js").Span[]>} put
 * @property {(scene: Scene, subject: string) => { best: any, why: string }} answer
 * @property {(scene: Scene, script: any) => Move[]} movesIn
 * @property {(scene: Scene, script: any) => string} inWords As an order.
 * @property {(move: Move) => string} labelOf For a move that the judge doesn't weigh.
 * @property {(viewer: Viewer, scene: Scene, script?: any) => Child} picture
 * @property {(game: any, me: number) => { badge: Child, detail: string, color: string }} seat
 * @property {(game: any, me: number | null) => Child} holdings As that player sees them, or else all.
 * @property {(playing: any) => Child} board
 * @property {(playing: any) => Child[]} trade
 */

export const TITLES = { monopoly: "Monopoly", catan: "Catan" };
export const STRENGTHS = ["beginner", "fair", "expert"];

/** @type {(name: string, boards: import("#monopoly/board.js").Listing[]) => Promise<Rules>} */
export function rulesOf(name, boards) {
  return name === "catan" ? catanRules() : monopolyRules(boards);
}
