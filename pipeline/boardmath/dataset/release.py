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
from boardmath.dataset.reading import origin_of
from boardmath.dataset.swapping import contents_of
from boardmath.errors import BuildError

# A fixed date, so that the same files always give the same archive.
_DATE = (1980, 1, 1, 0, 0, 0)


def pack(out: OutputFolder, folder: Path, notify: Callable[[str], None]) -> Path:
    """Writes `boardmath-VERSION-INPUTS.zip` in the folder, if the three outputs are whole and agree."""
    origin_of(out.database)  # a missing dataset is reported before the lock makes a folder for it
    with locked(out, notify):
        dataset_id, version = origin_of(out.database)
        packed = contents_of(out.database)
        if packed.logs:
            raise BuildError(f"A SQL client has unsaved changes to {out.database}. Close it, or build again.")
        if read_record(out.receipt).get("sha256") not in (None, packed.file):
            notify(f"{out.database} has changed since it was built. The archive holds it as it is now.")
        files = [out.database, *_checked(out.parquet, dataset_id), *_checked(out.site, dataset_id)]
        places = {file: file.relative_to(out.root).as_posix() for file in files}
        name = f"boardmath-{version}-{dataset_id[:8]}"
        archive = folder / f"{name}.zip"
        try:
            with superseding(archive, notify) as draft:
                _write_zip(draft, name, places)
                if sha256(out.database) != packed.file:
                    raise BuildError(f"A SQL client wrote to {out.database} while it was packed. Try again.")
        except OSError as error:
            raise BuildError(f"Can't write {archive}: {error.strerror}.") from error
    return archive


def _checked(folder: Path, dataset_id: str) -> list[Path]:
    if folders.inputs_id_of(folder) != dataset_id or not folders.is_whole(folder):
        raise BuildError(
            f"{folder} is missing, edited or from another build than the database. Run `boardmath build`."
        )
    return [folder / name for name in (*folders.our_files(folder), MANIFEST)]


def _write_zip(archive: Path, top: str, places: dict[Path, str]) -> None:
    def entry(place: str) -> zipfile.ZipInfo:
        info = zipfile.ZipInfo(f"{top}/{place}", _DATE)
        info.compress_type = zipfile.ZIP_STORED if place.endswith(".parquet") else zipfile.ZIP_DEFLATED
        info.external_attr = 0o100644 << 16
        return info

    with zipfile.ZipFile(archive, "w") as zipped:
        for file, place in places.items():
            with file.open("rb") as source, zipped.open(entry(place), "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target)
        sums = "".join(f"{sha256(file)}  {place}\n" for file, place in places.items())
        zipped.writestr(entry("SHA256SUMS"), sums)
