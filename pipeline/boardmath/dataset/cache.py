"""Keeps jobs' rows on disk, so that a build computes only what changed."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from boardmath.core.files import read_record, sha256, write_record
from boardmath.core.workers import Workers
from boardmath.dataset.jobs import Job
from boardmath.dataset.runner import Part, Runner


class Cache(Runner):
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
