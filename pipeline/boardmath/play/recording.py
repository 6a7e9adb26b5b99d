"""Writing the games of a contest to a folder: a record of each, and one table of them all."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from boardmath.core.files import replacing, superseding
from boardmath.core.progress import progress
from boardmath.errors import InputError
from boardmath.play.contest import Contest
from boardmath.play.records import as_text

MAX_RECORDS, MAX_ROUNDS = 100_000, 1_000


def _refuse_too_many(contest: Contest[Any, Any]) -> None:
    if contest.games > MAX_RECORDS:
        raise InputError(f"--records writes up to {MAX_RECORDS:,} games, not {contest.games:,}: give --games")
    if contest.engine.max_rounds > MAX_ROUNDS:
        raise InputError(f"--records takes games of up to {MAX_ROUNDS:,} rounds: give --max-rounds")


def write_records(contest: Contest[Any, Any], folder: Path, notify: Callable[[str], None]) -> None:
    """A record that is there already is left as it is. One of another game stops the writing."""
    _refuse_too_many(contest)
    try:
        _write(contest, folder, notify)
    except OSError as error:
        raise InputError(f"{folder}: can't write there: {error.strerror}") from None


def _write(contest: Contest[Any, Any], folder: Path, notify: Callable[[str], None]) -> None:
    strategies, rows = dict(zip(contest.names, contest.engine.strategies, strict=True)), []
    for number in progress(range(1, contest.games + 1), "Records written"):
        steward, file = contest.replayed(number - 1), folder / f"game-{number:06}.json"
        record = steward.record()
        text = as_text(record).encode()
        if not file.exists():
            with replacing(file) as draft:
                draft.write_bytes(text)
        elif file.read_bytes() != text:
            raise InputError(f"{file} holds another game. Give --records an empty folder.")
        shared = {"finished": not steward.is_cut_short, "turns": steward.turns, "moves": len(record["moves"])}
        rows += [
            {"game": number, "player": name, "strategy": strategies[name].describe()}
            | {"seat": seat, "won": name == record["winner"]}
            | shared
            | {"seed": contest.seed, "record": file.name}
            for seat, name in enumerate((steward.names[me] for me in steward.order), 1)
        ]
    with superseding(folder / "games.parquet", notify) as draft:
        pl.DataFrame(rows).write_parquet(draft)
