"""A player's chance in a supposed scene, and everyone's as things stand."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import ByPlayer, Game
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.network import evaluate
from boardmath.monopoly.evaluator.scene import Chances, Scene, look
from boardmath.monopoly.evaluator.tables import tables_of


class Standing:
    """The last chances worked out for the table as it stood. Only cash changes within a turn unrecorded."""

    chances: Chances
    changes: int
    turns: int
    weights: int
    careless: int
    cash: ByPlayer[int]
    at: ByPlayer[int]


_standing = scratch(Standing)


@jitable
def chance_in(game: Game, scene: Scene, me: int) -> float:
    evaluate(game, scene, me)
    return scene.chances[me]


@outlined
def chances_now(game: Game, judge: int) -> Chances:
    """Haggling asks again and again. Call this before supposing anything, as it may look afresh."""
    last, weights = _standing(game), tables_of(game).judge_of[judge]
    holds = (last.changes == game.changes + 1) & (last.turns == game.turns) & (last.weights == weights)
    holds &= last.careless == game.careless
    for me in range(game.player_count):
        holds &= (last.cash[me] == game.players[me].cash) & (last.at[me] == game.players[me].at)
    if not holds:
        scene = look(game)
        evaluate(game, scene, judge)
        last.changes, last.turns, last.weights = game.changes + 1, game.turns, weights
        last.careless = game.careless
        for me in range(game.player_count):
            player = game.players[me]
            last.chances[me], last.cash[me], last.at[me] = scene.chances[me], player.cash, player.at
    return last.chances
