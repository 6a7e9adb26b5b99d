"""Work that can be long says how far it has got. The clock is made up, so all work seems long."""

import itertools
import json
import re

import pytest

from boardmath.core import reduction
from tests.support import run

BETS = [
    {"name": name, "investment": 2, "total_return": 5 + i, "wins_on": [7]} for i, name in enumerate("abc")
]
STAIRS = [{"from": n, "to": n + 1, "weight": 1e-12} for n in range(20)] + [[n, 0] for n in range(21)]
WORK = [
    (
        {"type": "exchange", "turns": 6, "commodities": BETS},
        ["Commodities", "Pairs of commodities", "Turns planned", "Targets"],
    ),
    ({"type": "catan-board", "rows": [["ore 5", "wool 6", "grain 9"]], "draft": 2}, ["Players' plans"]),
    ({"type": "catan-generated", "board": "catan-beginner", "count": 3}, ["Islands"]),
    (
        {"type": "coins", "coins": [1, 3, 7], "also": [500, 600]},
        ["Coins counted", "Coins tried", "Amounts counted", "Amounts paid"],
    ),
    ({"type": "coins", "coins": [1, 3, 7], "also": [500]}, ["Digits counted", "Digits tried"]),
    (
        {"type": "markov-chain", "transitions": {"a": {"b": 1}, "b": {"a": 0.5, "b": 0.5}}},
        ["Halves of the hitting times", "Squarings of the matrix"],
    ),
    ({"type": "pagerank", "damping": 1, "links": STAIRS}, ["Stages of solving a chain", "States solved"]),
    (
        {"type": "mixing", "cups": {"a": 9, "b": 9}, "pours": [{"from": "a", "to": "b", "amount": 1}] * 3},
        ["Pours checked", "Pours"],
    ),
]


@pytest.mark.parametrize(("config", "loops"), WORK, ids=[config["type"] for config, _ in WORK])
def test_analyze_gives_progress_and_an_estimate_on_standard_error(config, loops, tmp_path, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", itertools.count(step=20).__next__)
    monkeypatch.setattr(reduction, "_STEPS_IN_A_STAGE", 1000)
    (tmp_path / "long.yaml").write_text(json.dumps(config))
    result = run("analyze", tmp_path / "long.yaml", "--format", "json")
    assert json.loads(result.stdout)
    assert set(loops) <= set(re.findall(r"^(.+): \d+ of \d+, [\d:]+ left$", result.stderr, re.M))
