"""How a board plays, and the search for one that plays better."""

import re
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.comparison import compare
from boardmath.monopoly.design.goals import with_goals
from boardmath.monopoly.design.levers import Levers, figures_of
from boardmath.monopoly.design.panel import examiners
from boardmath.monopoly.design.search import Search
from boardmath.monopoly.design.tables import BOARD_PLAY, GROUP_WINS, REMEDIES
from boardmath.monopoly.design.trial import REPORTING, try_out
from boardmath.monopoly.design.verdict import shortfall
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.exact.tables.balance import BALANCE, BALANCED_RENTS
from boardmath.monopoly.exact.tables.income import GROUP_EPT
from boardmath.monopoly.studies.tables import tournaments
from tests.inputs.helpers import CLASSIC, load, write
from tests.support import assert_keeps_declaration, run


def with_rents(board, group, factor):
    squares = [
        each.model_copy(update={"rents": tuple(factor * rent for rent in each.rents)})
        if getattr(each, "group", None) == group
        else each
        for each in board.squares
    ]
    return board.model_copy(update={"squares": tuple(squares)})


TRIPLED = with_rents(CLASSIC, "pink", 3)


def assert_looks_real(board):
    rows = np.array([figures_of(street) for street in board.streets().values()])
    assert (np.diff(rows, axis=0) >= 0).all() and (np.diff(rows[:, 2:]) > 0).all() and rows.min() > 0
    assert not (rows[rows >= 30] % 5).any()


def test_the_report_agrees_with_a_tournament_on_the_same_dice_and_names_the_culprit():
    board = with_goals(TRIPLED, {"games": 600, "seconds_per_turn": 60, "strategy": "trading"})
    results = Results(board)
    for table in BOARD_PLAY, GROUP_WINS, REMEDIES:
        assert_keeps_declaration(results, table)
    theirs = Results(Tournament(board=board, strategies=["trading"] * 4, games=600))
    play = results.rows(BOARD_PLAY).row(0, named=True)
    assert play["median_rounds"] == theirs.rows(tournaments.TOURNAMENTS)["median_rounds"].item()
    assert play["first_seat_win_rate"] == theirs.rows(tournaments.SEAT_ADVANTAGE)["win_rate"][0]
    firsts = theirs.rows(tournaments.FIRST_GROUPS).filter(first_of="player")
    assert results.rows(GROUP_WINS)["win_rate"].equals(firsts["win_rate"])
    assert 2 * play["median_rounds"] < play["median_minutes"] < 4 * play["median_rounds"]
    pink = results.rows(REMEDIES).filter(color_group="pink").row(0, named=True)
    assert pink["after_high"] < pink["before_low"]


def test_a_board_that_never_ends_is_told_to_pay_less(tmp_path):
    rich = write(
        tmp_path, "rich.yaml", "extends: made-up-village\nrules: {salary: 900}\nbalance: {games: 60}\n"
    )
    assert re.search(r"\n1\. Cut the salary from \$900", run("analyze", rich).stdout)
    assert "How it plays" not in run("analyze", rich, "--no-games").stdout


def test_a_sweep_plays_its_variants(tmp_path):
    text = "type: monopoly-sweep\nboard: us-classic\nvary: {rules.salary: [200, 2000]}\ngames: 200\n"
    results = Results(load(write(tmp_path, "pay.yaml", text))[0])
    assert_keeps_declaration(results, BOARD_PLAY)
    usual, rich = results.rows(BOARD_PLAY).to_dicts()
    assert usual["median_rounds"] == try_out(CLASSIC, 200, REPORTING).median_length("rounds")[0]
    assert usual["unfinished_rate_high"] < rich["unfinished_rate_low"]


def test_junior_ends_at_the_first_bankruptcy_as_a_plain_game_does():
    board = CATALOG.builtin("junior").model_copy(update={"decks": {"chance": ()}})
    ours = Simulator(board, ["expert"] * 4, audit=True).play(None, 3000, seed=1)
    rng, plain = np.random.default_rng(1), []
    for _ in range(1500):
        at, cash, owner, jailed, turns = [0] * 4, [16] * 4, {}, [False] * 4, 0
        while min(cash) >= 0:
            me, turns = turns % 4, turns + 1
            cash[me], jailed[me] = cash[me] - jailed[me], False
            if cash[me] < 0:
                break
            laps, at[me] = divmod(at[me] + rng.integers(1, 7), 24)
            cash[me] += 2 * laps
            if (square := board.squares[at[me]]).kind == "go_to_jail":
                at[me], jailed[me] = 6, True
            elif square.kind == "street" and at[me] not in owner:
                cash[me], owner[at[me]] = cash[me] - square.price, me
            elif square.kind == "street":
                rent = square.price * (
                    1 + all(owner.get(p) == owner[at[me]] for p in board.groups()[square.group])
                )
                cash[me] -= rent
                cash[owner[at[me]]] += rent
        plain.append(turns)
    assert ours["finished"].all() and not ours["trades"].any()
    error = np.hypot(np.std(plain) / 1500**0.5, ours["turns"].std() / 3000**0.5)
    assert abs(np.mean(plain) - ours["turns"].mean()) < 4 * error


