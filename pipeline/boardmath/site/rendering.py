"""Making the whole site in a scratch folder: Quarto's pages, and all that they load and link to."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from boardmath.dataset.reading import Connection
from boardmath.site import (
    catan,
    downloads,
    exchanges,
    links,
    monopoly,
    puzzles,
    scripts,
    search,
    sql_data,
    vega,
)
from boardmath.site.project import write_project
from boardmath.site.quarto import Quarto


def rendered(
    connection: Connection,
    scratch: Path,
    quarto: Quarto,
    libraries: Path | None,
    notify: Callable[[str], None],
) -> Path:
    project, site = scratch / "project", scratch / "site"
    assets = site / "assets"
    project.mkdir()
    assets.mkdir(parents=True)
    with vega.writing_vega(assets / "vega.js"):
        row_counts, boards = downloads.count_rows(connection), monopoly.listed_boards(connection)
        facts = {"row_counts": row_counts, "has_sql": libraries is not None, "tool_boards": boards}
        facts["game_link"] = partial(links.to_game, connection, boards)
        facts["puzzles"] = puzzles.write_puzzles(connection, assets)
        slots = write_project(connection, project, site, facts)
        # Quarto is slow, and uses one core.
        with quarto.rendering(project):
            scripts.write_modules(assets / "modules.js")
            downloads.write_downloads(connection, site / "downloads", row_counts)
            exchanges.write_exchanges(connection, assets)
            monopoly.write_boards(connection, assets)
            monopoly.write_engines(assets, notify)
            catan.write_engines(assets, notify)
            if libraries:
                shutil.copytree(libraries, assets / "libraries", copy_function=shutil.copyfile)
                sql_data.write_sql_data(connection, assets / "sql", row_counts)
    shutil.copytree(project / "_site", site, dirs_exist_ok=True, copy_function=shutil.copyfile)
    slots.fill_site(site)
    search.write_index(connection, site)
    return site
