"""Installing and running the other programs that the site needs."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from boardmath.core.bundled import user_cache
from boardmath.errors import BuildError


@contextmanager
def started(
    name: str, command: Sequence[str], folder: Path | None = None, environment: Mapping[str, str] = {}
) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the output. An interrupt leaves nothing running."""

    def output() -> str:
        printed, errors = child.communicate()
        if child.returncode < 0:
            cause = signal.strsignal(-child.returncode)
            raise BuildError(f"{name} crashed ({cause}). It may be short of memory or address space.")
        if child.returncode:
            raise BuildError("\n".join([f"{name} failed:", *errors.strip().splitlines()[-15:]]))
        return printed

    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        # Its own process group lets us stop whatever it has started too.
        start_new_session=True,
    ) as child:
        try:
            yield output
        except BaseException:
            with suppress(OSError):
                child.kill() if sys.platform == "win32" else os.killpg(child.pid, signal.SIGKILL)
            child.wait()
            raise


def installed(package: str, version: str, notify: Callable[[str], None]) -> Path:
    """Its folder in the user's cache, where it is installed from conda-forge on first use."""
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
    gateway, machine = Gateway(cache_dir=downloads), VirtualPackage.detect()
    records = await solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=machine)
    await install(records, prefix, cache_dir=downloads, show_progress=False)
