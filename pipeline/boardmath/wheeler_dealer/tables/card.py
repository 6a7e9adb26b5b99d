"""Tables of the card itself: its settings, one turn of each commodity, and the last-ditch bet."""

from collections.abc import Iterator

import polars as pl
from polars import col

from boardmath.core.columns import CURRENCY, TITLE, count, figure, flag, probability, signed
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import Gathered, as_frames
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.wheeler_dealer.bets import Bet, Profit
from boardmath.wheeler_dealer.exchange import PLAYER_COUNTS, Exchange
from boardmath.wheeler_dealer.planning import cash_grid
from boardmath.wheeler_dealer.tables.columns import COMMODITY, EXCHANGE, MONEY, commodity, money, turn_count

EXCHANGES = Table(
    "wheeler_dealer.exchanges",
    "Each edition's commodity exchange and its settings.",
    key=[EXCHANGE],
    columns=[
        TITLE,
        CURRENCY,
        Column("dice", pl.List(pl.Int16), "The faces on each die.", unit="faces"),
        turn_count("turns", "Turns in a whole game, shared among the players."),
        flag("compulsory", "Whether a player who can pay for an investment must make one."),
        money("last_ditch_minimum", "The cash needed for a last-ditch investment.", at_least=0),
        money("cash_unit", "The step in which plans track cash.", at_least=1),
        flag(
            "plans_are_exact",
            "False if the sums share no step large enough, so that plans round cash down to `cash_unit`.",
        ),
    ],
)

SEATS = Table(
    "wheeler_dealer.seats",
    "How many of the game's turns each player gets.",
    key=[EXCHANGE, "players", "seat"],
    columns=[
        count("players", "Players in the game.", "players", pl.Int16, at_least=2, at_most=6),
        count("seat", "Place in the order of play, from 1.", "place", pl.Int16, at_least=1, at_most=6),
        count("turns", "The turns that this player gets.", "turns", pl.Int16),
    ],
    laws=[
        Law(
            "the players' turns add up to the game's",
            col("turns").sum().over("exchange", "players") == col("game_turns"),
            [lookup(EXCHANGES, ["exchange"], game_turns="turns")],
        )
    ],
)

COMMODITIES = Table(
    "wheeler_dealer.commodities",
    "The profit from one turn's investment in each commodity.",
    key=[EXCHANGE, COMMODITY],
    columns=[
        money(
            "investment",
            "The sum paid: the fixed investment, or an early edition's maximum stake.",
            at_least=1,
        ),
        money("total_return", "What a winning roll pays, the investment included.", at_least=1),
        probability("p_win", "The chance of a winning roll."),
        signed("mean", "The expected profit.", MONEY),
        figure("sd", "The standard deviation of the profit.", MONEY),
        probability(
            "normal_cdf_at_zero",
            "The CDF at 0 of a normal distribution with this mean and sd. NULL if the sd is 0.",
            nullable=True,
            caveat="A poor approximation to the chance of a loss, and not the chance of a profit.",
        ),
        probability("p_loss", "The exact chance of a profit below 0."),
        probability("cdf_at_zero", "The exact chance of a profit of 0 or less."),
        figure("mean_per_unit", "The expected profit on each unit invested.", "ratio", at_least=-1),
        flag(
            "undominated",
            "Whether no other commodity has at least its mean and at most its sd, and is better in one.",
        ),
        count("position", "Its line on the card, from 0.", "line", pl.Int16),
        Column("wins_on", pl.List(pl.Int16), "The dice totals that win.", unit="dice total"),
        figure(
            "payoff_multiple",
            "An early edition's return on each unit staked. NULL for fixed sums.",
            "ratio",
            nullable=True,
        ),
    ],
    laws=[
        Law(
            "the mean is p × total_return − investment",
            (col("mean") - (col("p_win") * col("total_return") - col("investment"))).abs()
            <= 1e-12 * (col("total_return") + col("investment")),
        ),
        Law(
            "the sd is total_return × √(p(1 − p))",
            close((col("sd") / col("total_return")) ** 2, col("p_win") * (1 - col("p_win"))),
        ),
        Law(
            "a loss is a losing roll, unless a win returns less than was paid",
            close(
                col("p_loss"),
                pl.when(col("total_return") < col("investment")).then(1).otherwise(1 - col("p_win")),
            ),
        ),
        Law(
            "the normal CDF at 0 is on the side of a half that the mean calls for",
            pl.when(col("sd") == 0)
            .then(col("normal_cdf_at_zero").is_null())
            .otherwise((col("normal_cdf_at_zero") - 0.5) * col("mean") <= 0),
        ),
    ],
    question="Which commodity should I back?",
)

_CASH_BAND = ("exchange", "cash_from")

