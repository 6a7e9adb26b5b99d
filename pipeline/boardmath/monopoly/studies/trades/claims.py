"""The claims of "Efficient Frontier Trade Theory", each put as a figure that should be above a threshold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from boardmath.core.columns import count, signed, text, with_interval
from boardmath.core.intervals import Estimate, average, cells, difference, from_cells, paired_change
from boardmath.core.table import Column, Table
from boardmath.core.words import listed
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.exact.frontier import board_frontier
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.layouts import color_groups
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables.rows import row_with
from boardmath.monopoly.studies.trades.config import TradeStudy
from boardmath.monopoly.studies.trades.findings import share

_UNIT = "as the measure says"

TRADE_CLAIMS = Table(
    "monopoly.trade_claims",
    'A verdict on each claim of "Efficient Frontier Trade Theory", from our numbers.',
    key=["config", "claim"],
    columns=[
        text("config", "The built-in config whose results test it."),
        text("claim", "The claim, in our words."),
        text(
            "topic",
            "The part of the theory.",
            one_of=["building", "horizon", "race", "selling", "multiplayer", "search", "strategies"],
        ),
        text("measure", "The figure that tests it."),
        *with_interval(
            signed("value", "That figure. An exact one has no width to its interval.", _UNIT), "ci"
        ),
        signed("threshold", "The claim holds if the figure is above this.", _UNIT),
        text(
            "verdict",
            "`supported` if the whole interval is above the threshold, `contradicted` if none of it is.",
            one_of=["supported", "contradicted", "unclear"],
        ),
        count("games", "For a simulated figure, the games behind it.", "games", pl.Int64, nullable=True),
        Column("seed", pl.Int64, "For a simulated figure, the random seed.", unit="seed", nullable=True),
        text("strategy", "How everyone played, if they played alike.", nullable=True),
    ],
    caveats=[
        "Where the article is vague, the measure and the threshold are our reading of it.",
        "A claim is left out if its built-in config is missing from the build or has been changed.",
    ],
    played_by="the row's `strategy`, or if that is NULL the several that its `config` names",
)


@dataclass(frozen=True)
class Claim:
    topic: str
    claim: str
    measure: str
    figure: Estimate | float
    threshold: float = 0.0
    games: int | None = None


def judged(
    config: str, claims: Iterable[Claim], seed: int | None = None, strategy: str | None = None
) -> pl.DataFrame:
    rows = []
    for each in claims:
        value, low, high = each.figure if isinstance(each.figure, Estimate) else [float(each.figure)] * 3
        verdict = (
            "supported" if low > each.threshold else "contradicted" if high <= each.threshold else "unclear"
        )
        labels = {"config": config, "verdict": verdict, "seed": seed, "strategy": strategy, "figure": None}
        rows.append(vars(each) | labels | cells("value", (value, low, high), "ci"))
    return TRADE_CLAIMS.from_rows(rows)


def board_claims(board: Board, growth: pl.LazyFrame, best: pl.LazyFrame) -> pl.DataFrame:
    return judged(board.name, [*_building_claims(board), *_horizon_claims(growth, best.collect())])


def _building_claims(board: Board) -> Iterator[Claim]:
    groups = color_groups(board, deed_ept(board))
    steps = {n: [g.level_gain(i + 1) / sum(g.house_costs) for i in range(HOTEL)] for n, g in groups.items()}
    yield Claim(
        "building",
        "Light blue earns more per dollar than brown at every level.",
        "light blue's least lead in EPT per dollar, setting each step against brown's to the same level",
        float(np.subtract(steps["light blue"], steps["brown"]).min()),
    )
    yield Claim(
        "building",
        "Brown's EPT per dollar is 18 times worse than that of light blue's hotels.",
        "EPT per dollar of light blue's step to hotels, over that of brown's first houses",
        steps["light blue"][-1] / steps["brown"][0],
        17.5,
    )
    both, blue, brown = (
        board_frontier(board, p) for p in (["brown", "light blue"], ["light blue"], ["brown"])
    )
    in_order = [blue.ept_at(cash) + brown.ept_at(cash - blue.cost[-1]) for cash in both.cost]
    yield Claim(
        "building",
        "With both groups, it is best to finish light blue before building on brown.",
        "the share of the frontier's EPT that this order earns, averaged over the frontier's points",
        float(np.mean(in_order / both.ept)),
        0.95,
    )
    deeds = board.deeds()
    overall = {
        name: group.ept_of((HOTEL,) * len(group.built))
        / (HOTEL * sum(group.house_costs) + sum(deeds[at].price for at in group.positions))
        for name, group in groups.items()
    }
    yield Claim(
        "building",
        "Brown is efficient in EPT per dollar.",
        "brown's EPT per dollar of deeds and hotels, over the median group's",
        overall["brown"] / float(np.median(list(overall.values()))),
        1,
    )


def _horizon_claims(growth: pl.LazyFrame, best: pl.DataFrame) -> Iterator[Claim]:
    horizon, cash = pl.col("horizon"), pl.col("cash")
    for game, groups, region, in_region in (
        ("short game with little cash", ["light blue", "brown"], "5 to 20 rounds and $250 to $750",
         (horizon <= 20) & cash.is_between(250, 750)),
        ("medium game", ["orange", "red"], "20 to 50 rounds and $750 to $1,500",
         horizon.is_between(20, 50) & cash.is_between(750, 1500)),
        ("long game with plenty of cash", ["green", "yellow", "dark blue"],
         "50 to 100 rounds and $1,500 or more", (horizon >= 50) & (cash >= 1500)),
    ):  # fmt: skip
        yield Claim(
            "horizon",
            f"In a {game}, the best group is {listed(groups, 'or')}.",
            f"the share of cells with {region} where one of these has the highest corrected growth NPV",
            best.filter(in_region).select(pl.col("color_group").is_in(groups).mean()).item(),
            0.5,
        )
    rich, poor = (row_with(growth, color_group="orange", horizon=50, cash=each)["npv"] for each in (1000, 0))
    yield Claim(
        "horizon",
        "A group is worth many times more to an owner with cash left to build.",
        "the share of orange's corrected 50-round growth NPV that is lost by having $0 and not $1,000",
        1 - poor / rich,
        0.8,
    )


def scenario_claims(
    position: Position, players: pl.LazyFrame, effects: pl.LazyFrame, orders: pl.LazyFrame
) -> pl.DataFrame:
    a, b, c = (from_cells(row_with(players, player=name), "win_rate", "ci") for name in "ABC")
    claims = [
        Claim(
            "race",
            "With orange split three ways, light blue's speed makes B the favorite.",
            "B's win rate less the best of the others'",
            difference(b, max(a, c)),
            games=row_with(players, player="B")["games"],
        )
    ]
    for trade, player, gains, claim in (
        ("C sells New York", "C", True, "C gains by selling New York for $250 to fund dark blue."),
        ("C sells New York", "B", False, "B loses by buying New York for $250."),
        ("A sells St. James", "A", True, "A gains by selling St. James for $350 to fund pink."),
        ("both sell", "B", False, "B loses by paying $600 for both, although that completes orange."),
    ):
        row = row_with(effects, trade=trade, player=player)
        change, way = from_cells(row, "win_change", "ci"), "rise" if gains else "fall"
        measure = f"the {way} in {player}'s win chance"
        claims.append(Claim("selling", claim, measure, change if gains else -change, games=row["games"]))
    dearest = orders.sort("information_cost", maintain_order=True).collect().row(-1, named=True)
    claims.append(
        Claim(
            "search",
            "Buying a group one seller at a time gives the plan away, and costs more than one offer to all.",
            "the information cost of the dearest order of approach for orange, in dollars",
            from_cells(dearest, "information_cost", "ci"),
            games=dearest["games"],
        )
    )
    return judged(position.name, claims, position.seed, position.strategy.describe())


def search_claims(position: Position) -> pl.DataFrame:
    # numba is slow to load.
    from boardmath.monopoly.advice.judge import MonopolyJudge
    from boardmath.monopoly.studies.trades.appraiser import Appraiser
    from boardmath.monopoly.studies.trades.dominance import undominated

    judge = MonopolyJudge(position.board, position.strategies()).put(position.state())
    exchanges = judge.exchanges()
    dominated = 1 - len(undominated(Appraiser(judge), judge.state, exchanges)) / len(exchanges)
    claim = "Most possible trades can be ruled out by frontier dominance, before any is valued."
    measure = "the share of a four-player position's exchanges that are dominated"
    return judged(position.name, [Claim("search", claim, measure, dominated, 0.5)])


def study_claims(
    study: TradeStudy,
    positions: pl.LazyFrame,
    offers: pl.LazyFrame,
    outcomes: pl.LazyFrame,
    rules: pl.LazyFrame,
    impacts: pl.LazyFrame,
) -> pl.DataFrame:
    claims = [
        *_fair_trade_claims(offers, outcomes, rules),
        *_position_claims(positions.collect(), offers, impacts),
    ]
    return judged(study.name, claims, study.seed, study.strategy.describe())


def _fair_trade_claims(offers: pl.LazyFrame, outcomes: pl.LazyFrame, rules: pl.LazyFrame) -> Iterator[Claim]:
    sales, every = row_with(outcomes, kind="sale"), row_with(outcomes, kind="all")
    yield Claim(
        "multiplayer",
        "Selling the deed that completes a group at its NPV-fair price hurts the seller.",
        "the mean fall in the seller's win chance",
        -from_cells(sales, "acceptor_change", "acceptor"),
        games=sales["games"],
    )
    fair = offers.filter(pricing="npv-fair").collect()
    if edge := average(fair["proposer_change"] - fair["acceptor_change"], -2, 2):
        yield Claim(
            "multiplayer",
            "NPV-fair trades favor the proposer over the acceptor.",
            "the proposer's mean change in win chance less the acceptor's",
            edge,
            games=every["games"],
        )
    yield Claim(
        "multiplayer",
        "A trade that completes a group hurts the bystanders.",
        "the mean fall in the bystanders' total win chance, over NPV-fair trades",
        -from_cells(every, "bystanders_change", "bystanders"),
        games=every["games"],
    )
    tested = row_with(rules, sample="test", rule="n-body")
    yield Claim(
        "multiplayer",
        "The N-body rule chooses trades better than the two-player rule.",
        "its extra win chance per offer, on positions not used for fitting",
        from_cells(tested, "edge_over_two_player", "edge"),
        games=tested["games"],
    )


def _position_claims(positions: pl.DataFrame, offers: pl.LazyFrame, impacts: pl.LazyFrame) -> Iterator[Claim]:
    games = int(positions["games"].sum())
    broke = offers.filter(pricing="all cash", kind="sale").collect()
    ratio = positions["knockout_median"] / positions["knockout_estimate"]
    colors = impacts.filter(~pl.col("color_group").is_in(["brown", "railroad", "utility"])).collect()
    brown, weakest = row_with(impacts, color_group="brown"), colors.sort("impact_share").row(0, named=True)
    for topic, claim, measure, figure, threshold, played in (
        ("selling", "Completing a group with your last cash is worse than not trading.",
         "the mean fall in the win chance of a buyer who pays all their cash",
         average(-broke["proposer_change"]), 0, int(broke["games"].sum())),
        ("race", "Frontiers and growth together tell who is winning the race.",
         "the mean win rate of the player who is `ahead`",
         average(positions["leader_win_rate"], 0, 1), 0.5, games),
        ("race", "An opponent lasts about their cash over my EPT.",
         "the share of positions where the median knockout comes within a factor of 2 of that",
         share(ratio.is_between(0.5, 2)), 0.5, games),
        ("building", "Brown moves the win chance less than any other color group.",
         f"the impact share of {weakest['color_group']}, the lowest of the others, less that of brown",
         difference(*(from_cells(each, "impact_share", "ci") for each in (weakest, brown))),
         0, brown["games"]),
    ):  # fmt: skip
        if figure:
            yield Claim(topic, claim, measure, figure, threshold, played)


def trap_claims(study: Study, trap: pl.LazyFrame) -> pl.DataFrame:
    given = row_with(trap, reserve="fixed", holding="given")
    claim = Claim(
        "building",
        "A player with light blue wins more often without brown than with it.",
        "the fall in win chance from being given brown",
        -from_cells(given, "win_change", "win_change_ci"),
        games=given["games"],
    )
    return judged(study.name, [claim], study.seed, given["strategy"])


def tournament_claims(tournament: Tournament, wins: pl.LazyFrame) -> pl.DataFrame:
    won = dict(wins.select("strategy", "wins").collect().rows())
    claims = [
        Claim(
            "strategies",
            f"The {better} strategy beats the {worse} strategy.",
            "the gap between their win rates in a tournament of all four",
            paired_change(won[better], won[worse], tournament.games),
            games=tournament.games,
        )
        for better, worse in pairwise(["growth", "npv", "trading", "no-trade"])
    ]
    return judged(tournament.name, claims, tournament.seed)
