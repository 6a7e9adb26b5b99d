"""A position's advice as the rows of its tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from boardmath.core.intervals import cells
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.play_outs import SHORT_ROUNDS
from boardmath.monopoly.advice.prices import Pricing
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.reach import is_exact
from boardmath.monopoly.advice.standing import knockout, turns_covered
from boardmath.monopoly.advice.suggestions import Suggestion
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.state import GameState
from boardmath.play.advice import Spread
from boardmath.play.games import Verdict

Row = dict[str, Any]
Rows = Iterator[Row]


def _position(advice: MonopolyAdvice) -> Rows:
    position, (houses, hotels) = advice.position, advice.economy.stock(advice.state)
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
        "unfinished": advice.as_it_stands.unfinished,
        "games": len(advice.as_it_stands),
        "luck_taken_out": advice.to_the_end.weighs_luck,
        "short_rounds": SHORT_ROUNDS if advice.stops_short else None,
        "disagreement": advice.disagreement,
    } | position.model_dump(
        include={"max_rounds", "guess_probability", "proposer_coupling", "bystander_coupling"}
    )


def _players(advice: MonopolyAdvice) -> Rows:
    state, reach = advice.state, advice.reach
    for me, plan in enumerate(advice.plans):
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
            **_range(advice.win_ranges[me]),
            "leave_jail_gain": advice.jail_gains.get(me),
            "race_state": advice.race_states[me],
            "reserve": plan.reserve,
            "p_short": plan.p_short,
            "build_now": phrases.changes_in_words(advice.economy, state, plan.changes) or None,
            "build_cost": plan.cost,
            "built_ept": plan.ept,
            "games": 0 if advice.quick else len(advice.as_it_stands),
        }


def _range(spread: Spread) -> Row:
    return dict(zip(["range_low", "range_high"], spread.range, strict=True))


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
        now, built = advice.economy.ept(advice.state, me), advice.plans[me].ept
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


def _win_changes(advice: MonopolyAdvice, verdict: Verdict, traders: Sequence[int]) -> Rows:
    for me, win_rate in enumerate(advice.win_rates_after(verdict)):
        yield {
            "player": advice.names[me],
            "is_party": me in traders,
            "win_rate": win_rate,
            **cells("win_change", verdict.changes[me], "ci"),
            "games": verdict.games,
            "unfinished": verdict.unfinished,
        }


def effects(advice: MonopolyAdvice, trade: JudgedTrade | Suggestion) -> Rows:
    rows = _win_changes(advice, trade.verdict, trade.traders)
    for row, spread in zip(rows, advice.ranges(trade), strict=True):
        yield row | _range(spread) | {"verdict": spread.ruling if row["is_party"] else None}


def _trades(advice: MonopolyAdvice) -> Rows:
    for each in advice.trades:
        yield {
            "trade": each.name,
            "terms": phrases.terms(advice, each.deal) or "nothing changes hands",
            "all_gain": all(each.verdict.changes[me].low > 0 for me in each.traders),
            "games": each.verdict.games,
            "unfinished": each.verdict.unfinished,
        }


def _points_after(advice: MonopolyAdvice) -> Rows:
    for each in advice.trades:
        yield from (row | {"trade": each.name} for row in _frontier_points(advice, each.after))


def price(advice: MonopolyAdvice, found: Pricing) -> Row:
    sale = found.sale
    return {
        "seller": advice.names[sale.seller],
        "buyer": advice.names[sale.buyer],
        "stated_price": sale.stated,
        "lowest_price": sale.lowest,
        "highest_price": sale.highest,
        **cells("seller_break_even", found.seller_break_even),
        **cells("buyer_break_even", found.buyer_break_even),
        **cells("nash", found.nash),
        "games": found.curve[sale.lowest].games,
    }


def _price_curves(advice: MonopolyAdvice) -> Rows:
    for trade in advice.trades:
        for each in advice.prices[trade.name]:
            for price, verdict in each.curve.items():
                labels = {"trade": trade.name, "seller": advice.names[each.sale.seller], "price": price}
                yield from (labels | row for row in _win_changes(advice, verdict, trade.traders))


def _search(advice: MonopolyAdvice) -> Rows:
    yield vars(advice.search) | {"suggestions": None, "suggested": len(advice.search.suggestions)}


def _suggestions(advice: MonopolyAdvice) -> Rows:
    for rank, each in enumerate(advice.search.suggestions, 1):
        terms = phrases.terms(advice, each.deal)
        for row in effects(advice, each):
            yield row | {"rank": rank, "kind": each.kind, "terms": terms}


MAKERS: dict[Table, Callable[[MonopolyAdvice], Rows]] = {
    standing.POSITIONS: _position,
    standing.POSITION_PLAYERS: _players,
    standing.POSITION_FRONTIERS: lambda advice: _frontier_points(advice, advice.state),
    standing.KNOCKOUTS: _knockouts,
    standing.POSITION_BIDS: _bids,
    trades.TRADES: _trades,
    trades.TRADE_FRONTIERS: _points_after,
    trades.TRADE_PRICE_CURVES: _price_curves,
    trades.TRADE_SEARCHES: _search,
    trades.SUGGESTED_TRADES: _suggestions,
}
