"""SQL views and macros for common questions about Wheeler-Dealer."""

from boardmath.core.table import View

VIEWS = [
    View(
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
        arguments=["'alameda'", "100000", "13"],
    ),
    View(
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
        arguments=["'alameda'", "50000", "20000"],
    ),
    View(
        "wheeler_dealer.whole_game",
        "The profit from backing one commodity for a whole game, by number of players and seat.",
        """
        SELECT exchange, players, seat, turns, commodity, mean, sd, q05, median, q95, p_ahead, normal_error
        FROM wheeler_dealer.seats JOIN wheeler_dealer.profit_summary USING (exchange, turns)
        """,
    ),
]
