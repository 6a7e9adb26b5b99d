"""The clerk, told only what people at a table would see of a game that the engine played."""

import pytest

from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.clerk import sheet as told
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.entry import ENTER
from boardmath.monopoly.engine.record import BANK, MAX_PLAYERS
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState
from boardmath.monopoly.engine.state_record import write_state
from tests.monopoly.engine.boards import builtin, classic, odd_cards, turn_cards

ROUNDS, SEATS = 60, 3
BANKING = {events.BUILD: told.BUILD, events.MORTGAGE: told.MORTGAGE, events.LIFT: told.LIFT}


class Clerk:
    def __init__(self, board, state):
        self.judge = MonopolyJudge(board, [EXPERT] * len(state.players)).put(state)
        self.table, self.position = self.judge.new_table(), self.judge.case["position"]
        self.sheet = told.sheet_of(self.table[0])

    def enter(self, happening, player=0, subject=0, amount=0):
        for name, value in zip(
            ("happening", "player", "subject", "amount"), (happening, player, subject, amount), strict=True
        ):
            self.sheet[name] = value
        self.judge._attend(self.table, ENTER, 0, 0, 0)
        assert self.sheet["refusal"]["count"] == 0


@pytest.mark.parametrize(
    "board",
    [
        classic(auctions=False),
        odd_cards(free_parking_jackpot=True, double_salary_on_go=True, rent_in_jail=False),
        turn_cards(utility_fresh_roll=True),
        builtin("made-up-village"),
    ],
    ids=["classic", "house rules", "turn cards", "village"],
)
@pytest.mark.parametrize("seed", range(3))
def test_it_ends_where_the_engines_own_game_does(board, seed):
    """Everyone is too rich to be forced to sell, which the clerk leaves to the players."""
    size = len(board.squares)
    start = GameState((PlayerState(10**6),) * SEATS, (None,) * size, (0,) * size, to_move=0)
    simulator, clerk = Simulator(board, ["no-trade"] * SEATS, ROUNDS), Clerk(board, start)
    for kind, player, subject, amount in simulator.replay(start, seed=seed)[0].tolist():
        if kind == events.THROW:
            assert clerk.sheet["turn"]["mover"] == player
            clerk.enter(told.THROW, subject=subject, amount=amount)
        elif kind == events.CARD:
            clerk.enter(told.DRAW, subject=amount)
        elif kind == events.PRICE:
            clerk.enter(told.SELL_DEED, player, amount=amount)
        elif kind == events.CHOSE_TO_BUY and not (amount or board.rules.auctions):
            clerk.enter(told.SELL_DEED, BANK)
        elif kind == events.CHOSE_PERCENT:
            clerk.enter(told.CHOOSE_TAX, subject=amount)
        elif kind == events.CHOSE_TO_LEAVE and amount:
            clerk.enter(told.LEAVE_JAIL, subject=clerk.position["jail_cards"][player::MAX_PLAYERS].any())
        elif kind in BANKING:
            clerk.enter(BANKING[kind], subject=subject)
    followed = clerk.position.copy()
    write_state(clerk.position, simulator.state_after(start, ROUNDS, seed=seed))
    for name in "cash", "at", "jail_tries", "owners", "houses", "jail_cards", "pot":
        assert followed[name].tolist() == clerk.position[name].tolist(), name
