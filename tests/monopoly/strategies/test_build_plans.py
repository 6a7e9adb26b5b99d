"""What strategies and bots mean to build can be bought one legal step at a time, however short the bank."""

import random
from collections import Counter

import numpy as np
import pytest

from boardmath import Bot
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.rules.buildings import build, can_build
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState
from boardmath.monopoly.strategies import NAMES
from boardmath.monopoly.strategies.building import best_plan
from tests.monopoly.engine.boards import classic
from tests.monopoly.engine.plain_engine import PlainEngine

BOARD = classic()
GROUPS = list(BOARD.groups().values())
KINDS = {"build": events.BUILD, "mortgage": events.MORTGAGE, "lift": events.LIFT}


def shortages(count, seed):
    """Player 0 has cash and two to four groups, and player 1's buildings leave the bank with few."""
    rng = random.Random(seed)
    while count:
        owners, houses, mortgaged, mine = [None] * 40, [0] * 40, set(), rng.randint(2, 4)
        for rank, streets in enumerate(rng.sample(GROUPS, len(GROUPS))):
            total = rng.choice([0, rng.randint(0, 5 * len(streets)), 5 * len(streets) * (rank >= mine)])
            for index, at in enumerate(streets):
                owners[at], houses[at] = int(rank >= mine), (total + index) // len(streets)
            mortgaged |= {streets[0]} if not total and rng.random() < 0.2 else set()
        for at in (5, 12, 15):
            owners[at] = rng.randrange(2)
        players = PlayerState(rng.randrange(0, 6000, 10)), PlayerState(0)
        if 10 <= sum(n % 5 for n in houses) <= 32 and houses.count(5) <= 12:
            count -= 1
            yield GameState(players, tuple(owners), tuple(houses), frozenset(mortgaged))


def can_be_bought(game, wanted):
    """Whether the engine allows some order of these numbers of buildings, by group."""
    stock = game.houses, game.hotels
    for group in [each for each, count in wanted.items() if count]:
        streets, bought = list(GROUPS[group]), 0
        before = game.squares[:40].copy(), game.groups[group].copy()
        while bought < wanted[group] and (
            legal := [at for at in streets if can_build(game, 0, game.squares[at])]
        ):
            build(game, legal[0], 0)
            bought += 1
        if bought == wanted[group] and can_be_bought(game, wanted | {group: 0}):
            return True
        (game.squares[:40], game.groups[group]), (game.houses, game.hotels) = before, stock
    return not any(wanted.values())


def test_the_plan_that_a_strategy_aims_at_is_reachable():
    simulator, hotels_in_several = Simulator(BOARD, ["no-trade"] * 2), 0
    for state in shortages(150, seed=1):
        game = simulator.set_out(GameState(state.players, state.owners, state.buildings))
        legs = [(run, point) for run, point in best_plan(game, 0, state.players[0].cash) if point]
        assert sum(run.cost[point] for run, point in legs) <= state.players[0].cash
        assert can_be_bought(game, {run.group: run.houses[point] + run.hotels[point] for run, point in legs})
        hotels_in_several += sum(run.hotels[point] > 0 for run, point in legs) > 1
    assert hotels_in_several > 10


@pytest.mark.xdist_group("bot")
@pytest.mark.parametrize("strategy", NAMES)
def test_each_of_a_bots_steps_is_legal_when_it_is_taken(strategy):
    players = [{"name": name, "cash": 0} for name in "AB"]
    bot, table, seen = Bot(strategy), Position(board=BOARD, players=players), Counter()
    places = {square.name: at for at, square in enumerate(BOARD.squares)}
    for state in shortages(30, seed=strategy):
        now = table.with_state(state).model_dump(mode="json", include={"players"}) | {"board": "us-classic"}
        plain = PlainEngine(BOARD, state, False, 1, 0, np.zeros(0))
        plain.mover, plain.taken_over = 0, {}
        for step in bot.build(now, "A"):
            at = places[step["property"]]
            plain.log.append((KINDS[step["action"]], 0, at, abs(step["cash"])))
            plain.manage(0)
            assert plain.houses[at] == step["houses"]
            seen["the last house"] += plain.stock(hotel=False) == 0
        seen += plain.seen
    assert seen.keys() >= {"the last house", events.BUILD, events.LIFT}
