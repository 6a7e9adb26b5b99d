"""numba's cache files, with checksums. numba would crash on a damaged one, or run it."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba.core import caching

_Files: Any = caching.IndexDataCacheFile
_DIGEST_BYTES = hashlib.sha256().digest_size


class CheckedFiles(_Files):  # type: ignore[misc]
    """A file that is damaged, or that can't be read or written, counts as missing."""

    # Once an index is lost, a new one can point at the code for other argument types.
    def save(self, key: object, code: object) -> None:
        super().save(key, (key, code))

    def load(self, key: object) -> object:
        saved_key, code = super().load(key) or (None, None)
        return code if saved_key == key else None

    def _load_index(self) -> Any:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        pickled = io.BytesIO()
        yield pickled
        # Unpickling ignores what follows the pickle.
        with suppress(OSError), super()._open_for_write(path) as file:
            file.write(pickled.getvalue() + hashlib.sha256(pickled.getvalue()).digest())


def _is_whole(path: str) -> bool:
    try:
        content = Path(path).read_bytes()
    except OSError:
        return False
    return hashlib.sha256(content[:-_DIGEST_BYTES]).digest() == content[-_DIGEST_BYTES:]
