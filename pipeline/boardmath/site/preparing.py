"""What the site needs that the dataset doesn't: its programs and its engines. A build gets them meanwhile."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from boardmath.core.background import Chore
from boardmath.core.bundled import user_cache
from boardmath.dataset.build import Afterwards
from boardmath.site.libraries import find_libraries, libraries_folder
from boardmath.site.quarto import find_quarto


def _chores(notify: Callable[[str], None]) -> list[Chore]:
    if not libraries_folder().exists():
        notify(f"The site's programs will be fetched from npm and conda-forge into {user_cache()}, once.")
    return [Chore(_fetch_programs, 6), Chore(_link_engines, 15)]


def _fetch_programs() -> None:
    find_libraries(print)
    find_quarto(print)


def _link_engines() -> None:
    from boardmath.site import catan, monopoly

    with TemporaryDirectory(prefix="boardmath-") as scratch:
        for game in catan, monopoly:
            game.write_engines(Path(scratch), print)


THE_SITE = Afterwards(_chores, seconds=40)
