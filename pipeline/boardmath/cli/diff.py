from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardmath.cli.output import print_json
from boardmath.core.words import counted
from boardmath.dataset.output_folder import OutputFolder

if TYPE_CHECKING:
    from boardmath.dataset.comparison import ChangedTable

_LONGEST_VALUE = 40


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option(
    "--tolerance",
    type=click.FloatRange(min=0),
    default=1e-9,
    show_default=True,
    help="Ignore changes smaller than this. For a figure above 1, it is a share of the figure.",
)
@click.option(
    "--examples",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="How many changed figures to show for each column.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(old: Path, new: Path, tolerance: float, examples: int, as_json: bool) -> None:
    """Say which tables and figures changed. OLD and NEW are database files or output folders."""
    from boardmath.dataset.comparison import compare

    old_file, new_file = (OutputFolder(path).database if path.is_dir() else path for path in (old, new))
    changes = compare(old_file, new_file, tolerance, examples)
    if as_json:
        print_json([asdict(change) for change in changes])
        return
    for change in changes:
        click.echo("\n".join(_lines(change)))
    click.echo(f"{counted(len(changes), 'table')} changed." if changes else "No table changed.")


def _lines(change: "ChangedTable") -> Iterator[str]:
    counts = {"added": change.rows_added, "removed": change.rows_removed, "changed": change.rows_changed}
    summary = [f"{counted(rows, 'row')} {verb}" for verb, rows in counts.items() if rows]
    if change.status != "changed":
        summary.insert(0, f"table {change.status}")
    yield f"{change.table}: {', '.join(summary) or 'columns changed'}"
    lists = {
        "new rows for": change.added_for,
        "lost rows for": change.removed_for,
        "new columns": change.columns_added,
        "lost columns": change.columns_removed,
    }
    yield from (f"  {label}: {_some(values)}" for label, values in lists.items() if values)
    for figure in change.figures:
        yield f"  {figure.column} changed in {figure.rows:,}"
        for example in figure.examples:
            place = ", ".join(f"{name}={value}" for name, value in example["key"].items())
            yield f"    {_short(example['old'])} -> {_short(example['new'])}  at {place}"


def _some(values: Sequence[object], most: int = 4) -> str:
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(str, values[:most])) + more


def _short(value: object) -> str:
    text = "NULL" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
