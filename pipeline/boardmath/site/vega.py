"""The one script that draws the charts: Vega, Vega-Lite and Vega-Embed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from boardmath.core.bundled import user_cache
from boardmath.core.files import read_record, write_record
from boardmath.site.programs import started

_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
_BUNDLING = [sys.executable, "-P", "-c", _BUNDLE]


@contextmanager
def writing_vega(file: Path) -> Iterator[None]:
    """Bundling takes seconds and aborts if memory is short, so it runs alongside, and its result is kept."""
    kept = user_cache() / f"vega-{version('vl-convert-python')}.json"
    if record := read_record(kept):
        yield
    else:
        with started("vl_convert, which bundles the charts' script,", _BUNDLING) as output:
            yield
            record = {"script": output()}
        with suppress(OSError):
            write_record(kept, record)
    file.write_text(record["script"], encoding="utf-8")
