"""The build planner's data: a script for each board and jail policy, which the page loads on demand.

A page opened from a file can load a script, but can't fetch JSON.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from boardmath.dataset.reading import Connection
from boardmath.site.palette import colors_for
from boardmath.site.queries import query

_BOARDS = """
SELECT board, title, currency FROM monopoly.boards
WHERE sweep IS NULL AND color_groups > 0 ORDER BY board <> 'us-classic', title, board"""

_STREETS = """
SELECT position, square, color_group, house_cost FROM monopoly.squares
WHERE board = $board AND kind = 'street' ORDER BY position"""

# Keyed by positions and not by names, so that editions with the same odds share one file.
_FRONTIERS = """
SELECT array_to_string(any_value(positions), ',') AS streets, list(cost ORDER BY cost) AS costs,
       list(round(ept, 4) ORDER BY cost) AS epts, list(array_to_string(layout, '') ORDER BY cost) AS layouts
FROM monopoly.frontier JOIN monopoly.portfolios USING (board, jail_policy, portfolio)
WHERE board = $board AND jail_policy = $policy GROUP BY portfolio ORDER BY streets"""


def write_planner(connection: Connection, folder: Path) -> list[dict[str, Any]]:
    """Writes the scripts, and returns what the page needs to know about each board."""
    folder.mkdir()
    boards = query(connection, _BOARDS)
    for board in boards:
        streets = query(connection, _STREETS, board=board["board"])
        board["streets"] = streets
        board["groups"] = list(colors_for(streets.distinct("color_group")).items())
        board["files"] = {
            policy: _write_frontiers(connection, folder, board["board"], policy)
            for policy in ("leave", "stay")
        }
    return boards


def _write_frontiers(connection: Connection, folder: Path, board: str, policy: str) -> str:
    rows = query(connection, _FRONTIERS, board=board, policy=policy)
    frontiers = json.dumps({row.pop("streets"): row for row in rows}, separators=(",", ":"))
    name = hashlib.sha256(frontiers.encode()).hexdigest()[:12]
    (folder / f"{name}.js").write_text(f'frontiersLoaded("{name}", {frontiers});\n', encoding="utf-8")
    return name
