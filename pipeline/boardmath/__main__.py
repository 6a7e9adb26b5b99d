import gc

from boardmath.cli.stopping import run_until_stopped

YOUNG_OBJECTS = 50_000
"""Imports make many objects and little garbage, so the collector waits for this many."""


def _command() -> None:
    # Imported late, so that Ctrl-C is heard from the start.
    from boardmath.cli import main

    main.main()


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        run_until_stopped(_command)
    finally:
        gc.freeze()  # or Python spends a fifth of a second collecting as it leaves


if __name__ == "__main__":
    main()
