"""SQL views and macros for common questions about Monopoly boards."""

import polars as pl

from boardmath.core.columns import count, figure, text
from boardmath.core.table import Column, View

_NAMED = "board IN (SELECT board FROM monopoly.boards WHERE sweep IS NULL)"

# A macro's parameter would clash with a column of the same name, so each query renames those columns.
BEST_BUILD = View(
    "monopoly.best_build",
    "The best buildings for some groups and cash, under each jail policy. "
    "Groups may be a list, in any order. "
    "If houses run short, build first on the groups that get the most hotels.",
    """
    WITH wanted AS (
        SELECT list_sort(list_distinct(list(lower(trim(part))))) AS parts
        FROM unnest(string_split(
            CASE WHEN typeof("groups") LIKE '%]' THEN array_to_string(TRY_CAST("groups" AS VARCHAR[]), '+')
            ELSE CAST("groups" AS VARCHAR) END, '+')) AS given(part)
    ), best AS (
        SELECT f.jail_policy, f.portfolio, f.cost, f.ept, f.layout, p.positions
        FROM monopoly.portfolios AS p(id)
        JOIN monopoly.frontier AS f(id) USING (id, jail_policy, portfolio), wanted
        WHERE p.id = board AND list_sort(string_split(lower(p.portfolio), '+')) = wanted.parts
            AND f.cost <= cash
        QUALIFY f.cost = max(f.cost) OVER (PARTITION BY f.jail_policy, f.portfolio)
    )
    SELECT jail_policy, portfolio, cost, ept, layout, string_agg(
        s.square || ': ' || CASE layout[list_position(positions, s.position)] WHEN 5 THEN 'hotel'
        ELSE CAST(layout[list_position(positions, s.position)] AS VARCHAR) END, ', ' ORDER BY s.position
    ) AS buildings
    FROM best JOIN monopoly.squares AS s(id) ON s.id = board AND list_contains(positions, s.position)
    GROUP BY jail_policy, portfolio, cost, ept, layout ORDER BY jail_policy
    """,
    parameters=["board", '"groups"', "cash"],
    arguments=["'us-classic'", "'light blue+brown'", "800"],
    columns=[text("buildings", "Each street with its houses, in words.")],
)

RENTS_FOR_PAYBACK = View(
    "monopoly.rents_for_payback",
    "The rents, level by level, that would make a color group pay back in so many opponents' turns.",
    """
    SELECT p.jail_policy, p.level, p.property, p.rent, g.payback_turns,
        TRY_CAST(round(p.rent * g.payback_turns / turns) AS BIGINT) AS balanced_rent
    FROM monopoly.property_ept AS p(id)
    JOIN monopoly.balance AS g(id) USING (id, jail_policy, color_group, level)
    WHERE p.id = board AND lower(p.color_group) = lower(group_name)
    ORDER BY p.jail_policy, p.level <> 'monopoly', p.level, p.position
    """,
    parameters=["board", "group_name", "turns"],
    arguments=["'us-classic'", "'green'", "25"],
    columns=[count("balanced_rent", "The rent that gives that payback.", "money", nullable=True)],
)

VARIANTS = View(
    "monopoly.variants",
    "A row for each variant of a sweep, with its settings in a map: WHERE settings['dice'] = '4x4'.",
    """
    SELECT board, sweep, map(list(setting ORDER BY setting), list(value ORDER BY setting)) AS settings
    FROM monopoly.settings GROUP BY board, sweep
    """,
    columns=[Column("settings", pl.String, "Its value for each swept setting.", unit="map of text")],
)

POPULAR_SQUARES = View(
    "monopoly.popular_squares",
    "Each named board's squares by their share of rolls, with prisoners and visitors together.",
    f"""
    SELECT board, jail_policy, position, square, sum(per_roll) AS per_roll, sum(per_turn) AS per_turn,
        rank() OVER (PARTITION BY board, jail_policy ORDER BY round(sum(per_roll), 12) DESC) AS popularity
    FROM monopoly.landing WHERE {_NAMED} GROUP BY board, jail_policy, position, square
    ORDER BY board, jail_policy, popularity
    """,
    columns=[count("popularity", "1 for the square that is landed on most.", "rank")],
)

COST_OF_GREED = View(
    "monopoly.cost_of_greed",
    "For each portfolio, the most EPT that the build order and one-step greed give up, and at what cash.",
    """
    SELECT board, jail_policy, portfolio,
        max(build_order_given_up) AS build_order_worst,
        first(cash ORDER BY build_order_given_up DESC, cash) AS build_order_worst_cash,
        max(one_step_given_up) AS one_step_worst,
        first(cash ORDER BY one_step_given_up DESC, cash) AS one_step_worst_cash
    FROM monopoly.ept_given_up GROUP BY board, jail_policy, portfolio
    """,
    columns=[
        figure("build_order_worst", "The most that the build order gives up.", "EPT"),
        count("build_order_worst_cash", "The cash at which it does.", "money"),
        figure("one_step_worst", "The most that one-step greed gives up.", "EPT"),
        count("one_step_worst_cash", "The cash at which it does.", "money"),
    ],
)


def named_only(table: str) -> View:
    about = f"`monopoly.{table}` for the named boards alone, without the variants of sweeps."
    return View(f"monopoly.named_{table}", about, f"FROM monopoly.{table} WHERE {_NAMED}")


VIEWS = [
    *map(named_only, ["boards", "squares", "landing", "property_ept", "group_ept", "frontier"]),
    *(BEST_BUILD, RENTS_FOR_PAYBACK, VARIANTS, POPULAR_SQUARES, COST_OF_GREED),
]
