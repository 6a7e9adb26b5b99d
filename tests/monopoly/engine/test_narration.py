import json
import re

import pytest

from boardmath import Bot
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.narration import narrate
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import PlayerState, opening_state
from tests.monopoly.engine.boards import FOUR, classic, odd_cards, state_of


@pytest.mark.parametrize(
    "board", [odd_cards(speed_die=True, free_parking_jackpot=True), classic(houses=14, hotels=4)]
)
def test_the_cash_in_a_story_is_the_cash_in_the_game(board):
    simulator = Simulator(board, FOUR, 60)
    start = simulator.state_after(None, 0, seed=1)
    assert start.players == opening_state(board, 4).players
    for game in range(10):
        story = "\n".join(narrate(board, FOUR, start, *simulator.replay(start, seed=1, game=game)))
        turns = re.findall(r"^Round (\d+), (\S+) \(\$([\d,]+)\)", story, re.MULTILINE)
        round_number, name, cash = next(turn for turn in turns if turn[0] == turns[-1][0])
        before = simulator.state_after(start, int(round_number) - 1, seed=1, game=game)
        assert before.players[FOUR.index(name)].cash == int(cash.replace(",", ""))
        held = re.search(
            rf"start of round {round_number}\n(?:  .*\n)*?  {name} has \${cash}(?:,| and) (\d+) deed", story
        )
        assert int(held[1] if held else 0) == len(before.deeds_of(FOUR.index(name)))
        assert "None" not in story


def test_houses_that_sell_for_nothing_are_still_counted(tmp_path):
    values = classic(dice=(1,), houses=3).model_dump(mode="json", exclude_none=True, exclude={"name"})
    for at in (37, 39):
        values["squares"][at]["house_cost"] = 1
    board, hotels = Board.model_validate(values), {"Park Place": 5, "Boardwalk": 5}
    start = state_of(board, (PlayerState(0, at=3), hotels), (0, {}))
    story = narrate(board, "AB", start, *Simulator(board, ["no-trade"] * 2, 1).replay(start, seed=1))
    left = [line.split(": it has ")[1] for line in story if "sells" in line]
    assert left == ["1 house", "2 houses", "1 house", "no houses", "no houses"]

    (tmp_path / "cheap.json").write_text(json.dumps(values))
    players = [{"name": "A", "cash": 0, "owns": hotels}, {"name": "B", "cash": 0}]
    steps = Bot().raise_cash({"board": tmp_path / "cheap.json", "players": players}, "A", 100)
    assert [step["houses"] for step in steps if step["action"] == "sell"] == [1, 2, 1, 0, 0]
