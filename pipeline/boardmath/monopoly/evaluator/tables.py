"""What the evaluator takes from a board's exact odds, and the weights that each player judges by."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from boardmath.monopoly.board.config import Board, Tax
from boardmath.monopoly.engine.config.settings import EXPERT, mean_throw
from boardmath.monopoly.engine.record import HOTEL, MAX_PLAYERS, MAX_SQUARES, BySquare, Game, Single
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.weights import (
    HIGH,
    LOW,
    NARROW,
    PURSES,
    ByPurse,
    Narrow,
    Network,
    Wide,
    shipped_weights,
    write_network,
)
from boardmath.monopoly.exact.income import deed_ept, deed_sets, membership
from boardmath.monopoly.exact.movement import turns
from boardmath.monopoly.strategies import NAMES
from boardmath.play.weights import Weights

ONLOOKER = MAX_PLAYERS
"""A judge who is no player, and so may know who the experts are. They have the first player's weights."""
MAX_STATES = MAX_SQUARES + 20
SUMS = (0.25, 0.45, 0.8, 2.0)
"""The purses, in units."""
TURNS_SOON, FADING = 6, 0.7
"""How many turns count as soon, and how much less each counts than the one before."""
TURNS_IN_A_UNIT = 20
"""An EPT is scaled as the rent of this many turns."""


class Colors:
    by_purse: ByPurse
    best_yield: float
    """The most EPT for each unit spent, scaled."""
    per_landing: float
    """Turns between landings: a rent over its EPT."""


class Odds:
    """The landings on a color group."""

    next_turn: Single
    soon: Single


class Tables:
    networks: Annotated[list[Network], MAX_PLAYERS]
    low: Wide
    high: Wide
    zero: Wide
    narrow_low: Narrow
    narrow_high: Narrow
    unit: float
    """What a color group costs on average, with three houses a street."""
    wage: float
    """Salary less taxes and cards, per turn."""
    rent_level: float
    houses_per_street: float
    nothing: ByPurse
    judge_of: Annotated[list[int], MAX_PLAYERS + 1]
    experts: int
    """A bit for each."""
    colors: BySquare[Colors]
    odds: Annotated[list[Odds], MAX_STATES * MAX_SQUARES]
    """For each state that a turn can start in, each color group's."""


tables_of = scratch(Tables)


def write_tables(game: Game, board: Board) -> None:
    tables: Any = tables_of(game)
    figures, colors, odds = _worked_out(board.model_dump_json())
    for name, value in figures.items():
        tables[name] = value
    for part, columns in (("colors", colors), ("odds", odds)):
        for name, values in columns.items():
            tables[part][name][: len(values)] = values
    tables.low, tables.high, tables.narrow_low, tables.narrow_high = LOW, HIGH, LOW[:NARROW], HIGH[:NARROW]
    tables.experts = experts_among(game.players[: game.player_count])
    write_weights(game, [shipped_weights()] * MAX_PLAYERS)


def experts_among(seats: Any) -> int:
    return sum(1 << me for me, each in enumerate(seats) if NAMES[each["strategy"]] == EXPERT.strategy)


def write_weights(game: Game, by_player: Sequence[Weights]) -> None:
    tables: Any = tables_of(game)
    different = list(dict.fromkeys(by_player))
    tables.judge_of[: len(by_player)] = [different.index(each) for each in by_player]
    for network, weights in zip(tables.networks, different, strict=False):
        write_network(network, weights)


@lru_cache(maxsize=8)
def _worked_out(board_json: str) -> tuple[dict[str, Any], ...]:
    board = Board.model_validate_json(board_json)
    sets = [each for each in deed_sets(board) if each.kind == "street"]
    streets, epts, rules = board.streets(), deed_ept(board), board.rules
    level_costs = np.array([sum(streets[at].house_cost for at in each.positions) for each in sets])
    prices = np.array([sum(streets[at].price for at in each.positions) for each in sets])
    built = np.array([np.sum([epts[at][1:] for at in each.positions], axis=0) for each in sets])
    unit = float(np.mean(prices + 3 * level_costs)) if sets else max(1.0, rules.starting_cash)
    scaled = built.reshape(-1, HOTEL + 1) * TURNS_IN_A_UNIT / unit
    spent = np.outer(level_costs, np.arange(HOTEL + 1)) / unit

    by_policy, members = turns(board), membership(sets, len(board.squares))
    landing, turn = by_policy["leave"].long_run(), by_policy["stay"]
    # Where the tokens stand matters most late in a game, when prisoners stay put.
    soon = next_turn = turn.landings(np.eye(len(turn.transition)))[:, :-1] @ members
    for _ in range(TURNS_SOON - 1):
        soon = next_turn + FADING * turn.transition @ soon
    figures = {
        "unit": unit,
        "wage": _wage(board, landing.per_turn, landing.rolls_per_turn),
        "rent_level": scaled[:, 3].mean() if sets else 0.0,
        "houses_per_street": 4 if rules.unlimited_houses else min(4, rules.houses / max(1, len(streets))),
    }
    by_purse = [np.interp(SUMS, *each) for each in zip(spent, scaled, strict=True)]
    colors = {
        "by_purse": np.reshape(by_purse, (-1, PURSES)),
        "best_yield": (scaled[:, 1:] / spent[:, 1:]).max(axis=1),
        "per_landing": 1 / np.maximum(1e-6, landing.per_turn[:-1] @ members),
    }
    # A player who is due to miss a turn is judged by the one after it.
    odds = {
        "next_turn": next_turn[: turn.rolling_states].ravel(),
        "soon": soon[: turn.rolling_states].ravel(),
    }
    # The last bits of a linear solve vary between machines, and must not tip a decision.
    return tuple({k: np.float32(np.round(v, 6)) for k, v in each.items()} for each in (figures, colors, odds))


def _wage(board: Board, landings: Any, rolls: float) -> float:
    rules = board.rules
    laps = rolls * mean_throw(board) / len(board.squares) * (1.35 if rules.speed_die else 1)
    wage = rules.salary * (laps + rules.double_salary_on_go * landings[0])
    taxes = sum(landings[at] * each.amount for at, each in enumerate(board.squares) if isinstance(each, Tax))
    for at, square in enumerate(board.squares):
        if square.kind == "card" and (deck := board.decks[square.deck]):
            gifts = sum(card.copies * card.amount for card in deck if card.action == "collect")
            fines = sum(card.copies * card.amount for card in deck if card.action == "pay")
            draws = landings[at] / max(1, sum(card.copies for card in deck))
            wage, taxes = wage + draws * gifts, taxes + draws * fines
    return float(wage - taxes * (not rules.free_parking_jackpot))
