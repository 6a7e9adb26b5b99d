"""DuckDB-Wasm, which npm fetches once, by the hashes in `reports/libraries`."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from boardmath.core.bundled import REPORTS, user_cache
from boardmath.core.source_hash import folder_hash
from boardmath.site.programs import installed, started
from boardmath.site.scripts import write_bytes

NODE = "22"
_SOURCES = REPORTS / "libraries"
_IMPATIENT = ["--fetch-retries=0", "--fetch-timeout=60000", "--no-audit", "--no-fund", "--ignore-scripts"]


def libraries_folder() -> Path:
    return user_cache().absolute() / f"site-libraries-{folder_hash(_SOURCES)[:12]}"


def find_libraries(notify: Callable[[str], None]) -> Path | None:
    """The folder of its scripts, or None if they can't be had. The next build tries again."""
    folder = libraries_folder()
    try:
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.exists():
                    _fetch(folder, notify)
    except Exception as error:  # the rest of the site is worth having, whatever went wrong
        notify(f"The site will have no SQL page, as its scripts can't be had: {error}")
        return None
    return folder


def _fetch(folder: Path, notify: Callable[[str], None]) -> None:
    path = os.environ.get("PATH", "")
    if not shutil.which("npm"):
        path = f"{installed('nodejs', NODE, notify) / 'bin'}{os.pathsep}{path}"
    npm = shutil.which("npm", path=path) or "npm"
    notify(f"Fetching DuckDB-Wasm with npm into {folder}. This happens once.")
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        work = Path(temporary)
        for source in _SOURCES.glob("*.js*"):
            shutil.copyfile(source, work / source.name)
        bundling = ["exec", "--", "esbuild", "duckdb.js", "--bundle", "--minify", "--outdir=out"]
        for arguments in (["ci", *_IMPATIENT], bundling):
            with started("npm", [npm, *arguments], work, {"PATH": path}) as output:
                output()
        engine = work / "node_modules" / "@duckdb" / "duckdb-wasm" / "dist"
        write_bytes(work / "out" / "worker.js", (engine / "duckdb-browser-eh.worker.js").read_bytes())
        write_bytes(work / "out" / "wasm.js", (engine / "duckdb-eh.wasm").read_bytes())
        (work / "out").rename(folder)