@pytest.mark.parametrize("factor", [1, 10_000])
def test_any_changes_give_figures_like_a_real_games(factor):
    board = CLASSIC
    for group in board.groups():
        board = with_rents(board, group, factor)
    levers = Levers(board)
    assert levers.finished(np.zeros(len(levers.changes))) == board
    for seed in range(20):
        changed = levers.finished(np.random.default_rng(seed).normal(0, 0.5, len(levers.changes)))
        assert_looks_real(changed)
        assert not any(rent % factor for street in changed.streets().values() for rent in street.rents)


def test_equal_payback_is_met_by_the_exact_tables_and_respects_locks():
    goals = {"target_payback": 30, "may_change": ["rents", "house_costs"], "locked": ["GREEN", "Boardwalk"]}
    board = Search(with_goals(CLASSIC, goals)).nearest()
    paybacks = Results(board).rows(GROUP_EPT).filter(jail_policy="leave", level="3 houses")
    assert paybacks["payback_turns"].is_between(27, 33).all()
    assert all(board.squares[at] == CLASSIC.squares[at] for at in (31, 32, 34, 39))
    assert [deed.price for deed in board.deeds().values()] == [
        deed.price for deed in CLASSIC.deeds().values()
    ]


def test_a_short_search_evens_out_a_tripled_group_and_shortens_the_game():
    goals = {"rounds": 15, "strategy": "trading", "may_change": ["rents"]}
    before = with_goals(with_rents(CATALOG.builtin("made-up-village"), "light blue", 3), goals)
    after = Search(before, effort=0.1).nearest()
    assert_looks_real(after)
    old, new = (try_out(board, 3000, REPORTING) for board in (before, after))
    assert new.spread().value < old.spread().value / 2
    assert old.median_length("rounds")[0] > 20 and new.median_length("rounds")[0] == pytest.approx(
        15, rel=0.1
    )


def test_the_change_to_a_partly_locked_group_is_that_of_its_free_street(tmp_path):
    board = write(
        tmp_path, "b.yaml", "extends: us-classic\nbalance: {locked: [Boardwalk], target_payback: 30}"
    )
    result = run("balance", board, "--to", tmp_path / "out.xlsx", "--may-change", "rents", "--effort", 0.01)
    was, now = (sum(each.squares[37].rents) for each in (CLASSIC, load(tmp_path / "out.xlsx")[0]))
    assert re.search(r"(?m)^  Park Place +(\S+)$", result.stdout)[1] == f"{now / was - 1:+.0%}"


def test_an_impossible_goal_gets_the_closest_board_and_the_reason(tmp_path):
    options = ["--even-out", "nothing", "--rounds", 3, "--may-change", "starting-cash", "--effort", 0.01]
    result = run("balance", "made-up-village", "--to", tmp_path / "out.xlsx", *options)
    words = " ".join(result.stdout.split())
    assert "Warning: a game of 3 rounds is far from" in result.stderr
    assert "not 3. What held it back: " in words
    assert "the rents, prices, house costs and salary may not change" in words
    assert load(tmp_path / "out.xlsx")[0].rules.starting_cash != 1000
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    marked = {row[0].value: row[1].comment.text for row in book["Rules"] if row[1].comment}
    assert marked["Starting cash"] == "Was 1,000" and "Before and after" in book.sheetnames
    assert not any(cell.comment for row in book["Squares"] for cell in row)


def test_where_nothing_may_change_nothing_does_and_the_reason_is_given(tmp_path):
    path = write(tmp_path, "set.yaml", "extends: us-classic\nbalance: {may_change: []}\n")
    result = run("balance", path, "--to", tmp_path / "out.xlsx", "--effort", 0.05)
    words = " ".join(result.stdout.split())
    assert words.startswith("Nothing was changed, because 'May change' (`may_change`) is none.")
    assert "As it is, the groups' win rates" in words and "closest board" not in words
    after = load(tmp_path / "out.xlsx")[0]
    assert (after.squares, after.rules) == (CLASSIC.squares, CLASSIC.rules)