LAST_DITCH = Table(
    "wheeler_dealer.last_ditch",
    "The investment most likely to save a player from bankruptcy, for every cash in hand and shortfall.",
    key=[EXCHANGE, "cash_from", "shortfall_from"],
    columns=[
        money("cash_from", "The least cash in hand to which the row applies.", at_least=0),
        money("cash_to", "The most cash to which it applies. NULL if there is no limit.", nullable=True),
        money(
            "shortfall_from",
            "The least shortfall (debt beyond cash in hand) to which it applies.",
            at_least=1,
        ),
        money(
            "shortfall_to",
            "The greatest shortfall to which it applies. NULL if there is no limit.",
            nullable=True,
        ),
        commodity("commodity", "The best commodity. NULL if none can save the player.", nullable=True),
        money("stake", "The sum to invest.", at_least=1, nullable=True),
        probability("p_saved", "The chance of being able to pay the debt afterwards."),
    ],
    laws=[
        Law("the player can pay the stake", col("stake").fill_null(0) <= col("cash_from")),
        Law(
            "the bands of shortfall leave no gaps",
            col("shortfall_from")
            == col("shortfall_to").shift(fill_value=0).over(_CASH_BAND, order_by="shortfall_from") + 1,
        ),
        Law(
            "a greater shortfall is no easier to make up",
            col("p_saved") <= col("p_saved").shift(fill_value=1).over(_CASH_BAND, order_by="shortfall_from"),
        ),
        Law(
            "the chance is that of the commodity's winning roll",
            col("p_saved") == col("p_win").fill_null(0),
            [lookup(COMMODITIES, ["exchange", "commodity"], "p_win")],
        ),
    ],
)


def card(exchange: Exchange) -> Frames:
    grid = cash_grid(exchange)
    settings = exchange.model_dump(include={"currency", "turns", "compulsory", "last_ditch_minimum"}) | {
        "title": exchange.title or exchange.name,
        "dice": list(exchange.dice),
        "cash_unit": grid.unit,
        "plans_are_exact": grid.exact,
    }
    seats = [
        {"players": players, "seat": seat, "turns": exchange.turns_of(seat, players)}
        for players in PLAYER_COUNTS
        for seat in range(1, players + 1)
    ]
    rows: dict[Table, Gathered] = {
        EXCHANGES: [settings],
        SEATS: seats,
        COMMODITIES: list(_commodities(exchange)),
        LAST_DITCH: list(_last_ditch(exchange)),
    }
    return as_frames(rows, exchange=exchange.name)


def card_rows(exchange: Exchange) -> dict[Table, int]:
    return {EXCHANGES: 1, SEATS: sum(PLAYER_COUNTS), COMMODITIES: len(exchange.commodities)}


def _commodities(exchange: Exchange) -> Iterator[dict[str, object]]:
    bets = exchange.full_bets()
    for position, (line, bet) in enumerate(zip(exchange.commodities, bets, strict=True)):
        profit = Profit(bet, turns=1)
        yield {
            "commodity": bet.commodity,
            "investment": bet.stake,
            "total_return": bet.total_return,
            "p_win": float(bet.p_win),
            "mean": profit.mean,
            "sd": profit.sd,
            "normal_cdf_at_zero": profit.normal_cdf(0),
            "p_loss": float(profit.chance_below(0)),
            "cdf_at_zero": float(profit.chance_below(1)),
            "mean_per_unit": float(bet.mean / bet.stake),
            "undominated": not any(rival.beats_on_mean_and_risk(bet) for rival in bets),
            "position": position,
            "wins_on": sorted(set(line.wins_on)),
            "payoff_multiple": line.payoff_multiple,
        }


def _last_ditch(exchange: Exchange) -> Iterator[dict[str, object]]:
    """A bet saves a player if it wins and its gain covers the shortfall: what they owe beyond their cash.

    So the best is the likeliest of those that they can pay for and that gain enough.
    """
    bets = sorted(exchange.bets(), key=lambda bet: (-bet.p_win, -bet.gain, bet.stake))
    ladders: dict[int, list[Bet]] = {0: []}
    latest: list[Bet] = []
    for cash in sorted({max(exchange.last_ditch_minimum, bet.stake) for bet in bets}):
        if (ladder := _ladder([bet for bet in bets if bet.stake <= cash])) != latest:
            ladders[cash] = latest = ladder
    ends = [*(cash - 1 for cash in list(ladders)[1:]), None]
    for (cash, ladder), end in zip(ladders.items(), ends, strict=True):
        band = {"cash_from": cash, "cash_to": end, "shortfall_from": 1}
        for bet in ladder:
            best = {"commodity": bet.commodity, "stake": bet.stake, "p_saved": float(bet.p_win)}
            yield band | best | {"shortfall_to": bet.gain}
            band["shortfall_from"] = bet.gain + 1
        yield band | {"p_saved": 0.0}


def _ladder(likeliest_first: list[Bet]) -> list[Bet]:
    """The bets that gain more than every likelier one."""
    ladder: list[Bet] = []
    for bet in likeliest_first:
        if bet.p_win and bet.gain > (ladder[-1].gain if ladder else 0):
            ladder.append(bet)
    return ladder


RECIPE = Recipe(Exchange, [EXCHANGES, SEATS, COMMODITIES, LAST_DITCH], card, row_counts=card_rows)
