import math
from itertools import product

import pytest

from boardmath.catan.exact.tables.recipes import board_robber
from tests.catan.boards import apart_by, board, building, centre, corner_point, pips, random_board

RULES = list(product(["tiles", "unoccupied_tiles", "none"], [0, 2.5, "players_without_income"]))
ON_ORE_10 = [building("red", 5, 3, "S"), building("blue", 1, 1, "N"), building("white", 1, 1, "S")]


def moves(config, mover=None):
    rows = board_robber(config)
    return (rows.filter(mover=mover) if mover else rows).to_dicts()


def move_to(cell, **keys):
    return next(m for m in moves(board(**keys), "red") if (m["hex_row"], m["hex_column"]) == cell)


def plain_efficiency(config, mover, cell):
    def income(player, where):
        owned = [b for b in config.buildings if b.player == player]
        spots = [(corner_point(config.rows, b.hex, b.corner), 1 + (b.kind == "city")) for b in owned]
        return sum(cards for spot, cards in spots if apart_by(1, spot, centre(config.rows, where)))

    tiles = {(r, c): text.split() for r, row in enumerate(config.rows, 1) for c, text in enumerate(row, 1)}
    if tiles[cell] == ["desert"]:
        return 0
    rules, incomes = config.robber, {b.player: income(b.player, cell) for b in config.buildings}
    weight = list(incomes.values()).count(0) if isinstance(rules.self_weight, str) else rules.self_weight
    damage = sum((-weight if p == mover else rules.threat.get(p, 1)) * cards for p, cards in incomes.items())
    alike = [other for other in tiles if tiles[other][0] == tiles[cell][0]]
    unoccupied = [other for other in alike if not income(mover, other)]
    hexes = {"tiles": len(alike), "unoccupied_tiles": len(unoccupied) or 1, "none": 1}[rules.scarcity]
    return 6 * pips(int(tiles[cell][1])) / 36 * damage / hexes


@pytest.mark.parametrize(("scarcity", "self_weight"), RULES)
def test_efficiency_is_the_formula_worked_from_distances(scarcity, self_weight):
    for seed in range(3):
        placed = random_board(10 * RULES.index((scarcity, self_weight)) + seed).model_dump()
        robber = {"scarcity": scarcity, "self_weight": self_weight, "threat": {"a": 1.75}}
        config = board(**placed | {"robber": robber})
        for move in moves(config):
            expected = plain_efficiency(config, move["mover"], (move["hex_row"], move["hex_column"]))
            assert move["efficiency"] == pytest.approx(expected)


def test_knights_shorten_the_stay():
    move = move_to((1, 1), buildings=ON_ORE_10, robber={"knight_chance": 0.25})
    blocks = sum(0.75 * 3 / 36 * (0.75 * 5 / 6) ** rolls_before for rolls_before in range(200))
    assert move["efficiency"] == pytest.approx(blocks * 2 / 3)


def test_a_move_that_blocks_nothing_scores_a_plain_zero():
    move = move_to((5, 3), buildings=ON_ORE_10, robber={"knight_chance": 1})
    assert move["damage"] == -1
    assert math.copysign(1, move["efficiency"]) == 1


def test_the_robber_must_leave_even_the_best_hex():
    assert move_to((1, 1), buildings=ON_ORE_10)["rank"] == 1
    stuck = move_to((1, 1), buildings=ON_ORE_10, robber={"hex": [1, 1]})
    assert (stuck["legal"], stuck["barred_by"], stuck["rank"]) == (False, "robber is here", 19)
    assert stuck["steal_from"] is None


def test_the_robber_starts_on_the_desert():
    assert not move_to((3, 3), buildings=ON_ORE_10)["legal"]
    assert move_to((3, 3), buildings=ON_ORE_10, robber={"hex": [1, 1]})["legal"]


def test_a_friendly_robber_spares_rivals_under_three_points():
    keys = {"buildings": ON_ORE_10, "robber": {"friendly": True}}
    keys["players"] = {"blue": {"points": 2}, "white": {"points": 3}}
    assert move_to((1, 1), **keys)["barred_by"] == "friendly robber"
    assert move_to((2, 2), **keys)["steal_from"] == "white"
    assert move_to((5, 3), **keys)["legal"]


def test_a_friendly_robber_blocks_anyone_when_nothing_else_is_legal():
    pieces = [building("red", 1, 1, "NW"), building("blue", 1, 2, "NE"), building("blue", 1, 3, "SE")]
    keys = {"rows": [["ore 6", "wool 5", "grain 4"]], "buildings": pieces}
    free_choice = moves(board(**keys, robber={"friendly": True, "hex": [1, 2]}), "red")
    assert [move["hex_column"] for move in free_choice if move["legal"]] == [1]
    forced = moves(board(**keys, robber={"friendly": True, "hex": [1, 1]}), "red")
    assert [(m["hex_column"], m["steal_from"]) for m in forced if m["legal"]] == [(3, "blue"), (2, "blue")]


def test_a_friendly_robber_may_take_the_desert_but_robs_no_spared_rival_there():
    pieces = [building("red", 5, 3, "S"), building("blue", 3, 3, "N")]
    move = move_to((3, 3), buildings=pieces, robber={"friendly": True, "hex": [1, 1]})
    assert (move["legal"], move["steal_from"]) == (True, None)


@pytest.mark.parametrize(
    ("players", "threat", "victim"),
    [
        ({}, {}, "blue"),
        ({"blue": {"hand": 2}, "white": {"hand": 5}}, {"blue": 9}, "white"),
        ({"blue": {"hand": 0}}, {}, "white"),
        ({"blue": {"hand": 0}, "white": {"hand": 0}}, {}, None),
        ({"blue": {"points": 8}}, {"white": 2}, "white"),
        ({"white": {"points": 8}}, {}, "white"),
    ],
)
def test_the_victim_is_chosen_by_hand_then_threat_then_points(players, threat, victim):
    assert (
        move_to((1, 1), buildings=ON_ORE_10, players=players, robber={"threat": threat})["steal_from"]
        == victim
    )
