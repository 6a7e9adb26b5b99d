import re

import pytest

from boardmath.monopoly.play.maths.simulator import Simulator
from boardmath.monopoly.play.maths.state import opening_state
from boardmath.monopoly.play.printing.narration import narrate
from tests.monopoly.play.boards import FOUR, classic, odd_cards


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
        assert "None" not in story
