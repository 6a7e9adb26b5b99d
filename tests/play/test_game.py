"""`boardmath.Game` is the engine's own game, a decision at a time."""

import copy
import json
import pickle
from dataclasses import replace

import numba
import numpy as np
import pytest

import boardmath
from boardmath import Game, InputError
from boardmath.catan.engine.config import Strategy as CatanStrategy
from boardmath.catan.engine.from_board import cleared
from boardmath.catan.engine.rules.audit import is_sound
from boardmath.catan.engine.umpire import Umpire
from boardmath.monopoly.engine.config.plainly import plain_board
from boardmath.monopoly.engine.config.settings import unplayable
from boardmath.monopoly.engine.contest import MonopolyContest
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import opening_state
from tests.catan.boards import builtin as catan_board
from tests.monopoly.engine.boards import builtin
from tests.monopoly.engine.test_against_plain_engine import CASES
from tests.monopoly.random_boards import random_board, turn_card_board
from tests.play.games import BOARDS, at_random, played_out, until

SEEDED_BOARDS = [make(seed) for seed in range(12) for make in (random_board, turn_card_board)]
SEEDED_BOARDS = [each for each in SEEDED_BOARDS if not any(unplayable(each))]


@numba.njit
def audited(island, now, start, cards_played):
    return is_sound(island, now, start, cards_played)


def standing(state):
    return [(each.cash, each.at, each.bankrupt) for each in state.players], state.owners, state.buildings


@pytest.mark.parametrize("case", CASES)
def test_each_strategy_plays_the_engines_game_when_it_is_stepped(case):
    board, strategies, _ = CASES[case]
    simulator, start = Simulator(board(), strategies, max_rounds=60), opening_state(board(), len(strategies))
    start = simulator.state_after(replace(start, to_move=0), 0, seed=1)
    contest = MonopolyContest(simulator, start, list("ABCDEFGH"[: len(strategies)]), 3, 7)
    for game in range(contest.games):
        alone = simulator.state_after(start, 60, seed=7, game=game)
        assert standing(contest.replayed(game)._state()) == standing(alone)


@pytest.mark.parametrize("board", [builtin("us-classic"), builtin("junior"), *SEEDED_BOARDS[:8]])
@pytest.mark.parametrize("strategy", ["expert", "growth"])
def test_stepping_with_hint_plays_the_engines_game_of_monopoly(board, strategy):
    game = played_out(Game(plain_board(board), 3, seed=5), lambda game: game.hint(strategy))
    alone = Simulator(board, [strategy] * 3).state_after(None, 500, seed=5)
    assert standing(game._steward._state()) == standing(alone)


@pytest.mark.parametrize(
    ("board", "players"), [("catan-beginner", 2), ("catan-beginner", 3), ("catan-5-6", 5)]
)
@pytest.mark.parametrize("strategy", ["expert", "greedy", "random"])
@pytest.mark.parametrize("seed", [1, 2])
def test_stepping_with_hint_plays_the_engines_game_of_catan(board, players, strategy, seed):
    game = played_out(Game(board, list("abcde"[:players]), seed), lambda game: game.hint(strategy))
    table = Umpire(cleared(catan_board(board), players), [CatanStrategy(strategy=strategy)] * players)
    outcome = table.play(1, seed)[0]
    assert game.winner == game.players[outcome["winner"]]
    assert repr(game._steward.match["now"]) == repr(table.now)


@pytest.mark.parametrize(
    "board", [*(CASES[each][0]() for each in CASES if each != "400 squares"), *SEEDED_BOARDS]
)
def test_random_moves_in_monopoly_pass_the_audit_and_replay(board):
    # The steward audits after every turn, and raises if anything is amiss.
    game = played_out(Game(plain_board(board), 3, seed=2), at_random(2), most=700)
    again = Game(json.loads(json.dumps(game.record())), seed=2)
    assert (again.position(), again.question, again.record()) == (
        game.position(),
        game.question,
        game.record(),
    )


@pytest.mark.parametrize(("board", "players"), [("catan-random", 2), ("catan-random", 4), ("catan-5-6", 6)])
@pytest.mark.parametrize("seed", range(3))
def test_random_moves_in_catan_pass_the_audit_and_replay(board, players, seed):
    game, choose = Game(board, players, seed), at_random(seed)
    start, match = (
        game._steward._start.states.view(np.recarray)[0],
        game._steward._matches.view(np.recarray)[0],
    )
    while game.player:
        played_out(game, choose, most=40)
        cards = sum(each["action"].startswith("play") for each in game.record()["moves"])
        assert audited(match.island, match.now, start, cards)
    again = Game(json.loads(json.dumps(game.record())))
    assert (again.position(), again.winner) == (game.position(), game.winner)


