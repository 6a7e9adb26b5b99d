from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pytest

from boardmath.errors import InputError
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, PlayerState, opening_state, solvent
from boardmath.monopoly.evaluator import weights
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.monopoly.evaluator.training.boards import random_board
from boardmath.monopoly.evaluator.training.self_play import examples_from
from boardmath.monopoly.evaluator.training.upsets import Upsets
from boardmath.monopoly.studies.mid_game import drawn, scores
from boardmath.play.generations import Settings, train
from tests.monopoly.engine.boards import builtin, classic, long_board, odd_cards, state_of, tiny_board

SHIPPED = weights.shipped_weights()


@cache
def positions(name, count=24):
    """At tables of every size, from games of two kinds."""
    board = builtin(name)
    tables = [Simulator(board, [each] * size) for each in ("expert", "no-trade") for size in (2, 4, 8)]
    return [drawn(tables[number % len(tables)], 3, number, range(1, 40)) for number in range(count)]


def plain_chances(rows):
    """The network as docs/methods/monopoly-evaluator.md describes it."""
    layers = {name: each.reshape(weights.SHAPES[name]) for name, each in SHIPPED.layers.items()}
    traits = np.clip(rows @ layers["first"] + layers["first_bias"], weights.LOW, weights.HIGH)
    found = []
    for me in range(len(rows)):
        rivals = np.delete(traits, me, axis=0).mean(axis=0)
        verdict = traits[me] @ layers["own"] + rivals @ layers["rivals"] + layers["second_bias"]
        low, high = weights.LOW[: len(verdict)], weights.HIGH[: len(verdict)]
        found.append(np.exp(np.clip(verdict, low, high) @ layers["last"]))
    return np.array(found) / sum(found)


def marks(players):
    table = Simulator(classic(), ["expert"] * players, weigh_luck=True)
    found = table.marked(replace(opening_state(classic(), players), to_move=0), 25, seed=1, game=0)[2]
    return [each for each in found[::9] if each["is_in"].sum() > 1]


@pytest.mark.parametrize("players", [2, 5, 8])
def test_the_compiled_network_is_the_plain_one(players):
    seen = marks(players)
    assert len(seen) > 4
    for mark in seen:
        still_in = mark["is_in"] > 0
        expected = plain_chances(mark["rows"]["softened"][still_in].astype(float))
        assert mark["chances"][still_in] == pytest.approx(expected, abs=1e-3)


def test_the_network_that_is_fitted_is_the_plain_one():
    pytest.importorskip("optax", reason="needs the extra `train`")
    from boardmath.monopoly.evaluator.training.course import DESIGN

    rows = np.array([each["rows"]["softened"][:5] for each in marks(5) if each["is_in"].sum() == 5])
    assert DESIGN.mean_error(SHIPPED, {5: (rows, np.array([plain_chances(each) for each in rows]))}) < 1e-5


@pytest.mark.parametrize("name", ["us-classic", "made-up-metropolis"])
def test_more_cash_never_lowers_a_chance_and_one_more_deed_hardly_ever(name):
    board = builtin(name)
    judge, by_cash, by_deed = Evaluator(board), [], []
    for state in positions(name):
        before = judge.chances(state)
        for me in (me for me, player in enumerate(state.players) if not player.bankrupt):
            # What a dollar or two adds can be less than the rounding to 16 bits.
            sums = [Deal({}, {me: cash}) for cash in (10, 60, 900)]
            deeds = [Deal({at: me}) for at in board.deeds() if state.owners[at] is None]
            for gains, gifts in (by_cash, sums), (by_deed, deeds):
                gains += [judge.chances(state.after(gift, board))[me] - before[me] for gift in gifts]
    assert min(by_cash) > -1e-6
    assert len(by_deed) > 300 and np.mean(np.less(by_deed, -1e-6)) < 0.02


def test_chances_follow_the_players_and_not_their_places_in_the_list():
    judge = Evaluator(classic())
    for state in positions("us-classic"):
        count = len(state.players)
        turned = replace(
            state,
            players=state.players[1:] + state.players[:1],
            owners=tuple(None if owner is None else (owner - 1) % count for owner in state.owners),
            to_move=(state.to_move - 1) % count,
        )
        chances = judge.chances(state)
        assert np.roll(judge.chances(turned), 1) == pytest.approx(chances, abs=1e-5)
        assert [each == 0 for each in chances] == [each.bankrupt for each in state.players]


def test_an_evaluator_that_has_seen_other_positions_agrees_with_a_fresh_one():
    board, random = classic(), np.random.default_rng(2)
    used, upsets = Evaluator(board), Upsets(board, random)
    for state in positions("us-classic")[:12]:
        for _ in range(6):
            assert used.chances(state).tolist() == Evaluator(board).chances(state).tolist()
            state = upsets.upset(state) if len(solvent(state)) > 1 else state


