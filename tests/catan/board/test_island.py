import statistics
from collections import Counter
from itertools import combinations

import pytest

from boardmath.catan.board.terrain import read_tile
from boardmath.catan.exact.tables.boards import BOARDS
from boardmath.catan.exact.tables.island import BUILDINGS, HEXES, INTERSECTIONS, PLAYERS, ROADS
from boardmath.catan.exact.tables.recipes import board_tables
from tests.catan import boards
from tests.catan.boards import RESOURCES, apart_by, board, builtin, corner_point, pips, random_board


def xy(row):
    return row["x"], row["y"]


@pytest.mark.parametrize(("name", "counts"), [("catan-beginner", (19, 54, 72)), ("catan-5-6", (30, 80, 109))])
def test_the_standard_islands_have_the_known_hexes_intersections_and_paths(name, counts):
    shape = builtin(name).island().shape
    assert (len(shape.cells), len(shape.intersections), len(shape.paths)) == counts


@pytest.mark.parametrize(
    ("name", "counts"), [("catan-spiral", [4, 3, 4, 4, 3, 1]), ("catan-5-6", [6, 5, 6, 6, 5, 2])]
)
def test_the_made_up_terrain_uses_the_hexes_in_the_box(name, counts):
    assert builtin(name).island().hex_counts == dict(zip([*RESOURCES, "desert"], counts, strict=True))


def test_the_spiral_runs_anticlockwise_inward_and_skips_the_desert():
    rows = [["ore"] * length for length in (3, 4, 5, 4, 3)]
    rows[2][0] = "desert"
    numbers = [tile.number for tile in board(rows=rows, spiral="base").island().tiles]
    assert numbers == [5, 8, 4, 2, 10, 3, 11, None, 9, 11, 6, 12, 6, 4, 5, 9, 3, 8, 10]


def test_the_large_spiral_only_ever_steps_to_a_neighbour():
    shape = builtin("catan-5-6").island().shape
    order = shape.spiral()
    assert sorted(order) == list(range(30))
    assert all(order[i + 1] in shape.hexes_beside[order[i]] for i in range(29))


@pytest.mark.parametrize(
    ("text", "terrain"),
    [("wood 5", "lumber"), ("Forest 5", "lumber"), ("sheep 5", "wool"), ("pasture 5", "wool"),
     ("WHEAT 5", "grain"), ("fields 5", "grain"), ("hills  5", "brick"), ("mountains 5", "ore")],
)  # fmt: skip
def test_resources_are_known_by_their_other_names(text, terrain):
    assert read_tile(text) == (terrain, 5)


@pytest.mark.parametrize("seed", range(8))
def test_production_is_that_of_the_hexes_one_side_away(seed):
    config = random_board(seed, lengths=(2, 3, 6, 3))
    tables = board_tables(config)
    hexes = tables[HEXES].to_dicts()
    counts, supply = Counter(h["resource"] for h in hexes), Counter()
    for h in hexes:
        assert xy(h) == pytest.approx(boards.centre(config.rows, (h["hex_row"], h["hex_column"])))
        supply += {h["resource"]: pips(h["number"])}
    built = [corner_point(config.rows, b.hex, b.corner) for b in config.buildings]
    for site in tables[INTERSECTIONS].to_dicts():
        address = (site["hex_row"], site["hex_column"]), site["corner"]
        assert xy(site) == pytest.approx(corner_point(config.rows, *address))
        around = [h for h in hexes if apart_by(1, xy(h), xy(site))]
        assert around == [h for h in hexes if site["intersection"] in h["corners"]]
        cards = {r: sum(pips(h["number"]) for h in around if h["resource"] == r) / 36 for r in supply}
        assert {r: site[r] for r in supply} == pytest.approx(cards)
        assert site["scarcity_weighted"] == pytest.approx(sum(cards[r] / counts[r] for r in supply))
        mean = statistics.mean(supply.values())
        assert site["rarity_weighted"] == pytest.approx(sum(cards[r] * mean / supply[r] for r in supply))
        assert site["is_open"] != any(apart_by(d, xy(site), spot) for spot in built for d in (0, 1))


def test_pieces_are_drawn_where_the_config_puts_them():
    config = builtin("catan-midgame")
    tables = board_tables(config)
    for b in config.buildings:
        drawn = tables[BUILDINGS].filter(player=b.player, kind=b.kind).to_dicts()
        assert any(apart_by(0, xy(row), corner_point(config.rows, b.hex, b.corner)) for row in drawn)
    (road,) = tables[ROADS].filter(player="white").tail(1).select("from_x", "from_y", "to_x", "to_y").rows()
    ends = [corner_point(config.rows, (3, 5), corner) for corner in ("NW", "SW")]
    assert road == pytest.approx((*ends[0], *ends[1]))


def test_the_beginners_balance_is_what_counting_pips_gives():
    tables = board_tables(builtin("catan-beginner"))
    (scores,) = tables[BOARDS].to_dicts()
    assert tables[PLAYERS]["pips"].to_list() == [20, 19, 20, 20]
    hexes = tables[HEXES].to_dicts()
    trios = [t for t in combinations(hexes, 3) if all(touch(a, b) for a, b in combinations(t, 2))]
    spreads = {
        "resource_imbalance": [13 / 4, 12 / 3, 10 / 4, 13 / 4, 10 / 3],
        "site_imbalance": [sum(h["pips"] for h in trio) for trio in trios],
        "seat_imbalance": [20, 19, 20, 20],
    }
    for name, values in spreads.items():
        assert scores[name] == pytest.approx(statistics.pstdev(values) / statistics.mean(values))


@pytest.mark.parametrize("seed", range(5))
def test_touching_pairs_are_counted(seed):
    tables = board_tables(random_board(seed, lengths=(4, 5, 6, 5)))
    (scores,) = tables[BOARDS].to_dicts()
    pairs = [(a, b) for a, b in combinations(tables[HEXES].to_dicts(), 2) if touch(a, b)]
    assert scores["adjacent_6_and_8"] == sum({a["number"], b["number"]} <= {6, 8} for a, b in pairs)
    assert scores["adjacent_like_terrain"] == sum(a["resource"] == b["resource"] for a, b in pairs)
    assert scores["adjacent_like_numbers"] == sum(a["number"] == b["number"] for a, b in pairs if a["number"])


def touch(a, b):
    return apart_by(3**0.5, xy(a), xy(b))
