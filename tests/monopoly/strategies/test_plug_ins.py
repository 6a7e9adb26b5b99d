"""Registering a strategy: what is refused, and that a new one plays."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from boardmath.core.source_hash import code_hash
from boardmath.monopoly.engine.decisions import DEFAULTS, decisions_in
from boardmath.monopoly.strategies import STRATEGIES
from boardmath.monopoly.strategies.bargaining import haggler

MISER = '''
"""`miser` buys a deed only if it costs less than a quarter of its cash."""

from boardmath.core.compiled import jitable
from boardmath.monopoly.engine.record import Game


@jitable
def buy(game: Game, me: int, position: int) -> bool:
    return 4 * game.squares[position].price < game.players[me].cash
'''
# To spare compiling the whole engine again, only the decision is compiled, and the games are interpreted.
TRIAL = """
import numba
from boardmath.monopoly.strategies import STRATEGIES
STRATEGIES.update(miser="miser", picky="picky")
from boardmath.monopoly.engine import decisions, events, simulator, state
from tests.monopoly.engine.boards import classic

simulator.play_games = simulator.play_games.py_func
table = simulator.Simulator(classic(), ["miser", "picky", "no-trade"], 6)
game = table.set_out(state.opening_state(classic(), 3))
buy = numba.njit(lambda game, me, position: decisions.buy(game, me, position))
print([[bool(buy(game, me, position)) for position in (1, 24, 39)] for me in range(3)])
log = table.replay(state.opening_state(classic(starting_cash=240), 3), seed=1)[0].tolist()
print(sorted({(me, yes) for kind, me, _, yes in log if kind == events.CHOSE_TO_BUY and me == 0}))
"""


def module_of(source):
    module = ModuleType("mine")
    exec(source, vars(module))
    return module


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def acept(game, me, offer): ...", "mine: there is no decision 'acept'; did you mean 'accept'?"),
        ("def total(game): ...", "a helper's name starts with an underscore"),
        ("def buy(game, me): ...", "buy must take (game, me, position), not (game, me)"),
        ("def bid(game, position, me): ...", "bid must take (game, me, position)"),
        ("from os.path import join as bids\n__all__ = ['bids']", "did you mean 'bid'?"),
        (
            f"from {haggler.__module__} import haggler\nproposal = haggler(None)",
            "did you mean 'propose'?",
        ),
    ],
)
def test_a_misspelt_decision_or_a_wrong_signature_is_refused(source, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        decisions_in(module_of(source))


def test_what_a_strategy_leaves_out_is_decided_as_by_no_trade():
    module = module_of(MISER)
    assert decisions_in(module) == DEFAULTS | {"buy": module.buy}


def test_a_new_strategy_and_the_manuals_play(tmp_path):
    root = Path(__file__).parents[3]
    manual = (root / "docs" / "extending.md").read_text(encoding="utf-8")
    (tmp_path / "picky.py").write_text(re.search(r'```python\n("""`picky`.*?)```', manual, re.DOTALL)[1])
    (tmp_path / "miser.py").write_text(MISER)
    paths = {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, root, root / "pipeline"]))}
    ran = subprocess.run(
        [sys.executable, "-c", TRIAL], env=os.environ | paths, capture_output=True, text=True
    )
    assert ran.stdout.splitlines() == [
        "[[True, True, False], [False, True, False], [True, True, True]]",
        "[(0, 0)]",
    ], ran.stderr


@pytest.mark.parametrize("module", STRATEGIES.values())
def test_cached_machine_code_depends_on_each_strategy(module):
    engine = "boardmath.monopoly.engine.entry"
    assert code_hash(engine, module) == code_hash(engine)


def test_reading_a_config_does_not_load_numba():
    code = "from boardmath.games import CATALOG; CATALOG.builtin('four-strategies'); import sys"
    assert subprocess.run([sys.executable, "-c", f"{code}; sys.exit('numba' in sys.modules)"]).returncode == 0


def test_the_record_has_every_scratch_space_though_the_evaluator_is_imported_first():
    code = (
        "from boardmath.monopoly.evaluator import estimates;"
        "from boardmath.monopoly.engine import scratch, simulator, state_record;"
        "assert scratch.SPACES.keys() <= set(state_record.RECORD.names)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
