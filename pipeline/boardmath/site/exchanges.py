"""The plans that Wheeler-Dealer's pages load."""

from pathlib import Path

from boardmath.dataset.reading import Connection
from boardmath.site.formats import slug
from boardmath.site.queries import query
from boardmath.site.scripts import write_data

_GOALS = """
SELECT target, max(turns_left) AS turns, list(DISTINCT bankroll ORDER BY bankroll) AS bankrolls,
       list(row(commodity, stake, worth, runner_up, margin) ORDER BY turns_left, bankroll) AS rows
FROM (SELECT *, round(expected_profit, 2) AS worth FROM wheeler_dealer.best_for_cash
      UNION ALL BY NAME SELECT *, p_target AS worth FROM wheeler_dealer.best_for_target WHERE goal = 'at_end')
WHERE exchange = $name GROUP BY target ORDER BY target NULLS FIRST"""


def write_exchanges(connection: Connection, assets: Path) -> None:
    for each in query(connection, "SELECT exchange, currency FROM wheeler_dealer.exchanges"):
        if goals := query(connection, _GOALS, name=each["exchange"]):
            plans = {"currency": each["currency"]} | {key: goals[0][key] for key in ("turns", "bankrolls")}
            plans["goals"] = [{"target": goal["target"], "rows": goal["rows"]} for goal in goals]
            write_data(assets / "exchanges" / f"{slug(each['exchange'])}.js", plans)
