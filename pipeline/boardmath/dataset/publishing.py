"""Publishing the database and the Parquet folder: both are made in full before either is swapped in."""

import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from boardmath import __version__
from boardmath.core.files import flush_to_disk, read_record, sha256, write_record
from boardmath.core.source_hash import hash_of
from boardmath.core.words import listed
from boardmath.dataset import folders, meta
from boardmath.dataset.build import Build
from boardmath.dataset.database import write_database
from boardmath.dataset.datapackage import write_parquet
from boardmath.dataset.linked import clear_linked_files, keep_replaced_files, linked_files
from boardmath.dataset.reading import logs_of, open_dataset, origin_of
from boardmath.dataset.swapping import contents_of, keeping_writers_out, refuse_writer, restore_logs, swap_in
from boardmath.errors import BuildError


def publish(build: Build) -> bool:
    """Publishes every table if all pass their checks. False if they were already published."""
    tables = build.checked_tables()
    out, database, notify = build.out, build.out.database, build.notify
    draft, content_id = out.work / "draft" / database.name, hash_of([sha256(each.path) for each in tables])

    def clear_draft() -> None:
        restore_logs(draft, database, notify)
        shutil.rmtree(draft.parent, ignore_errors=True)

    clear_draft()
    folders.recover(out.parquet)
    folders.recover(out.site)
    new_parquet = not folders.is_current(out.parquet, content_id)
    new_database = read_record(out.receipt) != _receipt(database, content_id)
    new_database |= any(map(Path.exists, [*logs_of(database), *linked_files(database)]))

    # The lock outlasts the swap, for a client that opened the old file just before and has yet to lock it.
    with ExitStack() as lock, ExitStack() as steps:
        steps.callback(clear_draft)
        if new_database:
            refuse_writer(database)
            keep_replaced_files(database, notify)
            copied, target = contents_of(database), database.resolve()
            if database.is_symlink() and target not in map(Path.resolve, linked_files(database)):
                notify(f"The link {database} becomes a file of its own. {target} is left as it is.")
            draft.parent.mkdir()
            write_database(draft, database, tables, notify)
            flush_to_disk(draft)
        # After the database, which is slow, so that a file that a user adds meanwhile is carried over.
        if new_parquet:
            replacing = folders.replacing_folder(out.parquet, build.inputs_id, content_id, notify)
            folder, seal = steps.enter_context(replacing)
            write_parquet(folder, tables, build.inputs_id)
            seal()
        if new_database:
            lock.enter_context(keeping_writers_out(database, copied))
            write_record(out.receipt, _receipt(draft, content_id))
        with _uninterrupted():
            if new_database:
                swap_in(draft, database, copied)
                clear_linked_files(database)
            steps.close()
        build.cache.keep_only(build.jobs)
    return new_parquet or new_database


def is_outdated(database: Path) -> bool:
    """Whether it is another version's, or has other tables, columns or views than this code makes."""
    with open_dataset(database) as connection:
        names = connection.execute("SELECT name FROM meta.tables").fetchall()
        columns = connection.execute("SELECT table_name, column_name FROM meta.columns").fetchall()
    return (
        origin_of(database)[1] != __version__
        or set(names) != set(meta.contents_rows().select("name").rows())
        or set(columns) != set(meta.column_rows().select("table_name", "column_name").rows())
    )


def republish(build: Build) -> None:
    """Publishes an outdated dataset anew. Nobody asked for that, so no config's rows may be dropped."""
    with open_dataset(build.out.database) as connection:
        published = {name for (name,) in connection.execute("SELECT config FROM meta.configs").fetchall()}
    if missing := sorted(published - {config.name for config in build.configs}):
        raise BuildError(
            "Another version of boardmath built this dataset, and building it again would drop the rows of "
            f"{listed(missing)}. Give the --configs that built it, or materialize published/database first."
        )
    build.notify("Another version of boardmath built this dataset, so it is built again before its site.")
    publish(build)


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
