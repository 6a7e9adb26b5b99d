"""Both games' training, on a tiny budget, through the command and the Dagster job."""

from dataclasses import replace
from functools import cache

import pytest

from boardmath.orchestration import training
from boardmath.play.registration import played_games
from boardmath.play.weights import read_weights
from tests.support import run

# Groups are handed out first, so these long tests don't leave one worker alone at the end.
pytestmark = pytest.mark.xdist_group("training")

BUDGET = {"boards": 48, "steps": 1200, "match_games": 20}


@cache
def yardstick(game):
    """Weights that know nothing, and games that training never saw, each labelled by who won it."""
    course = played_games()[game].course()
    untrained = course.design.untrained(2026)
    return course, untrained, [course.examples_from(untrained, (1, 0, board)) for board in range(8)]


def assert_has_learned(file, game):
    course, untrained, unseen = yardstick(game)
    learned = read_weights(file, dict(course.design.shapes))
    new, old = (
        sum(course.design.mean_error(weights, each) for each in unseen) for weights in (learned, untrained)
    )
    assert new < 0.97 * old
    return learned


@pytest.mark.parametrize("game", ["monopoly", "catan"])
def test_the_command_learns_from_who_wins_and_the_job_goes_on_by_self_play(game, tmp_path, monkeypatch):
    played = played_games()[game]
    monkeypatch.setattr(played, "training", replace(played.training, generations=3, **BUDGET))
    file = tmp_path / "evaluators" / f"{game}.json"
    result = run("train", game, "--generations", 1, "--out", tmp_path)
    assert (result.exit_code, result.stdout) == (0, f"{file}\n")
    (first,) = assert_has_learned(file, game).about["generations"]
    earlier = file.read_bytes()

    assert training.training_job(game, tmp_path).execute_in_process().success
    learned, (course, untrained, _) = assert_has_learned(file, game), yardstick(game)
    assert (
        course.match(learned, untrained, 200, 1).low > 1 / 4 > course.match(untrained, learned, 100, 1).value
    )
    again, second, _ = learned.about["generations"]
    assert again == first and second["error_before_fitting"] < first["error_before_fitting"]
    assert file.with_suffix(".kept-1.json").read_bytes() == earlier


def test_without_jax_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "find_spec", lambda name: None)
    result = run("train", "catan", "--out", tmp_path)
    assert (result.exit_code, "pip install '.[train]'" in result.stderr) == (1, True)
