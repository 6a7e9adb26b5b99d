"""The tables that describe the dataset itself: its provenance, dictionary and check results."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import polars as pl

from boardmath import __version__
from boardmath.core.columns import TITLE, count, flag, text
from boardmath.core.config import Config
from boardmath.core.table import Column, Law, Table, View, links_of
from boardmath.dataset.contents import TABLES, VIEWS
from boardmath.dataset.reading import FORMAT_VERSION
from boardmath.dataset.validation import Outcome
from boardmath.dataset.views import columns_of, read_by

# CITATION.cff says the same of the release.
RELEASED = "2027-01-02"
CITED_AS = "boardmath: the mathematics of board games"
AUTHOR = "The boardmath maintainers"
LICENCE = "CC-BY-4.0"

BUILD = Table(
    "meta.build",
    "What made this dataset. It has one row.",
    key=["inputs_id"],
    columns=[
        text("inputs_id", "A hash of the configs, the code and the published figures."),
        count("format_version", "The dataset's format.", "version", pl.Int16, at_least=1),
        text("package_version", "The version of boardmath."),
        text("released", "The date of that version."),
        text("licence", "The data's licence."),
        text("citation", "How to cite this dataset."),
        text("bibtex", "The same, for BibTeX."),
    ],
    laws=[Law("there is one row", pl.len() == 1)],
)

CONFIGS = Table(
    "meta.configs",
    "The configs that went into this dataset.",
    key=["config"],
    columns=[
        text("config", "Its name: the file's stem."),
        text("type", "What kind of config it is."),
        TITLE,
        text("currency", "The sign for its money.", nullable=True),
        text("sha256", "A hash of `content`."),
        Column("seed", pl.Int64, "Its random seed, if it uses one.", unit="seed", nullable=True),
        text("content", "The config as JSON, with defaults and named configs filled in."),
    ],
)  # fmt: skip

CONTENTS = Table(
    "meta.tables",
    "Every table, view and macro that boardmath put in this database.",
    key=["name"],
    columns=[
        text("name", "Its name in SQL."),
        text("kind", "What it is.", one_of=["table", "view", "macro"]),
        text("description", "What it holds."),
        Column("key", pl.List(pl.String), "The columns that identify a row.", unit="names"),
        Column("parameters", pl.List(pl.String), "A macro's parameters.", unit="names"),
        Column("caveats", pl.List(pl.String), "What to know before using it.", unit="sentences"),
        text("method", "`simulated` if some of a table's figures come from random play, or from an evaluator "
             "trained on it. NULL for a view or a macro.", one_of=["exact", "simulated"], nullable=True),
        flag("headline", "True for a main result, and false for supporting detail."),
        flag("is_alias", "True for a view or a macro that only keeps an earlier name working."),
        text("question", "For a main result, what people ask of it.", nullable=True),
        text("played_by", "For simulated figures, the strategies that played, or where each row names them.",
             nullable=True),
        text("example", "A query that shows some of its rows."),
    ],
    laws=[Law("every table has a key", (pl.col("kind") != "table") | (pl.col("key").list.len() > 0))],
)  # fmt: skip

COLUMNS = Table(
    "meta.columns",
    "Every column of every table, view and macro.",
    key=["table_name", "column_name"],
    columns=[
        text("table_name", "The table, view or macro.", links_to="meta.tables"),
        text("column_name", "The column."),
        count("position", "Its place in the table, from 1.", "position", pl.Int16, at_least=1),
        text("description", "What it means."),
        text("unit", "What it is measured in."),
        flag("nullable", "Whether it can be NULL."),
        text("caveat", "What to know before using it.", nullable=True),
        text("low_column", "For an estimate, the column with the bottom of its 95% interval.", nullable=True,
             links_to="meta.columns"),
        text("high_column", "The column with its top.", nullable=True, links_to="meta.columns"),
    ],
)  # fmt: skip

LINKS = Table(
    "meta.links",
    "How the tables join: columns that hold the key of a row of another table, unless one is NULL.",
    key=[
        text("table_name", "The table that has the link.", links_to="meta.tables"),
        text("column_name", "The last of `columns`.", links_to="meta.columns"),
    ],
    columns=[
        Column("columns", pl.List(pl.String), "Its columns to join on.", unit="names"),
        text("to_table", "The table that they lead to.", links_to="meta.tables"),
        Column("to_columns", pl.List(pl.String), "That table's key, in the same order.", unit="names"),
    ],
)

CHECKS = Table(
    "meta.checks",
    "The result of every Great Expectations check on this dataset.",
    key=["table_name", "statement"],
    columns=[
        text("table_name", "The table that was checked.", links_to="meta.tables"),
        text("statement", "What had to be true."),
        text("kind", "The sort of check.",
             one_of=["row count", "key", "nan", "null", "range", "link", "law"]),
        text("expectation", "Its name in Great Expectations."),
        count("rows_checked", "Rows that it covered.", "rows", pl.Int64),
        count("rows_failed", "Rows that broke it.", "rows", pl.Int64),
        flag("success", "Whether it passed."),
    ],
    laws=[Law("every check passed", pl.col("success") & (pl.col("rows_failed") == 0))],
    caveats=["A dataset is published only if every check passes."],
)  # fmt: skip

CHECKED = [*TABLES, BUILD, CONFIGS, CONTENTS, COLUMNS, LINKS]
"""The tables that `meta.checks` is made from."""
ALL_TABLES = [*CHECKED, CHECKS]
LINKS_OF = {table: links_of(table, ALL_TABLES) for table in ALL_TABLES}


def citation(inputs_id: str) -> str:
    edition = f"version {__version__}, inputs {inputs_id}"
    return f"{AUTHOR} ({RELEASED[:4]}). {CITED_AS} ({edition}) [Data set]. {LICENCE}."


def build_rows(inputs_id: str) -> pl.DataFrame:
    fields = {
        "author": f"{{{AUTHOR}}}",
        "title": f"{{{CITED_AS}}}",
        "year": RELEASED[:4],
        "version": __version__,
        "note": f"Data set, version {__version__}, inputs {inputs_id}. {LICENCE}",
    }
    bibtex = (
        "@misc{boardmath,\n" + "".join(f"  {key} = {{{value}}},\n" for key, value in fields.items()) + "}"
    )
    return _frame(
        BUILD, [(inputs_id, FORMAT_VERSION, __version__, RELEASED, LICENCE, citation(inputs_id), bibtex)]
    )


def config_rows(configs: Sequence[Config]) -> pl.DataFrame:
    def row(config: Config) -> tuple[object, ...]:
        labels = config.name, config.type, config.title or config.name, config.currency
        return *labels, config.fingerprint(), getattr(config, "seed", None), config.model_dump_json()

    return _frame(CONFIGS, map(row, configs))


def contents_rows() -> pl.DataFrame:
    tables: list[dict[str, object]] = [
        {"name": t.name, "kind": "table", "description": t.description, "key": t.key, "caveats": t.caveats}
        | {"method": t.method, "headline": t.headline, "question": t.question, "played_by": t.played_by}
        | {"example": f"FROM {t.name} LIMIT 10"}
        for t in ALL_TABLES
    ]
    views: list[dict[str, object]] = [
        {"name": v.name, "kind": "macro" if v.parameters else "view", "description": v.description}
        | {"parameters": v.parameters, "example": v.example, "played_by": players_behind(v)}
        for v in VIEWS
    ]
    # There are no aliases, but users' queries name the column.
    usual = {"key": (), "parameters": (), "caveats": (), "headline": False, "is_alias": False}
    return CONTENTS.from_rows([usual | row for row in (*tables, *views)])


def players_behind(view: View) -> str | None:
    return next((table.played_by for table in read_by(view, ALL_TABLES) if table.played_by), None)


@cache
def view_columns() -> dict[str, list[Column]]:
    return columns_of(VIEWS, ALL_TABLES)


def all_columns() -> dict[str, Sequence[Column]]:
    return {**{table.name: table.columns for table in ALL_TABLES}, **view_columns()}


def link_rows() -> pl.DataFrame:
    rows = (
        (table.name, link.columns[-1], link.columns, link.target.name, link.target.key)
        for table, links in LINKS_OF.items()
        for link in links
    )
    return _frame(LINKS, rows)


def column_rows() -> pl.DataFrame:
    def row(position: int, column: Column) -> tuple[object, ...]:
        about = column.description, column.unit_label, column.nullable, column.caveat
        return column.name, position, *about, *(column.interval or (None, None))

    rows = ((name, *row(*each)) for name, own in all_columns().items() for each in enumerate(own, 1))
    return _frame(COLUMNS, rows)


def check_rows(outcomes: Mapping[Table, Sequence[Outcome]]) -> pl.DataFrame:
    rows = (
        (table.name, o.statement, o.kind, o.expectation, o.rows_checked, o.rows_failed, o.passed)
        for table, each in outcomes.items()
        for o in each
    )
    return _frame(CHECKS, rows)


def _frame(table: Table, rows: Iterable[tuple[object, ...]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=table.schema, orient="row")
