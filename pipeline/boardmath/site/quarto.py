"""Finding or installing Quarto, and running it."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from boardmath.errors import BuildError
from boardmath.site.programs import installed, started

VERSION = "1.9.38"
OLDEST = (1, 6)
_ADVICE = (
    "Install Quarto from https://quarto.org and put it on your PATH, or set BOARDMATH_QUARTO to the "
    "program, and build again. Or build with --no-reports."
)

# Conda's activation script would set these, but it breaks on a path with spaces.
_TOOLS = {
    "QUARTO_DENO": "bin/deno",
    "QUARTO_PANDOC": "bin/pandoc",
    "QUARTO_ESBUILD": "bin/esbuild",
    "QUARTO_TYPST": "bin/typst",
    "QUARTO_DART_SASS": "bin/sass",
    "QUARTO_SHARE_PATH": "share/quarto",
    "DENO_DOM_PLUGIN": "lib/deno_dom.dylib" if sys.platform == "darwin" else "lib/deno_dom.so",
}


@dataclass(frozen=True)
class Quarto:
    program: str
    environment: dict[str, str] = field(default_factory=dict)

    @contextmanager
    def rendering(self, project: Path) -> Iterator[None]:
        """It runs alongside the block, and is waited for at the end."""
        # Quarto's scratch files go beside the project, so that they are cleared up even if it is stopped.
        environment = self.environment | {"TMPDIR": str(project.parent)}
        child = started(f"Quarto ({self.program})", [self.program, "render"], project, environment)
        with ExitStack() as stack:
            try:
                output = stack.enter_context(child)
            except OSError as error:
                raise BuildError(
                    f"Can't run Quarto at {self.program}: {error.strerror}. {_ADVICE}"
                ) from error
            yield
            try:
                output()
            except BuildError as error:
                raise BuildError(f"{error}\n{_ADVICE}") from None


def find_quarto(notify: Callable[[str], None]) -> Quarto:
    """The user's Quarto if they have one that is new enough, or else ours, installed on first use."""
    if chosen := os.environ.get("BOARDMATH_QUARTO"):
        return Quarto(str(Path(shutil.which(chosen) or chosen).absolute()))
    if found := shutil.which("quarto"):
        if not _is_too_old(found):
            return Quarto(str(Path(found).absolute()))
        notify(f"{found} is older than Quarto {OLDEST[0]}.{OLDEST[1]}, so boardmath uses its own.")
    try:
        prefix = installed("Quarto", VERSION, notify)
    except Exception as error:  # the installer has no common base for its errors
        raise BuildError(f"Can't install Quarto: {error}\n{_ADVICE}") from error
    return Quarto(str(prefix / "bin" / "quarto"), {name: str(prefix / path) for name, path in _TOOLS.items()})


def _is_too_old(program: str) -> bool:
    try:
        with started("Quarto", [program, "--version"]) as output:
            version = re.match(r"(\d+)\.(\d+)", output())
    except (OSError, BuildError):
        return False  # rendering will say what is wrong with it
    return version is not None and (int(version[1]), int(version[2])) < OLDEST
