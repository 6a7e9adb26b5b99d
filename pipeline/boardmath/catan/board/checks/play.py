"""What stops a board from being played out. The exact tables need none of this."""

from collections import Counter
from collections.abc import Iterator

from boardmath.catan.board.components import (
    DEVELOPMENT_CARDS,
    MAX_PLAYED_ROADS,
    MAX_SEATS,
    MAX_SITES,
    POINTS_TO_WIN,
    SAFE_HAND,
)
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import total
from boardmath.catan.board.position import draft_order
from boardmath.core.config import Problem
from boardmath.core.words import counted
from boardmath.errors import InputError

_STATE_IT = "a config that `extends` the save can state its"


def island_problems(board: CatanBoard, drafters: int) -> Iterator[str]:
    shape = board.island().shape
    if (sites := len(shape.intersections)) > MAX_SITES:
        yield f"games are played on islands of up to {MAX_SITES} intersections, and this one has {sites}"
    if drafters > shape.seats:
        yield f"{drafters} players need two sites each, and this island is only sure to seat {shape.seats}"
    cards = board.box.deck[DEVELOPMENT_CARDS.index("victory_point")]
    most = board.pieces.settlements + 2 * board.pieces.cities + 4 + cards
    if board.points_to_win > most:
        yield f"nobody can reach {board.points_to_win} points: the pieces, awards and cards make only {most}"
    if board.pieces.roads > MAX_PLAYED_ROADS:
        yield f"games are played with up to {MAX_PLAYED_ROADS} roads each, not {board.pieces.roads}"


def play_problems(board: CatanBoard, *, for_figures: bool = True) -> Iterator[Problem]:
    """A bot needs no figures, and is told what to discard."""
    names, ways = board.names_in_play, board.ways
    if ways.other_points_to_win and board.points_to_win == POINTS_TO_WIN:
        yield Problem((), f"this game isn't played to {POINTS_TO_WIN} points; {_STATE_IT} `points_to_win`")
    if ways.other_discard_limit and board.hand_limit == SAFE_HAND and for_figures:
        yield Problem((), f"this game's discard limit isn't {SAFE_HAND} cards; {_STATE_IT} `hand_limit`")
    if not 2 <= len(names) <= MAX_SEATS:
        yield Problem((), f"a game takes 2 to {MAX_SEATS} players, not {len(names)}; list them in `seats`")
        return
    placed = board.placed_in_draft()
    yield from (Problem((), cause) for cause in island_problems(board, 0 if placed is None else len(names)))
    held = sum(total(each.hand) for each in board.players.values())
    if held > (most := 5 * board.box.each_resource):
        yield Problem(("players",), f"the hands hold {held:,} cards, and the game has only {most}")
    for name, standing in board.players.items():
        if (standing.points or 0) > board.points_to_win + POINTS_TO_WIN:
            cause = f"{name} can't have {standing.points}: {board.points_to_win} points win"
            yield Problem(("players", name, "points"), cause)
    if placed is not None:
        yield from _draft_problems(board, placed)


def refuse_unplayable(board: CatanBoard, file: object) -> None:
    if problems := list(play_problems(board)):
        raise InputError("\n".join(f"{file}: {each.message}" for each in problems))


def _draft_problems(board: CatanBoard, placed: int) -> Iterator[Problem]:
    names, owned = board.names_in_play, Counter(each.player for each in board.buildings)
    order = [names[seat] for seat in draft_order(len(names))]
    for name in names:
        if owned[name] != (due := order[:placed].count(name)):
            yield Problem(
                ("buildings",),
                f"{name} has {counted(owned[name], 'settlement')}, but {due} after {counted(placed, 'pick')} "
                f"of a draft in the order {', '.join(names)}; `seats` gives the order",
            )
            return
    is_laying = len(board.roads) == placed - 1
    if board.to_move not in (None, order[placed], order[placed - is_laying]):
        cause = f"after {counted(placed, 'pick')} of the draft, {order[placed - is_laying]} is next"
        yield Problem(("to_move",), f"{cause}, not {board.to_move}; change `to_move`, or reorder `seats`")
    for name, roads in Counter(each.player for each in board.roads).items():
        if roads > owned[name]:
            cause = f"{name} has {roads} roads, but the draft gives one for each settlement"
            yield Problem(("roads",), cause)
