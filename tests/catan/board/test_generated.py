from collections import Counter
from itertools import combinations, permutations

import pytest
from polars.testing import assert_frame_equal
from pydantic import ValidationError
from scipy.stats import chisquare

from boardmath.catan.board import dealing
from boardmath.catan.board import generated as sets
from boardmath.catan.board.dealing import Apart, deal
from boardmath.catan.board.position import snake_draft
from boardmath.catan.exact.tables.boards import BOARDS
from boardmath.catan.exact.tables.expansion import EXPANSION_FRONTIER
from boardmath.catan.exact.tables.island import HEXES
from boardmath.catan.exact.tables.recipes import BOARD_TABLES
from boardmath.catan.exact.tables.robber import ROBBER_EFFICIENCY
from boardmath.dataset.results import Results
from tests.catan.boards import apart_by, board, builtin, generated
from tests.support import problems_of

BOTH = Apart(red_numbers=True, like_terrain=True)


def passes(tiles, shape):
    placed = combinations(zip(tiles, shape.hex_xy, strict=True), 2)
    pairs = [(a, b) for (a, here), (b, there) in placed if apart_by(3**0.5, here, there)]
    return not any(a[0] == b[0] or {a[1], b[1]} <= {6, 8} for a, b in pairs)


def test_a_generated_board_has_the_robber_moves_of_the_same_board_written_out():
    dealt = Results(generated(count=2, seed=3))
    hexes = dealt.rows(HEXES).filter(board="set/2").partition_by("hex_row")
    rows = [[f"{each['resource']} {each['number'] or ''}" for each in row.to_dicts()] for row in hexes]
    written = Results(board(rows=rows, draft=4)).rows(ROBBER_EFFICIENCY)
    assert_frame_equal(
        dealt.rows(ROBBER_EFFICIENCY).filter(board="set/2").drop("board"), written.drop("board")
    )


def test_large_islands_come_in_small_batches():
    large = board(rows=[["ore 5"] * (20 - row % 2) for row in range(20)])
    batches = sets.batches(sets.GeneratedBoards(board=large, count=1500))
    assert [index for batch in batches for index in batch.indexes] == list(range(1, 1501))
    assert max(len(batch.indexes) for batch in batches) < 20


def test_a_board_depends_only_on_its_seed_and_number(monkeypatch):
    few = Results(generated(count=3, seed=5))
    before = {table: few.rows(table) for table in [*BOARD_TABLES, ROBBER_EFFICIENCY]}
    monkeypatch.setattr(sets, "HEXES_IN_A_BATCH", 2 * 19)
    more = Results(generated(count=7, seed=5))
    assert more.rows(BOARDS)["board"].to_list() == [f"set/{n}" for n in range(1, 8)]
    for table, rows in before.items():
        assert_frame_equal(more.rows(table).head(rows.height), rows, check_exact=True)
    assert not Results(generated(count=3, seed=6)).rows(HEXES).equals(before[HEXES])


def test_a_seed_gives_the_boards_that_it_always_has():
    shuffled, _ = deal(builtin("catan-beginner").island(), Apart(red_numbers=True), seed=1, index=1)
    walked, _ = deal(builtin("catan-5-6").island(), BOTH, seed=1, index=1)
    assert [", ".join(map(str, island.tiles[:4])) for island in (shuffled, walked)] == [
        "wool 4, grain 12, ore 9, grain 6",
        "grain 4, lumber 8, ore 11, wool 9",
    ]


@pytest.mark.parametrize(("name", "mostly_shuffled"), [("catan-beginner", True), ("catan-5-6", False)])
def test_deals_use_every_piece_and_keep_like_ones_apart(name, mostly_shuffled):
    box = builtin(name).island()
    islands, shuffled = zip(*(deal(box, BOTH, 0, index) for index in range(12)), strict=True)
    assert (sum(shuffled) > 6) == mostly_shuffled
    assert len({island.tiles for island in islands}) == 12
    for island in islands:
        assert passes(island.tiles, box.shape)
        assert island.hex_counts == box.hex_counts
        assert Counter(tile.number for tile in island.tiles) == Counter(tile.number for tile in box.tiles)
        assert all((tile.terrain == "desert") == (tile.number is None) for tile in island.tiles)


