"""What a study's positions show together. Intervals treat each position as one observation."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.intervals import Estimate, Z, rate
from boardmath.monopoly.trades.tables.columns import spread

RESAMPLES = 400
RIDGE = 0.1
"""The penalty on the couplings, as a share of the gains' mean sum of squares."""
Row = dict[str, Any]

_GAINS = ["acceptor_npv_gain", "proposer_npv_gain", "bystanders_npv_gain"]
_OWN, _PROPOSER, _BYSTANDERS = map(pl.col, _GAINS)
CHANGE = pl.col("acceptor_change")


def average(values: pl.Series, limit: float = 1.0) -> Estimate | None:
    """A mean with Student's interval, kept within ± `limit`. None with fewer than two values."""
    from scipy.special import stdtrit

    numbers = values.drop_nulls().cast(pl.Float64).to_numpy()
    if len(numbers) < 2:
        return None
    mean = float(numbers.mean())
    margin = float(stdtrit(len(numbers) - 1, 0.975) * numbers.std(ddof=1) / np.sqrt(len(numbers)))
    return Estimate(mean, max(-limit, mean - margin), min(limit, mean + margin))


def share(flags: pl.Series) -> Estimate | None:
    known = flags.drop_nulls()
    return rate(int(known.sum()), len(known)) if len(known) else None


def fair_trade_outcomes(offers: pl.DataFrame) -> Iterator[Row]:
    fair = offers.filter(pricing="npv-fair")
    for kind in ("all", "sale", "swap"):
        rows = fair if kind == "all" else fair.filter(kind=kind)
        changes = rows["acceptor_change"]
        yield {
            "kind": kind,
            "trades": rows.height,
            **spread("p_hurt", share(changes < 0), "p_hurt"),
            **spread("p_surely_hurt", share(rows["ci_high"] < 0), "p_surely_hurt"),
            **spread("change_when_hurt", average(changes.filter(changes < 0)), "change_when_hurt"),
            **spread("acceptor_change", average(changes), "acceptor"),
            **spread("proposer_change", average(rows["proposer_change"]), "proposer"),
            **spread("bystanders_change", average(-changes - rows["proposer_change"]), "bystanders"),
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
    draws = np.random.default_rng(seed).multinomial(count, [1 / count] * count, RESAMPLES)
    weights = np.vstack([np.ones(count), draws])[:, position]
    penalty = RIDGE * (gains**2).sum() / 3 * np.diag([0, 1, 1])
    squares = np.einsum("rn,ni,nj->rij", weights, gains, gains) + penalty
    fits = np.einsum("rij,rj->ri", np.linalg.pinv(squares), np.einsum("rn,ni,n->ri", weights, gains, changes))
    if fits[0, 0] <= 0:
        return None
    fits = fits[fits[:, 0] > 0]
    couplings = (fits[:, 1:] / fits[:, :1] * [-1, 1]).round(2) + 0.0
    low, high = np.quantile(couplings, [0.025, 0.975], axis=0, method="inverted_cdf").tolist()
    a, b = (
        Estimate(v, min(v, lo), max(v, hi))
        for v, lo, hi in zip(couplings[0].tolist(), low, high, strict=True)
    )
    return a, b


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
            by_position = (
                offers.filter(sample=sample)
                .group_by("number", maintain_order=True)
                .agg(
                    accepted=accepts.mean(),
                    right=(accepts == (CHANGE > 0)).mean(),
                    gain=(accepts * CHANGE).mean(),
                    edge=(accepts * CHANGE - two_player * CHANGE).mean(),
                    games=pl.sum("games"),
                )
            )
            right = average(by_position["right"])
            yield {
                "sample": sample,
                "rule": name,
                "positions": by_position.height,
                "p_accepted": by_position["accepted"].mean(),
                **spread("p_right", right and right._replace(low=max(0.0, right.low)), "p_right"),
                **spread("gain_per_offer", average(by_position["gain"])),
                **spread("edge_over_two_player", average(by_position["edge"]), "edge"),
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
            **spread("impact_share", average(rows["win_change"])),
            "games": rows["games"].sum(),
            "unfinished": rows["unfinished"].mean(),
        }


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Of two independent estimates."""
    errors = ((each.high - each.low) / (2 * Z) for each in (a, b))
    value, margin = a.value - b.value, Z * math.hypot(*errors)
    return Estimate(value, value - margin, value + margin)
