"""Advice as the JSON that `boardmath advise --json` prints."""

from collections.abc import Sequence
from typing import Any

from boardmath.core.table import Table
from boardmath.monopoly.play.config.position import Transfer
from boardmath.monopoly.trades.maths.advice import Advice
from boardmath.monopoly.trades.maths.play_outs import Verdict
from boardmath.monopoly.trades.printing import phrases
from boardmath.monopoly.trades.tables import ahead, standing, trades
from boardmath.monopoly.trades.tables.rows import frame


def report(advice: Advice, *, brief: bool, searched: bool) -> dict[str, Any]:
    """Beyond the fixed keys, each list has the columns of the table that it is named after."""

    def rows(table: Table, **only: str) -> list[dict[str, Any]]:
        found = frame(advice, table).drop(standing.HERE)
        return (found.filter(**only).drop(only) if only else found).to_dicts()

    result = {
        "players": [{"name": row.pop("player")} | row for row in rows(standing.POSITION_PLAYERS)],
        "trades": [
            _judged(advice, each.trade.name, each.trade.transfers, each.verdict)
            | {"effects": rows(trades.TRADE_EFFECTS, trade=each.trade.name)}
            | ({} if brief else {"prices": rows(trades.TRADE_PRICES, trade=each.trade.name)})
            for each in advice.trades
        ],
        "suggestions": [
            _judged(
                advice,
                phrases.deal_in_words(advice.position, advice.state, each.deal),
                advice.position.transfers(each.deal),
                each.verdict,
            )
            | {"kind": each.kind}
            for each in (advice.search.suggestions if searched else [])
        ],
        "search": rows(trades.TRADE_SEARCHES)[0] if searched else None,
        "position": rows(standing.POSITIONS)[0],
    }
    details = [standing.KNOCKOUTS, standing.POSITION_FRONTIERS, standing.TRAJECTORIES, trades.TRADE_FRONTIERS]
    details += [standing.POSITION_DEEDS, standing.DENIAL_VALUES, *ahead.AHEAD_TABLES]
    return result | {table.short_name: rows(table) for table in ([] if brief else details)}


def _judged(advice: Advice, name: str, transfers: Sequence[Transfer], verdict: Verdict) -> dict[str, Any]:
    changes = (dict(zip(["mean", "ci_low", "ci_high"], each, strict=True)) for each in verdict.changes)
    return {
        "name": name,
        "transfers": [each.model_dump(exclude_none=True) for each in transfers],
        "win_change": dict(zip(advice.names, changes, strict=True)),
        "games": verdict.games,
        "unfinished": verdict.unfinished,
    }