def test_a_board_in_other_money_gives_the_same_chances():
    values = classic().model_dump()
    for part in (
        values["rules"],
        *values["squares"],
        *(card for deck in values["decks"].values() for card in deck),
    ):
        for key in part.keys() & {"price", "house_cost", "amount", "salary", "starting_cash", "jail_fine"}:
            part[key] *= 100
        for key in part.keys() & {"rents", "dice_multipliers"}:
            part[key] = [100 * each for each in part[key]]
    usual, dear = Evaluator(classic()), Evaluator(type(classic()).model_validate(values))
    for state in positions("us-classic"):
        rich = replace(state, players=tuple(replace(each, cash=100 * each.cash) for each in state.players))
        assert dear.chances(rich) == pytest.approx(usual.chances(state), abs=0.005)


@pytest.mark.parametrize(
    "board", [tiny_board(), odd_cards(), long_board(10), classic(houses=0, salary=0, starting_cash=0)]
)
def test_any_board_gets_chances_and_legal_games(board):
    table = Simulator(board, ["expert"] * 3, 25, audit=True, weigh_luck=True)
    outcomes = table.play(None, 4, seed=1)
    assert outcomes["chances"][:, :3].sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert outcomes["luck"][:, :3].sum(axis=1) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("strategy", ["expert", "growth"])
def test_weighing_the_luck_changes_no_game(strategy):
    plain, weighed = (
        Simulator(classic(), [strategy] * 3, 60, weigh_luck=each).play(None, 30, seed=4)
        for each in (False, True)
    )
    for field in ("winner", "turns", "trades", "bankrupt_in"):
        assert (plain[field] == weighed[field]).all()


def race(**rules):
    """A prisoner, a player near the cards, and rents that can ruin either."""
    return state_of(
        classic(**rules),
        (PlayerState(250, at=10, jail_tries=1), {"St. James": 3, "Tennessee": 3, "New York": 3}),
        (PlayerState(300, at=29), {"Oriental": 5, "Vermont": 5, "Connecticut": 5}),
        (PlayerState(150, at=12), {"Park Place": 2, "Boardwalk": 2}),
    )


@pytest.mark.parametrize(("rounds", "games"), [(2, 6000), (60, 400)])
def test_luck_has_a_mean_of_nothing_even_by_a_poor_evaluator(rounds, games):
    scrambled = {name: np.random.default_rng(0).permutation(each) for name, each in SHIPPED.layers.items()}
    poor = weights.Weights(scrambled | {"rivals": np.zeros_like(scrambled["rivals"])}, {})
    for judge in SHIPPED, poor:
        table = Simulator(classic(), ["no-trade"] * 3, rounds, weigh_luck=True, weights=[judge] * 3)
        luck = table.play(race(), games, seed=6)["luck"][:, :3].astype(float)
        assert (abs(luck.mean(axis=0)) < 3.5 * luck.std(axis=0) / games**0.5).all()


def test_games_without_their_luck_say_the_same_more_surely():
    plain, weighed = (Simulator(classic(), ["expert"] * 3, weigh_luck=each) for each in (False, True))
    many, few = scores(plain, race(), 3000, 8, 0), scores(weighed, race(), 150, 9, 0)
    assert few.var(axis=0).sum() < many.var(axis=0).sum() / 4
    error = np.sqrt(many.var(axis=0) / len(many) + few.var(axis=0) / len(few))
    assert (abs(many.mean(axis=0) - few.mean(axis=0)) < 3.5 * error).all()


def test_the_shipped_weights_are_small_and_name_their_settings(tmp_path):
    # Patience makes no difference to a run that went its full length.
    assert SHIPPED.about["settings"] | {"patience": Settings.patience} == asdict(Settings())
    assert len(SHIPPED.about["generations"]) == Settings.generations
    assert weights.SHIPPED.stat().st_size < 150_000
    SHIPPED.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == weights.SHIPPED.read_bytes()
    (tmp_path / "again.json").write_text('{"first": [1]}')
    with pytest.raises(InputError, match=r"again\.json: these are not weights"):
        weights.weights_in(tmp_path / "again.json")


def test_training_draws_many_playable_boards_and_the_same_examples_from_a_seed():
    random = np.random.default_rng(1)
    boards = [random_board(classic(), random, is_late=n > 9) for n in range(20)]
    assert len({len(each.squares) for each in boards}) > 3
    assert all(
        Simulator(each, ["expert"] * 3, 20, audit=True).play(None, 1, seed=0)["turns"] for each in boards
    )
    first, second = (examples_from(classic(), SHIPPED, (5, 1, 0)) for _ in range(2))
    assert first.keys() == second.keys() != set()
    for size, (rows, labels) in first.items():
        assert (rows == second[size][0]).all() and (labels == second[size][1]).all()
        assert labels.sum(axis=1).mean() == pytest.approx(1, abs=0.05)


def test_training_resumes_to_the_same_weights_though_its_games_were_cleared_away(tmp_path):
    pytest.importorskip("optax", reason="needs the extra `train`")
    from boardmath.monopoly.evaluator.training.course import course_on

    settings = Settings(generations=4, boards=6, steps=100, match_games=20)
    whole = train(course_on(classic()), settings, tmp_path, print)
    for file in [*tmp_path.rglob("*.npz"), *tmp_path.rglob("3.json")]:
        file.unlink()
    resumed = train(course_on(classic()), settings, tmp_path, print)
    assert all((resumed.layers[name] == each).all() for name, each in whole.layers.items())
