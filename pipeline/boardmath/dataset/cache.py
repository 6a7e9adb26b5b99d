"""Runs jobs, and keeps their rows as Parquet so that only what changed is computed again."""

import io
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import polars as pl

from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.dataset.contents import RECIPES
from boardmath.dataset.files import read_record, sha256, write_record
from boardmath.dataset.jobs import Job


@dataclass(frozen=True)
class Part:
    """One piece's rows of one table."""

    table: str
    file: str
    sha256: str | None
    rows: int
    expected_rows: int


@dataclass(frozen=True)
class _Task:
    """A piece of work as it travels to a worker, with the Parquet of the rows that it reads."""

    recipe: int
    piece: Any
    read: list[list[bytes]]


_Output = dict[str, tuple[bytes, int, int]]


class Cache:
    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder = folder
        self._workers = workers
        self._parts: dict[Job, list[Part]] = {}
        self.computed: list[Job] = []
        """The jobs that this build had to run."""

    def ensure(self, jobs: Iterable[Job]) -> None:
        """Runs those of the jobs whose rows are missing or damaged."""
        missing = [job for job in dict.fromkeys(jobs) if not self._is_whole(job)]
        if not missing:
            return
        self.ensure(maker for job in missing for makers in job.upstream.values() for maker in makers)
        missing = [job for job in missing if job not in self._parts]
        self._run_on_workers([job for job in missing if not _runs_here(job)])
        for job in filter(_runs_here, missing):
            self._save(job, self._run_here(job))

    def parts(self, job: Job, table: Table) -> list[tuple[Path, Part]]:
        return [(self._folder / job.key / p.file, p) for p in self._parts[job] if p.table == table.name]

    def keep_only(self, jobs: Iterable[Job]) -> None:
        keys = {job.key for job in jobs}
        for entry in self._folder.glob("*"):
            if entry.name not in keys:
                shutil.rmtree(entry, ignore_errors=True)

    def _is_whole(self, job: Job) -> bool:
        if job not in self._parts:
            entry = self._folder / job.key
            record = read_record(entry / "parts.json")
            parts = [Part(**part) for part in record.get("parts", [])]
            if record and all(sha256(entry / part.file) == part.sha256 for part in parts):
                self._parts[job] = parts
        return job in self._parts

    def _files_read(self, job: Job, piece: int) -> list[list[Path]]:
        files = [
            [path for maker in makers for path, _ in self.parts(maker, table)]
            for table, makers in job.upstream.items()
        ]
        return [[each[piece]] for each in files] if job.recipe.split else files

    def _run_here(self, job: Job) -> Iterator[_Output]:
        for index, piece in enumerate(job.recipe.pieces(job.config)):
            read = _scans(job.recipe, self._files_read(job, index))
            yield _output(job.recipe, piece, job.recipe.run(piece, read, self._workers))

    def _run_on_workers(self, jobs: Sequence[Job]) -> None:
        # One stream for all the jobs keeps a cluster busy across many small configs.
        owners: deque[Job] = deque()

        def tasks() -> Iterator[_Task]:
            for job in jobs:
                for index, piece in enumerate(job.recipe.pieces(job.config)):
                    owners.append(job)
                    read = [[path.read_bytes() for path in each] for each in self._files_read(job, index)]
                    yield _Task(RECIPES.index(job.recipe), piece, read)

        outputs = self._workers.map(_run_task, tasks())
        waiting = next(outputs, None)

        def outputs_of(job: Job) -> Iterator[_Output]:
            nonlocal waiting
            while waiting is not None and owners[0] is job:
                yield waiting
                owners.popleft()
                waiting = next(outputs, None)

        for job in jobs:
            self._save(job, outputs_of(job))

    def _save(self, job: Job, outputs: Iterable[_Output]) -> None:
        entry = self._folder / job.key
        shutil.rmtree(entry, ignore_errors=True)
        entry.mkdir(parents=True)
        parts = []
        for index, output in enumerate(outputs):
            for table, (parquet, rows, expected_rows) in output.items():
                file = entry / f"{table}.{index}.parquet"
                file.write_bytes(parquet)
                parts.append(Part(table, file.name, sha256(file), rows, expected_rows))
        # Written last: an entry without it is unfinished.
        write_record(entry / "parts.json", {"parts": [asdict(part) for part in parts]})
        self._parts[job] = parts
        self.computed.append(job)


def _runs_here(job: Job) -> bool:
    """True for a job that shares out its own work, or that sums up more rows than should travel."""
    reads_pieces = any(maker.recipe.split for makers in job.upstream.values() for maker in makers)
    return job.recipe.shares_work or (reads_pieces and not job.recipe.split)


def _run_task(task: _Task) -> _Output:
    recipe = RECIPES[task.recipe]
    return _output(recipe, task.piece, recipe.run(task.piece, _scans(recipe, task.read)))


def _scans(recipe: Recipe, sources: Sequence[list[Path] | list[bytes]]) -> list[pl.LazyFrame]:
    return [
        pl.scan_parquet(each, glob=False, hive_partitioning=False) if each else table.empty().lazy()
        for table, each in zip(recipe.reads, sources, strict=True)
    ]


def _output(recipe: Recipe, piece: Any, frames: Frames) -> _Output:
    expected = recipe.row_counts(piece) if recipe.row_counts else {}
    output = {}
    for table, frame in frames.items():
        parquet = io.BytesIO()
        frame.write_parquet(parquet, compression="lz4")
        output[table.name] = (parquet.getvalue(), frame.height, expected.get(table, frame.height))
    return output
