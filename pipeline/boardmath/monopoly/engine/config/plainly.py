"""A position as plain JSON, with every name in full. The site's page reads and writes just this."""

from typing import Any

from boardmath.core.words import listed
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.settings import EXPERT


def plainly(position: Position) -> dict[str, Any]:
    """How people play on is left out, as the page supposes experts."""
    state = position.state()
    players = [
        each.model_dump(mode="json", exclude={"strategy"}, exclude_defaults=True)
        | {"owns": {name: "hotel" if count == HOTEL else count for name, count in each.owns.items()}}
        for each in position.with_state(state).players
    ]
    trades = [
        {"name": each.name, "transfers": [one.model_dump(exclude_none=True) for one in transfers]}
        for each in position.trades
        if (transfers := position.transfers(position.deal(each.transfers), state))
    ]
    settings = position.with_state(state).model_dump(
        include={"title", "to_move", "jackpot", "games", "seed"}, exclude_defaults=True
    )
    whole = {"type": position.type, "board": position.board.name, "players": players} | settings
    return whole | ({"trades": trades} if trades else {})


def left_out(position: Position) -> str:
    differs = {
        "strategies other than `expert`": any(each != EXPERT for each in position.strategies()),
        "`max_rounds`": position.max_rounds != Position.model_fields["max_rounds"].default,
    }
    return listed(words for words, is_so in differs.items() if is_so)


def plain_board(board: Board) -> dict[str, Any]:
    return {"type": board.type} | board.model_dump(mode="json", exclude_defaults=True)
