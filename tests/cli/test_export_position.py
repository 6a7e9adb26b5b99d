import json

import pytest

from boardmath.catan.engine.from_board import setup_of
from boardmath.games import CATALOG
from tests.support import run

TYPED = """
type: monopoly-position
board: us-classic
strategy: growth
players:
  - {name: Ann, cash: "2.000 €", owns: {Park Place: hotel, Boardwalk: 4 houses}, at: Tenn}
  - {name: Bob, cash: 5, owns: [NY Ave], mortgaged: [NY Ave], in_jail: true}
trades: [{name: sale, transfers: [{from: bob, to: ann, property: New York}, {from: Ann, to: Bob, cash: 90}]}]
"""


def test_a_typed_position_comes_out_with_every_name_in_full(tmp_path):
    (tmp_path / "ours.yaml").write_text(TYPED, encoding="utf-8")
    result = run("export", tmp_path / "ours.yaml", "--to", tmp_path / "ours.json")
    assert result.exit_code == 0 and "strategies other than `expert`" in result.stderr
    ann, bob = json.loads((tmp_path / "ours.json").read_bytes())["players"]
    assert ann == {"name": "Ann", "cash": 2000, "owns": {"Park Place": "hotel", "Boardwalk": 4}, "at": 18}
    assert bob["mortgaged"] == ["New York Avenue"]
    typed, plain = (CATALOG.load(tmp_path / name) for name in ("ours.yaml", "ours.json"))
    assert plain.state() == typed.state()
    assert plain.deal(plain.trades[0].transfers) == typed.deal(typed.trades[0].transfers)


@pytest.mark.parametrize("name", ["catan-turn", "catan-spiral", "catan-5-6", "catan-beginner"])
def test_a_catan_board_comes_out_as_the_same_game(tmp_path, name):
    assert run("export", name, "--to", tmp_path / "ours.json").exit_code == 0
    before, after = setup_of(CATALOG.builtin(name)), setup_of(CATALOG.load(tmp_path / "ours.json"))
    assert (after.state, after.island, after.unknown_cards) == (
        before.state,
        before.island,
        before.unknown_cards,
    )


def test_it_replaces_no_file_unasked_and_takes_only_a_game(tmp_path):
    (tmp_path / "ours.json").write_text("mine")
    assert "already exists" in run("export", "split-orange", "--to", tmp_path / "ours.json").stderr
    assert (tmp_path / "ours.json").read_text() == "mine"
    assert "only a game in progress" in run("export", "us-classic", "--to", tmp_path / "new.json").stderr
