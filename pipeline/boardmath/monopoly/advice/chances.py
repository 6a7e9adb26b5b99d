"""Who is winning a position that a program hands over, by the evaluator."""

from functools import lru_cache, partial
from pathlib import Path

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.from_values import position_from
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.strays import razed
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.play.positions import load_as, read

KEPT_BOARDS = 8


def win_chances(position: object) -> dict[str, float]:
    now = read(position, Position, partial(position_from, load_board=_board_as_saved))
    chances = _evaluator_for(now.board.model_dump_json()).chances(razed(now.board, now.state()))
    return dict(zip(now.names(), chances.tolist(), strict=True))


def _board_as_saved(path: Path) -> Board:
    """Reading a board takes far longer than judging a position, so it is kept while no config changes."""
    files = [path, *Path("configs").rglob("*"), *(path.parent.glob(f"{path.stem}.*") if path.stem else ())]
    saved = tuple((each.resolve(), each.stat().st_mtime_ns) for each in files if each.is_file())
    return _board_with(path, saved)


@lru_cache(KEPT_BOARDS)
def _board_with(path: Path, saved: object) -> Board:
    return load_as(Board, path)


@lru_cache(KEPT_BOARDS)
def _evaluator_for(board_json: str) -> Evaluator:
    return Evaluator(Board.model_validate_json(board_json))
