"""The compiled engine against a plain one, its own audit and the exact tables."""

from collections import Counter

import numpy as np
import pytest

import boardmath
from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.settings import Pieces
from boardmath.catan.board.terrain import PIPS, RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import commonest, one, packed, unpacked
from boardmath.catan.engine.from_board import Rules, empty_island, setup_of
from boardmath.catan.engine.simulator import Simulator, dealt_setup
from boardmath.catan.engine.umpire import EXPERT, GREEDY, RANDOM, SHY_EXPERT, Umpire, steady_wins
from boardmath.core.sharing import Threads
from boardmath.core.workers import IN_PROCESS
from boardmath.games import CATALOG
from boardmath.play.engine import tally
from tests.catan.engine.plain_catan import CARDS, PlainCatan, cards, in_words

BEGINNER, SET = CATALOG.builtin("catan-beginner"), CATALOG.builtin("catan-random")
# Few numbers, so that a small bank runs dry, with a lake and no desert.
RICH = CatanBoard(
    rows=[
        ["ore 6", "wool 6", "ore 6"],
        ["grain 8", "sea", "lumber 8", "brick 8"],
        ["brick 6", "wool 8", "grain 6"],
    ],
    harbors=[
        {"hex": [2, 1], "side": "E", "resource": "ore"},
        {"hex": [3, 3], "side": "E", "resource": "any"},
    ],
)
LARGEST = CatanBoard(
    rows=[[f"{RESOURCES[(r + c) % 5]} {2 + (r * c) % 5}" for c in range(6 + r % 2)] for r in range(7)]
)
TABLES = [
    (BEGINNER, [RANDOM] * 4, Pieces(), Rules(), 5),
    (BEGINNER, [EXPERT, EXPERT, GREEDY, RANDOM], Pieces(), Rules(is_friendly=True), 4),
    (RICH, [RANDOM, RANDOM, GREEDY], Pieces(settlements=3, cities=3, roads=9), Rules(is_friendly=True), 4),
    (BEGINNER, [EXPERT, GREEDY], Pieces(), Rules(True, 15, 9), 3),
    (BEGINNER, [EXPERT, RANDOM, GREEDY], Pieces(), Rules(False, 5, 2), 2),
    (CATALOG.builtin("catan-5-6"), [EXPERT, GREEDY, RANDOM] * 2, Pieces(), Rules(), 2),
    (LARGEST, [EXPERT, GREEDY], Pieces(roads=30), Rules(), 1),
]


def test_every_move_and_every_list_of_moves_is_the_plain_engines():
    seen = Counter()
    for board, strategies, pieces, rules, games in TABLES:
        setup = empty_island(board.island(), len(strategies), pieces, rules)
        if board is RICH:
            setup.state["bank"] = packed([7] * 5)
        table = Umpire(setup, strategies, is_logging=True, is_auditing=True, max_turns=400)
        for game in range(games):
            outcome, plain = (
                table.play(1, 24, game)[0],
                PlainCatan(setup.island, setup.seats, pieces, rules),
            )
            log, now, plain.bank = table.log(), table.now, cards(setup.state["bank"])
            table.start_from(setup)
            for move in log:
                assert not plain.has_won() and now["actor"] == plain.actor
                legal, (made, came_up) = plain.legal(), in_words(move, plain.shape)
                assert sorted(in_words(each, plain.shape)[0] for each in table.legal()) == sorted(legal)
                assert made[0] == "offer" or made in legal
                plain.make(made, came_up)
                table.make(move)
                assert [cards(each) for each in now["players"]["hand"][: setup.seats]] == plain.hands
                assert now["players"]["points"][: setup.seats].tolist() == [*map(plain.points, plain.seats)]
                assert now["players"]["road_length"][: setup.seats].tolist() == plain.lengths
            assert (cards(now["bank"]), cards(now["deck"], CARDS)) == (plain.bank, plain.deck)
            assert outcome["finished"] == plain.has_won()
            assert not outcome["finished"] or outcome["winner"] == plain.mover
            seen += plain.seen
    assert seen.keys() == {"short for one", "short for all", "road cut", "trade"}


def test_the_audit_passes_many_games_and_catches_a_card_from_nowhere():
    for board, strategies, pieces, rules, _ in TABLES:
        table = Umpire(
            empty_island(board.island(), len(strategies), pieces, rules), strategies, is_auditing=True
        )
        assert table.play(10 if EXPERT in strategies else 300, 1)["finished"].any()
    table.game["is_under_way"] = True
    table.start_from(table.setup)
    table.now["players"][0]["hand"] += 1
    with pytest.raises(AssertionError, match="astray"):
        table.play(1, 1)


