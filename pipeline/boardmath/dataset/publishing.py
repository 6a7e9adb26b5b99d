"""Publishing the database and the Parquet folder: both are made in full before either is swapped in."""

import json
import shutil
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from boardmath import __version__
from boardmath.core.files import flush_to_disk, read_record, sha256, write_record
from boardmath.core.source_hash import hash_of
from boardmath.dataset import folders
from boardmath.dataset.build import Build
from boardmath.dataset.contents import VIEWS
from boardmath.dataset.database import write_database
from boardmath.dataset.datapackage import descriptor
from boardmath.dataset.linked import clear_linked_files, keep_replaced_files, linked_files
from boardmath.dataset.meta import ALL_TABLES
from boardmath.dataset.reading import logs_of, open_dataset
from boardmath.dataset.staging import Staged
from boardmath.dataset.swapping import contents_of, keeping_writers_out, refuse_writer, restore_logs, swap_in


def publish(build: Build) -> bool:
    """Publishes every table if all pass their checks. False if they were already published."""
    tables = build.checked_tables()
    out, content_id = build.out, hash_of([sha256(staged.path) for staged in tables])
    draft, receipt = out.work / "draft" / out.database.name, out.receipt
    _clear_draft(draft, build)
    folders.recover(out.parquet)
    folders.recover(out.site)
    new_parquet = not folders.is_current(out.parquet, content_id)
    new_database = read_record(receipt) != _receipt(out.database, content_id)
    new_database |= any(map(Path.exists, [*logs_of(out.database), *linked_files(out.database)]))

    # The lock outlasts the swap, for a client that opened the old file just before and has yet to lock it.
    with ExitStack() as lock, ExitStack() as steps:
        steps.callback(_clear_draft, draft, build)
        if new_database:
            refuse_writer(out.database)
            keep_replaced_files(out.database, build.notify)
            copied, target = contents_of(out.database), out.database.resolve()
            if out.database.is_symlink() and target not in map(Path.resolve, linked_files(out.database)):
                build.notify(f"The link {out.database} becomes a file of its own. {target} is left as it is.")
            draft.parent.mkdir()
            write_database(draft, out.database, tables, build.notify)
            flush_to_disk(draft)
        # After the database, which is slow, so that a file that a user adds meanwhile is carried over.
        if new_parquet:
            replacing = folders.replacing_folder(out.parquet, build.inputs_id, content_id, build.notify)
            folder, seal = steps.enter_context(replacing)
            _write_parquet(folder, tables, build.inputs_id)
            seal()
        if new_database:
            lock.enter_context(keeping_writers_out(out.database, copied))
            write_record(receipt, _receipt(draft, content_id))
        with _uninterrupted():
            if new_database:
                swap_in(draft, out.database, copied)
                clear_linked_files(out.database)
            steps.close()
        build.cache.keep_only(build.jobs)
    return new_parquet or new_database


def is_outdated(database: Path) -> bool:
    """Whether it is another version's, or has other tables, columns or views than this code makes."""
    with open_dataset(database) as connection:

        def stored(query: str) -> set[tuple[str, ...]]:
            return set(connection.execute(query).fetchall())

        return (
            stored("SELECT package_version FROM meta.build") != {(__version__,)}
            or stored("SELECT name FROM meta.tables") != {(each.name,) for each in (*ALL_TABLES, *VIEWS)}
            or stored("SELECT table_name, column_name FROM meta.columns")
            != {(table.name, column) for table in ALL_TABLES for column in table.schema}
        )


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C and SIGTERM, which would leave a new database beside old Parquet files."""
    held: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    usual = {number: signal.signal(number, lambda heard, _: held.append(heard)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])


def _receipt(database: Path, content_id: str) -> dict[str, str | None]:
    return {"content_id": content_id, "sha256": sha256(database)}


def _clear_draft(draft: Path, build: Build) -> None:
    restore_logs(draft, build.out.database, build.notify)
    shutil.rmtree(draft.parent, ignore_errors=True)


def _write_parquet(folder: Path, tables: Sequence[Staged], inputs_id: str) -> None:
    for staged in tables:
        shutil.copyfile(staged.path, folder / staged.path.name)
    package = json.dumps(descriptor(tables, inputs_id), indent=2, ensure_ascii=False)
    (folder / "datapackage.json").write_text(package + "\n", encoding="utf-8")
