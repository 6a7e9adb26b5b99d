"""Exact odds of the development deck, and of the wait until a hand affords each building."""

from math import comb, isfinite

import polars as pl

from boardmath.catan.board.components import BASE, COSTS, DEVELOPMENT_CARDS, EXTENDED
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import by_kind
from boardmath.catan.board.island import rates_with
from boardmath.catan.exact.affording import wait_for, yields_of
from boardmath.catan.exact.tables.columns import BOARD, PLAYER
from boardmath.core.columns import count, figure, probability, sums_to_1, text
from boardmath.core.recipe import Recipe
from boardmath.core.table import Law, Table

TURNS_SHOWN = 3
_WITHIN = [f"p_within_{turns}" for turns in range(1, TURNS_SHOWN + 1)]

DEVELOPMENT_ODDS = Table(
    "catan.development_odds",
    "The chance of drawing so many of each kind of development card from a full deck.",
    key=[
        text("deck", "The base game's, or the one for 5 to 6 players.", one_of=[BASE.name, EXTENDED.name]),
        text("card", "The kind of card.", one_of=DEVELOPMENT_CARDS),
        count("bought", "Cards bought.", "cards", at_least=1),
        count("drawn", "How many of them are of this kind.", "cards"),
    ],
    columns=[
        probability("probability", "Of exactly so many."),
        probability("p_at_least", "Of so many or more."),
    ],
    laws=[Law("the chances of a draw add up to 1", sums_to_1("probability", "deck", "card", "bought"))],
    caveats=["Cards that rivals have bought and not shown change nothing. Those that have been played do."],
)

TIME_TO_AFFORD = Table(
    "catan.time_to_afford",
    "How long each player on a written board waits until their hand affords each purchase.",
    key=[BOARD, PLAYER, text("purchase", "What is saved for.", one_of=list(COSTS))],
    columns=[
        figure(
            "mean_rolls", "The mean wait. NULL for a player who produces nothing.", "rolls", nullable=True
        ),
        figure("mean_turns", "The same over the number of players.", "rounds", nullable=True),
        *(
            probability(name, f"The chance of affording it within {turns} of their own turns.")
            for turns, name in enumerate(_WITHIN, 1)
        ),
    ],
    laws=[Law("the chance grows with time", pl.col(_WITHIN[0]) <= pl.col(_WITHIN[-1]) + 1e-12)],
    caveats=[
        "It counts trades with the bank and harbors, and leaves out the robber, discards, other players "
        "and the bank's limits. A hand that isn't given by resource starts empty."
    ],
    may_be_empty=True,
)


def development_odds(_: None) -> pl.DataFrame:
    rows = []
    for box in (BASE, EXTENDED):
        size = sum(box.deck)
        for card, copies in zip(DEVELOPMENT_CARDS, box.deck, strict=True):
            for bought in range(1, size + 1):
                drawn, draws = range(min(copies, bought) + 1), comb(size, bought)
                ways = [comb(copies, n) * comb(size - copies, bought - n) for n in drawn]
                rows += [
                    {"deck": box.name, "card": card, "bought": bought, "drawn": n}
                    | {"probability": ways[n] / draws, "p_at_least": sum(ways[n:]) / draws}
                    for n in drawn
                ]
    return DEVELOPMENT_ODDS.from_rows(rows)


def time_to_afford(board: CatanBoard) -> pl.DataFrame:
    position, rows = board.position(), []
    seats = len(position.players)
    for player in position.players:
        yields, rates = yields_of(position.island, player), rates_with(player.harbors(position.island))
        hand = by_kind(board.standing(player.name).hand)
        for purchase, cost in COSTS.items():
            wait = wait_for(cost, hand, yields, rates, TURNS_SHOWN * seats)
            rolls = wait.mean_rolls if isfinite(wait.mean_rolls) else None
            rows.append(
                {"board": board.name, "player": player.name, "purchase": purchase, "mean_rolls": rolls}
                | {"mean_turns": None if rolls is None else rolls / seats}
                | dict(zip(_WITHIN, wait.within[seats::seats], strict=True))
            )
    return TIME_TO_AFFORD.from_rows(rows)


RECIPES = [
    Recipe(None, [DEVELOPMENT_ODDS], development_odds),
    Recipe(CatanBoard, [TIME_TO_AFFORD], time_to_afford,
           row_counts=lambda board: {TIME_TO_AFFORD: len(COSTS) * len(board.player_names)}),
]  # fmt: skip
