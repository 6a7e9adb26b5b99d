"""Rendering the site from the published database, and putting it in place whole."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from boardmath.core.bundled import REPORTS
from boardmath.core.source_hash import folder_hash, hash_of, package_hash
from boardmath.dataset import folders
from boardmath.dataset.output_folder import OutputFolder
from boardmath.dataset.reading import open_dataset, origin_of
from boardmath.site.libraries import find_libraries
from boardmath.site.quarto import find_quarto


def publish_site(out: OutputFolder, notify: Callable[[str], None]) -> None:
    (dataset_id, _), libraries = origin_of(out.database), find_libraries(notify)
    content_id = hash_of(dataset_id, package_hash(), folder_hash(REPORTS), libraries is None)
    if folders.is_current(out.site, content_id):
        notify("The site was up to date.")
        return
    from boardmath.site.rendering import rendered

    quarto = find_quarto(notify)
    notify("Rendering the site.")
    # Quarto skips a project under a hidden folder, and its scripts stumble on odd characters in a path.
    with open_dataset(out.database) as connection, TemporaryDirectory(prefix="boardmath-") as scratch:
        site = rendered(connection, out, Path(scratch), quarto, libraries, notify)
        with folders.replacing_folder(out.site, dataset_id, content_id, notify) as (draft, seal):
            shutil.copytree(site, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
            seal()
