from itertools import product

import numpy as np
import pytest

from boardmath.monopoly.advice import reach
from boardmath.monopoly.advice.standing import knockout, p_short
from boardmath.monopoly.exact.frontier import board_frontier
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.studies.trades.deeds import deed_values
from tests.monopoly.advice.positions import LIGHT_BLUE, PINK, appraiser, player, position, with_rules
from tests.monopoly.exact.purchases import legal_layouts
from tests.monopoly.random_boards import board_of, street


def every_layout(game):
    """The first player's (cost, EPT) for each legal choice of mortgages and further buildings."""
    board, state, income = game.board, game.state(), deed_ept(game.board)
    mine = state.deeds_of(0)
    full = [streets for streets in board.groups().values() if set(streets) <= set(mine)]
    railroads = len(set(mine) & set(board.positions_of("railroad")))
    stock = (
        board.rules.houses - sum(n % 5 for n in state.buildings),
        board.rules.hotels - state.buildings.count(5),
    )
    legal = legal_layouts(tuple(tuple(state.buildings[at] for at in streets) for streets in full), *stock)

    def levels(at):
        group = next((streets for streets in full if at in streets), None)
        built = group and any(state.buildings[each] for each in group)
        return range(state.buildings[at] if built else -1, 6 if group else 1)

    for chosen in product(*map(levels, mine)):
        layout = dict(zip(mine, chosen, strict=True))
        by_group = [[layout[at] for at in streets] for streets in full]
        if any(max(each) - min(each) > 1 for each in by_group):
            continue
        if tuple(tuple(max(0, n) for n in each) for each in by_group) not in legal:
            continue
        cost = ept = 0
        for at, level in layout.items():
            deed, loan = board.squares[at], board.squares[at].price // 2
            if level < 0:
                cost -= 0 if at in state.mortgaged else loan
                continue
            cost += loan + -(-loan // 10) if at in state.mortgaged else 0
            cost += (level - state.buildings[at]) * deed.house_cost if level else 0
            in_full = any(at in streets for streets in full)
            ept += income[at][railroads - 1 if deed.kind == "railroad" else level + 1 if in_full else 0]
        yield cost, ept


@pytest.mark.parametrize(
    ("mine", "rules"),
    [
        (player(0, "Med", "Baltic", *LIGHT_BLUE, "Reading", mortgaged=["Baltic"]), {}),
        (player(0, "Med", "Baltic", "B&O", "Short", houses=dict.fromkeys(PINK, 2), mortgaged=["B&O"]), {}),
        (player(0, "Med", "Baltic", "Illinois", houses=dict.fromkeys(PINK, 1)), {"houses": 11, "hotels": 2}),
    ],
)
def test_a_frontier_matches_brute_force(mine, rules):
    game = position(mine, player(0, houses={"Park Place": 2, "Boardwalk": 2}), board=with_rules(**rules))
    found, (costs, epts) = appraiser(game).reach.of(game.state(), 0), np.array([*every_layout(game)]).T
    assert found.cost[0] == costs.min() < 0
    for cash in np.unique(costs):
        assert found.ept_at(cash) == pytest.approx(epts[costs <= cash].max())


def test_a_large_group_can_be_mortgaged_a_street_at_a_time():
    streets = [street("x", [5 + 7 * n % 11] * 6, price=100 + 20 * n) for n in range(8)]
    game = position(
        player(0, *(f"square {n}" for n in range(1, 9))), player(0), board=board_of(["go", *streets])
    )
    found, income = appraiser(game).reach.of(game.state(), 0), deed_ept(game.board)
    kept = np.array(list(product([0, 1], repeat=8)))
    costs, epts = (kept - 1) @ range(50, 130, 10), kept @ [income[at][1] for at in range(1, 9)]
    assert reach.is_exact(found)
    assert [found.ept_at(cash) for cash in costs] == pytest.approx(
        [epts[costs <= cash].max() for cash in costs]
    )


def test_a_frontier_too_large_to_solve_falls_back_on_the_build_order(monkeypatch):
    game = position(player(400, *LIGHT_BLUE, "Reading"), player(0))
    exact = appraiser(game).reach.of(game.state(), 0)
    monkeypatch.setattr(reach, "MOST_WORK", 1)
    rough = appraiser(game).reach.of(game.state(), 0)
    assert reach.is_exact(exact) and not reach.is_exact(rough)
    assert rough.cost[0] == 0 and rough.ept[-1] == pytest.approx(exact.ept[-1])


def test_denial_value_is_what_the_deed_would_add_to_the_opponents_frontier():
    game = position(player(100, "Connecticut"), player(750, "Oriental", "Vermont"), player(0))
    deed = deed_values(appraiser(game), game.state())[-1]
    income, hotels = deed_ept(game.board), board_frontier(game.board, ["light blue"]).ept[-1]
    assert deed.denial == pytest.approx({1: hotels - income[6][0] - income[8][0], 2: 0})
    assert (deed.buyer, deed.advice) == (1, "nothing to fund")


def test_a_spare_deed_is_sold_to_fund_building_and_a_groups_own_are_kept():
    game = position(player(50, *PINK, "Pacific"), player(1500, *LIGHT_BLUE))
    advice = {each.at: each.advice for each in deed_values(appraiser(game, 30_000), game.state())}
    assert (advice[31], advice[11], advice[6]) == ("sell", "keep", "no buyer")


def test_the_risk_ahead_is_that_of_the_bills_above_the_cash():
    game = position(player(600, *LIGHT_BLUE, at=32), player(0, houses={"Park Place": 5, "Boardwalk": 5}))
    risks = [p_short(appraiser(game).economy, game.state(), 0, cash) for cash in (0, 300, 2000)]
    assert risks[0] > risks[1] > risks[2] == 0
    assert 10 / 36 < risks[1] < 0.4  # a 5 or a 7, then cards and doubles


def test_a_knockout_counts_only_while_the_player_is_still_in():
    found = knockout(np.array([[0, 10], [0, 30], [5, 20], [25, 20], [7, 0]]), 0, 1)
    assert found.chance.value == 3 / 5
    assert (found.rounds[0], found.rounds[1], found.rounds[-1]) == (10, 20, 30)
