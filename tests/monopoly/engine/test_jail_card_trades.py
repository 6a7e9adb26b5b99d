"""Get Out of Jail Free cards change hands in offers, in position files and with a bot."""

import pytest

from boardmath import Bot, InputError
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing.phrases import deal_in_words
from boardmath.monopoly.engine import decisions, events, simulator
from boardmath.monopoly.engine.config.from_values import position_from
from boardmath.monopoly.engine.narration import narrate
from boardmath.monopoly.engine.record import NEVER
from boardmath.monopoly.engine.state import Deal, PlayerState
from boardmath.monopoly.engine.state_record import write_offer
from boardmath.monopoly.strategies import NAMES
from tests.monopoly.engine.boards import builtin, classic, state_of
from tests.monopoly.engine.plain_engine import PlainEngine

BOARD = classic(dice=(1,))
STATE = state_of(
    BOARD,
    (PlayerState(500, at=19, jail_cards=(0, 1)), {}),
    (PlayerState(500, at=10, jail_tries=0), {}),
    (PlayerState(500, at=19), {}),
)


def table_where_player_0_offers(deal, monkeypatch):
    """No built-in strategy offers a card, so the engine is interpreted, with another `propose`."""

    def propose(game, me):
        write_offer(game.offers[0], deal)
        game.offer_count = me == 0
        return NEVER

    monkeypatch.setattr(decisions, "propose", propose)
    monkeypatch.setattr(simulator, "play_games", simulator.play_games.py_func)
    return simulator.Simulator(BOARD, ["trading"] * 3, 1, audit=True)


@pytest.mark.filterwarnings("ignore:overflow")
def test_a_prisoner_buys_a_card_and_uses_it(monkeypatch):
    deal = Deal(cash={0: 20, 1: -10, 2: -10}, jail_cards={0: -2, 1: 1, 2: 1})
    table = table_where_player_0_offers(deal, monkeypatch)
    log, outcome = table.replay(STATE, seed=1)
    PlainEngine(BOARD, STATE, False, 1, 0, log).play(1)
    assert (events.JAIL_CARD_USED, 1, 0, 0) in log.tolist()
    assert [each.jail_cards for each in table.state_after(STATE, 1, seed=1).players] == [(), (), (1,)]
    assert [each.jail_cards for each in STATE.after(deal, BOARD).players] == [(), (0,), (1,)]
    assert "  A gives 2 jail cards" in narrate(BOARD, "ABC", STATE, log, outcome)


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("cards", [{0: -3, 1: 3}, {1: 1}, {1: -1, 0: 1}])
def test_the_engine_refuses_cards_that_are_not_held(cards, monkeypatch):
    with pytest.raises(ValueError, match="against the rules"):
        table_where_player_0_offers(Deal(jail_cards=cards), monkeypatch).replay(STATE, seed=1)


def position(**keys):
    players = [
        {"name": "Ann", "cash": 300, "jail_cards": 1},
        {"name": "Bob", "cash": 300, "in_jail": True},
    ]
    return {"board": "us-classic", "players": players} | keys


def sale(price, cards=1):
    return [{"from": "Ann", "to": "Bob", "jail_cards": cards}, {"from": "Bob", "to": "Ann", "cash": price}]


def test_advice_plays_out_a_sale_of_a_card():
    now = position_from(position(trades=[{"name": "gift", "transfers": sale(0)}], games=4000, max_rounds=5),
                        lambda path: builtin(str(path)))  # fmt: skip
    (judged,) = MonopolyAdvice(now).trades
    assert [each.jail_cards for each in now.after(now.trades[0].transfers).players] == [0, 1]
    assert deal_in_words(now, now.state(), judged.deal) == "Ann gives a jail card to Bob"
    assert judged.changes.main[1].low > 0


@pytest.mark.parametrize("strategy", NAMES[1:])
def test_traders_put_a_price_on_a_card(strategy):
    bot = Bot(strategy, margin=0)
    assert [bot.accept(position(), "Ann", sale(price)) for price in (5, 45)] == [False, True]
    assert [bot.accept(position(), "Bob", sale(price)) for price in (5, 45)] == [True, False]


def test_a_trade_of_cards_that_are_not_held_is_named():
    with pytest.raises(InputError, match="Ann would give 2 jail cards, but holds 1"):
        Bot().accept(position(), "Bob", sale(10, cards=2))
