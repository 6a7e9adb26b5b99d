"""From a trade study to its tables. Intervals treat each position as one observation."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
import polars as pl

from boardmath.core.intervals import Estimate, average, cells, rate, resampled, resamples
from boardmath.core.recipe import Frames
from boardmath.core.sharing import on_every_core
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.studies.tables import trade_study as tables
from boardmath.monopoly.studies.tables.rows import Row
from boardmath.monopoly.studies.trades.config import TradeStudy

RESAMPLES = 400
RIDGE = 0.1
"""The penalty on the couplings, as a share of the gains' mean sum of squares."""

_GAINS = ["acceptor_npv_gain", "proposer_npv_gain", "bystanders_npv_gain"]
_OWN, _PROPOSER, _BYSTANDERS = map(pl.col, _GAINS)
CHANGE = pl.col("acceptor_change")
POSITIONS_PER_PIECE = 4
_ACQUISITION = {"color_group": pl.String} | dict.fromkeys(
    ["price", "ept_gain", "win_change", "games", "unfinished"], pl.Float64
)


def study_tables(study: TradeStudy, *, workers: Workers) -> Frames:
    from boardmath.monopoly.studies.trades.sampling import samples

    numbers = range(1, study.positions + 1)
    pieces = [numbers[at : at + POSITIONS_PER_PIECE] for at in range(0, len(numbers), POSITIONS_PER_PIECE)]
    drawn = [each for piece in on_every_core(workers).map(partial(samples, study), pieces) for each in piece]
    positions = tables.STUDY_POSITIONS.from_rows([each.position for each in drawn])
    offers = tables.STUDY_TRADES.from_rows([row for each in drawn for row in each.offers])
    acquisitions = pl.DataFrame([row for each in drawn for row in each.acquisitions], schema=_ACQUISITION)
    sampled = offers.join(positions.select("number", "sample"), on="number", maintain_order="left")
    fitted = fit_couplings(sampled.filter(sample="fit"), study.seed)
    couplings = (fitted[0].value, fitted[1].value) if fitted else (0.0, 0.0)
    fair = offers.filter(pricing="npv-fair")
    summary = {
        "title": study.title or study.name,
        "board": study.board.name,
        "currency": study.currency or study.board.currency,
        "positions": positions.height,
        "drawn_with": study.drawn_with.describe(),
        "strategy": study.strategy.describe(),
        **study.model_dump(include={"first_round", "last_round", "full_groups", "precision", "max_rounds"}),
        **cells("proposer_coupling", fitted[0] if fitted else None, "proposer"),
        **cells("bystander_coupling", fitted[1] if fitted else None, "bystander"),
        "unfinished_before": fair["unfinished_before"].mean(),
        "unfinished_after": fair["unfinished"].mean(),
        "games": sum(each.position["games_played"] for each in drawn),
    }
    groups = [each.name for each in deed_sets(study.board)]
    rows: dict[Table, Iterable[Row]] = {
        tables.TRADE_STUDIES: [summary],
        tables.FAIR_TRADE_OUTCOMES: fair_trade_outcomes(fair),
        tables.ACCEPTANCE_RULES: acceptance_rules(sampled, couplings),
        tables.IMPACT_SHARES: impact_shares(acquisitions, groups),
    }
    label = {"study": study.name, "seed": study.seed}
    frames = {table: table.from_rows([label | row for row in each]) for table, each in rows.items()}
    return frames | {tables.STUDY_POSITIONS: positions, tables.STUDY_TRADES: offers}


def study_counts(study: TradeStudy) -> dict[Table, int]:
    return {
        tables.TRADE_STUDIES: 1,
        tables.FAIR_TRADE_OUTCOMES: 3,
        tables.ACCEPTANCE_RULES: 8,
        tables.IMPACT_SHARES: len(deed_sets(study.board)),
    }


def share(flags: pl.Series) -> Estimate | None:
    known = flags.drop_nulls()
    return rate(int(known.sum()), len(known)) if len(known) else None