@pytest.mark.parametrize(
    ("goals", "rents_for"),
    [
        ({"may_change": []}, set()),
        ({"may_change": ["house_costs"]}, set()),
        ({"locked": ["PINK", "Baltic Avenue"]}, CLASSIC.groups().keys() - {"pink", "brown"}),
    ],
)
def test_the_report_suggests_no_change_that_is_forbidden(goals, rents_for):
    board = with_goals(TRIPLED, goals | {"games": 200})
    results = Results(board)
    for table, column in (BALANCE, "rent_scale"), (BALANCED_RENTS, "balanced_rent"):
        assert_keeps_declaration(results, table)
        assert set(results.rows(table).drop_nulls(column)["color_group"]) == rents_for
    remedies = results.rows(REMEDIES)
    assert set(remedies["lever"]) <= set(board.balance.may_change)
    assert set(remedies.filter(lever="rents")["color_group"]) <= rents_for


@pytest.mark.parametrize("board", ["extends: junior", "extends: us-classic\nrules: {junior: true}"])
def test_juniors_players_are_told_of_no_choice(tmp_path, board):
    text = run("analyze", write(tmp_path, "kids.yaml", f"{board}\nbalance: {{games: 100}}\n")).stdout
    text = text.partition("The changes that would help most")[0]  # those are for its designer
    assert "Nobody has a choice" in text
    assert re.findall(r"(?i)build|houses|hotel|trad|stay|strong", text) == []


def test_a_remedy_for_tiny_rents_gives_the_true_percentage():
    advice = Results(CATALOG.builtin("junior")).rows(REMEDIES)["advice"]
    changes = [map(int, re.search(r"about (\d+)% .*\$(\d+), not \$(\d+)", each).groups()) for each in advice]
    assert changes and all(percent == round(100 * abs(new / old - 1)) for percent, new, old in changes)


def test_a_far_fetched_payback_gets_a_warning(tmp_path):
    path = write(tmp_path, "quick.yaml", "extends: us-classic\nbalance: {target_payback: 5}\n")
    assert "far-fetched rents" in run("analyze", path, "--no-games").stdout
    assert (
        "is far from this board's"
        in run("balance", path, "--to", tmp_path / "a.xlsx", "--effort", 0.01).stderr
    )


@cache
def fresh(board_json, players, games):
    return try_out(Board.model_validate_json(board_json), games, 10**15, players)


def assert_holds_for_everyone(before, after, share):
    """Spreads from so few games are a few points out."""
    sizes = (before, 2500), (after, 6000)
    pairs = [[fresh(b.model_dump_json(), c.players, n) for b, n in sizes] for c in examiners(before)]
    old, new = np.array([[trial.spread().value for trial in pair] for pair in pairs]).T
    assert len(old) == 8 and new.max() < share * old.max() and (new - old).max() < 0.06
    return pairs


def assert_can_be_printed(before, after):
    assert_looks_real(after)
    streets = after.streets()
    assert not any(each.price % 10 or each.house_cost % 10 for each in streets.values())
    assert all(len({streets[at].house_cost for at in own}) == 1 for own in after.groups().values())
    paybacks = (Results(each).rows(GROUP_EPT) for each in (before, after))
    old, new = (each.filter(jail_policy="leave", level="3 houses")["payback_turns"] for each in paybacks)
    assert (new <= (1.3 * old).clip(1.2 * old.median())).all()


def test_a_search_evens_the_groups_for_every_table_and_keeps_the_length():
    after = Search(TRIPLED, effort=0.25).nearest()
    assert_can_be_printed(TRIPLED, after)
    (old, new), *_ = assert_holds_for_everyone(TRIPLED, after, 0.45)
    assert new.median_length("rounds")[0] == pytest.approx(old.median_length("rounds")[0], rel=0.1)


def test_the_built_in_result_of_a_search_does_too():
    after = CATALOG.builtin("us-rebalanced")
    assert_can_be_printed(CLASSIC, after)
    assert_holds_for_everyone(CLASSIC, after, 0.42)


def test_a_search_takes_a_third_off_the_clock_and_evens_the_groups():
    wanted = round(try_out(CLASSIC, 4000, REPORTING).median_length("minutes")[0] * 2 / 3)
    after = Search(with_goals(CLASSIC, {"minutes": wanted}), effort=0.3).nearest()
    assert try_out(after, 4000, REPORTING).median_length("minutes")[0] == pytest.approx(wanted, rel=0.1)
    assert_holds_for_everyone(CLASSIC, after, 0.55)


