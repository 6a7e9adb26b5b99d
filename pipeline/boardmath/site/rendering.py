"""Making the whole site in a scratch folder: Quarto's pages, and all that they load and link to."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from boardmath.dataset.output_folder import OutputFolder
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
    out: OutputFolder,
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
        files = downloads.write_downloads(connection, site / "downloads", out)
        row_counts, boards = {each.table: each.rows for each in files}, monopoly.listed_boards(connection)
        facts = {"row_counts": row_counts, "has_sql": libraries is not None, "tool_boards": boards}
        facts |= {"downloads": files, "database_bytes": out.database.stat().st_size}
        facts["game_link"] = partial(links.to_game, connection, boards)
        facts["puzzles"] = puzzles.write_puzzles(connection, assets)
        slots = write_project(connection, project, site, facts)
        # Quarto is slow, and uses one core.
        with quarto.rendering(project):
            exchanges.write_exchanges(connection, assets)
            monopoly.write_boards(connection, assets)
            monopoly.write_engines(assets, notify)
            catan.write_engines(assets, notify)
            if libraries:
                shutil.copytree(libraries, assets / "libraries", copy_function=shutil.copyfile)
                sql_data.write_sql_data(connection, assets / "sql", row_counts)
    shutil.copytree(project / "_site", site, dirs_exist_ok=True, copy_function=shutil.copyfile)
    slots.fill_site(site)
    scripts.write_modules(site)
    search.write_index(connection, site)
    return site
