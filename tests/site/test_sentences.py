"""What the reports say about known figures. The pages are filled in, but not given to Quarto."""

import html
import math
import re
import shutil
from collections import defaultdict

import duckdb
import pytest

from boardmath.site.formats import leader
from boardmath.site.project import write_project
from boardmath.site.queries import Rows
from boardmath.site.slots import with_code
from tests.projects import Project

MONOPOLY = "type: monopoly-board\nextends: {}\nbalance: {{games: 0}}\n"
ISLAND = """\
type: catan-board
rows: [[ore 8, wool 2]]
harbors: [{hex: [1, 1], side: W, resource: wool}, {hex: [1, 2], side: E, resource: any}]
buildings:
  - {player: red, kind: city, hex: [1, 1], corner: N}
  - {player: white, kind: settlement, hex: [1, 1], corner: SW}
  - {player: blue, kind: settlement, hex: [1, 1], corner: SE}
robber: {threat: {red: 2}, self_weight: 0.5}
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    boards = {"copy": "us-classic", "village": "made-up-village", "us-classic": "us-pre-2008"}
    configs = {name: MONOPOLY.format(base) for name, base in boards.items()} | {"isle": ISLAND}
    project = Project.create(tmp_path_factory.mktemp("sentences"), configs)
    project.publish()
    return project.out.database


@pytest.fixture
def pages_after(database, tmp_path):
    def fill(*changes):
        (folder := tmp_path / "project").mkdir()
        with duckdb.connect(shutil.copy(database, tmp_path)) as connection:
            for change in changes:
                connection.execute(change)
            facts = {"row_counts": defaultdict(int), "has_sql": False, "tool_boards": Rows([], "")}
            facts |= {"game_link": lambda _: None, "downloads": [], "database_bytes": 1, "puzzles": []}
            slots = write_project(connection, folder, tmp_path, facts)
        pages = [file.rename(file.with_suffix(".html")) for file in list(folder.rglob("*.qmd"))]
        slots.fill_site(folder)
        return {file.stem: " ".join(html.unescape(file.read_text("utf-8")).split()) for file in pages}

    return fill


def test_a_leader_is_named_only_when_its_interval_is_clear_of_the_rest():
    def said(*figures):
        rows = [dict(zip(("name", "ci_low", "rate", "ci_high"), each, strict=True)) for each in figures]
        return leader(rows, "name", "rate", spec=".0%")

    a, b, c = ("a", 0.1, 0.2, 0.3), ("b", 0.4, 0.5, 0.6), ("c", 0.25, 0.35, 0.45)
    assert said(a, b) == "The one that wins most is b (50%), clearly ahead of a (20%)."
    assert said(a, b, c) == "It is too close to tell which wins most: b (50%) or c (35%)."
    assert "too close to tell" in said(a, ("d", None, 0.9, None))


def test_backticks_mark_code_and_all_else_stays_text():
    assert with_code("`a<b` & <i>`") == "<code>a&lt;b</code> &amp; &lt;i&gt;`"


def test_the_robber_counts_cards_apart_from_their_weights(pages_after):
    page = pages_after()["isle"]
    assert (
        "Each costs the rivals 3 cards, and blue 1. The score counts each of red's cards as 2, "
        "for the threat that they pose; and each of blue's own as 0.5."
    ) in page
    assert "Each costs the rivals 2 cards, and red 2. The score counts each of red's own as 0.5." in page


def test_harbors_lie_at_sea_with_piers_to_their_sites(pages_after):
    picture = re.search(r'<svg class="island".*?</svg>', pages_after()["isle"])[0]
    left, _, width, _ = map(float, re.search('viewBox="(.*?)"', picture)[1].split())
    placed = r'translate\((\S+) (\S+)\)"[^>]*> ?<title>{}[^<]*</title> <path d="(.*?)"'
    for harbor, land, outward in ("Harbor: 2:1 wool", "ore 8", -1), ("Harbor: 3:1", "wool 2", 1):
        (x, y, piers), (hex_x, hex_y, _) = (
            re.search(placed.format(n), picture).groups() for n in (harbor, land)
        )
        assert outward * (float(x) - float(hex_x)) > 87 + 50
        assert left + 50 < float(x) < left + width - 50
        ends = [
            (float(x) + float(dx), float(y) + float(dy)) for dx, dy in re.findall(r"L(\S+) ([^M]+)", piers)
        ]
        assert [math.dist(end, (float(hex_x), float(hex_y))) for end in ends] == pytest.approx(
            [100, 100], abs=2
        )


@pytest.mark.parametrize(
    ("error", "sentences"),
    [
        (
            0.2,
            ["too close to tell which wins most", "tell** whether starting on a harbor", "any of them helps"],
        ),
        (
            0.01,
            ["wins most is Seat 2 (60.0%)", "helps to start on **the ore harbor**", "**ore harbor** clearly"],
        ),
    ],
)
def test_catans_seats_and_harbors_get_a_verdict_that_follows_the_intervals(pages_after, error, sentences):
    def row(table, key, figure, value):
        figures = f"{value} AS {figure}, {value - error} AS {figure}_low, {value + error} AS {figure}_high"
        sample = "1 AS seed" if table == "robber_variants" else "100 AS games, 1 AS seed"
        return f"INSERT INTO catan.{table} BY NAME SELECT 's' AS study, {key}, {figures}, {sample}"

    page = pages_after(
        row("seat_wins", "1 AS seat", "win_rate", 0.4),
        row("seat_wins", "2 AS seat", "win_rate", 0.6),
        row("opening_values", "'the ore harbor' AS feature", "worth", 0.05),
        row("gift_values", "'ore harbor' AS gift", "worth", 0.05),
        row("robber_variants", "9 AS positions", "picks_best", 0.4),
    )["catan-games"]
    assert [each for each in sentences if each not in page] == []


def test_a_board_says_why_its_best_group_is_not_the_classic_one(pages_after):
    pages = pages_after()
    assert "Why not" not in pages["copy"]
    for words in [
        "Why not orange, as on the classic board?** Here light blue charges more rent for what it costs, "
        "which makes up for being landed on less.",
        "**Light blue** costs $720 with hotels",
        "on the classic board: it costs 2.78 times as much (1.93 there)",
    ]:
        assert words in pages["village"]
    assert "times the visits" not in pages["village"]


def test_without_the_classic_board_it_is_compared_with_the_next_best(pages_after):
    page = pages_after(
        "DELETE FROM monopoly.landing WHERE board = 'us-classic'",
        "DELETE FROM meta.configs WHERE config = 'us-classic'",
        "DELETE FROM monopoly.boards WHERE board = 'us-classic'",
    )["copy"]
    assert "Why not light blue, the next best?** Here orange is landed on more often" in page


@pytest.mark.parametrize(("error", "is_said"), [(0.01, True), (0.2, False)])
def test_a_board_says_when_another_group_surely_wins_more_than_the_one_to_go_for(pages_after, error, is_said):
    def wins(group, rate):
        figures = f"{rate} AS win_rate, {rate - error} AS win_rate_low, {rate + error} AS win_rate_high"
        key = f"'us-classic' AS board, '{group}' AS color_group, 9 AS first_owners"
        return f"INSERT INTO monopoly.board_group_wins BY NAME SELECT {key}, {figures}"

    played = "INSERT INTO monopoly.board_play BY NAME SELECT 'us-classic' AS board, 'npv' AS strategy"
    page = pages_after(
        played, wins("orange", 0.3), wins("red", 0.4), "DELETE FROM meta.configs WHERE config = 'us-classic'"
    )
    said = "Among npv players, one who completes it first wins 40% of the time, against 30% with orange"
    assert (said in page["monopoly"]) == is_said
