"""Turns an annotated class into a numpy record type.

Compiled code reaches the fields of one record much faster than separate arrays. The class itself is never
instantiated: it gives each field a name and a type that mypy can check.
"""

import mmap
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_CACHE_LINE, _LARGE = 64, 8 << 20


@cache
def dtype_of(record: type) -> np.dtype[Any]:
    """`Annotated[list[X], n]` is an array of n X's, and `Annotated[int, np.int32]` a narrower number."""
    return np.dtype((np.record, _struct(record)))


def with_parts(record: type, parts: dict[str, type]) -> np.dtype[Any]:
    """A record followed by others, each on a cache line of its own. Vector loads that span two are slow."""
    own: Any = _struct(record)
    fields: Any = {name: own.fields[name] for name in own.names}
    end = own.itemsize
    for name, part in parts.items():
        fields[name] = _struct(part), end + -end % _CACHE_LINE
        end = fields[name][1] + _struct(part).itemsize
    return np.dtype((np.record, np.dtype(fields, align=True)))


def blank(kind: np.dtype[Any]) -> Any:
    """An array of one zeroed record, which starts on a cache line."""
    if kind.itemsize > _LARGE:  # most of it is never touched, and the heap would clear it all and keep it
        return np.frombuffer(mmap.mmap(-1, kind.itemsize, access=mmap.ACCESS_COPY), kind)
    room = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % _CACHE_LINE :][: kind.itemsize].view(kind)


def bytes_of(records: Any, name: str) -> Any:
    """One field of an array of one record. Copying these is far quicker than numpy's field by field."""
    kind, offset = records.dtype.fields[name][:2]
    return records.view(np.uint8)[offset : offset + kind.itemsize]


def _struct(record: type) -> np.dtype[Any]:
    fields = get_type_hints(record, include_extras=True)
    if hidden := [name for name in fields if hasattr(np.void, name)]:
        raise TypeError(f"numpy's own attributes would hide {record.__name__}'s fields {hidden}")
    return np.dtype([(name, _field(hint)) for name, hint in fields.items()], align=True)


def _field(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _SCALARS.get(hint) or _struct(hint)
    inner, detail = get_args(hint)
    return (_field(get_args(inner)[0]), detail) if get_origin(inner) is list else detail
