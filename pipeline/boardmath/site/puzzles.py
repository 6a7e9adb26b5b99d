"""The dataset's puzzles, for the page that poses them."""

import json
from pathlib import Path
from typing import Any

from boardmath.catan.board.from_values import board_from
from boardmath.dataset.reading import Connection
from boardmath.site.catan import fits_a_box
from boardmath.site.formats import slug
from boardmath.site.monopoly import listed_boards
from boardmath.site.queries import query
from boardmath.site.scripts import write_data


def write_puzzles(connection: Connection, assets: Path) -> list[dict[str, Any]]:
    """Lists those whose board the site can show."""
    listed, boards = [], listed_boards(connection).where(can_play=True).of("name")
    for game in ("monopoly", "catan"):
        for row in query(connection, f"FROM {game}.puzzles ORDER BY tournament, puzzle"):
            record, name = json.loads(row["record"]), f"{slug(row['tournament'])}-{row['puzzle']}"
            start = record["start"]
            if not (fits_a_box(board_from(start)) if game == "catan" else start["board"] in boards):
                continue
            names = start.get("seats") or [each["name"] for each in start["players"]]
            posed = {key: row[key] for key in ("why", "loss")} | {"margin": row["loss_high"] - row["loss"]}
            posed |= {"record": record, "seat": names.index(row["player"])}
            write_data(
                assets / "puzzles" / f"{name}.js", posed | {"best_moves": json.loads(row["best_moves"])}
            )
            listed.append({"game": game, "id": name, "kind": row["kind"], "file": f"puzzles/{name}"})
    return listed
