"""The one script that draws the charts."""

from contextlib import suppress
from importlib.metadata import version

import vl_convert

from boardmath.core.bundled import user_cache
from boardmath.dataset.files import read_record, write_record


def vega_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed. Bundling them takes seconds, so the result is kept."""
    kept = user_cache() / f"vega-{version('vl-convert-python')}.json"
    if not (record := read_record(kept)):
        record = {"script": vl_convert.javascript_bundle()}  # type: ignore[call-arg]  # its stub lacks the default
        with suppress(OSError):
            write_record(kept, record)
    return str(record["script"])
