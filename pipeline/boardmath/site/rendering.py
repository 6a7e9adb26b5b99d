"""Making the whole site in a scratch folder: Quarto's pages, and all that they load and link to."""

import shutil
from pathlib import Path

from boardmath.dataset.reading import Connection
from boardmath.site.boards import write_boards, write_islands
from boardmath.site.downloads import count_rows, write_downloads
from boardmath.site.exchanges import write_exchanges
from boardmath.site.project import write_project
from boardmath.site.quarto import Quarto
from boardmath.site.scripts import write_modules
from boardmath.site.search import write_index
from boardmath.site.sql_data import write_sql_data
from boardmath.site.vega import writing_vega


def rendered(connection: Connection, scratch: Path, quarto: Quarto, libraries: Path | None) -> Path:
    project, site = scratch / "project", scratch / "site"
    assets = site / "assets"
    project.mkdir()
    assets.mkdir(parents=True)
    with writing_vega(assets / "vega.js"):
        row_counts = count_rows(connection)
        facts = {"row_counts": row_counts, "has_sql": libraries is not None}
        slots = write_project(
            connection, project, site, facts | {"tool_boards": write_boards(connection, assets)}
        )
        # Quarto is slow, and uses one core.
        with quarto.rendering(project):
            write_modules(assets / "modules.js")
            write_downloads(connection, site / "downloads", row_counts)
            write_exchanges(connection, assets)
            write_islands(assets)
            if libraries:
                shutil.copytree(libraries, assets / "libraries", copy_function=shutil.copyfile)
                write_sql_data(connection, assets / "sql", row_counts)
    shutil.copytree(project / "_site", site, dirs_exist_ok=True, copy_function=shutil.copyfile)
    slots.fill_site(site)
    write_index(connection, site)
    return site
