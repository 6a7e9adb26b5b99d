"""Making the model board's money fit a sheet that is in thousands or millions."""

from contextlib import suppress
from fractions import Fraction
from statistics import median, median_low
from typing import TypeVar

from boardmath.core.amounts import parts_of
from boardmath.core.config import Model
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.tree import Fields
from boardmath.monopoly.board.config import Board, Deed, Street
from boardmath.monopoly.board.sheet.placement import Placement
from boardmath.monopoly.board.sheet.words import RENTS

Part = TypeVar("Part", bound=Model)
Pairs = list[tuple[int, int]]
"""A figure of the sheet's, and the model's in the same place."""

_DEED_MONEY = ("price", "house_cost", "rents", "dice_multipliers")
_MONEY = (*_DEED_MONEY, "amount", "dice_multiplier", "per_house", "per_hotel")


class Scale:
    def __init__(self, placement: Placement, model: Board) -> None:
        self.model = model
        self.prices, self.rents, self.other_prices = _pairs(placement, model)
        self.factor = self._clear_factor()
        """What the sheet's money is clearly a multiple of the model's by, or else 1."""

    def of(self, figure: int) -> int:
        return figure and max(1, round(figure * self.factor))

    def board(self) -> Board:
        """The model with its squares and cards in the sheet's money."""
        decks = {name: tuple(map(self._part, cards)) for name, cards in self.model.decks.items()}
        squares = tuple(map(self._part, self.model.squares))
        return self.model.model_copy(update={"squares": squares, "decks": decks})

    def tell(self, table: Table, squares: list[Fields], borrowed: str) -> None:
        """Whether the money that was `borrowed` from the model is scaled, or may not suit the sheet."""
        source, factor = self.model.name, self.factor
        amounts = (parts_of(row.text(role)) for row in table.rows for role in ("price", *RENTS))
        sums = [parts for parts in amounts if parts["unit"]]
        if sums and all(each["unit"] == "M" and each["digits"].isdecimal() for each in sums):
            message = "an M after a figure is read as millions; if it is Monopoly's sign, write M200"
            table.tell(message, "warning")
        if borrowed and factor != 1:
            message = f"the sheet's money is {float(factor):,.10g} times that of {source}"
            if factor.denominator == 1:
                table.tell(f"{message}, so these are scaled too: {borrowed}", "notice")
            else:
                table.tell(f"{message}, so these are scaled too, and rounded: {borrowed}", "warning")
        elif borrowed and (drift := self._drift(squares)):
            what, about = drift[0], float(f"{drift[1]:.2g}")
            table.tell(
                f"the sheet's {what} are about {about:,.10g} times those of {source}, but it is no clear "
                f"multiple of that board, so these are not scaled and may not suit it: {borrowed}; "
                "give your own in the sheet, or in a YAML board",
                "warning",
            )

    def _drift(self, squares: list[Fields]) -> tuple[str, float] | None:
        """The figures that are far from the model's, and how many times as large."""
        prices = [square["price"] for square in squares if square.get("price")]
        usual = median([deed.price for deed in self.model.deeds().values()] or [0])
        # With no square to compare with its twin, only a large gap means anything.
        if not self.prices and prices and usual and not 0.2 < (ratio := median(prices) / usual) < 5:
            return "prices", ratio
        for what, pairs in ("prices", self.prices or self.other_prices), ("rents", self.rents):
            if pairs and not 0.8 <= (ratio := median(a / b for a, b in pairs)) <= 1.25:
                return what, ratio
        return None

    def _part(self, part: Part) -> Part:
        money = {key: value for key in _MONEY if (value := getattr(part, key, None))}
        scaled = {k: tuple(map(self.of, v)) if isinstance(v, tuple) else self.of(v) for k, v in money.items()}
        return part.model_copy(update=scaled)

    def _clear_factor(self) -> Fraction:
        if not (figures := self.prices or self.other_prices or self.rents):
            return Fraction(1)
        factor = median_low(Fraction(*pair) for pair in figures)
        # A few streets at double the price are a change to those streets, not another currency.
        is_shown = 2 * len(self.prices) >= len(self.model.streets()) or not 0.1 < factor < 10
        agrees = all(
            sum(abs(own - usual * factor) <= max(0.5, own / 100) for own, usual in pairs) >= 0.75 * len(pairs)
            for pairs in (self.prices, self.rents, self.other_prices)
        )
        return factor if is_shown and agrees else Fraction(1)


def _pairs(placement: Placement, model: Board) -> tuple[Pairs, Pairs, Pairs]:
    """The streets' prices, their rents, and the other deeds' prices."""
    prices: Pairs = []
    rents: Pairs = []
    others: Pairs = []
    for position, at in placement.twins.items():
        entry, twin = placement.entries[position], model.squares[at]
        if entry and isinstance(twin, Deed) and entry.suits(model, at):
            price = entry.row.figure("price") or 0
            (prices if isinstance(twin, Street) else others).append((price, twin.price))
            if isinstance(twin, Street):
                given = [entry.row.figure(role) for role in RENTS]
                with suppress(ValueError):
                    given = given if any(given) else cells.wholes(entry.row.text("rent0"))
                rents += [(own or 0, usual) for own, usual in zip(given, twin.rents, strict=False)]
    prices, rents, others = ([pair for pair in pairs if min(pair) > 0] for pairs in (prices, rents, others))
    return prices, rents, others
