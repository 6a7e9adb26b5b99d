"""Advice as the JSON that `boardmath advise --json` prints."""

from collections.abc import Sequence
from typing import Any

from boardmath.core.intervals import cells
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import Advice, JudgedTrade
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.suggestions import Suggestion
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.advice.tables.rows import frame
from boardmath.monopoly.advice.ways import Spread
from boardmath.monopoly.engine.config.position import Transfer
from boardmath.monopoly.studies.tables import ahead


def report(advice: Advice, *, brief: bool, searched: bool) -> dict[str, Any]:
    """Beyond the fixed keys, each list has the columns of the table that it is named after."""

    def rows(table: Table, **only: str) -> list[dict[str, Any]]:
        found = frame(advice, table).drop(standing.HERE)
        return (found.filter(**only).drop(only) if only else found).to_dicts()

    def judged(name: str, transfers: Sequence[Transfer], trade: JudgedTrade | Suggestion) -> dict[str, Any]:
        ranges = advice.ranges(trade.deal, trade.verdict)
        return {
            "name": name,
            "transfers": [each.model_dump(exclude_none=True) for each in transfers],
            "win_change": dict(zip(advice.names, map(_change, ranges), strict=True)),
            "verdict": {advice.names[me]: ranges[me].ruling for me in trade.traders},
            "games": trade.verdict.games,
            "unfinished": trade.verdict.unfinished,
        }

    def turns_at(trade: JudgedTrade, me: int) -> dict[str, Any] | None:
        if (turning := advice.turning_price(trade, me)) is None:
            return None
        sale, price = turning
        payer, payee = (sale.buyer, sale.seller) if price >= 0 else (sale.seller, sale.buyer)
        return {"from": advice.names[payer], "to": advice.names[payee], "cash": abs(price)}

    result = {
        "players": [
            {"name": row.pop("player")} | row | {"win_range": [row["range_low"], row["range_high"]]}
            for row in rows(standing.POSITION_PLAYERS)
        ],
        "trades": [
            judged(each.trade.name, each.trade.transfers, each)
            | {"turns_at": {advice.names[me]: turns_at(each, me) for me in each.traders}}
            | {"effects": rows(trades.TRADE_EFFECTS, trade=each.trade.name)}
            | ({} if brief else {"prices": rows(trades.TRADE_PRICES, trade=each.trade.name)})
            for each in advice.trades
        ],
        "suggestions": [
            judged(
                phrases.deal_in_words(advice.position, advice.state, each.deal),
                advice.position.transfers(each.deal),
                each,
            )
            | {"kind": each.kind}
            for each in (advice.search.suggestions if searched else [])
        ],
        "bids": rows(standing.POSITION_BIDS),
        "search": rows(trades.TRADE_SEARCHES)[0] if searched else None,
        "position": None if advice.quick else rows(standing.POSITIONS)[0],
    }
    details = [standing.KNOCKOUTS, standing.POSITION_FRONTIERS, standing.TRAJECTORIES, trades.TRADE_FRONTIERS]
    details += [standing.POSITION_DEEDS, standing.DENIAL_VALUES, *ahead.AHEAD_TABLES]
    return result | {table.short_name: rows(table) for table in ([] if brief else details)}


def _change(spread: Spread) -> dict[str, Any]:
    by_way = {way: each.value for way, each in spread.by_way.items()}
    return cells("mean", spread.main, "ci") | {"range": list(spread.range), "by_way": by_way}