@pytest.mark.parametrize("board", BOARDS)
def test_every_position_can_be_judged(board):
    game, choose = Game(board, seed=4), at_random(4)
    for _ in range(8):
        played_out(game, choose, most=23)
        chances = boardmath.win_chances(game.position())
        assert set(chances) <= set(game.players) and len(chances) > 1


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("clone", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent_and_has_the_same_dice(board, clone):
    game = played_out(Game(board, seed=6), most=50)
    before, other = game.record(), played_out(clone(game), at_random(1), most=60)
    assert game.record() == before != other.record()
    assert played_out(game, at_random(1), most=60).record() == other.record()


@pytest.mark.parametrize("board", BOARDS)
def test_changing_what_it_returns_changes_nothing(board):
    game = played_out(Game(board, seed=6), most=30)
    before = copy.deepcopy((game.moves(), game.hint(), game.position(), game.record()))
    for given in [*game.moves(), game.hint(), game.position(), *game.record()["moves"]]:
        for value in given.values():
            if isinstance(value, list | dict):
                value.clear()
    assert (game.moves(), game.hint(), game.position(), game.record()) == before


@pytest.mark.parametrize(
    ("board", "move", "words"),
    [
        ("us-classic", "buy", "a move is a dict"),
        ("us-classic", {"action": "by"}, "no action 'by'"),
        (
            "us-classic",
            {"action": "build", "property": "Boardwalk"},
            "the legal actions are 'buy' and 'pass'",
        ),
        ("us-classic", {"action": "buy", "price": 1}, "takes no 'price'"),
        ("us-classic", {"action": "throw", "total": 12, "doubles": True}, "can't throw 12"),
        ("us-classic", {"action": "buy", "player": "Z"}, "no player 'Z'"),
        ("catan-random", {"action": "build settlement", "hex": [9, 9], "corner": "N"}, "no hex at"),
        ("catan-random", {"action": "build settlement", "hex": [1, 1]}, "needs 'corner'"),
        ("catan-random", {"action": "end turn"}, "the legal actions are 'build settlement'"),
        (
            "catan-random",
            {"action": "build city", "hex": [1, 1], "corner": "N", "player": "blue"},
            "red's move",
        ),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(board, move, words):
    game = Game(board, seed=1) if "catan" in board else until(Game(board, seed=1), "buy")
    before = game.record(), game.position(), game.moves()
    with pytest.raises(InputError, match=words):
        game.play(move)
    assert (game.record(), game.position(), game.moves()) == before


def test_any_bid_and_any_offer_can_be_played():
    game = until(Game("us-classic", ["Ann", "Bo"], seed=1), "buy")
    deed, mover = game.question["property"], game.player
    other = next(name for name in game.players if name != mover)
    game.play({"action": "pass"})
    for _ in game.players:
        game.play({"action": "bid", "amount": 137 if game.player == mover else 41})
    players = {each["name"]: each for each in game.position()["players"]}
    assert (players[mover]["cash"], list(players[mover]["owns"])) == (1500 - 42, [deed])
    until(game, "business").play(
        {"action": "offer", "transfers": [{"from": mover, "to": other, "property": deed}]}
    )
    assert (game.player, game.question["kind"]) == (other, "trade")
    game.play({"action": "accept"})
    assert deed in game.position()["players"][game.players.index(other)]["owns"]


def test_a_player_is_shown_only_their_own_cards():
    game = played_out(Game("catan-random", seed=2), most=150)
    seen, whole = game.position("red")["players"], game.position()["players"]
    assert seen["red"] == whole["red"]
    assert all(seen[name]["hand"] == sum(whole[name]["hand"].values()) for name in game.players[1:])


@pytest.mark.parametrize("start", ["split-orange", "catan-turn", "catan-midgame"])
def test_it_plays_on_from_a_position(start):
    game = played_out(Game(start))
    assert game.winner in game.players and game.moves() == [] and game.question is None
    assert Game(game.record()).winner == game.winner
    with pytest.raises(InputError, match="the game is over"):
        game.hint()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (("us-classic", 1), "2 to 8 players"),
        (("catan-random", 7), "2 to 6 players"),
        (("us-classic", ["a", "A"]), "there twice"),
        (("split-orange", ["x", "y"]), "has its own"),
        (("weather",), "neither a board nor a position"),
        (("us-classic", 4, -1), "seed"),
        ((7,), "a game starts from"),
    ],
)
def test_a_bad_start_is_refused(given, words):
    with pytest.raises(InputError, match=words):
        Game(*given)
