"""What the judge is asked and how far it has got: one record, with no pointers, that its threads share."""

from typing import Annotated, TypeVar

SEATS = 8
LASTING = SEATS
"""The column after the players'. It runs from 0 to 1 with how long the game goes on for whoever decides."""
MAX_LINES, MAX_TRIALS, MAX_WAYS, MAX_CHOICES = 64, 4096, 4, 8
NO_LINE = NOBODY = -1

PLAN, TRY = -1, -2
"""The two tasks of an entry point that run the judge. No other task is negative."""
STANDING, HEATS, REHEARSAL, PRICING, FRESH = range(5)
"""Ranges of game numbers that never meet. What is chosen on one range is measured on another."""
CLOSE, ACCEPT, DECLINE, DEPENDS = range(4)

Item = TypeVar("Item")
Row = Annotated[list[float], SEATS + 1]
ByLine = Annotated[list[Item], MAX_LINES]


class Finding:
    """By player: a win chance, or the change in it from one line to another, with its 95% margin."""

    value: Row
    margin: Row
    games: int
    unfinished: float
    """Of the games that were played to the end, the share that hit the round limit. If none was, the
    position's own share."""


class Judged:
    by_way: Annotated[list[Finding], MAX_WAYS]
    parties: int
    """A bit for each player who takes part."""
    verdicts: Annotated[list[int], SEATS]


class Ranking:
    """The moves of one decision, best first. Each change is from what `expert` would do."""

    count: int
    lines: Annotated[list[int], MAX_CHOICES]
    changes: Annotated[list[Finding], MAX_CHOICES + 1]
    """The last is spare."""
    is_close: bool
    """Whether the first is ahead of the second by less than the error."""


class Way:
    """A way of playing on. The first is the position's own."""

    worth: float
    """The games to play for each unit of effort."""
    doubt: float
    """About the most that a whole game's score can be off by."""
    looks_ahead: bool
    """Whether the evaluator foretells such games, so that they may be stopped early."""


class Trial:
    """Each score is a player's result, or else the evaluator's figure, less their luck."""

    early: Row
    """The mean score over the second half of the look ahead."""
    late: Row
    """At the end of the game, if it was played that far."""
    stake: Row
    """p(1 − p) for the evaluator's figure over that half: how much it could still be wrong about."""
    marks: int
    marks_made: int
    is_unfinished: bool
    rounds: int


class Sums:
    """Over one line's trials, each less the same trial of the line that it is set against."""

    early: Row
    early_squared: Row
    stake: Row
    tail: Row
    """`late` less `early`, over the long games, as are the rest."""
    tail_squared: Row
    before_tail: Row
    early_by_tail: Row
    unfinished: int
    rounds: int


class Hearing:
    line_count: int
    lines: ByLine[int]
    """Their places among the game's own lines."""
    against: ByLine[int]
    """For each, the one here that its change is from, or NO_LINE."""
    way: int
    dice: int
    rounds: int
    """How far to look ahead."""
    games: int
    all_long_from: int
    """With so many games, all are long. With half as many, half are. With 0, none is, come what may."""
    aim: float
    most_games: int
    """It plays on, up to so many, while a margin is wider than `aim`."""
    watched: int
    """A bit for each player whose margins count."""
    stops_when_clear: bool
    played: int
    played_long: int
    batch: int
    batch_long: int
    """The games now being played. The first so many go on to the end."""
    surprise: float
    """Above 0 if the first line's long games end further from the look ahead than they should."""
    sums: ByLine[Sums]
    found: ByLine[Finding]


class Loss:
    """What the move in the first line cost its player. `losses` finds it."""

    depth: int
    is_pair: bool
    """Whether the one move to set against it is given."""
    stage: int
    count: int
    own: int
    rounds: int
    weight: float
    has_choice: bool
    challenger: int
    value: float
    """The challenger's lead, which is below 0 if the move was better."""
    margin: float
    best: int
    is_about_trade: bool
    """Whether the reasons for the best move speak of a trade."""
    grade: int
    """1 for doubtful, 2 for bad and 3 for very bad. It is 0 for any loss within the margin."""


class Docket:
    players: int
    effort: float
    """The games behind the chances as things stand, among experts."""
    precision: float
    """If above 0, stated trades are played until their margins are this narrow."""
    seed: int
    first_game: int
    way_count: int
    ways: Annotated[list[Way], MAX_WAYS]
    stake_bias: float
    """The look ahead misses a chance by about this many times the root of its stake."""
    change_bias: float
    """And a change, by this many times its standard deviation from game to game."""

    matter: int
    subject: int
    step: int
    goes_on: bool
    """Whether to take up the next matter of the whole answer when this one is settled."""
    decider: int
    games_played: int
    hearing: Hearing
    trials: Annotated[list[Trial], MAX_TRIALS]

    loss: Loss
    chances: Judged
    favorite: int
    level: int
    """A bit for each other player whose chance is within the error of the favorite's."""
    disagreement: float
    """If the look ahead proved wrong here, its mean gap from whole games. All games are then long."""
