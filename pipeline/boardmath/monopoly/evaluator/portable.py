"""The evaluator's weights and a board's tables as plain values, for its twin in `reports/browser`."""

from typing import Any

import numpy as np

from boardmath.core.records import dtype_of
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import EXPERT, unadvisable
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.engine.state_record import new_record
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.evaluator.weights import HIGH, LOW, Inputs, shipped_weights


def portable_weights() -> dict[str, Any]:
    parts = dtype_of(Inputs)
    # JSON has no infinity.
    layers = shipped_weights().layers | {"low": LOW.clip(-1e30), "high": HIGH.clip(max=1e30)}
    return {name: _plain(each) for name, each in layers.items()} | {
        "inputs": [name for part in parts.names or () for name in parts[part].names or ()],
        "keenness": EXPERT.keenness,
    }


def portable_tables(board: Board) -> dict[str, Any] | None:
    """None for a board that can't be played."""
    if any(unadvisable(board)):
        return None
    game = new_record(board, [EXPERT])[0]
    tables: Any = tables_of(game)
    colors, throws = game.color_count, game.longest_throw + 1
    odds = tables.odds[: (game.square_count + board.rules.jail_turns) * colors]
    return {
        **{name: float(tables[name]) for name in ("unit", "wage", "rent_level", "houses_per_street")},
        "ranked": game.ranked[:colors].tolist(),
        "colors": [
            {"by_purse": _plain(color.by_purse), "built_ept": _plain(group.built_ept)}
            | {"best_yield": float(color.best_yield), "per_landing": float(color.per_landing)}
            | {"level_cost": int(group.level_cost)}
            for color, group in zip(tables.colors[:colors], game.groups, strict=False)
        ],
        "next_turn": _plain(odds["next_turn"]),
        "soon": _plain(odds["soon"]),
        "throw_odds": game.throw_odds[:throws].tolist(),
        "doubles_odds": game.doubles_odds[:throws].tolist(),
        "is_familiar": _is_familiar(game),
    }


def _plain(values: Any) -> list[float]:
    """With no more digits than they hold."""
    return [float(str(each)) for each in np.ravel(values)]


def _is_familiar(game: Game) -> bool:
    """Whether the board is within the bounds of those that the evaluator was trained on."""
    tables = tables_of(game)
    wage, is_usual = tables.wage / tables.unit, not game.rules.speed_die and game.dice_count <= 2
    return bool(
        is_usual and 4 <= game.color_count <= 13 and 0.005 < wage < 0.05 and 0.3 < tables.rent_level < 1.8
    )
