from dataclasses import replace

import numpy as np
import pytest

from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal
from boardmath.monopoly.studies.trades.trajectory import Projector, Stakes, npv_fair, stakes
from tests.monopoly.advice.positions import LIGHT_BLUE, PINK, appraiser, player, position, with_rules
from tests.monopoly.engine.boards import builtin


def projector(game):
    return Projector(Economy(game.board))


def sold_out(game):
    """The last player also has every other deed, mortgaged, so that the bank sells nothing."""
    state = game.state()
    rest = {at for at in game.board.deeds() if state.owners[at] is None}
    owners = tuple(len(state.players) - 1 if at in rest else owner for at, owner in enumerate(state.owners))
    return replace(state, owners=owners, mortgaged=frozenset(rest))


def test_rent_moves_money_between_players_and_makes_none():
    game = position(player(9000, houses=dict.fromkeys(PINK, 5)), player(9000), player(0))
    tools = appraiser(game)
    state = sold_out(game)
    state = replace(state, players=(*state.players[:2], replace(state.players[2], bankrupt=True)))
    path = projector(game).trajectory(state, 10)
    rent, wage = tools.economy.ept(state, 0), tools.economy.net_salary
    assert path.cash[10, :2] == pytest.approx([9000 + 10 * (wage + rent), 9000 + 10 * (wage - rent)])


def test_a_trajectory_follows_simulated_cash_while_nobody_is_short():
    game = position(player(20_000, houses=dict.fromkeys(PINK, 5)), player(20_000))
    simulator = Simulator(game.board, game.strategies())
    played = [simulator.state_after(game.state(), 15, seed=1, game=number) for number in range(300)]
    tools = appraiser(game)
    worth = np.mean([[tools.economy.worth(state, me) for me in (0, 1)] for state in played], axis=0)
    expected = projector(game).trajectory(game.state(), 15).worth[15]
    assert worth[0] - worth[1] == pytest.approx(expected[0] - expected[1], rel=0.12)


def test_rent_paid_slows_and_then_undoes_the_payers_building():
    def houses_against(level):
        rival = player(0, houses={"Park Place": level, "Boardwalk": level})
        game = position(player(500, *PINK), rival)
        return projector(game).trajectory(game.state(), 40)

    free, drained = houses_against(0), houses_against(5)
    assert free.buildings[1, 0] == drained.buildings[1, 0] == 3
    assert drained.buildings[10, 0] < 3
    assert not drained.is_in[-1, 0] and drained.worth[-1, 0] == 0
    assert drained.leader == 1


def test_players_share_the_banks_houses():
    board = with_rules(houses=10, hotels=0)
    game = position(player(3000, *LIGHT_BLUE), player(3000, *PINK), board=board)
    assert projector(game).trajectory(game.state(), 5).buildings[1:].tolist() == [[10, 0]] * 5


def test_an_early_leader_with_a_low_ceiling_is_overtaken():
    game = position(
        player(900, houses={"Med": 5, "Baltic": 5}), player(500, "Park Place", "Boardwalk"), player(9000)
    )
    state = sold_out(game)
    state = replace(state, players=(*state.players[:2], replace(state.players[2], bankrupt=True)))
    path = projector(game).trajectory(state, 120)
    assert (path.ept[1].argmax(), path.leader) == (0, 1)


def test_the_npv_fair_price_evens_the_gains():
    game = builtin("split-orange")
    tools = appraiser(game)
    sale = tools.open_sale(game.state(), Deal({19: 1}), 1, 2)
    price = npv_fair(projector(game), sale)
    at, below = (projector(game).gains(sale.state, sale.at(each)) for each in (price, price - 1))
    assert at[2] >= at[1] and below[2] < below[1]
    assert npv_fair(projector(game), replace(sale, highest=price - 1)) is None


def test_the_acceptance_rules():
    assert stakes(np.array([10.0, 30, -25, -5]), 0, [0, 1]) == Stakes(10, 30, -30)
    assert Stakes(10, 30, -30).n_body_balance(0.5, 0.1) == 10 - 15 - 3
    assert [Stakes(own, other, 0).two_player_accepts() for own, other in [(10, 30), (30, 10), (-1, -5)]] == [
        False,
        True,
        False,
    ]
