"""The tables that describe the dataset itself: its provenance, dictionary and check results."""

from collections.abc import Mapping, Sequence

import polars as pl

from boardmath import __version__
from boardmath.core.columns import TITLE, flag, text
from boardmath.core.config import Config
from boardmath.core.table import Column, Law, Table, links_of
from boardmath.dataset import citation
from boardmath.dataset.contents import TABLES, VIEWS
from boardmath.dataset.reading import FORMAT_VERSION
from boardmath.dataset.validation import Outcome

BUILD = Table(
    "meta.build",
    "What made this dataset. It has one row.",
    key=["inputs_id"],
    columns=[
        text("inputs_id", "A hash of the configs, the code and the published figures."),
        Column("format_version", pl.Int16, "The dataset's format.", unit="version", at_least=1),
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
    ],
    laws=[Law("every table has a key", (pl.col("kind") != "table") | (pl.col("key").list.len() > 0))],
)  # fmt: skip

COLUMNS = Table(
    "meta.columns",
    "Every column of every table.",
    key=["table_name", "column_name"],
    columns=[
        text("table_name", "The table.", links_to="meta.tables"),
        text("column_name", "The column."),
        Column("position", pl.Int16, "Its place in the table, from 1.", unit="position", at_least=1),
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
        Column("rows_checked", pl.Int64, "Rows that it covered.", unit="rows", at_least=0),
        Column("rows_failed", pl.Int64, "Rows that broke it.", unit="rows", at_least=0),
        flag("success", "Whether it passed."),
    ],
    laws=[Law("every check passed", pl.col("success") & (pl.col("rows_failed") == 0))],
    caveats=[
        "A dataset is published only if every check passes.",
        "This table's own rows report its checks on the rows about the other tables.",
    ],
)  # fmt: skip

ALL_TABLES = [*TABLES, BUILD, CONFIGS, CONTENTS, COLUMNS, LINKS, CHECKS]
LINKS_OF = {table: links_of(table, ALL_TABLES) for table in ALL_TABLES}


def build_rows(inputs_id: str) -> pl.DataFrame:
    row = {"inputs_id": inputs_id, "format_version": FORMAT_VERSION, "package_version": __version__}
    row |= {"released": citation.RELEASED, "licence": citation.LICENCE}
    return BUILD.from_rows(
        [row | {"citation": citation.citation(inputs_id), "bibtex": citation.bibtex(inputs_id)}]
    )


def config_rows(configs: Sequence[Config]) -> pl.DataFrame:
    return CONFIGS.from_rows(
        [
            {
                "config": config.name,
                "type": config.type,
                "title": config.title or config.name,
                "currency": config.currency,
                "sha256": config.fingerprint(),
                "seed": getattr(config, "seed", None),
                "content": config.model_dump_json(),
            }
            for config in configs
        ]
    )


def contents_rows() -> pl.DataFrame:
    tables: list[dict[str, object]] = [
        {
            "name": table.name,
            "kind": "table",
            "description": table.description,
            "key": list(table.key),
            "parameters": [],
            "caveats": list(table.caveats),
            "method": method_of(table),
            "headline": table.headline,
            "is_alias": False,
        }
        for table in ALL_TABLES
    ]
    views: list[dict[str, object]] = [
        {
            "name": view.name,
            "kind": "macro" if view.parameters else "view",
            "description": view.description,
            "key": [],
            "parameters": list(view.parameters),
            "caveats": [],
            "headline": False,
            "is_alias": False,
        }
        for view in VIEWS
    ]
    return CONTENTS.from_rows([*tables, *views])


def method_of(table: Table) -> str:
    return "simulated" if table.simulated else "exact"


def link_rows() -> pl.DataFrame:
    rows = [
        (table.name, link.columns[-1], list(link.columns), link.target.name, link.target.key)
        for table, links in LINKS_OF.items()
        for link in links
    ]
    return pl.DataFrame(rows, schema=LINKS.schema, orient="row")


def column_rows() -> pl.DataFrame:
    rows = [
        (
            table.name,
            column.name,
            position,
            column.description,
            column.unit_label,
            column.nullable,
            column.caveat,
            *(column.interval or (None, None)),
        )
        for table in ALL_TABLES
        for position, column in enumerate(table.columns, 1)
    ]
    return pl.DataFrame(rows, schema=COLUMNS.schema, orient="row")


def check_rows(outcomes: Mapping[Table, Sequence[Outcome]]) -> pl.DataFrame:
    rows = [
        (table.name, o.statement, o.kind, o.expectation, o.rows_checked, o.rows_failed, o.passed)
        for table, each in outcomes.items()
        for o in each
    ]
    return pl.DataFrame(rows, schema=CHECKS.schema, orient="row")
