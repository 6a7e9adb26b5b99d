"""The config of a commodity exchange: one edition's card, and the questions to ask of it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from boardmath.core.config import MAX_MONEY, Amount, Config, Dice, Model, Money, Name, Number, Problem, Whole
from boardmath.core.dice import chance_of
from boardmath.wheeler_dealer.bets import Bet, round_step

PLAYER_COUNTS = range(2, 7)
MAX_BETS = 1100
MAX_BANKROLL_STEPS = 500

Sum = Annotated[Amount, Field(ge=1, le=MAX_MONEY)]

_FIXED, _CHOSEN = ("investment", "total_return"), ("max_stake", "payoff_multiple")


class Commodity(Model):
    """A line of the card: `investment` and `total_return`, or else `max_stake` and `payoff_multiple`."""

    name: Name
    """What the card calls it."""
    investment: Sum | None = None
    """The fixed sum that a player pays, and forfeits on a losing roll."""
    total_return: Sum | None = None
    """What a winning roll pays, the investment included."""
    max_stake: Sum | None = None
    """In early editions, the most that a player may stake."""
    payoff_multiple: Annotated[Number, Field(gt=0, le=10_000)] | None = None
    """In early editions, what a winning roll pays for each unit staked, the stake included."""
    wins_on: Annotated[tuple[Whole, ...], Field(max_length=800)]
    """The dice totals that win."""

    @property
    def full_stake(self) -> int:
        return self.investment or self.max_stake or 0

    def return_on(self, stake: int) -> int:
        # By way of its text, so that 1.2 is 6/5 and not the double just below.
        return self.total_return or math.floor(stake * Fraction(str(self.payoff_multiple)))


class Exchange(Config):
    """The Commodity Futures Exchange of one edition of Wheeler-Dealer."""

    type: Literal["exchange"] = "exchange"
    dice: Dice = (6, 6)
    commodities: Annotated[tuple[Commodity, ...], Field(min_length=1, max_length=50)]
    """The lines of the card."""
    turns: Annotated[Whole, Field(ge=1, le=100)] = 50
    """Turns in a whole game, shared among the players."""
    compulsory: bool = True
    """Whether a player who can pay for an investment must make one."""
    last_ditch_minimum: Money = 20_000
    """The cash that a player facing bankruptcy must raise to get one last investment."""
    stake_step: Sum | None = None
    """Early editions' stakes are multiples of this. By default, a round twentieth of the largest."""
    max_bankroll: Sum | None = None
    """The most cash in hand to plan for. By default, 10 times the largest stake."""
    bankroll_step: Sum | None = None
    """The gap between the bankrolls planned for. By default, one that gives at most 200."""
    targets: Annotated[tuple[Sum, ...], Field(min_length=1, max_length=5)] | None = None
    """Sums of cash to aim for. By default, 5, 10 and 20 times the largest stake."""

    @property
    def most_turns(self) -> int:
        """The most that one player gets: the first of two."""
        return self.turns_of(seat=1, players=PLAYER_COUNTS[0])

    def turns_of(self, seat: int, players: int) -> int:
        return len(range(seat - 1, self.turns, players))

    @property
    def largest_stake(self) -> int:
        return max(commodity.full_stake for commodity in self.commodities)

    def stakes(self, commodity: Commodity) -> range:
        """The stakes allowed below the commodity's full one."""
        if commodity.max_stake is None:
            return range(0)
        largest = max(each.max_stake or 0 for each in self.commodities)
        step = self.stake_step or round_step(largest, 20)
        return range(step, commodity.max_stake, step)

    def full_bets(self) -> list[Bet]:
        """Each commodity at its fixed investment or its maximum stake."""
        return [self._bets(each)[-1] for each in self.commodities]

    def bets(self) -> list[Bet]:
        """Every commodity at every stake allowed, from the smallest up."""
        return [bet for each in self.commodities for bet in self._bets(each)]

    def _bets(self, commodity: Commodity) -> list[Bet]:
        p_win = sum((chance_of(total, self.dice) for total in set(commodity.wins_on)), Fraction(0))
        stakes = [*self.stakes(commodity), commodity.full_stake]
        return [Bet(commodity.name, stake, commodity.return_on(stake), p_win) for stake in stakes]

    def bankrolls(self) -> range:
        top = self.max_bankroll or 10 * self.largest_stake
        natural = math.gcd(*(money for bet in self.bets() for money in (bet.stake, bet.total_return)))
        step = self.bankroll_step or (natural if top <= 200 * natural else round_step(top, 100))
        return range(0, top + 1, step)

    def target_sums(self) -> list[int]:
        return sorted(set(self.targets or (times * self.largest_stake for times in (5, 10, 20))))

    def problems(self) -> Iterator[Problem]:
        found = [problem for index in range(len(self.commodities)) for problem in self._line_problems(index)]
        yield from found
        if any(problem.severity == "error" for problem in found):
            return
        if (bets := sum(len(self.stakes(each)) + 1 for each in self.commodities)) > MAX_BETS:
            yield Problem(("stake_step",), f"this step allows {bets:,} bets; the limit is {MAX_BETS:,}")
        elif (steps := len(self.bankrolls()) - 1) > MAX_BANKROLL_STEPS:
            yield Problem(
                ("bankroll_step",),
                f"it takes {steps:,} steps to the largest bankroll; the limit is {MAX_BANKROLL_STEPS}",
            )

    def _line_problems(self, index: int) -> Iterator[Problem]:
        commodity, place = self.commodities[index], ("commodities", index)
        name = commodity.name
        if any(earlier.name == name for earlier in self.commodities[:index]):
            yield Problem((*place, "name"), f"two commodities are called '{name}'")
        if not commodity.wins_on:
            yield Problem((*place, "wins_on"), f"no roll wins on {name}", "warning")
        for at, total in enumerate(commodity.wins_on):
            if not len(self.dice) <= total <= sum(self.dice):
                totals = f"{len(self.dice)} to {sum(self.dice)}"
                yield Problem((*place, "wins_on", at), f"the dice can't roll {total}: they give {totals}")
            elif total in commodity.wins_on[:at]:
                yield Problem((*place, "wins_on", at), f"{total} is listed twice, and counts once", "warning")

        given = tuple(key for key in (*_FIXED, *_CHOSEN) if getattr(commodity, key) is not None)
        if given not in (_FIXED, _CHOSEN):
            needs = "investment and total_return, or else max_stake and payoff_multiple"
            yield Problem(place, f"{name} needs {needs}; it has {', '.join(given) or 'none of them'}")
            return
        payout, place_of_payout = commodity.return_on(commodity.full_stake), (*place, given[1])
        if not 1 <= payout <= MAX_MONEY:
            yield Problem(place_of_payout, f"{name} would pay {payout:,}; it must pay 1 to {MAX_MONEY:,}")
        elif payout <= commodity.full_stake:
            cause = f"{name} makes no profit even on a winning roll; {given[1]} includes the stake"
            yield Problem(place_of_payout, cause, "warning")
