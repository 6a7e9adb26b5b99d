"""Staged tables: whole, in Parquet, and waiting for their checks before anything is published."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from boardmath.core.files import DRAFTS, read_record, replacing, sha256, write_record
from boardmath.core.table import Link, Table
from boardmath.dataset.validation import OtherTables, Outcome, RowRange, merged, validate, validate_key

# Tables are written and checked in batches of about this size, so that memory stays flat.
BATCH_ROWS = 250_000

Counted = tuple[pl.DataFrame, RowRange]
"""Rows, and how many there should be."""


@dataclass(frozen=True)
class Staged:
    table: Table
    path: Path
    batches: list[tuple[int, RowRange]]
    """Each batch's rows, and how many there should be."""

    @property
    def rows(self) -> int:
        return sum(rows for rows, _ in self.batches)

    def scan(self) -> pl.LazyFrame:
        return pl.scan_parquet(self.path, glob=False, hive_partitioning=False)


class Staging:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for left_by_a_kill in folder.glob(DRAFTS):
            left_by_a_kill.unlink()

    def find(self, table: Table, inputs: str) -> Staged | None:
        """The staged table, if it came from these inputs and is undamaged."""
        path = self._path(table)
        record = read_record(path.with_suffix(".json"))
        if record.get("inputs") != inputs or record["sha256"] != sha256(path):
            return None
        return Staged(table, path, [(rows, tuple(due)) for rows, due in record["batches"]])

    def write(self, table: Table, inputs: str, pieces: Iterable[Counted]) -> Staged:
        path = self._path(table)
        oldest = pl.CompatLevel.oldest()
        schema = table.empty().to_arrow(compat_level=oldest).schema
        batches = []
        with replacing(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
            for frame, expected in _batched(table, pieces):
                writer.write_table(frame.rechunk().to_arrow(compat_level=oldest))
                batches.append((frame.height, expected))
        record = {"inputs": inputs, "sha256": sha256(path), "batches": batches}
        write_record(path.with_suffix(".json"), record)
        return Staged(table, path, batches)

    def check(
        self, staged: Staged, evidence: str, others: OtherTables, links: Sequence[Link] = ()
    ) -> list[Outcome]:
        """Runs the table's suite, unless it has already passed on the same evidence."""
        path = staged.path.with_suffix(".checks.json")
        record = read_record(path)
        if record.get("evidence") == evidence:
            return [Outcome(**outcome) for outcome in record["outcomes"]]
        outcomes = merged(_validate_batches(staged, others, links))
        if all(outcome.passed for outcome in outcomes):
            write_record(path, {"evidence": evidence, "outcomes": [asdict(each) for each in outcomes]})
        return outcomes

    def _path(self, table: Table) -> Path:
        return self._folder / f"{table.name}.parquet"


def _batched(table: Table, pieces: Iterable[Counted]) -> Iterator[Counted]:
    batch: list[Counted] = []
    rows = 0
    for piece in pieces:
        frame, (least, most) = piece
        # A piece with the wrong count is a batch of its own, so that the others can't make up for it.
        size = frame.height if least <= frame.height and most in (None, frame.height) else BATCH_ROWS + 1
        if batch and rows + size > BATCH_ROWS:
            yield _joined(table, batch)
            batch, rows = [], 0
        batch.append(piece)
        rows += size
    yield _joined(table, batch)


def _joined(table: Table, pieces: list[Counted]) -> Counted:
    least, most = sum(due[0] for _, due in pieces), [due[1] for _, due in pieces]
    rows = pl.concat([table.empty(), *(frame for frame, _ in pieces)])
    return rows, (least, None if None in most else sum(filter(None, most)))


def _validate_batches(staged: Staged, others: OtherTables, links: Sequence[Link]) -> Iterator[Outcome]:
    table, first, start = staged.table, staged.table.key[0], 0
    batches_with: Counter[object] = Counter()
    for index, (rows, expected) in enumerate(staged.batches, 1):
        # The last batch takes whatever is left, so that no row goes unchecked.
        frame = staged.scan().slice(start, rows if index < len(staged.batches) else None).collect()
        yield from validate(table, frame, others, expected, links)
        if frame.schema != table.schema:
            return
        batches_with.update(frame[first].unique())
        start += rows
    # A key can repeat across batches only where its first column does.
    if straddling := [value for value, batches in batches_with.items() if batches > 1]:
        keys = staged.scan().select(table.key).filter(pl.col(first).is_in(straddling))
        yield validate_key(table, keys.collect())
