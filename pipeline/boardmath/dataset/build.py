"""One build: a set of configs and an output folder, locked. The Dagster assets are its steps."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import NamedTuple

import polars as pl
from filelock import FileLock, Timeout

from boardmath.core.background import Chore, Meanwhile
from boardmath.core.bundled import REFERENCE
from boardmath.core.config import Config
from boardmath.core.files import sha256
from boardmath.core.source_hash import code_hash, folder_hash, hash_of, package_hash
from boardmath.core.table import Table
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.dataset import meta
from boardmath.dataset.contents import RECIPES, TABLES, VIEWS
from boardmath.dataset.jobs import Job, left_out, plan
from boardmath.dataset.output_folder import OutputFolder
from boardmath.dataset.results import Cache, as_bytes
from boardmath.dataset.staging import Counted, Staged, Staging
from boardmath.dataset.swapping import has_writer
from boardmath.dataset.time_left import TimeLeft
from boardmath.dataset.validation import Outcome, describe_failures, validate
from boardmath.errors import BuildError

Notify = Callable[[str], None]

_COMPILING_SECONDS, _CHECKING_SECONDS = 35, 0.2


class Afterwards(NamedTuple):
    """What follows the dataset: the chores that can be done for it meanwhile, and its own usual time."""

    chores: Callable[[Notify], Sequence[Chore]] = lambda notify: ()
    seconds: float = 0


_NOTHING = Afterwards()


class Build:
    """Every step brings what it needs up to date first, so that any one of them can run alone."""

    def __init__(self, configs: list[Config], out: OutputFolder, workers: Workers, notify: Notify) -> None:
        self.configs, self.out, self.notify = configs, out, notify
        self.steps = itertools.count(1)
        self.jobs = plan(configs, RECIPES)
        self.cache = Cache(out.work / "cache", workers)
        self._staging = Staging(out.work / "staging")
        self._staged: dict[Table, Staged] = {}
        self._outcomes: dict[Table, list[Outcome]] = {}
        self.time_left = TimeLeft(lambda: 0)

    @cached_property
    def inputs_id(self) -> str:
        fingerprints = [config.fingerprint() for config in self.configs]
        return hash_of(fingerprints, package_hash(), folder_hash(REFERENCE))[:16]

    def stage(self, table: Table) -> Staged:
        if table not in self._staged:
            inputs = self._inputs_of(table)
            found = self._staging.find(table, inputs)
            self._staged[table] = found or self._staging.write(table, inputs, self._pieces(table))
        return self._staged[table]

    def check(self, table: Table) -> list[Outcome]:
        if table not in self._outcomes:
            links = meta.LINKS_OF[table]
            looked_up = [lookup.table for law in table.laws for lookup in law.given]
            consulted = dict.fromkeys([table, *looked_up, *(link.target for link in links)])
            staged = [self.stage(each) for each in consulted]
            evidence = hash_of(package_hash(), [(sha256(each.path), each.batches) for each in staged])
            self._outcomes[table] = self._staging.check(staged[0], evidence, self._scan, links)
        return self._outcomes[table]

    def checked_tables(self) -> list[Staged]:
        """Every table, ready to publish. Raises if any fails a check."""
        return list(map(self.stage, self._passing(meta.ALL_TABLES)))

    def seconds_left(self) -> float:
        """What its jobs and checks usually take."""
        jobs = self.cache.missing(self.jobs)
        unchecked = {table for job in jobs for table in job.recipe.makes}
        return sum(job.seconds for job in jobs) + _CHECKING_SECONDS * len(unchecked)

    def _passing(self, tables: list[Table]) -> dict[Table, list[Outcome]]:
        outcomes = {table: self.check(table) for table in tables}
        if failures := "\n".join(filter(None, map(describe_failures, tables, outcomes.values()))):
            raise BuildError(failures)
        return outcomes

    def _jobs_of(self, table: Table) -> list[Job]:
        return [job for job in self.jobs if table in job.recipe.makes]

    def _scan(self, table: Table) -> pl.LazyFrame:
        return self.stage(table).scan()

    def _inputs_of(self, table: Table) -> str:
        sources = [job.key for job in self._jobs_of(table)] if table in TABLES else self.inputs_id
        if table is meta.CHECKS:
            return hash_of(sources, self._passing(meta.CHECKED))
        return hash_of(sources, table.schema, table.may_be_empty, code_hash("boardmath.dataset.staging"))

    def _pieces(self, table: Table) -> Iterator[Counted]:
        if table not in TABLES:
            yield self._meta_rows(table)
            return
        jobs = self._jobs_of(table)
        self.cache.ensure(jobs)
        for job in jobs:
            parts, rows = self.cache.parts(job, table), 0
            for part in parts:
                frame = pl.read_parquet(as_bytes(part.parquet))
                rows += frame.height
                # Where the recipe can't count, a config must still give a row by its last piece.
                least = int(not table.may_be_empty and part is parts[-1] and rows == frame.height)
                yield frame, (least, None) if part.rows_due is None else (part.rows_due, part.rows_due)

    def _meta_rows(self, table: Table) -> Counted:
        if table is meta.CHECKS:
            return self._check_rows(), (len(meta.ALL_TABLES), None)
        if table is meta.COLUMNS:  # apart, as it asks DuckDB for the views' columns
            due = sum(map(len, meta.all_columns().values()))
            return meta.column_rows(), (due, due)
        frame, due = {
            meta.BUILD: (meta.build_rows(self.inputs_id), 1),
            meta.CONFIGS: (meta.config_rows(self.configs), len(self.configs)),
            meta.CONTENTS: (meta.contents_rows(), len(meta.ALL_TABLES) + len(VIEWS)),
            meta.LINKS: (meta.link_rows(), sum(map(len, meta.LINKS_OF.values()))),
        }[table]
        return frame, (due, due)

    def _check_rows(self) -> pl.DataFrame:
        outcomes, links = self._passing(meta.CHECKED), meta.LINKS_OF[meta.CHECKS]
        rows = meta.check_rows(outcomes)
        # The table holds its own checks too, and the second pass covers those rows.
        for _ in range(2):
            own = validate(meta.CHECKS, rows, self._scan, (len(outcomes), None), links)
            rows = meta.check_rows(outcomes | {meta.CHECKS: own})
        return rows


@contextmanager
def open_build(
    configs: list[Config],
    out: OutputFolder,
    notify: Notify,
    workers: Workers = IN_PROCESS,
    afterwards: Afterwards = _NOTHING,
) -> Iterator[Build]:
    for notice in left_out(configs, RECIPES):
        notify(notice)
    with locked(out, notify):
        if has_writer(out.database):
            notify(
                f"A SQL client has {out.database} open for writing. Close it, or reconnect it read-only, "
                "before this build ends: until then, nothing new can be published."
            )
        build = Build(configs, out, workers, notify)
        warm_ups = _warm_ups(build) if workers is IN_PROCESS else []
        # A build that plays no games is too short to gain.
        with Meanwhile([*warm_ups, *afterwards.chores(notify)] if warm_ups else []) as helpers:
            build.time_left = TimeLeft(
                lambda: build.seconds_left() + helpers.seconds_left() + afterwards.seconds
            )
            yield build


def _warm_ups(build: Build) -> list[Chore]:
    """In the order of the steps that need them."""
    due = build.cache.missing(job for job in build.jobs if job.recipe.warm_up and job.seconds)
    due.sort(key=lambda job: job.recipe.makes[0].name)
    configs = {job.recipe.warm_up: job.config for job in due}
    return [Chore(partial(each, config), _COMPILING_SECONDS) for each, config in configs.items() if each]


@contextmanager
def locked(out: OutputFolder, notify: Notify) -> Iterator[None]:
    """Keeps other builds out of the folder. The system frees the lock if its holder is killed."""
    lock = FileLock(out.work / "lock", thread_local=False)
    try:
        out.work.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        notify(f"Another build is using {out.root}. Waiting for it to finish.")
        lock.acquire()
    except OSError as error:
        raise BuildError(f"Can't write to {out.root}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
