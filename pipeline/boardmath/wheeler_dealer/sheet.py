"""An exchange config from a sheet with a row for each commodity."""

import re
from typing import Any

from boardmath.core.words import quoted
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.headings import Headings, Role
from boardmath.inputs.sheets.table import Row, Table
from boardmath.inputs.sheets.words import meanings
from boardmath.inputs.tree import grown
from boardmath.wheeler_dealer.exchange import Exchange

_WORDS = meanings(
    commodity="commodity commodities stock asset ware rohstoff marchandise",
    stake="investment invest invested stake bet einsatz investition mise investissement inversion",
    most="max maximum",
    total="total gross gesamt",
    back="return returns payout payoff pays auszahlung ertrag retour retorno",
    multiple="multiple multiplier factor faktor",
    profit="profit profits net gain gewinn",
    win="win wins winning gewinnt gagne",
    lose="lose loses losing loss verliert perd",
    rolls="on roll rolls dice totals numbers odds bei wurf",
    filler="square space property",
)
_ROLES = {
    Role("name"): "commodity, commodity name, name",
    Role("investment"): "stake, stake amount, stake cost",
    Role("investment", 1): "cost",
    Role("total_return"): "total back, total back stake",
    Role("return"): "back, back stake, back win",
    Role("profit"): "profit, profit win, profit back",
    Role("wins_on"): "win rolls, profit rolls",
    Role("wins_on", 1): "win, rolls",
    Role("loses_on"): "lose rolls",
    Role("max_stake"): "most stake",
    Role("payoff_multiple"): "multiple, back multiple",
}
COMMODITY_HEADINGS = Headings(
    _WORDS, _ROLES, "a commodity table has headings such as commodity, investment, total return and wins on"
)
COMMODITY_HEADINGS.telling_roles = ("wins_on", "loses_on")

_MONEY = ("investment", "total_return", "return", "profit", "max_stake")
_STAND_IN = {"name": "?", "investment": 1, "total_return": 2, "wins_on": [7]}
_NEEDED = (
    "a commodity needs an 'investment' and a 'total return', or else a 'max stake' and a 'payoff multiple'"
)


def exchange_keys(
    table: Table, own: dict[str, Any], parent: Exchange | None, inherits: bool
) -> dict[str, Any]:
    dice = own.get("dice") or (list(parent.dice) if parent else None)
    if dice is None:
        table.tell("assumed two six-sided dice", "notice")
    if table.headings.keys() & {"return", "total_return", "profit"} == {"return"}:
        message = f"column {quoted(table.headings['return'])} may or may not include the investment"
        table.tell(f"{message}; head it 'total return' if it does, or 'profit' if not")
    for row in table.rows:
        if row.lone:
            row.leave_out()
    commodities = [(_commodity(row, table, _totals(dice)), row.spot) for row in table.rows if not row.lone]
    readable = [grown(fields, spot) for fields, spot in commodities if fields]
    # If every row has had its error, an empty list would only earn another.
    keys: dict[str, Any] = {"commodities": readable or [_STAND_IN]}
    if currency := table.currency(_MONEY):
        keys["currency"] = currency
    return keys


def _totals(dice: object) -> range:
    if isinstance(dice, list) and all(isinstance(faces, int) and 0 < faces <= 100 for faces in dice):
        return range(len(dice), sum(dice[:100]) + 1)
    return range(2, 13)


def _commodity(row: Row, table: Table, totals: range) -> dict[str, Any] | None:
    money = {role: row.read(role, cells.whole) for role in _MONEY}
    multiple = row.read("payoff_multiple", _ratio)
    wins = _wins(row, table, totals)
    stake, profit = money["investment"], money["profit"]
    total = money["return"] if money["total_return"] is None else money["total_return"]
    if stake is not None and profit is not None:
        if total not in (None, stake + profit):
            row.tell(f"the investment and the profit add up to {stake + profit}, not {total}")
        total = stake + profit
    fields = {"name": row.text("name"), "wins_on": wins}
    if row.failed or wins is None:
        return None
    if (stake or total) and (money["max_stake"] or multiple):
        row.tell(f"{_NEEDED}, but not both")
    if money["return"] not in (None, total, profit):
        row.refuse("return", "this is neither the total return nor the profit")
    if stake and total is not None:
        return fields | {"investment": stake, "total_return": total}
    if money["max_stake"] and multiple is not None:
        return fields | {"max_stake": money["max_stake"], "payoff_multiple": multiple}
    roles = table.headings.keys()
    has_columns = {"max_stake", "payoff_multiple"} <= roles or (
        "investment" in roles and roles & set(_MONEY[1:4])
    )
    (row if has_columns else table).tell(_NEEDED)
    return None


def _wins(row: Row, table: Table, totals: range) -> list[int] | None:
    wins, losses = (row.read(role, _dice_totals) for role in ("wins_on", "loses_on"))
    if losses is not None:
        rest = [total for total in totals if total not in losses]
        if not set(losses) <= set(totals):
            row.tell(f"the dice give only {totals.start} to {totals.stop - 1}")
        elif wins is not None and sorted(wins) != rest:
            row.tell("the winning and losing totals must cover each total once")
        return rest
    if wins is None and not row.failed:
        has_column = table.headings.keys() & {"wins_on", "loses_on"}
        (row if has_column else table).tell("the dice totals that win are needed, in a column 'wins on'")
    return wins


def _ratio(text: str) -> float | None:
    """A payoff multiple: `1.2`, `1,2` or `30x`. It has no thousands."""
    if cells.is_blank(text):
        return None
    digits = cells.normal(text).strip("xX× ")
    if not re.fullmatch(r"\d{1,9}([.,]\d+)?", digits) or re.fullmatch(r"\d+,\d{3}", digits):
        raise ValueError(cells.not_a_number(text))
    return float(digits.replace(",", "."))


def _dice_totals(text: str) -> list[int] | None:
    """Totals such as `2, 3, 5-12` or `2 to 6 or 8`."""
    if cells.is_blank(text):
        return None
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?-[A-Za-z]{3}", text):
        raise ValueError(f"{quoted(text)} is a date; format the cell as text and type the totals again")
    spans = re.sub(r" ?(?:[-–—]|\.\.|to|through|bis) ?", "-", cells.normal(text).strip("[](){} ").casefold())
    totals: list[int] = []
    for part in filter(None, re.split(r"[,;/|& ]+|or|and", spans)):
        span = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        if not span or int(span[2] or span[1]) < int(span[1]) or len(totals) > 1000:
            raise ValueError(f"expected dice totals such as '2, 3, 5-12', not {quoted(text)}")
        totals += range(int(span[1]), int(span[2] or span[1]) + 1)
    return totals
