"""Wheeler-Dealer: the odds on its commodity exchange."""

from boardmath.dataset.recipe import ConfigType, Game, Recipe, Shortcut
from boardmath.dataset.reproductions import REPRODUCTIONS
from boardmath.wheeler_dealer.analysis import analyze
from boardmath.wheeler_dealer.card_tables import COMMODITIES, EXCHANGES, LAST_DITCH, SEATS, card, card_rows
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.plan_tables import BEST_FOR_CASH, BEST_FOR_TARGET, CHOICES, plan_rows, plans
from boardmath.wheeler_dealer.profit_tables import (
    DOMINANCE,
    PROFIT_DISTRIBUTION,
    PROFIT_SUMMARY,
    profit_rows,
    profits,
)
from boardmath.wheeler_dealer.reproductions import alameda_figures

SHORTCUTS = [
    Shortcut(
        "wheeler_dealer.what_to_buy",
        "Each commodity that a player can pay for, best first. Cash rounds down to a planned bankroll.",
        """
        SELECT bankroll, commodity, stake, expected_profit, given_up, p_priced_out
        FROM wheeler_dealer.choices
        WHERE exchange = exchange_name AND turns_left = turns_to_go AND bankroll <= cash
        QUALIFY bankroll = max(bankroll) OVER ()
        ORDER BY given_up, commodity
        """,
        ["exchange_name", "cash", "turns_to_go"],
    ),
    Shortcut(
        "wheeler_dealer.last_ditch_bet",
        "The best last investment for a player with this cash in hand who owes this much more.",
        """
        SELECT commodity, stake, p_saved
        FROM wheeler_dealer.last_ditch
        WHERE exchange = exchange_name
          AND cash BETWEEN cash_from AND coalesce(cash_to, cash)
          AND shortfall BETWEEN shortfall_from AND coalesce(shortfall_to, shortfall)
        """,
        ["exchange_name", "cash", "shortfall"],
    ),
    Shortcut(
        "wheeler_dealer.whole_game",
        "The profit from backing one commodity for a whole game, by number of players and seat.",
        """
        SELECT exchange, players, seat, turns, commodity, mean, sd, q05, median, q95, p_ahead, normal_error
        FROM wheeler_dealer.seats JOIN wheeler_dealer.profit_summary USING (exchange, turns)
        """,
    ),
]

GAME = Game(
    config_types=[ConfigType(Exchange, analyze)],
    recipes=[
        Recipe(Exchange, [EXCHANGES, SEATS, COMMODITIES, LAST_DITCH], card, row_counts=card_rows),
        Recipe(Exchange, [PROFIT_DISTRIBUTION, PROFIT_SUMMARY, DOMINANCE], profits, row_counts=profit_rows),
        Recipe(Exchange, [BEST_FOR_CASH, CHOICES, BEST_FOR_TARGET], plans, row_counts=plan_rows),
        Recipe(
            Exchange,
            [REPRODUCTIONS],
            alameda_figures,
            only="alameda",
            reads=[COMMODITIES, PROFIT_DISTRIBUTION],
        ),
    ],
    shortcuts=SHORTCUTS,
)