def test_the_verdict_goes_by_the_worst_table_and_names_it():
    suits_growth = CATALOG.load(Path(__file__).with_name("even-for-growth.yaml"))
    comparison = compare(CLASSIC, suits_growth, effort=0.3)
    assert comparison.own[1].spread().value < 0.08
    verdict = shortfall(comparison)
    assert re.search(r"points apart among [^;]*frontier players \(2\d", verdict)
    assert "growth" not in verdict


def test_the_verdict_names_a_trap_and_a_length_that_has_moved():
    verdict = shortfall(compare(with_rents(CLASSIC, "orange", 6), CLASSIC, effort=0.05))
    assert "orange now takes" not in verdict  # it is no slower than the usual group
    levers = Levers(CLASSIC)
    poor = levers.finished(np.array([-0.6 * (each.lever == "rents") for each in levers.changes]))
    verdict = shortfall(compare(CLASSIC, poor, effort=0.05))
    assert re.search(r"orange now takes 4\d turns to pay back, where it took 25", verdict)
    assert "length moves by over 10% among growth players" in verdict


@pytest.mark.parametrize(
    ("goals", "step"), [({}, 10), ({"price_step": 25}, 25), ({"locked": ["Boardwalk", "States Avenue"]}, 10)]
)
def test_new_prices_keep_to_the_step_and_a_group_to_one_house_cost(goals, step):
    levers = Levers(with_goals(CLASSIC, goals))
    for seed in range(30):
        streets = levers.finished(np.random.default_rng(seed).normal(0, 0.5, len(levers.changes))).streets()
        for at, old in CLASSIC.streets().items():
            assert streets[at].price % step == streets[at].house_cost % step == 0
            assert streets[at] == old or old.name not in goals.get("locked", [])
        assert all(len({streets[at].house_cost for at in own}) == 1 for own in CLASSIC.groups().values())


@pytest.mark.parametrize(("name", "step"), [("junior", 1), ("uk-classic", 10), ("made-up-village", 10)])
def test_the_step_suits_the_boards_money(name, step):
    assert Levers(CATALOG.builtin(name)).rounding.price_step == step


def test_no_group_gets_two_changes_and_each_says_what_it_is_for():
    rows = Results(
        with_goals(with_rents(CATALOG.builtin("made-up-village"), "light blue", 3), {"games": 1000})
    ).rows(REMEDIES)
    groups = rows["color_group"].drop_nulls()
    assert groups.len() == groups.n_unique() > 0
    assert "Aim for a gap of at most 8 points" in rows.drop_nulls("color_group")["purpose"][0]
    by_payback = with_goals(TRIPLED, {"games": 200, "even_out": "payback"})
    assert Results(by_payback).rows(REMEDIES)["color_group"].drop_nulls().is_empty()


def test_no_change_is_suggested_that_leaves_both_ends_of_the_gap_alone():
    results = Results(CATALOG.builtin("us-rebalanced"))
    worst, *_, best = results.rows(GROUP_WINS).sort("win_rate")["color_group"]
    changed = set(results.rows(REMEDIES)["color_group"].drop_nulls())
    assert not changed or changed & {worst, best}


def test_ctrl_c_writes_the_best_board_so_far(tmp_path):
    command = [sys.executable, "-m", "boardmath", "balance", "us-classic", "--to", tmp_path / "a.xlsx"]
    with subprocess.Popen(
        [*command, "--effort=0.5", "--strategy=expert"], stdout=-1, stderr=-1, text=True
    ) as process:
        try:
            assert re.match(r"This will take (about \d+ minute|under a)", process.stderr.readline())
            assert any(re.match("Rounds of the search: [1-9]", line) for line in process.stderr)
            process.send_signal(signal.SIGINT)
            printed, told = process.communicate(timeout=300)
        finally:
            process.kill()
    assert (process.returncode, "Wrote" in told) == (130, True)
    assert printed.startswith("The search was stopped early.")
    assert load(tmp_path / "a.xlsx")[0].squares != CLASSIC.squares


def test_with_no_houses_only_the_rents_that_are_paid_change():
    levers = Levers(junior := CATALOG.builtin("junior"))
    board = levers.finished(np.array([0.2 * (change.lever == "rents") for change in levers.changes]))
    assert [s.rents[1:] for s in board.streets().values()] == [s.rents[1:] for s in junior.streets().values()]
    made = dict(zip(levers.changes, np.exp(levers.made(board)), strict=True))
    assert (made["rents", "pink"], board.streets()[junior.groups()["dark blue"][-1]].rents[0]) == (1, 6)
