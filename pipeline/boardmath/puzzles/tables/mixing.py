"""Tables of a mixing puzzle, step by step."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import polars as pl
from polars import col

from boardmath.core.columns import TITLE, count, figure, probability, sums_to_1, text
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Table, close, lookup
from boardmath.puzzles.config.cups import Cups, Mixing

_MIXING = text("mixing", "The config's name.", links_to="puzzles.mixings")
_AMOUNT = [
    text("amount", "The exact amount, as a whole number or a fraction such as `16/17`."),
    figure("amount_approx", "The amount as a double.", "the config's unit"),
]
_TERMS = col("amount").str.split_exact("/", 1).struct
_TOP, _BOTTOM = (_TERMS[index].fill_null("1").cast(pl.Float64, strict=False) for index in (0, 1))
_SAME_AMOUNT = Law(
    "the double is the fraction",
    _TOP.is_infinite() | _BOTTOM.is_infinite() | close(col("amount_approx"), _TOP / _BOTTOM),
)

MIXINGS = Table(
    "puzzles.mixings",
    "Each mixing puzzle.",
    key=[_MIXING],
    columns=[
        TITLE,
        text("unit", "What its amounts are measured in.", nullable=True),
        count("steps", "The pours in all.", "pours", pl.Int16),
    ],
)

MIXING_POURS = Table(
    "puzzles.mixing_pours",
    "Each pour of a mixing puzzle.",
    key=[_MIXING, count("step", "The pour's number, from 1.", "pours", pl.Int16, at_least=1)],
    columns=[
        text("from_cup", "The cup that is poured from."),
        text("to_cup", "The cup that is poured into."),
        *_AMOUNT,
    ],
    laws=[_SAME_AMOUNT],
    may_be_empty=True,
)

_HELD = col("amount_approx")
_AT_FIRST = _HELD.filter(col("step") == 0).sum()
_CHANGE = _HELD.sum().over("mixing", "step", "cup") - _AT_FIRST.over("mixing", "cup")
_POURED_IN = col("poured") * (col("cup") == col("to_cup")) - col("poured") * (col("cup") == col("from_cup"))
_POURED_SO_FAR = _POURED_IN.fill_null(0).cum_sum().over("mixing", "cup", "liquid", order_by="step")

MIXING_CONTENTS = Table(
    "puzzles.mixing_contents",
    "How much of each liquid is in each cup after each pour.",
    key=[_MIXING, "step", "cup", "liquid"],
    columns=[
        count("step", "The pours made so far. 0 is the start.", "pours", pl.Int16),
        text("cup", "The cup's name."),
        text("liquid", "The liquid's name."),
        *_AMOUNT,
        probability("share", "The liquid's share of the cup. NULL if the cup is empty.", nullable=True),
    ],
    laws=[
        _SAME_AMOUNT,
        Law(
            "no liquid is made or lost",
            close(_HELD.sum().over("mixing", "step", "liquid"), _AT_FIRST.over("mixing", "liquid")),
        ),
        Law(
            "a cup's volume changes by what is poured in or out",
            (_CHANGE - _POURED_SO_FAR).abs() <= 1e-9 * (1 + _HELD.max().over("mixing")),
            [lookup(MIXING_POURS, ["mixing", "step"], "from_cup", "to_cup", poured="amount_approx")],
        ),
        Law("a cup's shares sum to 1", col("share").is_null() | sums_to_1("share", "mixing", "step", "cup")),
    ],
)


def mix(mixing: Mixing) -> Frames:
    cups = mixing.first_cups()
    pours: list[dict[str, Any]] = []
    contents = list(_contents(0, cups))
    for step, pour in enumerate(progress(mixing.pours * mixing.rounds, "Pours"), start=1):
        pours.append({"step": step, "from_cup": pour.origin, "to_cup": pour.to} | _amount(pour.volume(cups)))
        cups = pour.made(cups)
        contents += _contents(step, cups)
    about = {"title": mixing.title or mixing.name, "unit": mixing.unit, "steps": len(pours)}
    return as_frames({MIXINGS: [about], MIXING_POURS: pours, MIXING_CONTENTS: contents}, mixing=mixing.name)


def mix_rows(mixing: Mixing) -> dict[Table, int]:
    return {MIXINGS: 1, MIXING_POURS: mixing.steps, MIXING_CONTENTS: mixing.content_rows}


def _contents(step: int, cups: Cups) -> Iterator[dict[str, Any]]:
    for name, cup in cups.items():
        volume = sum(cup.values())
        for liquid, held in cup.items():
            share = float(held / volume) if volume else None
            yield {"step": step, "cup": name, "liquid": liquid, "share": share} | _amount(held)


def _amount(amount: Fraction) -> dict[str, Any]:
    # Decimal is not subject to Python's limit on the digits that it prints.
    text = f"{Decimal(amount.numerator)}/{Decimal(amount.denominator)}".removesuffix("/1")
    return {"amount": text, "amount_approx": float(amount)}


RECIPE = Recipe(Mixing, [MIXINGS, MIXING_POURS, MIXING_CONTENTS], mix, row_counts=mix_rows)
