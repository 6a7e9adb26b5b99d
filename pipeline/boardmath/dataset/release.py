"""Packing a published dataset and its site into one archive."""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from boardmath.core.bundled import MANIFEST
from boardmath.core.files import read_record, sha256, superseding
from boardmath.dataset import folders
from boardmath.dataset.build import locked
from boardmath.dataset.output_folder import OutputFolder
from boardmath.dataset.reading import inputs_id, open_dataset
from boardmath.dataset.swapping import contents_of
from boardmath.errors import BuildError

# A fixed date, so that the same files always give the same archive.
_DATE = (1980, 1, 1, 0, 0, 0)


def pack(out: OutputFolder, folder: Path, notify: Callable[[str], None]) -> Path:
    """Writes `boardmath-VERSION-INPUTS.zip` in the folder, if the three outputs are whole and agree."""
    with open_dataset(out.database):
        pass  # a missing dataset is reported before the lock makes a folder for it
    with locked(out, notify):
        with open_dataset(out.database) as connection:
            dataset_id = inputs_id(connection)
            (version,) = connection.execute("SELECT package_version FROM meta.build").fetchall()[0]
        packed = contents_of(out.database)
        if packed.logs:
            raise BuildError(f"A SQL client has unsaved changes to {out.database}. Close it, or build again.")
        if read_record(out.receipt).get("sha256") not in (None, packed.file):
            notify(f"{out.database} has changed since it was built. The archive holds it as it is now.")
        files = [
            out.database,
            *_checked_files(out.parquet, dataset_id),
            *_checked_files(out.site, dataset_id),
        ]
        name = f"boardmath-{version}-{dataset_id[:8]}"
        archive = folder / f"{name}.zip"
        try:
            with superseding(archive, notify) as draft, zipfile.ZipFile(draft, "w") as zipped:
                places = {file: file.relative_to(out.root).as_posix() for file in files}
                for file, place in places.items():
                    with (
                        file.open("rb") as source,
                        zipped.open(_entry(name, place), "w", force_zip64=True) as target,
                    ):
                        shutil.copyfileobj(source, target)
                sums = "".join(f"{sha256(file)}  {place}\n" for file, place in places.items())
                zipped.writestr(_entry(name, "SHA256SUMS"), sums)
                if sha256(out.database) != packed.file:
                    raise BuildError(f"A SQL client wrote to {out.database} while it was packed. Try again.")
        except OSError as error:
            raise BuildError(f"Can't write {archive}: {error.strerror}.") from error
    return archive


def _checked_files(folder: Path, dataset_id: str) -> list[Path]:
    if folders.inputs_id_of(folder) != dataset_id or not folders.is_whole(folder):
        raise BuildError(
            f"{folder} is missing, edited or from another build than the database. Run `boardmath build`."
        )
    return [folder / name for name in (*folders.our_files(folder), MANIFEST)]


def _entry(top: str, place: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(f"{top}/{place}", _DATE)
    entry.compress_type = zipfile.ZIP_STORED if place.endswith(".parquet") else zipfile.ZIP_DEFLATED
    entry.external_attr = 0o100644 << 16
    return entry