def test_production_is_the_exact_tables_and_the_dice_are_fair():
    setup, produced = setup_of(BEGINNER).knowing_only(0), np.zeros(5)
    table = Umpire(setup, [RANDOM] * 4, is_logging=True)
    for number in PIPS.keys() - {None}:
        table.start_from(setup)
        table.make(moves.move_of(moves.ROLL, 0, number))
        produced += PIPS[number] / 36 * np.array(unpacked(table.now["players"][0]["hand"]))
    exact = boardmath.analyze("catan-beginner").table("catan.players").select(RESOURCES).row(0)
    assert produced == pytest.approx(exact)
    rolls = Counter()
    for game in range(60):
        table.play(1, 2, game)
        rolls.update(moves.more_of(move) for move in table.log() if moves.kind_of(move) == moves.ROLL)
    expected = {total: rolls.total() * (6 - abs(7 - total)) / 36 for total in range(2, 13)}
    assert (
        sum((rolls[total] - due) ** 2 / due for total, due in expected.items()) < 29.6
    )  # chi squared at 0.001


def plan_of(table):
    move, mind = table.choose(), table.game["mind"]
    return move, mind["plan"][: mind["plan_length"]].tolist()


@pytest.mark.parametrize("strategy", [GREEDY, EXPERT])
def test_no_decision_changes_with_what_rivals_keep_hidden(strategy):
    table, swaps = Umpire(dealt_setup(SET, 1, 4), [strategy] * 4), 0
    for game in range(60):
        phase = phases.MOVING_ROBBER if game % 3 == 0 else phases.AFTER_ROLL
        if not (start := table.play_until(phase, 30 + game // 2, 3, game)):
            continue
        plan, now = plan_of(table), table.now
        first, second, third = (now["players"][(now["actor"] + step) % 4] for step in (1, 2, 3))
        if first["hidden"] and second["hidden"]:
            change = one(commonest(int(first["hidden"]))) - one(commonest(int(second["hidden"])))
            for key in ("hand", "hidden"):
                first[key], second[key] = first[key] - change, second[key] + change
        if third["cards"] and now["deck"]:
            change = one(commonest(int(third["cards"]))) - one(commonest(int(now["deck"])))
            third["cards"], now["deck"] = third["cards"] - change, now["deck"] + change
        swaps += table.snapshot().states.tobytes() != start.states.tobytes()
        assert plan_of(table) == plan
    assert swaps >= 10


def test_results_are_the_same_however_they_are_shared_out():
    players = [SHY_EXPERT, GREEDY, RANDOM]
    alone, shared = (tally(Simulator(players), SET, 45, 9, workers) for workers in (IN_PROCESS, Threads(3)))
    assert (alone.turns, alone.wins.tolist()) == (shared.turns, shared.wins.tolist())
    by_board = [Simulator(players).umpire(SET, first).play(20, 9, first) for first in (0, 20, 40)]
    assert alone.turns == np.concatenate(by_board)["turns"][:45].sum()
    assert alone.wins[0] > 2 * alone.wins[1] > alone.wins[2]
    table = Umpire(dealt_setup(SET, 2, 4), weighs_luck=True)
    assert table.play(4, 1)[3] == table.play(1, 1, first=3)[0]


def test_taking_out_the_luck_narrows_a_result_and_leaves_its_mean():
    outcomes = Umpire(setup_of(CATALOG.builtin("catan-midgame")), [GREEDY] * 4, weighs_luck=True).play(600, 4)
    luck, won = outcomes["luck"][:, :4], outcomes["winner"][:, None] == np.arange(4)
    assert (np.abs(luck.mean(axis=0)) < 3.5 * luck.std(axis=0) / np.sqrt(600)).all()
    assert (won - luck).var(axis=0).mean() < 0.85 * won.var(axis=0).mean()


def test_the_judge_is_near_play_outs_and_far_better_than_a_guess():
    errors, guesses = [], []
    for number in range(1, 7):
        table = Umpire(dealt_setup(SET, number, 4))
        start = table.play_until(phases.BEFORE_ROLL, 50, 6, number)
        if start is None:
            continue
        played = steady_wins(Simulator([EXPERT] * 4, weigh_luck=True).play(start, 40, seed=6), 4).mean(axis=0)
        judged = [each.value for each in CatanJudge(start).weigh_chances().main.each]
        errors.append(np.abs(judged - played).mean())
        guesses.append(np.abs(0.25 - played).mean())
    assert np.mean(errors) < 0.6 * np.mean(guesses)
