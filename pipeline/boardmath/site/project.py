"""Writes the Quarto project: the pages in `reports/`, filled in from the published database."""

import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from boardmath.core.bundled import REPORTS
from boardmath.dataset.reading import Connection
from boardmath.site import charts, diagrams, palette
from boardmath.site.downloads import MOST_CSV_ROWS, write_figure
from boardmath.site.formats import FILTERS, slug
from boardmath.site.queries import query, questions
from boardmath.site.slots import Anchor, Slots, with_code

# The types of config that get a page each: the folder of those pages, and their template.
_CONFIG_PAGES = {
    "monopoly-board": ("boards", "_board.qmd"),
    "catan-board": ("islands", "_island.qmd"),
    "monopoly-position": ("positions", "_game.qmd"),
    "exchange": ("exchanges", "_exchange.qmd"),
}
# A section whose heading ends in {.fold} shows only that heading until it is opened.
_FOLDED = re.compile(r"^(## [^\n]*\.fold\})\n(.*?)(?=^## |\Z)", re.DOTALL | re.MULTILINE)
_FOLD = '\\1\n\n<details class="fold"><summary>Show</summary>\n\n\\2\n\n</details>\n\n'


def write_project(connection: Connection, project: Path, extras: Path, facts: dict[str, Any]) -> Slots:
    """Returns what to put in the pages' slots once Quarto has rendered them. CSV files go to `extras`."""
    for name in ("_quarto.yml", "theme.scss", "tools.scss", "tables.scss", "play.scss"):
        shutil.copyfile(REPORTS / name, project / name)
    slots = Slots()
    # Jinja's own comment marks would clash with Markdown's {#heading-ids}.
    pages = _templates(finalize=slots.token, comment_start_string="<!--#", comment_end_string="#-->")
    pages.globals |= _blocks(extras) | facts | {"query": partial(query, connection), "questions": questions}
    pages.globals.update(anchor=Anchor, chart=charts, diagrams=diagrams, MOST_CSV_ROWS=MOST_CSV_ROWS)
    for path, template, values in _pages(connection):
        (project / path).parent.mkdir(exist_ok=True)
        with palette.one_page():
            text = pages.get_template(template).render(values)
        (project / path).write_text(_FOLDED.sub(_FOLD, text), encoding="utf-8")
    return slots


def _pages(connection: Connection) -> Iterator[tuple[str, str, dict[str, str]]]:
    for source in sorted(REPORTS.glob("[!_]*.qmd")):
        yield source.name, source.name, {"root": ""}
    for kind, (folder, template) in _CONFIG_PAGES.items():
        for name in query(connection, "FROM meta.configs WHERE type = $kind", kind=kind).of("config"):
            yield f"{folder}/{slug(name)}.qmd", template, {"root": "../", "name": name}


def _templates(**options: Any) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(REPORTS), undefined=StrictUndefined, extensions=["jinja2.ext.do"], **options
    )
    templates.filters |= FILTERS | {"with_code": with_code}
    templates.globals |= {
        name: getattr(palette, name) for name in ("SHADES", "shade", "colors_for", "ink_on", "pin")
    }
    return templates


def _blocks(extras: Path) -> dict[str, Callable[..., Markup]]:
    """The macros in `reports/parts`, which write HTML and escape what they are given."""
    parts = _templates(autoescape=True)
    parts.globals["csv_of"] = partial(write_figure, extras)
    modules = [parts.get_template(f"parts/{file.name}").module for file in (REPORTS / "parts").glob("*.html")]
    macros = {name: macro for module in modules for name, macro in vars(module).items() if name[0] != "_"}
    return {name: partial(_as_block, macro) for name, macro in macros.items() if callable(macro)}


def _as_block(macro: Callable[..., str], *arguments: Any, **options: Any) -> Markup:
    return Markup(macro(*arguments, **options))
