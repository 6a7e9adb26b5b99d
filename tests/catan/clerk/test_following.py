"""The clerk, told the moves of a game that the engine played."""

import numpy as np
import pytest

from boardmath.catan.clerk import ledger
from boardmath.catan.engine import entry, moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import size
from boardmath.catan.engine.from_board import cleared, harbors_of, tiles_of
from boardmath.catan.engine.moves import kind_of, move_of, what_of
from boardmath.catan.engine.sheet import EXACT, NOT_GIVEN, UNSTATED
from boardmath.catan.engine.umpire import Umpire
from boardmath.games import CATALOG


def clerk_at(board, seats):
    clerk, island = Umpire(cleared(board, seats)), board.island()
    sheet, tiles, harbors = clerk.game["sheet"], tiles_of(island), harbors_of(island)
    sheet["tiles"][: len(tiles)], sheet["harbors"][: len(harbors)] = tiles, harbors
    sheet["harbor_count"], sheet["robber"], sheet["pieces"] = len(harbors), island.first_desert, (5, 4, 15)
    sheet["longest_road"] = sheet["largest_army"] = sheet["turn"]["builder"] = phases.NOBODY
    sheet["holdings"]["points"], sheet["holdings"]["hand_count"] = UNSTATED, NOT_GIVEN
    return clerk


def enter(clerk, task, *script):
    record = clerk.game["ledger"]
    record["task"], record["move_count"], record["moves"][: len(script)] = task, len(script), script
    clerk.ask(entry.ENTER)
    assert record["refusal"]["count"] == 0


@pytest.mark.parametrize("is_seen", [True, False], ids=["every card seen", "stolen and drawn cards unseen"])
@pytest.mark.parametrize("seed", range(4))
def test_it_keeps_up_with_the_engines_own_game(seed, is_seen):
    board, seats = CATALOG.builtin("catan-beginner"), 3 + seed % 2
    table, clerk = Umpire(cleared(board, seats), is_logging=True), clerk_at(board, seats)
    table.play(1, seed)
    log, script, compared = table.log(), [], 0
    table.start_from(table.setup, seed)
    for move in log:
        kind, is_counted = kind_of(move), clerk.game["sheet"]["holdings"]["hand_count"] >= 0
        if kind == moves.PLAY_MONOPOLY and is_counted.any():
            break  # the players must then correct the counts
        if kind in (moves.STEAL, moves.BUY_CARD) and not is_seen:
            script.append(move_of(kind, what_of(move), ledger.UNSEEN))
        elif kind == moves.ACCEPT:
            script.append(int(table.now["offer"]))
        elif kind not in (moves.OFFER, moves.DECLINE) and not (
            kind == moves.DISCARD and is_counted[table.now["actor"]]
        ):
            script.append(move)
        table.make(move)
        if script and table.now["phase"] != phases.STEALING:
            enter(clerk, ledger.FOLLOW, *script)
            enter(clerk, ledger.LOOK)
            script = []
        if table.now["phase"] in (phases.BEFORE_ROLL, phases.AFTER_ROLL):
            own, true, compared = clerk.now["players"][:seats], table.now["players"][:seats], compared + 1
            is_exact = clerk.game["sheet"]["holdings"]["hand_count"][:seats] == EXACT
            assert [size(int(each)) for each in own["hand"]] == [size(int(each)) for each in true["hand"]]
            assert (own["hand"] == true["hand"])[is_exact].all() and (is_exact.all() or not is_seen)
            for name in "built", "cities", "roads", "points", "knights", *["cards"] * is_seen:
                assert np.array_equal(own[name], true[name]), name
            assert all(
                clerk.now[name] == table.now[name] for name in ("phase", "mover", "robber", "longest_road")
            )
    assert compared > 40
    assert not is_seen or clerk.now["phase"] == phases.OVER


def test_it_foretells_the_evaluators_chances_after_the_experts_draft():
    board = CATALOG.builtin("catan-beginner")
    table, clerk = Umpire(cleared(board, 4)), clerk_at(board, 4)
    table.play_until(phases.BEFORE_ROLL, 0, 0, 0)
    enter(clerk, ledger.FORETELL)
    assert clerk.game["ledger"]["foretold"][:4].tolist() == table.chances_now().tolist()
