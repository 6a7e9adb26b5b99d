"""Who has shown that they trade badly. Experts take everyone else to be as good as themselves."""

from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import inlined, outlined
from boardmath.monopoly.engine.record import Game, Offer
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.network import evaluate, stake
from boardmath.monopoly.evaluator.scene import Chances, look, suppose_traded
from boardmath.monopoly.evaluator.tables import tables_of

CLEAR_LOSS = 0.05
"""As a fraction of the player's odds."""


class Noted:
    chances: Chances


_noted = scratch(Noted)


@inlined
def size_up(game: Game, offer: Offer, willing: int) -> None:
    """`willing` has a bit for each player who has made or accepted the offer. No expert would lose by one."""
    experts = tables_of(game).experts
    if experts and willing & ~(experts | game.careless):
        _note_losers(game, offer, willing & ~experts, lowest_bit(experts))


@outlined
def _note_losers(game: Game, offer: Offer, willing: int, judge: int) -> None:
    scene, before = look(game), _noted(game).chances
    evaluate(game, scene, judge)
    for me in range(game.player_count):
        before[me] = scene.chances[me]
    suppose_traded(game, scene, offer)
    evaluate(game, scene, judge)
    for me in range(game.player_count):
        game.careless |= willing & (before[me] - scene.chances[me] > CLEAR_LOSS * stake(before[me])) << me
