"""SQL views and macros for the questions that Catan players ask most."""

import polars as pl

from boardmath.core.columns import count, probability, text
from boardmath.core.intervals import mean_margin_sql
from boardmath.core.table import Column, View

VIEWS = [
    View(
        "catan.fairest_boards",
        "Generated boards, fairest first within each set.",
        """SELECT board_set,
                  row_number() OVER (PARTITION BY board_set ORDER BY imbalance, board_number) AS rank,
                  board, imbalance, resource_imbalance, site_imbalance, seat_imbalance, best_site_pips,
                  adjacent_6_and_8, adjacent_like_numbers, adjacent_like_terrain
           FROM catan.boards WHERE board_set IS NOT NULL ORDER BY rank, board_set""",
        columns=[Column("rank", pl.Int64, "1 for the fairest of its set.", unit="rank")],
    ),
    View(
        "catan.best_robber_hex",
        "Each player's best legal move of the robber on each board, and whom to steal from. Where hexes or "
        "victims tie, it gives one of them.",
        """SELECT board, mover, hex_row, hex_column, resource, number, efficiency, steal_from
           FROM catan.robber_efficiency WHERE rank = 1 ORDER BY board, mover""",
    ),
    View(
        "catan.seat_advantage",
        "Pips, and not wins: each seat's mean opening production in each generated set. For how often each "
        "seat wins, as `monopoly.seat_advantage` gives for Monopoly, see `catan.seat_wins`.",
        f"""SELECT board_set, seat, count(*) AS boards, any_value(seed) AS seed, avg(pips) AS mean_pips,
                  avg(pips) - {mean_margin_sql("pips")} AS ci_low,
                  avg(pips) + {mean_margin_sql("pips")} AS ci_high
           FROM catan.players JOIN catan.boards USING (board)
           WHERE board_set IS NOT NULL GROUP BY board_set, seat ORDER BY board_set, seat""",
        columns=[
            Column("boards", pl.Int64, "The boards in the set.", unit="boards"),
            Column(
                "mean_pips",
                pl.Float64,
                "The seat's mean opening production. Its wins are in `catan.seat_wins`.",
                unit="pips",
                interval=("ci_low", "ci_high"),
            ),
            Column("ci_low", pl.Float64, "The bottom of its 95% interval.", unit="pips"),
            Column("ci_high", pl.Float64, "The top of its 95% interval.", unit="pips"),
        ],
    ),
    View(
        "catan.layout",
        "A board's land hexes row by row, to lay out on a table.",
        """SELECT hex_row, string_agg(concat_ws(' ', resource, number), ', ' ORDER BY hex_column) AS hexes
           FROM catan.hexes WHERE board = board_name GROUP BY hex_row ORDER BY hex_row""",
        parameters=["board_name"],
        arguments=["'catan-beginner'"],
        columns=[text("hexes", "Each hex's resource and number, from the left.")],
    ),
    View(
        "catan.best_sites",
        "A board's open intersections, richest first.",
        """SELECT intersection, hex_row, hex_column, corner, touches, pips, resources, rarity_weighted
           FROM catan.intersections WHERE board = board_name AND is_open
           ORDER BY pips DESC, rarity_weighted DESC, intersection""",
        parameters=["board_name"],
        arguments=["'catan-beginner'"],
    ),
    View(
        "catan.best_expansion",
        "The plan that gains a player the most production for at most this many cards.",
        """SELECT * FROM catan.expansion_frontier
           WHERE board = board_name AND player = player_name AND cost <= cards ORDER BY cost DESC LIMIT 1""",
        parameters=["board_name", "player_name", "cards"],
        arguments=["'catan-beginner'", "'red'", "8"],
    ),
    View(
        "catan.blocked_rolls",
        "The distribution of rolls blocked on each hex of a board, at the board's own chance of a knight.",
        """SELECT DISTINCT hex_row, hex_column, resource, number, blocks,
                  p_no_effect * pow(1 - p_no_effect, blocks) AS probability,
                  pow(1 - p_no_effect, blocks) AS p_at_least
           FROM catan.robber_efficiency, range(21) AS counts(blocks)
           WHERE board = board_name ORDER BY hex_row, hex_column, blocks""",
        parameters=["board_name"],
        arguments=["'catan-beginner'"],
        columns=[
            count("blocks", "A number of blocked rolls.", "rolls"),
            probability("probability", "The chance of blocking exactly so many."),
            probability("p_at_least", "The chance of blocking so many or more."),
        ],
    ),
]
