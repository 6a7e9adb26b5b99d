"""Ending processes that we started, with all that they have started."""

from contextlib import suppress


def end_children(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children():
            end_process(child.pid)


def end_process(pid: int) -> None:
    """Kills a process, and all that it has started."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        process.suspend()  # so that it starts no more
        try:
            end_children(pid)
        finally:
            process.kill()
