"""A position's advice as the rows of its tables."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from boardmath.core.intervals import cells
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.judge import Pricing
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.reach import is_exact
from boardmath.monopoly.advice.standing import knockout, p_short, turns_covered
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.judge.case import TRADE_ROUNDS
from boardmath.play.judge.sitting import Figures, Spread

Row = dict[str, Any]
Rows = Iterator[Row]


def _position(advice: MonopolyAdvice) -> Rows:
    position, (houses, hotels) = advice.position, advice.economy.stock(advice.state)
    docket = advice.judge.docket
    yield {
        "title": position.title or position.name,
        "board": position.board.name,
        "currency": advice.currency,
        "players": len(advice.names),
        "to_move": None if advice.state.to_move is None else advice.names[advice.state.to_move],
        "strategies": phrases.strategies(advice),
        "expected_rounds": advice.expected_rounds,
        "houses_left": houses,
        "hotels_left": hotels,
        "unfinished": advice.win_rates.unfinished,
        "games": advice.win_rates.games,
        "luck_taken_out": bool(advice.judge.case["seatings"][0]["weighs_luck"]),
        "short_rounds": TRADE_ROUNDS
        if docket["ways"][0]["looks_ahead"] and not docket["disagreement"]
        else None,
        "disagreement": float(docket["disagreement"]) or None,
    } | position.model_dump(
        include={"max_rounds", "guess_probability", "proposer_coupling", "bystander_coupling"}
    )


def _players(advice: MonopolyAdvice) -> Rows:
    state, reach = advice.state, advice.reach
    for me in advice.everyone:
        plan = advice.plan(me)
        reserve = plan.after.players[me].cash
        yield {
            "player": advice.names[me],
            "seat": me + 1,
            "strategy": advice.strategies[me].describe(),
            "cash": state.players[me].cash,
            "worth": advice.economy.worth(state, me),
            "ept": advice.economy.ept(state, me),
            "frontier_ept": reach.at_cash(state, me),
            "ceiling_ept": reach.ceiling(state, me),
            "frontier_is_exact": is_exact(reach.of(state, me)),
            **cells("win_rate", advice.win_rates[me], "ci"),
            **_range(advice.chances, me),
            "leave_jail_gain": advice.decision(me).gain_by_leaving,
            "race_state": advice.race_states[me],
            "reserve": reserve,
            "p_short": p_short(advice.economy, plan.after, me, reserve),
            "build_now": phrases.changes_in_words(advice.economy, state, plan.changes) or None,
            "build_cost": plan.cost,
            "built_ept": advice.economy.ept(plan.after, me),
            "games": advice.win_rates.games,
        }


def _range(spread: Spread, me: int) -> Row:
    return dict(zip(["range_low", "range_high"], spread.range(me), strict=True))


def _bids(advice: MonopolyAdvice) -> Rows:
    for at, bids in advice.bids.items():
        deed = advice.economy.deeds[at]
        labels = {"position": at, "property": deed.name, "price": deed.price}
        yield from (labels | {"player": advice.names[me], "bid": bid} for me, bid in bids.items())


def _frontier_points(advice: MonopolyAdvice, state: GameState) -> Rows:
    for me in advice.everyone:
        found = advice.reach.of(state, me)
        labels = {"player": advice.names[me], "cash": state.players[me].cash, "positions": [*found.positions]}
        for cost, ept, layout in zip(found.cost.tolist(), found.ept, found.layouts.tolist(), strict=True):
            yield labels | {"cost": cost, "ept": ept, "layout": layout}


def _knockouts(advice: MonopolyAdvice) -> Rows:
    percentiles = ["rounds_p10", "rounds_median", "median_low", "median_high", "rounds_p90"]
    for me in advice.everyone:
        now, built = advice.economy.ept(advice.state, me), advice.economy.ept(advice.plan(me).after, me)
        for rival in (each for each in advice.everyone if each != me):
            cash, played = advice.state.players[rival].cash, knockout(advice.bankrupt_in, me, rival)
            yield {
                "player": advice.names[me],
                "opponent": advice.names[rival],
                "estimated_turns": turns_covered(cash, now),
                "estimated_turns_built": turns_covered(cash, built),
                **cells("p_knockout", played.chance, "ci"),
                **dict(zip(percentiles, played.rounds, strict=False)),
                "games": len(advice.bankrupt_in),
            }


def _win_changes(
    advice: MonopolyAdvice, changes: Figures, traders: Collection[int], from_now: Figures
) -> Rows:
    for me, name in enumerate(advice.names):
        yield {
            "player": name,
            "is_party": me in traders,
            "win_rate": advice.judge.chance_after(from_now, me).value,
            **cells("win_change", changes[me], "ci"),
            "games": changes.games,
            "unfinished": changes.unfinished,
        }


def effects(advice: MonopolyAdvice, changes: Spread, from_now: Figures | None = None) -> Rows:
    for me, row in enumerate(_win_changes(advice, changes.main, changes.verdicts, from_now or changes.main)):
        yield row | _range(changes, me) | {"verdict": changes.verdicts.get(me)}


def _trades(advice: MonopolyAdvice) -> Rows:
    for each in advice.trades:
        yield {
            "trade": each.name,
            "terms": phrases.terms(advice, each.deal) or "nothing changes hands",
            "all_gain": all(each.changes.main[me].low > 0 for me in each.traders),
            "games": each.changes.main.games,
            "unfinished": each.changes.main.unfinished,
        }


def _points_after(advice: MonopolyAdvice) -> Rows:
    for each in advice.trades:
        yield from (row | {"trade": each.name} for row in _frontier_points(advice, each.after))


def price(advice: MonopolyAdvice, sale: Pricing) -> Row:
    return {
        "seller": advice.names[sale.seller],
        "buyer": advice.names[sale.buyer],
        "stated_price": sale.stated,
        "lowest_price": min(sale.curve),
        "highest_price": max(sale.curve),
        **cells("seller_break_even", sale.seller_break_even),
        **cells("buyer_break_even", sale.buyer_break_even),
        **cells("nash", sale.nash),
        "games": min(each.games for each in sale.curve.values()),
    }


def _price_curves(advice: MonopolyAdvice) -> Rows:
    for trade in advice.trades:
        for sale in trade.prices:
            for price, changes in sale.curve.items():
                labels = {"trade": trade.name, "seller": advice.names[sale.seller], "price": price}
                yield from (labels | row for row in _win_changes(advice, changes, trade.traders, changes))


def search(advice: MonopolyAdvice) -> Row:
    found, counts = advice.judge.case["search"], ("considered", "dominated", "raced", "finalists", "games")
    row: Row = {name: int(found[name]) for name in counts}
    return row | {"is_complete": bool(found["is_complete"]), "suggested": len(advice.offers)}


def _suggestions(advice: MonopolyAdvice) -> Rows:
    for rank, each in enumerate(advice.offers, 1):
        labels = {"rank": rank, "kind": each.kind, "terms": phrases.terms(advice, each.deal)}
        for row in effects(advice, each.changes, each.from_now):
            yield row | labels | {"offered_by": advice.names[each.offerer]}


MAKERS: dict[Table, Callable[[MonopolyAdvice], Rows]] = {
    standing.POSITIONS: _position,
    standing.POSITION_PLAYERS: _players,
    standing.POSITION_FRONTIERS: lambda advice: _frontier_points(advice, advice.state),
    standing.KNOCKOUTS: _knockouts,
    standing.POSITION_BIDS: _bids,
    trades.TRADES: _trades,
    trades.TRADE_FRONTIERS: _points_after,
    trades.TRADE_PRICE_CURVES: _price_curves,
    trades.TRADE_SEARCHES: lambda advice: iter([search(advice)]),
    trades.SUGGESTED_TRADES: _suggestions,
}
