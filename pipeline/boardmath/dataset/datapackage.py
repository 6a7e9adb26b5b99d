"""Writing the Parquet folder, with its Frictionless descriptor."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from boardmath import __version__
from boardmath.core.files import sha256
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.table import Column
from boardmath.dataset import meta
from boardmath.dataset.reading import FORMAT_VERSION
from boardmath.dataset.staging import Staged


def write_parquet(folder: Path, tables: Sequence[Staged], inputs_id: str) -> None:
    for staged in tables:
        shutil.copyfile(staged.path, folder / staged.path.name)
    rows = {staged.table: staged.scan() for staged in tables}
    credits = rows[REPRODUCTIONS].select(title="credit", path="url").unique().sort("title").collect()
    package = {
        "name": "boardmath",
        "id": inputs_id,
        "title": meta.CITED_AS,
        "description": "Odds, earnings and strategy figures for Monopoly, Catan, Wheeler-Dealer and some "
        "puzzles. The games' names belong to their owners.",
        "version": __version__,
        "licenses": [{"name": meta.LICENCE, "path": "https://creativecommons.org/licenses/by/4.0/"}],
        "sources": [
            {"title": f"Computed by boardmath {__version__} from the configs in meta.configs"},
            *({key: value for key, value in row.items() if value} for row in credits.to_dicts()),
        ],
        "boardmath": {
            "inputs_id": inputs_id,
            "citation": meta.citation(inputs_id),
            "format_version": FORMAT_VERSION,
            "configs": rows[meta.CONFIGS].select("config", "type", "sha256", "seed").collect().to_dicts(),
        },
        "resources": [_resource(staged) for staged in tables],
    }
    text = json.dumps(package, indent=2, ensure_ascii=False)
    (folder / "datapackage.json").write_text(text + "\n", encoding="utf-8")


def _resource(staged: Staged) -> dict[str, Any]:
    table = staged.table
    # Frictionless takes a key that is partly NULL for a broken link.
    nullable, links = {column.name for column in table.columns if column.nullable}, dict[str, list[Any]]()
    for link in meta.LINKS_OF[table]:
        kind = "foreignKeys" if nullable.isdisjoint(link.columns) else "nullableForeignKeys"
        # It spells a table's link to itself as an empty name.
        target = {"resource": "" if link.target is table else link.target.name, "fields": link.target.key}
        links.setdefault(kind, []).append({"fields": link.columns, "reference": target})
    return {
        "name": table.name,
        "type": "table",
        "description": " ".join([table.description, *table.remarks]),
        "path": staged.path.name,
        "format": "parquet",
        "mediatype": "application/vnd.apache.parquet",
        "hash": f"sha256:{sha256(staged.path)}",
        "method": table.method,
        "headline": table.headline,
        "schema": {"fields": list(map(_field, table.columns)), "primaryKey": table.key, **links},
    }


def _field(column: Column) -> dict[str, Any]:
    return {
        "name": column.name,
        "type": _field_type(column),
        "description": " ".join(filter(None, [column.description, column.caveat])),
        "unit": column.unit_label,
        **({"interval": column.interval} if column.interval else {}),
    }


def _field_type(column: Column) -> str:
    # Frictionless reads Parquet through pandas, where a list is no list and integers with gaps are floats.
    if column.dtype.is_numeric():
        return "integer" if column.dtype.is_integer() and not column.nullable else "number"
    return "string" if column.dtype == pl.String else "boolean" if column.dtype == pl.Boolean else "any"
