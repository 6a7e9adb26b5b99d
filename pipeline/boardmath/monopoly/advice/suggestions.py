"""The search for trades that every party gains from.

The frontier prunes the exchanges. The survivors then race by successive halving: each round plays every one
at its best price so far, moves that price toward an even split of the gains, and drops the weaker half. The
finalists are measured again on fresh dice, and only that measurement is reported.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.advice.appraiser import Appraiser, parties
from boardmath.monopoly.advice.candidates import Exchange, exchanges, undominated
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.play.games import Verdict
from boardmath.play.play_outs import GameRange

RACERS = 96
ROUNDS = 5
FINALISTS = 4
ALIKE_FINALISTS = 2
LEAST_QUICK_GAIN = 0.005
PARTNER_SHARE = 1 / 3
"""When the search is for one player, each partner is offered at least this share of that player's gain."""


@dataclass(frozen=True)
class Suggestion:
    kind: str
    deal: Deal
    traders: list[int]
    verdict: Verdict

    def least_gain(self) -> float:
        return min(self.verdict.changes[each].value for each in self.traders)


@dataclass(frozen=True)
class Search:
    suggestions: list[Suggestion]
    considered: int = 0
    dominated: int = 0
    raced: int = 0
    finalists: int = 0
    games: int = 0
    is_complete: bool = True
    """False if the board had more exchanges than could be listed."""


@dataclass
class _Racer:
    """Each party's gain is taken to be a straight line in the cash they get, fitted to the games so far."""

    exchange: Exchange
    traders: list[int]
    idea: object
    """Racers with the same idea differ only in their makeweights."""
    shares: Floats
    means: Floats
    cash: Floats
    tried: list[tuple[Floats, Floats, int]] = field(default_factory=list)
    score: float = 0.0

    def learn(self, verdict: Verdict, weight: int, usual_slope: float) -> None:
        self.tried.append((self.cash, np.array([verdict.changes[p].value for p in self.traders]), weight))
        cash, gains, games = (np.array(each, dtype=float) for each in zip(*self.tried, strict=True))
        # The line holds only nearby, so trials at distant prices count for less.
        distance = np.abs(cash - self.cash).max(axis=1) * usual_slope
        weights = (games / (1 + (distance / 0.1) ** 2))[:, None]
        centre, level = ((weights * each).sum(axis=0) / weights.sum() for each in (cash, gains))
        prior = 0.25 / usual_slope**2
        spread = (weights * (cash - centre) ** 2).sum(axis=0) + prior
        slope = ((weights * (cash - centre) * (gains - level)).sum(axis=0) + prior * usual_slope) / spread
        slope = np.maximum(slope, usual_slope / 4)
        self.cash = _even_split(centre - level / slope, self.shares / slope, self.means)
        self.score = float(((level + slope * (self.cash - centre)) / self.shares).min())


def _even_split(break_even: Floats, per_gain: Floats, means: Floats) -> Floats:
    """The payments, adding up to 0, that give equal gains, except that nobody pays more than they have."""
    capped = np.zeros(len(means), dtype=bool)
    while not capped.all():
        gain = (means[capped].sum() - break_even[~capped].sum()) / per_gain[~capped].sum()
        cash: Floats = np.where(capped, -means, break_even + gain * per_gain)
        if not (short := cash < -means).any():
            return cash
        capped |= short
    return -means


