"""Advice as the JSON that `boardmath advise --json` prints, but for the trade article's measures."""

from collections.abc import Iterator, Sequence

import polars as pl

from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.bot import written_steps
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.tables import rows, standing, trades
from boardmath.monopoly.engine.config.position import Transfer
from boardmath.play.judge.phrases import change_as_json, move_as_json
from boardmath.play.judge.sitting import Spread


def as_json(advice: MonopolyAdvice, *, brief: bool) -> rows.Row:
    """Beyond the fixed keys, each list has the columns of the table that it is named after."""

    def listed(table: Table) -> list[rows.Row]:
        seed = {"seed": advice.position.seed}
        return records(table.from_rows([seed | row for row in rows.MAKERS[table](advice)]))

    def judged(name: str, transfers: Sequence[Transfer], changes: Spread) -> rows.Row:
        return {
            "name": name,
            "transfers": [each.model_dump(exclude_none=True) for each in transfers],
            "win_change": {name: change_as_json(changes, me) for me, name in enumerate(advice.names)},
            "verdict": {advice.names[me]: verdict for me, verdict in changes.verdicts.items()},
            "games": changes.main.games,
            "unfinished": changes.main.unfinished,
        }

    def turns_at(trade: JudgedTrade, me: int) -> rows.Row | None:
        if (turning := trade.turning_price(me)) is None:
            return None
        sale, (price, _, _) = turning
        payer, payee = (sale.buyer, sale.seller) if price >= 0 else (sale.seller, sale.buyer)
        return {"from": advice.names[payer], "to": advice.names[payee], "cash": abs(price)}

    def priced(trade: JudgedTrade, players: Sequence[int]) -> rows.Row:
        turns = {advice.names[me]: turns_at(trade, me) for me in players}
        return judged(trade.name, trade.transfers, trade.changes) | {"turns_at": turns}

    def after_plan(trade: JudgedTrade) -> rows.Row | None:
        later = advice.trades_after_plan.get(trade.name)
        return priced(later, [advice.at_hand]) if later else None

    result = {
        "players": [
            {"name": row.pop("player")} | row | {"win_range": [row["range_low"], row["range_high"]]}
            for row in listed(standing.POSITION_PLAYERS)
        ],
        "moves": list(_moves(advice, advice.at_hand)),
        "trades": [priced(each, each.traders) | {"after_plan": after_plan(each)} for each in advice.trades],
        "suggestions": [
            judged(phrases.terms(advice, each.deal), advice.position.transfers(each.deal), each.changes)
            | {"kind": each.kind, "player": advice.names[each.offerer]}
            for each in advice.offers
        ],
        "bids": listed(standing.POSITION_BIDS),
        "search": listed(trades.TRADE_SEARCHES)[0] if advice.searches else None,
        "position": listed(standing.POSITIONS)[0],
    }
    details = [] if brief else [standing.KNOCKOUTS, standing.POSITION_FRONTIERS]
    return result | {table.short_name: listed(table) for table in details}


def _moves(advice: MonopolyAdvice, me: int) -> Iterator[rows.Row]:
    decision, way_out = advice.decision(me), "card" if advice.state.players[me].jail_cards else "pay"
    for rank, move in enumerate(decision.moves):
        steps = written_steps(advice.position.board, advice.plan(me, rank).steps)
        steps += [] if move.leaves_jail is None else [{"action": way_out if move.leaves_jail else "roll"}]
        best = {} if rank else {"why": phrases.why(advice, decision.why), "is_close": decision.is_close}
        found = move_as_json(advice.judge, phrases.move_in_words(advice, me, rank), steps, move.change, me)
        yield {"player": advice.names[me]} | found | best


def records(frame: pl.DataFrame) -> list[rows.Row]:
    return frame.drop(standing.HERE).to_dicts()
