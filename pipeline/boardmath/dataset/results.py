"""Running jobs, whose results are kept in memory for `analyze` and on disk for a build."""

import copyreg
import io
import operator
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from boardmath.core.config import Config
from boardmath.core.files import read_record, sha256, write_record
from boardmath.core.progress import progress
from boardmath.core.recipe import Recipe
from boardmath.core.registration import Game
from boardmath.core.table import Table
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.dataset.jobs import Job, plan
from boardmath.games import registrations

Parquet = Any
"""The bytes, or a file that holds them."""


class Part(NamedTuple):
    """One piece's rows of one table."""

    table: str
    parquet: Parquet
    rows_due: int | None
    """How many the config calls for, if the recipe can tell."""


class Runner:
    """Runs each job once, and keeps its rows in memory."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._parts: dict[Job, list[Part]] = {}
        self.computed: list[Job] = []

    def missing(self, jobs: Iterable[Job]) -> list[Job]:
        return [job for job in dict.fromkeys(jobs) if not self._has(job)]

    def ensure(self, jobs: Iterable[Job]) -> None:
        """Runs those of the jobs whose rows are missing, after the jobs that they read."""
        missing = self.missing(jobs)
        if not missing:
            return
        self.ensure(maker for job in missing for makers in job.upstream.values() for maker in makers)
        missing = [job for job in missing if job not in self._parts]
        self._run([job for job in missing if not _runs_here(job)], self._workers)
        self._run(list(filter(_runs_here, missing)), IN_PROCESS)

    def parts(self, job: Job, table: Table) -> list[Part]:
        return [part for part in self._parts[job] if part.table == table.name]

    def _has(self, job: Job) -> bool:
        return job in self._parts

    def _keep(self, job: Job, parts: Iterable[Part]) -> None:
        self._parts[job] = list(parts)

    def _run(self, jobs: Sequence[Job], where: Workers) -> None:
        def tasks() -> Iterator[Callable[[], list[Part]]]:
            for job in jobs:
                for index, piece in enumerate(job.recipe.pieces(job.config)):
                    read = self._read_by(job, index)
                    if where is IN_PROCESS:
                        yield partial(_run_piece, job.recipe, piece, read, self._workers)
                    else:
                        sent = [list(map(as_bytes, each)) for each in read]
                        yield partial(_run_piece, job.recipe, piece, sent)

        # One stream for all the jobs keeps a cluster busy across many small configs.
        done = where.map(operator.call, tasks())
        for job in jobs:
            count = sum(1 for _ in job.recipe.pieces(job.config))
            pieces = progress(range(count), f"Batches of {job.config_name} for {job.recipe.makes[0].name}")
            self._keep(job, (part for _ in pieces for part in next(done)))
            self.computed.append(job)

    def _read_by(self, job: Job, piece: int) -> list[list[Parquet]]:
        read = [
            [part.parquet for maker in makers for part in self.parts(maker, table)]
            for table, makers in job.upstream.items()
        ]
        return [[each[piece]] for each in read] if job.recipe.split else read


class Results(Runner):
    """One config's tables, each computed when it is first asked for. With no config, those that need none."""

    def __init__(self, config: Config | None, games: Iterable[Game] = ()) -> None:
        super().__init__(IN_PROCESS)
        recipes = [recipe for game in games or registrations() for recipe in game.recipes]
        self.config, self.jobs = config, plan([config] if config else [], recipes)

    def tables(self) -> list[Table]:
        """Those to which this config gives rows."""
        made = (table for job in self.jobs if job.config is self.config for table in job.recipe.makes)
        return list(dict.fromkeys(made))

    def rows(self, table: Table) -> pl.DataFrame:
        makers = [job for job in self.jobs if table in job.recipe.makes]
        jobs = [job for job in makers if job.config is self.config] or makers
        self.ensure(jobs)
        parts = (part for job in jobs for part in self.parts(job, table))
        return pl.concat([table.empty(), *(pl.read_parquet(part.parquet) for part in parts)])


class Cache(Runner):
    """Keeps the rows on disk, so that a build computes only what changed."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        super().__init__(workers)
        self._folder = folder

    def keep_only(self, jobs: Iterable[Job]) -> None:
        keys = {job.key for job in jobs}
        for entry in self._folder.glob("*"):
            if entry.name not in keys:
                shutil.rmtree(entry, ignore_errors=True)

    def _has(self, job: Job) -> bool:
        if job not in self._parts:
            entry = self._folder / job.key
            listed = read_record(entry / "parts.json").get("parts", [])
            if listed and all(sha256(entry / file) == digest for _, file, _, digest in listed):
                self._parts[job] = [Part(table, entry / file, due) for table, file, due, _ in listed]
        return job in self._parts

    def _keep(self, job: Job, parts: Iterable[Part]) -> None:
        entry = self._folder / job.key
        shutil.rmtree(entry, ignore_errors=True)
        entry.mkdir(parents=True)
        kept = []
        for index, part in enumerate(parts):
            kept.append(part._replace(parquet=entry / f"{part.table}.{index}.parquet"))
            kept[-1].parquet.write_bytes(part.parquet)
        # Written last: an entry without it is unfinished.
        listed = [(table, file.name, due, sha256(file)) for table, file, due in kept]
        write_record(entry / "parts.json", {"parts": listed})
        self._parts[job] = kept


def _runs_here(job: Job) -> bool:
    """True for a job that shares out its own work, or that sums up more rows than should travel."""
    reads_pieces = any(maker.recipe.split for makers in job.upstream.values() for maker in makers)
    return job.recipe.shares_work or (reads_pieces and not job.recipe.split)


def as_bytes(parquet: Parquet) -> bytes:
    return parquet.read_bytes() if isinstance(parquet, Path) else bytes(parquet)


def _scan(table: Table, parts: list[Parquet]) -> pl.LazyFrame:
    return pl.scan_parquet(parts, glob=False, hive_partitioning=False) if parts else table.empty().lazy()


def _run_piece(
    recipe: Recipe, piece: Any, read: list[list[Parquet]], workers: Workers = IN_PROCESS
) -> list[Part]:
    due = recipe.row_counts(piece) if recipe.row_counts else {}
    parts = []
    for table, frame in recipe.run(piece, list(map(_scan, recipe.reads, read)), workers).items():
        parquet = io.BytesIO()
        frame.write_parquet(parquet, compression="lz4")
        parts.append(Part(table.name, parquet.getvalue(), due.get(table)))
    return parts


def _recipe_named(name: str) -> Recipe:
    return next(recipe for game in registrations() for recipe in game.recipes if recipe.name == name)


# Tables are known by identity, so a recipe travels to a worker by name.
copyreg.pickle(Recipe, lambda recipe: (_recipe_named, (recipe.name,)))