def fair_trade_outcomes(fair: pl.DataFrame) -> Iterator[Row]:
    for kind in ("all", "sale", "swap"):
        rows = fair if kind == "all" else fair.filter(kind=kind)
        changes = rows["acceptor_change"]
        yield {
            "kind": kind,
            "trades": rows.height,
            **cells("p_hurt", share(changes < 0)),
            **cells("p_surely_hurt", share(rows["ci_high"] < 0)),
            **cells("change_when_hurt", average(changes.filter(changes < 0))),
            **cells("acceptor_change", average(changes), "acceptor"),
            **cells("proposer_change", average(rows["proposer_change"]), "proposer"),
            **cells("bystanders_change", average(-changes - rows["proposer_change"]), "bystanders"),
            "games": rows["games"].sum(),
        }


def fit_couplings(offers: pl.DataFrame, seed: int) -> tuple[Estimate, Estimate] | None:
    """Fits win change = k × (own gain − a × proposer's + b × bystanders'), and returns a and b.

    The three gains nearly add up to 0, so least squares alone can't tell the couplings apart: a ridge penalty
    draws both toward 0. Intervals come from resampling the positions. None if k isn't above 0.
    """
    gains, changes = offers.select(_GAINS).to_numpy(), offers["acceptor_change"].to_numpy()
    numbers, position = np.unique(offers["number"].to_numpy(), return_inverse=True)
    if (count := len(numbers)) < 2 or not gains.any():
        return None
    weights = resamples(count, RESAMPLES, seed).astype(float)[:, position]
    penalty = RIDGE * (gains**2).sum() / 3 * np.diag([0, 1, 1])
    squares = np.einsum("rn,ni,nj->rij", weights, gains, gains) + penalty
    fits = np.einsum("rij,rj->ri", np.linalg.pinv(squares), np.einsum("rn,ni,n->ri", weights, gains, changes))
    if fits[0, 0] <= 0:
        return None
    fits = fits[fits[:, 0] > 0]
    couplings = (fits[:, 1:] / fits[:, :1] * [-1, 1]).round(2) + 0.0
    proposer, bystanders = (resampled(each, 0.01, "inverted_cdf") for each in couplings.T)
    return proposer, bystanders


def acceptance_rules(offers: pl.DataFrame, couplings: tuple[float, float]) -> Iterator[Row]:
    """`offers` has each position's `sample`."""
    two_player = pl.max_horizontal(0, _PROPOSER) <= _OWN
    rules = {
        "accept all": CHANGE.is_not_null(),
        "own gain": _OWN >= 0,
        "two-player": two_player,
        "n-body": _OWN - couplings[0] * _PROPOSER + couplings[1] * _BYSTANDERS >= 0,
    }
    for sample in ("fit", "test"):
        for name, accepts in rules.items():
            in_sample = offers.filter(sample=sample).group_by("number", maintain_order=True)
            by_position = in_sample.agg(
                accepted=accepts.mean(),
                right=(accepts == (CHANGE > 0)).mean(),
                gain=(accepts * CHANGE).mean(),
                edge=(accepts * CHANGE - two_player * CHANGE).mean(),
                games=pl.sum("games"),
            )
            yield {
                "sample": sample,
                "rule": name,
                "positions": by_position.height,
                "p_accepted": by_position["accepted"].mean(),
                **cells("p_right", average(by_position["right"], lowest=0.0)),
                **cells("gain_per_offer", average(by_position["gain"]), "ci"),
                **cells("edge_over_two_player", average(by_position["edge"]), "edge"),
                "games": by_position["games"].sum(),
            }


def impact_shares(acquisitions: pl.DataFrame, groups: list[str]) -> Iterator[Row]:
    for group in groups:
        rows = acquisitions.filter(color_group=group)
        yield {
            "color_group": group,
            "positions": rows.height,
            "mean_price": rows["price"].mean(),
            "mean_ept_gain": rows["ept_gain"].mean(),
            **cells("impact_share", average(rows["win_change"]), "ci"),
            "games": rows["games"].sum(),
            "unfinished": rows["unfinished"].mean(),
        }
