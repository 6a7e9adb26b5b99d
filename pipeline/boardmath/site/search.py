"""The search page's index: every square, section of a page, table and column."""

import re
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from boardmath.core.words import money
from boardmath.dataset.reading import Connection
from boardmath.site.formats import percent, slug
from boardmath.site.queries import query
from boardmath.site.scripts import write_data
from boardmath.site.slots import Anchor

Entry = tuple[str, str, str, str, int]
"""A title, where it is, a link, its text, and its rank among those that match equally well."""

_QUESTION, _SECTION_OF_A_PAGE, _SQUARE, _COLUMN = range(4)

_SQUARES = """
SELECT board, title, currency, position, s.square, per_roll, least_ept, most_ept, least_rent, most_rent
FROM monopoly.squares AS s JOIN monopoly.boards USING (board)
JOIN (SELECT board, position, sum(per_roll) AS per_roll FROM monopoly.landing
      WHERE jail_policy = 'leave' GROUP BY ALL) USING (board, position)
LEFT JOIN (SELECT board, position, min(ept) AS least_ept, max(ept) AS most_ept, min(rent) AS least_rent,
                  max(rent) AS most_rent FROM monopoly.property_ept
           WHERE jail_policy = 'leave' GROUP BY ALL) USING (board, position)
WHERE sweep IS NULL ORDER BY board <> 'us-classic', title, board, position"""

_COLUMNS = """
SELECT table_name, column_name, c.description FROM meta.columns AS c JOIN meta.tables ON name = table_name
ORDER BY headline DESC, kind <> 'table', table_name, position"""

_SECTION = re.compile(r'<section id="([^"]+)"')
_HEADING = re.compile(r"<h[123][^>]*>(.*?)</h[123]>", re.DOTALL)
_PROSE = re.compile(r"<(p|figcaption|li)[ >].*?</\1>", re.DOTALL)


def write_index(connection: Connection, site: Path) -> None:
    entries = [*_squares(connection), *_sections(site), *_columns(connection)]
    write_data(site / "assets" / "search.js", entries)


def _squares(connection: Connection) -> Iterator[Entry]:
    for row in query(connection, _SQUARES):
        text = f"{percent(row['per_roll'], 2)} of rolls end here."
        if row["most_rent"] is not None:
            least, most = (money(row[each], row["currency"]) for each in ("least_rent", "most_rent"))
            text += f" Its rent is from {least} to {most}."
        if row["most_ept"] is not None:
            least, most = (money(row[each], row["currency"], 2) for each in ("least_ept", "most_ept"))
            text += (
                f" It earns {least} to {most} from an opponent's average turn, by how far it is developed."
            )
        link = f"boards/{slug(row['board'])}.html#square-{row['position']}"
        yield row["square"], row["title"], link, text, _SQUARE


def _sections(site: Path) -> Iterator[Entry]:
    for page in sorted(site.rglob("*.html"), key=lambda each: (len(each.parts), each)):
        main = page.read_text(encoding="utf-8").partition("<main")[2].partition("</main>")[0]
        link, parts, title = page.relative_to(site).as_posix(), ["", *_SECTION.split(main)], ""
        for anchor, html in zip(parts[::2], parts[1::2], strict=True):
            if heading := _HEADING.search(html):
                name = Markup(heading[1]).striptags()
                text = Markup(" ".join(found[0] for found in _PROSE.finditer(html))).striptags()
                is_answered = name.endswith("?") and "/" not in link and link != "cookbook.html"
                rank = _QUESTION if is_answered else _SECTION_OF_A_PAGE
                yield name, title or "A page", f"{link}#{anchor}" if anchor else link, text, rank
                title = title or name


def _columns(connection: Connection) -> Iterator[Entry]:
    for row in query(connection, _COLUMNS):
        link = f"dictionary.html#{Anchor(row['table_name'])}"
        yield row["column_name"], f"A column of {row['table_name']}", link, row["description"], _COLUMN
