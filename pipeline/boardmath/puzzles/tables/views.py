"""SQL views and macros for common questions about the puzzles."""

from boardmath.core.columns import probability
from boardmath.core.table import View

VIEWS = [
    View(
        "puzzles.change_for",
        "The ways to pay an amount and the fewest coins, in every coin set that has a row for it.",
        """
        SELECT coin_set, ways, fewest, greedy, coins, handful
        FROM puzzles.change_counts
        JOIN puzzles.fewest_coins USING (coin_set, amount)
        JOIN puzzles.coin_sets USING (coin_set)
        WHERE amount = to_pay
        ORDER BY ways_approx DESC NULLS FIRST, coin_set
        """,
        ["to_pay"],
        arguments=["100"],
    ),
    View(
        "puzzles.chain_absorption",
        "The chance of ending up in each closed class of a chain, from each transient state.",
        """
        SELECT h.chain, h.from_state, c.class_number, c.states, h.p_reach AS probability, s.absorption_time
        FROM puzzles.chain_hitting AS h
        JOIN puzzles.chain_classes AS c ON c.chain = h.chain AND c.states[1] = h.to_state
        JOIN puzzles.chain_states AS s ON s.chain = h.chain AND s.state = h.from_state
        WHERE c.closed AND s.kind = 'transient'
        """,
        columns=[probability("probability", "The chance of ending in it.")],
    ),
]
