"""The mistakes that a sweep can have, found without making all of its variants."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import Any

from pydantic import ValidationError

from boardmath.core.config import Problem, errors_in
from boardmath.core.words import suggestion
from boardmath.monopoly.board.checks import board_problems
from boardmath.monopoly.board.config import Board, Rules
from boardmath.monopoly.exact.sweeps.config import MAX_VARIANTS, Choice, Sweep, Variants
from boardmath.monopoly.exact.sweeps.settings import Setting, SettingError, changed, find_setting, label

_MOST_SQUARES_TRIED = 80_000  # 2,000 classic boards
_MOST_GAMES = 10**9
_MOST_SHOWN = 20

# Whether a board is valid never depends on these, once each value is within its own limits.
_HARMLESS = {
    *Rules.model_fields.keys() - {"doubles_to_jail"},
    *("price", "house_cost", "amount", "or_percent", "per_house", "per_hotel", "balance"),
    *("rent_multiplier", "dice_multiplier"),
}


def sweep_problems(sweep: Sweep) -> Iterator[Problem]:
    yield from _portfolio_problems(sweep)
    if sweep.size > MAX_VARIANTS:
        yield Problem(("vary",), f"this makes {sweep.size:,} variants, and the limit is {MAX_VARIANTS:,}")
        return
    if (games := sweep.size * sweep.games) > _MOST_GAMES:
        yield Problem(("games",), f"this makes {games:,} games in all, and the limit is {_MOST_GAMES:,}")
    data, settings = sweep.board.model_dump(), []
    problems: list[Problem] = []
    for name, values in sweep.vary.items():
        try:
            settings.append(find_setting(sweep.board, data, name))
            problems += islice(_value_problems(data, settings[-1], values), _MOST_SHOWN)
        except SettingError as error:
            problems.append(Problem(("vary", name), str(error)))
    for first, second in combinations(settings, 2):
        if first.overlaps(second):
            problems.append(Problem(("vary", second.name), f"'{first.name}' changes this too; keep only one"))
    yield from problems or islice(_variant_problems(Variants(sweep)), _MOST_SHOWN)


def _portfolio_problems(sweep: Sweep) -> Iterator[Problem]:
    groups = sweep.board.groups()
    for index, portfolio in enumerate(() if isinstance(sweep.portfolios, str) else sweep.portfolios):
        for group in portfolio:
            if group not in groups:
                hint = suggestion(group, groups)
                yield Problem(("portfolios", index), f"there is no group '{group}'{hint}")


def _value_problems(data: dict[str, Any], setting: Setting, values: Sequence[Any]) -> Iterator[Problem]:
    seen = set()
    for index, value in enumerate(values):
        place, shown = ("vary", setting.name, index), label(value)
        if shown in seen:
            yield Problem(place, f"{shown} is listed twice")
        seen.add(shown)
        try:
            Board.model_validate(changed(data, setting, value))
        except SettingError as error:
            yield Problem(place, f"{shown} won't do: {error}")
        except ValidationError as error:
            yield Problem(place, f"{shown} won't do: {_cause(error, setting)}")


def _cause(error: ValidationError, setting: Setting) -> str:
    first = error.errors()[0]
    key = first["loc"][-1]
    inside = (
        f"{key}: " if isinstance(key, str) and key not in setting.places[0] and key.isidentifier() else ""
    )
    message = first["msg"].removeprefix("Value error, ").replace(" after validation", "")
    return inside + message.replace("Input", "it").replace("Tuple", "it").replace("valid tuple", "list")


def _variant_problems(variants: Variants) -> Iterator[Problem]:
    """Each mistake once: at the value that causes it alone, or else with the first variant that has it."""
    seen = set()
    for choice in _worth_trying(variants):
        board = variants.board(choice)
        for message in errors_in(board_problems(board)):
            if message not in seen:
                seen.add(message)
                yield _blamed(variants, choice, message) or Problem(
                    ("vary",), f"the variant {board.name} is not a valid board: {message}"
                )


def _blamed(variants: Variants, choice: Choice, message: str) -> Problem | None:
    for setting, values, index in zip(variants.settings, variants.values, choice, strict=True):
        alone = Board.model_validate(changed(variants.data, setting, values[index]))
        if message in errors_in(board_problems(alone)):
            cause = f"{label(values[index])} makes an invalid board: {message}"
            return Problem(("vary", setting.name, index), cause)
    return None


def _worth_trying(variants: Variants) -> Iterator[Choice]:
    """One value of each sort: every one beside the other settings' first values, then in combination."""
    decks = variants.sweep.board.decks.values()
    # Unlike `Board.has_card`, this counts a card with no copies, as the sweep may give it some.
    rolls_again = any(card.action == "roll_again" for deck in decks for card in deck)
    sorts = [
        sorted({_sort_of(setting, values[i], rolls_again): i for i in reversed(range(len(values)))}.values())
        for setting, values in zip(variants.settings, variants.values, strict=True)
    ]
    alone = (
        [index if other == setting else 0 for other in range(len(sorts))]
        for setting, indexes in enumerate(sorts)
        for index in indexes[1:]
    )
    most = _MOST_SQUARES_TRIED // max(len(variants.sweep.board.squares), 40)
    return chain(alone, islice(product(*sorts), most), [[indexes[-1] for indexes in sorts]])


def _sort_of(setting: Setting, value: Any, rolls_again: bool) -> Hashable:
    """Values of the same sort make a board valid or invalid alike."""
    place = setting.places[0]
    if setting.scales or place[-1] in _HARMLESS or place[-2:-1] in (("rents",), ("dice_multipliers",)):
        return None
    if place[-1] in ("copies", "doubles_to_jail") and type(value) is int:
        return value > 0
    if place[-1] in ("rents", "dice_multipliers"):
        return len(value)
    if place == ("dice",) and not rolls_again and all(type(faces) is int for faces in value):
        return len(value) > 1 and max(value) == 1
    return label(value)
