"""Links that open a config's game on the pages that follow one."""

import base64
import json

from boardmath.catan.board.checks.play import play_problems
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.plainly import plainly as plain_island
from boardmath.dataset.reading import Connection
from boardmath.monopoly.engine.config.plainly import plainly as plain_position
from boardmath.monopoly.engine.config.position import Position
from boardmath.site.catan import fits_a_box
from boardmath.site.queries import Rows, query


def to_game(connection: Connection, boards: Rows, name: str) -> str | None:
    """From the top of the site. None if the page can't take that game."""
    row = query(connection, "SELECT type, content FROM meta.configs WHERE config = $name", name=name)[0]
    if row["type"] == "catan-board":
        island = CatanBoard.model_validate_json(row["content"])
        fits = fits_a_box(island) and not any(play_problems(island)) and not island.catanatron
        return f"island.html#{holding(plain_island(island))}" if fits else None
    plain = plain_position(Position.model_validate_json(row["content"]))
    return f"analysis.html#{holding(plain)}" if boards.where(name=plain["board"], can_play=True) else None


def holding(plain: object) -> str:
    text = json.dumps(plain, separators=(",", ":"))
    return f"game={base64.urlsafe_b64encode(text.encode()).decode().rstrip('=')}"
