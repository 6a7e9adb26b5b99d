"""What the browser's tools load: the evaluators and Monopoly's boards."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic.alias_generators import to_camel

from boardmath.catan.evaluator.portable import portable
from boardmath.dataset.reading import Connection
from boardmath.games import CATALOG
from boardmath.monopoly.board.config import HOTEL, Board, Street, Tax
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.engine.state import jail_card_decks
from boardmath.monopoly.evaluator.portable import portable_tables, portable_weights
from boardmath.monopoly.exact.income import deed_ept, deed_sets, street_rents
from boardmath.site.formats import slug
from boardmath.site.palette import colors_for
from boardmath.site.queries import Rows, query
from boardmath.site.scripts import write_data

_ERRORS = {"chance": 0.25, "typicalChance": 0.032, "typicalChange": 0.03}
"""The evaluator's, as in docs/methods/monopoly-evaluator.md: a bound over √(p(1 − p)), and two means."""
_BOARDS = """
SELECT config AS name, title, content FROM meta.configs WHERE type = 'monopoly-board'
ORDER BY config <> 'us-classic', title, config"""


def write_islands(assets: Path) -> None:
    boards: list[Any] = [CATALOG.builtin(name) for name in ("catan-beginner", "catan-5-6")]
    write_data(assets / "catan.js", portable(boards))


def write_boards(connection: Connection, assets: Path) -> Rows:
    """Returns a row for each: its name, title and file, and which of the two pages can take it."""
    weights = _camel(portable_weights())
    write_data(
        assets / "evaluator.js", weights | {"inputs": [*map(to_camel, weights["inputs"])], "errors": _ERRORS}
    )
    listed = Rows([], "")
    for row in query(connection, _BOARDS):
        board = Board.model_validate_json(row.pop("content"))
        file, tables = f"boards/{slug(row['name'])}", portable_tables(board)
        write_data(assets / f"{file}.js", _described(board) | {"name": row["name"], "tables": _camel(tables)})
        can_build = bool(board.groups()) and not board.rules.junior
        listed.append(row | {"file": file, "can_build": can_build, "can_play": tables is not None})
    return listed


def _described(board: Board) -> dict[str, Any]:
    sets, colors = deed_sets(board), colors_for(board.groups())
    groups = {at: index for index, each in enumerate(sets) for at in each.positions}
    epts = {"leave": deed_ept(board, "leave"), "stay": deed_ept(board, "stay")}
    squares = [
        {
            "name": square.name,
            "kind": square.kind,
            "price": square.amount if isinstance(square, Tax) else getattr(square, "price", 0),
            "houseCost": getattr(square, "house_cost", 0),
            "group": groups.get(at, -1),
            "rents": street_rents(square, board.rules)
            if isinstance(square, Street)
            else getattr(square, "rents", getattr(square, "dice_multipliers", [])),
            "epts": {
                policy: np.nan_to_num(each[at]).round(9).tolist()
                for policy, each in epts.items()
                if at in each
            },
        }
        for at, square in enumerate(board.squares)
    ]
    rules = board.rules.model_dump()
    if board.rules.unlimited_houses:
        rules |= dict.fromkeys(("houses", "hotels"), HOTEL * len(squares) + MAX_PLAYERS)
    return {
        "currency": board.currency,
        "squares": squares,
        "groups": [vars(each) | {"color": colors.get(each.name, "#56616c")} for each in sets],
        "jail": board.jail,
        "jailCards": len(jail_card_decks(board)),
        "rules": _camel(rules),
    }


def _camel(value: Any) -> Any:
    if isinstance(value, dict):
        return {to_camel(name): _camel(each) for name, each in value.items()}
    return [_camel(each) for each in value] if isinstance(value, list) else value
