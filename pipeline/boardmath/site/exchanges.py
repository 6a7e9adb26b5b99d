"""The plans that Wheeler-Dealer's pages load: a file for each aim and number of turns left."""

from pathlib import Path

from boardmath.dataset.reading import Connection
from boardmath.site.formats import slug
from boardmath.site.queries import query
from boardmath.site.scripts import write_data
from boardmath.wheeler_dealer.bands import band_grid, bands
from boardmath.wheeler_dealer.exchange import Exchange


def write_exchanges(connection: Connection, assets: Path) -> None:
    for row in query(connection, "SELECT config, content FROM meta.configs WHERE type = 'exchange'"):
        write_exchange(
            Exchange.model_validate_json(row["content"]), assets / "exchanges", slug(row["config"])
        )


def write_exchange(exchange: Exchange, folder: Path, name: str) -> None:
    goals = []
    for target in (None, *exchange.target_sums()):
        grid = band_grid(exchange, target)
        goals.append({"target": target, "roundedTo": None if grid.exact else grid.unit})
        for turns, plan in enumerate(bands(exchange, target), 1):
            write_data(folder / name / f"{target or 'cash'}-{turns}.js", plan)
    about = {"currency": exchange.currency, "cash": exchange.largest_stake, "turns": exchange.most_turns}
    write_data(folder / f"{name}.js", about | {"goals": goals})
