"""Trying every two-party exchange at every price, with no pruning: the yardstick for the search."""

import numpy as np

from boardmath.monopoly.advice.appraiser import Appraiser, parties, paying
from boardmath.monopoly.advice.candidates import exchanges
from boardmath.monopoly.engine.state import Deal, GameState
from boardmath.play.play_outs import GameRange

FINALISTS = 5


def try_everything(appraiser: Appraiser, state: GameState, games: int, step: int = 100) -> Deal | None:
    """The deal whose weaker party gains most. The best few are played again, with ten times the games."""
    deals = []
    for exchange in exchanges(appraiser.economy, state)[0]:
        terms = Deal(exchange.deeds)
        if len(traders := parties(state, terms)) == 2:
            (a, b), means = traders, appraiser.means(state, terms)
            lowest = -means[b] if b in terms.deeds.values() else 0
            highest = means[a] if a in terms.deeds.values() else 0
            deals += [paying(terms, a, b, price) for price in range(lowest, highest + 1, step)]
    for count, game_range, kept in ((games, GameRange.JUDGING, FINALISTS), (10 * games, GameRange.FRESH, 1)):
        verdicts = appraiser.judge(state, deals, count, game_range)
        least = [
            min(v.changes[p].value for p in parties(state, d)) for d, v in zip(deals, verdicts, strict=True)
        ]
        deals = [deals[index] for index in np.argsort(least, kind="stable")[::-1][:kept]]
    return deals[0] if deals else None
