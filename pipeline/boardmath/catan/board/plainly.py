"""A board as the site's JSON, with every token, harbor and piece spelt out."""

from typing import Any

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.island import Island
from boardmath.catan.board.terrain import SEA

_KEPT = {"title", "players", "to_move", "turn", "longest_road", "largest_army", "played_cards", "trades"}
_RULES = {"pieces", "points_to_win", "hand_limit"}


def plain_island(island: Island) -> dict[str, Any]:
    tiles = dict(zip(island.shape.cells, map(str, island.tiles), strict=True))
    return {
        "rows": [
            [tiles.get((r, c + 1), SEA) for c in range(width)]
            for r, width in enumerate(island.shape.widths, 1)
        ],
        "harbors": [each._asdict() | {"hex": list(each.hex)} for each in island.harbors],
    }


def plainly(board: CatanBoard) -> dict[str, Any]:
    """The settings of the exact tables are left out."""
    position = board.position()
    island, shape = position.island, position.island.shape
    players = () if board.placed_in_draft() == 0 else position.players
    return {
        "type": board.type,
        **plain_island(island),
        "seats": board.names_in_play,
        "buildings": [
            {"player": player.name, "kind": "city" if cards > 1 else "settlement"}
            | dict(zip(("hex", "corner"), shape.address(site), strict=True))
            for player in players
            for site, cards in player.income.items()
        ],
        "roads": [
            {"player": player.name} | dict(zip(("hex", "side"), shape.path_address(road), strict=True))
            for player in players
            for road in player.roads
        ],
        "robber": board.robber.model_dump(mode="json", include={"hex", "friendly"}, exclude_defaults=True),
    } | board.model_dump(mode="json", include={*_KEPT, *_RULES}, exclude_defaults=True)
