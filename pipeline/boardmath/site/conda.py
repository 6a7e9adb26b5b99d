"""Installing a program that the site needs from conda-forge, once, into the user's cache."""

import asyncio
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from boardmath.core.bundled import user_cache


def installed(package: str, version: str, notify: Callable[[str], None]) -> Path:
    """Its folder. The installer has no common base for its errors."""
    prefix = user_cache().absolute() / f"{package.lower()}-{version}"
    finished = prefix / "installed"
    if finished.exists():
        return prefix
    if sys.platform == "win32":
        raise OSError("it installs itself only on Linux and macOS")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not finished.exists():
            notify(f"Installing {package} {version} from conda-forge into {prefix}. This happens once.")
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(_install(f"{package.lower()}={version}", prefix))
            finished.touch()
    return prefix


async def _install(spec: str, prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    downloads = prefix.with_name("downloads")
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=downloads),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads, show_progress=False)
