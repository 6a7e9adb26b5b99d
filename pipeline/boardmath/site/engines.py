"""The compiled engines for the browser: their code, their records' layout, and records to start from."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from pydantic.alias_generators import to_camel

from boardmath.play import records
from boardmath.play.judge import docket, losses
from boardmath.play.review import judging
from boardmath.site.scripts import as_text, write_bytes, write_data
from boardmath.site.webassembly import webassembly

Record = Any
SHARED_MODULES = {"docket": docket, "losses": losses, "judging": judging, "records": records}
SHORTEST_GAP = 64
"""A record is nearly all zeros. Runs of so many are left out of its image."""


def write_engine(
    file: Path,
    entry: Any,
    arguments: Mapping[str, Record | int],
    modules: Mapping[str, ModuleType],
    notify: Callable[[str], None],
    **more: object,
) -> None:
    """`arguments` are samples of the entry point's, in order. The page gets each module's constants."""
    code = webassembly(entry, tuple(map(numba.typeof, arguments.values())), notify)
    layouts = {
        name: None if isinstance(each, int) else _layout(each.dtype) for name, each in arguments.items()
    }
    constants = {name: _constants(module) for name, module in modules.items()}
    write_data(file, {"code": as_text(code, 9), "layouts": layouts, "constants": constants, **more})


def _constants(module: ModuleType) -> dict[str, float]:
    named = vars(module).items()
    return {name: each for name, each in named if name.isupper() and isinstance(each, int | float)}


def _layout(kind: np.dtype[Any]) -> dict[str, Any]:
    """For `engine/records.js`. A strategy's scratch space goes by its class's name alone."""
    if kind.subdtype:
        return {"size": kind.itemsize, "of": _layout(kind.base)}
    if not kind.fields:
        return {"size": kind.itemsize, "number": kind.str[1:]}
    fields = {
        to_camel(name.rpartition(".")[2].lower()): [offset, _layout(field)]
        for name, (field, offset, *_) in kind.fields.items()
    }
    return {"size": kind.itemsize, "fields": fields}


def write_image(file: Path, *records: Record) -> None:
    """For each record: a count of runs, each run's start and length, and then their bytes."""
    parts = []
    for record in records:
        raw = record.view(np.uint8)
        used = np.flatnonzero(raw)
        starts = used[np.diff(used, prepend=-SHORTEST_GAP - 1) > SHORTEST_GAP]
        ends = used[np.diff(used, append=len(raw) + SHORTEST_GAP) > SHORTEST_GAP] + 1
        parts.append(np.array([len(starts), *np.column_stack([starts, ends - starts]).flat], "<u4").tobytes())
        parts += [raw[start:end].tobytes() for start, end in zip(starts, ends, strict=True)]
    write_bytes(file, b"".join(parts))
