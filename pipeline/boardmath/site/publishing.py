"""Rendering the site from the published database, and putting it in place whole."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from boardmath.core.bundled import REPORTS
from boardmath.core.source_hash import folder_hash, hash_of, package_hash
from boardmath.dataset import folders
from boardmath.dataset.output_folder import OutputFolder
from boardmath.dataset.reading import inputs_id, open_dataset
from boardmath.site.quarto import find_quarto
from boardmath.site.vega import writing_vega


def publish_site(out: OutputFolder, notify: Callable[[str], None]) -> None:
    # Quarto skips a project under a hidden folder, and its scripts stumble on odd characters in a path.
    with (
        open_dataset(out.database) as connection,
        tempfile.TemporaryDirectory(prefix="boardmath-") as temporary,
    ):
        dataset_id = inputs_id(connection)
        content_id = hash_of(dataset_id, package_hash(), folder_hash(REPORTS))
        if folders.is_current(out.site, content_id):
            notify("The site was up to date.")
            return
        from boardmath.site.project import write_project

        quarto = find_quarto(notify)
        notify("Rendering the site.")
        project = Path(temporary, "project")
        project.mkdir()
        with writing_vega(project / "assets" / "vega.js"):
            slots = write_project(connection, project)
        quarto.render(project)
        slots.fill_site(project / "_site")
        with folders.replacing_folder(out.site, dataset_id, content_id, notify) as (draft, seal):
            shutil.copytree(project / "_site", draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
            seal()
