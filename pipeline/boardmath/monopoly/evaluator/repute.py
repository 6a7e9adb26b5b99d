"""Who has shown that they trade badly. Experts take everyone else to be as good as themselves."""

from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import inlined, outlined
from boardmath.monopoly.engine.record import Game, Offer
from boardmath.monopoly.evaluator.network import evaluate, stake
from boardmath.monopoly.evaluator.scene import look, suppose_traded
from boardmath.monopoly.evaluator.tables import tables_of

CLEAR_LOSS = 0.05
"""As a fraction of the player's odds."""


@inlined
def size_up(game: Game, offer: Offer, willing: int) -> None:
    """`willing` has a bit for each player who has made or accepted the offer. No expert would lose by one."""
    experts = tables_of(game).experts
    untried = willing & ~(experts | game.careless)
    if experts and untried:
        _note_losers(game, offer, untried, lowest_bit(experts))


@outlined
def _note_losers(game: Game, offer: Offer, willing: int, judge: int) -> None:
    for me in range(game.player_count):
        if willing >> me & 1:
            scene = look(game)
            evaluate(game, scene, judge)
            before = scene.chances[me]
            suppose_traded(game, scene, offer)
            evaluate(game, scene, judge)
            game.careless |= (before - scene.chances[me] > CLEAR_LOSS * stake(before)) << me
