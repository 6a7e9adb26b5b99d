"""Using a spare core for work that only fills a cache."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from subprocess import DEVNULL

# The process is short-lived, so collecting its garbage would only slow it.
_PROGRAM = "import gc, pickle, sys; gc.disable(); pickle.load(sys.stdin.buffer)()"


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Runs `work` in another process, until the block ends. If it fails, nothing is said."""
    with tempfile.TemporaryFile() as pickled:
        pickle.dump(work, pickled)
        pickled.seek(0)
        command = [sys.executable, "-P", "-c", _PROGRAM]
        with subprocess.Popen(command, stdin=pickled, stdout=DEVNULL, stderr=DEVNULL) as process:
            try:
                yield
            finally:
                process.kill()
