"""`boardmath.env`, by PettingZoo's own tests and by what a player may see."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import boardmath
from boardmath import InputError
from boardmath.catan.engine.cards import KNIGHT, VICTORY_POINT, commonest, one
from tests.play.games import BOARDS

# Its advice is for environments that have no action mask, and whose agents have no names.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize(
    ("board", "players"), [*((each, 4) for each in BOARDS), ("mega", 2), ("catan-5-6", 5)]
)
def test_pettingzoos_tests_pass(board, players):
    api_test(boardmath.env(board, players), num_cycles=300)
    seed_test(lambda: boardmath.env(board, players), num_cycles=100)


@pytest.mark.parametrize("board", BOARDS)
def test_the_mask_is_the_legal_moves_and_the_winner_gets_the_reward(board):
    table, rewards, meanings = boardmath.env(board, 3), {}, {}
    table.reset(seed=3)
    for name in table.agent_iter():
        seen, rewards[name], is_over, is_cut_short, _ = table.last()
        if is_over or is_cut_short:
            table.step(None)
            continue
        assert np.flatnonzero(seen["action_mask"]).tolist() == sorted(table.moves())
        assert list(table.moves().values()) == table.game.moves()
        for number, move in table.moves().items():
            assert meanings.setdefault(number, move["action"]) == move["action"]
        table.step(table.game.hint())
    assert rewards == {name: float(name == table.game.winner) for name in table.possible_agents}


def test_an_action_that_is_masked_is_refused():
    table = boardmath.env("catan-random")
    table.reset(seed=1)
    with pytest.raises(InputError, match="isn't legal now"):
        table.step(int(np.argmin(table.observe("red")["action_mask"])))


def test_an_observation_does_not_show_a_rivals_hidden_cards():
    table, changes = boardmath.env("catan-random"), 0
    table.reset(seed=2)
    while table.game.player and changes < 20:
        table.step(table.game.hint())
        state = table.game._steward.match["now"]
        rival, kept = state["players"][1], state.copy()
        if not (rival["hidden"] and rival["cards"]):
            continue
        mine, theirs = (table.observe(name)["observation"] for name in ("red", "blue"))
        kind, card = commonest(int(rival["hidden"])), commonest(int(rival["cards"]))
        swap = one((kind + 1) % 5) - one(kind)
        draw = one(KNIGHT if card != KNIGHT else VICTORY_POINT) - one(card)
        rival["hand"], rival["hidden"], rival["cards"] = (
            rival["hand"] + swap,
            rival["hidden"] + swap,
            rival["cards"] + draw,
        )
        state["deck"] -= draw
        assert np.array_equal(table.observe("red")["observation"], mine)
        assert not np.array_equal(table.observe("blue")["observation"], theirs)
        table.game._steward.match["now"], changes = kept, changes + 1
    assert changes
