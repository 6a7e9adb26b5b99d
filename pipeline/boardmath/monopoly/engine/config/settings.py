"""The settings that tournaments, positions and studies share, and the boards that can be played."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from boardmath.core.config import Amount, Model, Name, Number, Place, Problem, Whole
from boardmath.core.words import suggestion
from boardmath.monopoly.board.config import Board, Move, Tax
from boardmath.monopoly.engine.record import MAX_CARDS, MAX_HORIZON, MAX_RENTS
from boardmath.monopoly.strategies import NAMES, STRATEGIES
from boardmath.play.tournaments import MAX_ROUNDS, numbered

MAX_TURNS = 5 * 10**10
# These two keep any game's cash within 64 bits.
MAX_AMOUNT = 10**9
MAX_LAPS = 20

Rounds = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]
Cash = Annotated[Amount, Field(ge=0, le=1000 * MAX_AMOUNT)]


def _known(name: str) -> str:
    if name not in STRATEGIES:
        hint = suggestion(name, NAMES) or f"; there are {', '.join(NAMES)}"
        raise ValueError(f"there is no strategy '{name}'{hint}")
    return name


StrategyName = Annotated[str, AfterValidator(_known), Field(json_schema_extra={"enum": list(NAMES)})]


class Strategy(Model):
    """A way of playing, and its parameters."""

    strategy: StrategyName
    name: Name | None = None
    """What a tournament's results call this player. By default, the strategy."""
    reserve: Cash | Literal["threat"] | None = None
    """Cash kept back: a sum, or `threat` to follow the rents ahead. By default a tenth of starting cash,
    but nothing for `expert`, which weighs the risk itself."""
    threat_cover: Annotated[Number, Field(ge=0, le=1000)] = 4.0
    """A `threat` reserve is this many times the rent expected on the next throw, up to the worst possible."""
    mortgage_to_build: bool = True
    """Whether to mortgage deeds that earn little, to pay for houses."""
    jail: Literal["threat", "leave", "stay"] = "threat"
    """`threat` stays in jail while a turn on the board costs more than it brings in."""
    patience: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = 3
    """The fewest rounds between offers while no deed changes hands."""
    premium: Annotated[Number, Field(ge=0, le=100)] = 1.0
    """For `trading`: what completing a group is worth, as a multiple of the group's printed price.
    For `expert`: twice the share over the printed price that it offers for a stray street."""
    discount_rate: Annotated[Number, Field(ge=0, le=1)] = 0.02
    """For `npv` and `growth`: per round."""
    horizon: Annotated[Whole, Field(ge=1, le=MAX_HORIZON)] = 50
    """For `npv` and `growth`: the rounds of rent that count."""
    seller_share: Annotated[Number, Field(ge=0, le=10)] = 0.35
    """For `growth`: the share of a buyer's gain that it asks for."""
    margin: Annotated[Number, Field(ge=0, le=100)] = 0.2
    """For `frontier`: the fraction by which an offer must improve its odds before it accepts."""
    least_gain: Annotated[Number, Field(ge=0, le=100)] = 0.09
    """For `expert`: the fraction by which a rival's offer must improve its odds. Its own need a tenth."""
    holdout: Annotated[Number, Field(ge=0, le=100)] = 0.25
    """For `expert`: the share of another party's gain in win chance that it must get on top of that."""
    keenness: Annotated[Number, Field(ge=0, le=1000)] = 0.0
    """For `expert`: the fall in its odds that it overlooks, to spend a built group's cost on houses."""

    def describe(self) -> str:
        """The name, and any parameters that aren't at their defaults."""
        changed = self.model_dump(exclude={"strategy", "name"}, exclude_defaults=True)
        settings = ", ".join(f"{key}={str(value).lower()}" for key, value in changed.items())
        return f"{self.strategy} ({settings})" if settings else self.strategy


def _spelled_out(value: Any) -> Any:
    return {"strategy": _known(value)} if isinstance(value, str) else value


StrategyChoice = Annotated[
    Strategy, BeforeValidator(_spelled_out, json_schema_input_type=StrategyName | Strategy)
]
"""In a config: a strategy's name alone, or a mapping with its parameters."""

NO_TRADE, EXPERT = Strategy(strategy="no-trade"), Strategy(strategy="expert")


def usual_reserve(board: Board) -> int:
    return board.rules.starting_cash // 10


def price_step(board: Board) -> int:
    """Prices are rounded to this: 10 on a board that starts players with 1,500."""
    return int(10 ** max(0, len(str(board.rules.starting_cash)) - 3))


def mean_throw(board: Board) -> float:
    return sum(faces + 1 for faces in board.dice) / 2


def player_names(strategies: Sequence[Strategy]) -> list[str]:
    return numbered([each.name or each.strategy for each in strategies])


def too_much_play(turns: int, place: Place = ("games",)) -> Iterator[Problem]:
    if turns > MAX_TURNS:
        message = f"games × players × max_rounds comes to {turns:,} turns, and the limit is {MAX_TURNS:,}"
        yield Problem(place, message)


def unplayable(board: Board) -> Iterator[Problem]:
    """Why games can't be simulated on a board whose exact odds can still be found."""
    for cause in _causes(board):
        yield Problem(("board",), f"games can't be simulated on '{board.name}': {cause}")


def unadvisable(board: Board) -> Iterator[Problem]:
    """Why a board's positions and strategies can't be judged."""
    yield from unplayable(board)
    if board.rules.junior:
        yield Problem(("board",), f"'{board.name}' has Junior's rules, which leave players nothing to decide")


def _causes(board: Board) -> Iterator[str]:
    cards = [card for deck in board.decks.values() for card in deck]
    if (count := sum(card.copies for card in cards)) > MAX_CARDS:
        yield f"it has {count:,} cards, and the limit is {MAX_CARDS:,}"
    railroads, utilities = len(board.positions_of("railroad")), len(board.positions_of("utility"))
    if railroads**2 + utilities**2 + 9 * len(board.deeds()) + 2 > MAX_RENTS:
        yield f"it has too many railroads and utilities: {railroads} and {utilities}"
    if (largest := _largest_number([board.rules, *board.squares, *cards])) > MAX_AMOUNT:
        yield f"it has an amount of {largest:,}, and the limit is {MAX_AMOUNT:,}"
    longest = max([sum(board.dice), *(card.steps for card in cards if isinstance(card, Move))])
    if longest > MAX_LAPS * len(board.squares):
        yield f"a move of {longest} squares would go round it more than {MAX_LAPS} times"
    for tax in board.squares:
        if isinstance(tax, Tax) and tax.is_unknown:
            yield f"its sheet gives no amount for {tax.name}"
    if board.rules.speed_die and len(board.dice) != 2:
        yield f"the speed die goes with two dice, not {len(board.dice)}"


def _largest_number(models: Sequence[Model]) -> int:
    values = (value for model in models for value in vars(model).values())
    numbers = (each for value in values for each in (value if isinstance(value, tuple) else [value]))
    return max(number for number in numbers if isinstance(number, int))
