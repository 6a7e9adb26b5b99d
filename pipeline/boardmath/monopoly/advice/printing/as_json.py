"""Advice as the JSON that `boardmath advise --json` prints."""

from collections.abc import Sequence

import polars as pl

from boardmath.core.intervals import cells
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.suggestions import Suggestion
from boardmath.monopoly.advice.tables import rows, standing, trades
from boardmath.monopoly.engine.config.position import Transfer
from boardmath.play.advice import Spread


def as_json(advice: MonopolyAdvice, *, brief: bool, searched: bool) -> rows.Row:
    """Beyond the fixed keys, each list has the columns of the table that it is named after."""

    def listed(table: Table) -> list[rows.Row]:
        seed = {"seed": advice.position.seed}
        return records(table.from_rows([seed | row for row in rows.MAKERS[table](advice)]))

    def judged(name: str, transfers: Sequence[Transfer], trade: JudgedTrade | Suggestion) -> rows.Row:
        ranges = advice.ranges(trade)
        return {
            "name": name,
            "transfers": [each.model_dump(exclude_none=True) for each in transfers],
            "win_change": dict(zip(advice.names, map(_change, ranges), strict=True)),
            "verdict": {advice.names[me]: ranges[me].ruling for me in trade.traders},
            "games": trade.verdict.games,
            "unfinished": trade.verdict.unfinished,
        }

    def turns_at(trade: JudgedTrade, me: int) -> rows.Row | None:
        if (turning := advice.turning_price(trade, me)) is None:
            return None
        sale, (price, _, _) = turning
        payer, payee = (sale.buyer, sale.seller) if price >= 0 else (sale.seller, sale.buyer)
        return {"from": advice.names[payer], "to": advice.names[payee], "cash": abs(price)}

    result = {
        "players": [
            {"name": row.pop("player")} | row | {"win_range": [row["range_low"], row["range_high"]]}
            for row in listed(standing.POSITION_PLAYERS)
        ],
        "trades": [
            judged(each.name, each.transfers, each)
            | {"turns_at": {advice.names[me]: turns_at(each, me) for me in each.traders}}
            | {"effects": list(rows.effects(advice, each))}
            | ({} if brief else {"prices": [rows.price(advice, found) for found in advice.prices[each.name]]})
            for each in advice.trades
        ],
        "suggestions": [
            judged(phrases.terms(advice, each.deal), advice.position.transfers(each.deal), each)
            | {"kind": each.kind}
            for each in (advice.search.suggestions if searched else [])
        ],
        "bids": listed(standing.POSITION_BIDS),
        "search": listed(trades.TRADE_SEARCHES)[0] if searched else None,
        "position": None if advice.quick else listed(standing.POSITIONS)[0],
    }
    details = [] if brief else [standing.KNOCKOUTS, standing.POSITION_FRONTIERS]
    return result | {table.short_name: listed(table) for table in details}


def records(frame: pl.DataFrame) -> list[rows.Row]:
    return frame.drop(standing.HERE).to_dicts()


def _change(spread: Spread) -> rows.Row:
    by_way = {way: each.value for way, each in spread.by_way.items()}
    return cells("mean", spread.main, "ci") | {"range": list(spread.range), "by_way": by_way}