def search(
    appraiser: Appraiser,
    state: GameState,
    games: int,
    player: int | None = None,
    progress: Callable[[str], None] = lambda message: None,
) -> Search:
    """Finds trades for one player, or for anyone. Each finalist is measured on `games` pairs of games."""
    if len(solvent(state)) < 3:
        return Search([])
    played = appraiser.play_outs.games_played
    found, is_complete = exchanges(appraiser.economy, state, player)
    progress(f"Comparing the frontiers of {len(found):,} exchanges")
    survivors = sorted(undominated(appraiser, state, found), key=lambda each: -each[1])
    racers = _varied([_racer(appraiser, state, each, player) for each, _ in survivors], RACERS)
    raced, skip = len(racers), 0
    # Win chance per unit of cash, were a player's chance a little steeper than their share of the wealth.
    slope = 1.5 / max(1, sum(appraiser.economy.worth(state, each) for each in solvent(state)))
    for stage in range(ROUNDS if racers else 0):
        count = max(10, games // 100) << stage
        states = [appraiser.after(state, _deal(appraiser, each)) for each in racers]
        if appraiser.glance:
            verdicts = appraiser.glance.judge(state, states)
        else:
            progress(f"Playing {len(racers)} of them {appraiser.play_outs.count(count):,} times each")
            verdicts = appraiser.play_outs.judge(state, states, count, GameRange.SEARCH, skip)
        for racer, verdict in zip(racers, verdicts, strict=True):
            racer.learn(verdict, count, slope)
        skip += count
        racers.sort(key=lambda each: -each.score)
        racers = racers[: max(len(racers) // 2, 2 * FINALISTS)]

    finalists = _varied([each for each in racers if each.score > 0], FINALISTS, ALIKE_FINALISTS)
    if finalists and not appraiser.quick:
        progress(f"Measuring the best {len(finalists)} on fresh dice")
    confirmed = _confirmed(appraiser, state, finalists, games)
    confirmed.sort(key=lambda s: -(s.least_gain() if player is None else s.verdict.changes[player].value))
    played = appraiser.play_outs.games_played - played
    return Search(
        confirmed, len(found), len(found) - len(survivors), raced, len(finalists), played, is_complete
    )


def _racer(appraiser: Appraiser, state: GameState, exchange: Exchange, player: int | None) -> _Racer:
    """It starts at list prices."""
    deal = Deal(exchange.deeds)
    traders, after = parties(state, deal), appraiser.after(state, deal)
    means = np.array([after.players[each].cash for each in traders], dtype=float)
    owed = np.array([-appraiser.list_gain(state, deal.deeds, each) for each in traders], dtype=float)
    shares = np.array([1.0 if player in (None, each) else PARTNER_SHARE for each in traders])
    idea = tuple(traders), appraiser.economy.completed(state, after)
    return _Racer(exchange, traders, idea, shares, means, _even_split(owed, np.ones(len(traders)), means))


def _varied(racers: Sequence[_Racer], most: int, most_alike: int = RACERS) -> list[_Racer]:
    """The best of each idea, then the second best of each, and so on."""
    seen, ranked = Counter[object](), []
    for racer in racers:
        seen[racer.idea] += 1
        if seen[racer.idea] <= most_alike:
            ranked.append((seen[racer.idea] if most_alike == RACERS else 0, racer))
    return [racer for _, racer in sorted(ranked, key=lambda each: each[0])[:most]]


def _deal(appraiser: Appraiser, racer: _Racer) -> Deal:
    """With round sums. What rounding leaves over falls to those with the most cash."""
    means = [int(each) for each in racer.means]
    cash = [max(appraiser.economy.rounded(c), -m) for c, m in zip(racer.cash, means, strict=True)]
    for index in sorted(range(len(cash)), key=lambda i: -means[i] - cash[i]):
        cash[index] = max(cash[index] - sum(cash), -means[index])
    racer.cash = np.array(cash, dtype=float)
    return Deal(racer.exchange.deeds, {p: c for p, c in zip(racer.traders, cash, strict=True) if c})


def _confirmed(
    appraiser: Appraiser, state: GameState, finalists: Sequence[_Racer], games: int
) -> list[Suggestion]:
    """Those for which every party's whole interval is above 0 or, with no games to tell, their gain clear."""
    deals = [_deal(appraiser, each) for each in finalists]
    verdicts = appraiser.judge(state, deals, games, GameRange.FRESH) if deals else []
    return [
        Suggestion(racer.exchange.kind, deal, racer.traders, verdict)
        for racer, deal, verdict in zip(finalists, deals, verdicts, strict=True)
        for changes in [[verdict.changes[each] for each in racer.traders]]
        if all(each.value > LEAST_QUICK_GAIN if appraiser.quick else each.low > 0 for each in changes)
    ]