@pytest.mark.parametrize("shuffled_hexes", [dealing.SHUFFLED_HEXES, 0])
def test_every_passing_layout_of_a_small_island_is_equally_likely(monkeypatch, shuffled_hexes):
    monkeypatch.setattr(dealing, "SHUFFLED_HEXES", shuffled_hexes)
    monkeypatch.setattr(dealing, "WALK_SWAPS_PER_HEX", 30)
    box = board(rows=[["ore 6", "ore 8", "wool 5", "grain 5"]]).island()
    terrains, numbers = (set(permutations(half)) for half in zip(*box.tiles, strict=True))
    layouts = {tuple(zip(t, n, strict=True)) for t in terrains for n in numbers}
    dealt = Counter(deal(box, BOTH, 0, index)[0].tiles for index in range(600))
    assert set(dealt) == {tiles for tiles in layouts if passes(tiles, box.shape)}
    assert chisquare(list(dealt.values())).pvalue > 0.001


@pytest.mark.parametrize("index", range(5))
def test_the_draft_snakes_and_each_pick_is_the_richest_legal_site(index):
    island, _ = deal(builtin("catan-beginner").island(), Apart(), 0, index)
    players, xy, taken = snake_draft(island, 6), island.shape.intersection_xy, []
    for seat, turn in [(seat, 0) for seat in range(6)] + [(seat, 1) for seat in range(5, -1, -1)]:
        legal = [s for s in range(54) if not any(apart_by(d, xy[s], xy[t]) for t in taken for d in (0, 1))]
        site, road = players[seat].settlements[turn], players[seat].roads[turn]
        assert site in legal
        assert island.site_pips[site] == max(island.site_pips[other] for other in legal)
        assert site in road
        assert road in island.shape.paths
        taken.append(site)


def test_expansion_is_worked_out_only_on_request():
    assert Results(generated(count=2)).rows(EXPANSION_FRONTIER).is_empty()
    frontier = Results(generated(count=2, expansion={"max_cost": 12})).rows(EXPANSION_FRONTIER)
    assert frontier.n_unique(["board", "player"]) == 8


@pytest.mark.parametrize(
    ("rows", "keys", "place", "words"),
    [
        ([["ore 6", "wool 8"]], {"no_adjacent_6_and_8": True}, "no_adjacent_6_and_8", "can't keep the 6s"),
        ([["ore 3", "ore 4"], ["wool 5"]], {"no_adjacent_like_terrain": True}, "no_adjacent_like_terrain",
         "2 are ore"),
        ([["ore 6", "wool 8"]], {"draft": 2}, "draft", "room for 1"),
        ([["ore 6", "wool 8"]], {"draft": 1, "robber": {"threat": {"blue": 2}}}, "robber", "'blue' has no"),
        ([["ore 6"] * 20, ["ore 6"] * 19], {"count": 20_000}, "count", "at most 15,384 boards"),
        ([["ore 6", "wool 8"]], {"count": 1001, "expansion": {}}, "count", "at most 1,000 boards"),
    ],
)  # fmt: skip
def test_a_set_that_cannot_be_made_is_refused(rows, keys, place, words):
    (problem,) = problems_of(generated(**{"board": board(rows=rows), "draft": 0} | keys))
    assert problem.place[0] == place
    assert words in problem.message


def test_a_huge_count_is_refused_at_once():
    with pytest.raises(ValidationError, match="count"):
        generated(count=10**9)


def test_the_search_finds_the_one_way_to_keep_seven_hexes_apart():
    rows = [["ore 6"] * 3, ["ore 8"] * 4, ["wool 3"] * 5, ["wool 3", *["grain 4"] * 3], ["grain 4"] * 3]
    box = board(rows=rows).island()
    island, _ = deal(box, BOTH, 0, 1)
    assert passes(island.tiles, box.shape)
