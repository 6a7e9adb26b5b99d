"""All of a board's checks in their order, and those of its tiles, harbors, players and pieces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from boardmath.catan.board.checks.hands import award_problems, hand_problems, named_players
from boardmath.catan.board.components import MAX_PLAYERS
from boardmath.catan.board.config import Building, CatanBoard, HarborPlace, Road
from boardmath.catan.board.island import Island, harbor_name, is_coast, shape_of_rows, usual_harbors
from boardmath.catan.board.shape import Cell, Path, Shape
from boardmath.catan.board.terrain import DESERT, LETTERED_TOKENS, RESOURCES, Tile, read_tile
from boardmath.core.config import Place, Problem
from boardmath.core.words import listed, probably_meant, suggestion
from boardmath.errors import InputError

_HEXES = {
    "base": Counter(lumber=4, brick=3, wool=4, grain=4, ore=3, desert=1),
    "5-6": Counter(lumber=6, brick=5, wool=6, grain=6, ore=5, desert=2),
}


def board_problems(board: CatanBoard) -> Iterator[Problem]:
    found = list(_piece_problems(board))
    yield from found
    strangers = [(place, name) for place, name in named_players(board) if name not in board.names_in_play]
    yield from (Problem(place, _no_such_player(board, name)) for place, name in strangers)
    if not strangers:
        yield from hand_problems(board)
        if not found:
            yield from award_problems(board)
    if not found:
        yield from _box_notices(board)
    if board.catanatron:
        yield from board.catanatron.notices()


def _piece_problems(board: CatanBoard) -> Iterator[Problem]:
    rows, unreadable = _read_rows(board)
    yield from unreadable
    if not unreadable:
        yield from _island_problems(board, rows)
    yield from _player_problems(board)
    yield from _misspelt_owners(board)
    yield from _supply_problems(board)
    misfits = list(_misfit_rows(board))
    yield from misfits
    if not misfits:
        yield from _placement_problems(board, shape_of_rows(rows))


def seated_player(board: CatanBoard, name: object) -> str:
    """The player of that name, in any letter case. Raises InputError if there is none."""
    players, typed = board.names_in_play, str(name).strip()
    alike = [each for each in players if each.casefold() == typed.casefold()]
    if len(found := [each for each in alike if each == typed] or alike) != 1:
        raise InputError(stranger(typed, players, "isn't playing"))
    return found[0]


def stranger(name: str, players: Sequence[str], fault: str = "has no building on the board") -> str:
    known = f"; the players are {', '.join(players)}" if players else ""
    return f"'{name}' {fault}{suggestion(name, players) or known}"


def _no_such_player(board: CatanBoard, name: str) -> str:
    players = board.player_names
    return stranger(name, players, "isn't in `seats`") if board.seats else stranger(name, players)


def draft_problems(seats: int, shape: Shape) -> Iterator[Problem]:
    if seats > shape.seats:
        room = f"this island is only sure to have room for {shape.seats}"
        yield Problem(("draft",), f"a draft of {seats} players needs two sites each, and {room}")


def _read_rows(board: CatanBoard) -> tuple[list[list[Tile]], list[Problem]]:
    """The tiles, with a desert standing in for each bad one so that the pieces can still be checked."""
    rows: list[list[Tile]] = [[] for _ in board.rows]
    found = []
    for r, row in enumerate(board.rows):
        for c, text in enumerate(row):
            try:
                rows[r].append(_checked_tile(text, numbered=board.spiral is None))
            except ValueError as error:
                rows[r].append(Tile(DESERT, None))
                found.append(Problem(("rows", r, c), f"hex [{r + 1}, {c + 1}] is '{text}': {error}"))
    return rows, found


def _checked_tile(text: str, *, numbered: bool) -> Tile:
    tile = read_tile(text)
    if numbered and tile.terrain in RESOURCES and tile.number is None:
        raise ValueError(f"it needs a number token, as in '{text} 5', unless `spiral` lays the tokens")
    if not numbered and tile.number is not None:
        raise ValueError("`spiral` lays the tokens, so leave the number out")
    return tile


def _island_problems(board: CatanBoard, rows: list[list[Tile]]) -> Iterator[Problem]:
    terrains = Counter(tile.terrain for row in rows for tile in row)
    producing = sum(terrains[resource] for resource in RESOURCES)
    if producing == 0:
        yield Problem(("rows",), "no hex produces a resource")
    elif producing + terrains[DESERT] < 2:
        yield Problem(("rows",), "an island needs two land hexes, or the robber has nowhere to go")
    if board.spiral and (tokens := len(LETTERED_TOKENS[board.spiral])) != producing:
        mismatch = f"the {board.spiral} set has {tokens} tokens, but {producing} hexes need one"
        yield Problem(("spiral",), mismatch)


def _misfit_rows(board: CatanBoard) -> Iterator[Problem]:
    for r, (above, row) in enumerate(pairwise(board.rows), 1):
        if (len(row) - len(above)) % 2 == 0:
            yield Problem(
                ("rows", r),
                f"row {r + 1} has {len(row)} hexes under a row of {len(above)}, but centred rows only fit "
                "together if their lengths differ by an odd number; pad one with 'sea'",
            )


def _player_problems(board: CatanBoard) -> Iterator[Problem]:
    players = board.player_names
    if board.draft and (board.buildings or board.roads):
        yield Problem(("draft",), "a draft places the pieces, so leave out either it or buildings and roads")
    if len(players) > MAX_PLAYERS:
        yield Problem(("buildings",), f"{len(players)} players own buildings; the most is {MAX_PLAYERS}")
    if twice := [name for i, name in enumerate(board.seats) if name in board.seats[:i]]:
        yield Problem(("seats",), f"{twice[0]} has two seats")
    if board.draft and len(players) != board.draft:
        yield Problem(("seats",), f"the draft is for {board.draft} players, and {len(players)} have seats")
    named: list[tuple[Place, str]] = [(("players", name), name) for name in board.players]
    named += [(("robber", "threat", name), name) for name in board.robber.threat]
    named += [(("roads", i, "player"), road.player) for i, road in enumerate(board.roads)]
    if not board.draft:
        named += [(("buildings", i, "player"), each.player) for i, each in enumerate(board.buildings)]
    yield from (Problem(place, _no_such_player(board, name)) for place, name in named if name not in players)


def _misspelt_owners(board: CatanBoard) -> Iterator[Problem]:
    """Without `seats`, a slip in a name would seat one more player."""
    order = [each.player for each in board.buildings if not board.seats]
    owned, known = Counter(order), {each.player for each in board.roads} | board.players.keys()
    is_draft = order == [*owned, *reversed(owned)][: len(order)] and len(owned) <= 4
    is_settled = not is_draft and owned.total() >= 2 * (len(owned) - 1) > 2
    for i, name in enumerate(order):
        if owned[name] != 1 or name in known:
            continue
        others = [each for each in owned if each != name]
        alike = [each for each in others if each.casefold() == name.casefold()]
        # Player 1 and Player 2, or a and b, are two players.
        words = [each for each in others if name.isalpha() and each.isalpha() and len(each) > 2]
        if meant := alike[0] if alike else is_settled and probably_meant(name, words):
            cause = f"'{name}' has only this building; did you mean '{meant}'? If not, list both in `seats`"
            yield Problem(("buildings", i, "player"), cause)


def _supply_problems(board: CatanBoard) -> Iterator[Problem]:
    placed: list[tuple[Place, str, str]] = [
        (("buildings", i), b.player, "cities" if b.kind == "city" else "settlements")
        for i, b in enumerate(board.buildings)
    ]
    placed += [(("roads", i), road.player, "roads") for i, road in enumerate(board.roads)]
    used: Counter[tuple[str, str]] = Counter()
    for place, player, kind in placed:
        used[player, kind] += 1
        if used[player, kind] == (limit := getattr(board.pieces, kind)) + 1:
            yield Problem(place, f"{player} has more {kind} than the {limit} that pieces.{kind} allows")


def _placement_problems(board: CatanBoard, shape: Shape) -> Iterator[Problem]:
    yield from draft_problems(board.draft, shape)
    if board.robber.hex and board.robber.hex not in shape.hex_at:
        yield Problem(("robber", "hex"), f"the robber is off the island: {_why_off(board, board.robber.hex)}")
    built: dict[int, Building] = {}
    laid: dict[Path, Road] = {}
    served: dict[int, HarborPlace] = {}
    joined = {player: _joined_up(board, shape, player) for player in board.player_names}

    def building_faults(building: Building) -> Iterator[str]:
        site = shape.corner(building.hex, building.corner)
        if site in built:
            yield f"is on the same spot as {built[site]}"
        elif near := [built[other] for other in shape.next_to[site] if other in built]:
            yield f"breaks the distance rule: it is next to {near[0]}"
        built.setdefault(site, building)

    def road_faults(road: Road) -> Iterator[str]:
        path = shape.side(road.hex, road.side)
        if path in laid:
            yield f"is on the same path as {laid[path]}"
        elif road.player in joined and path[0] not in joined[road.player]:
            yield f"isn't joined to any of {road.player}'s buildings"
        laid.setdefault(path, road)

    def harbor_faults(harbor: HarborPlace) -> Iterator[str]:
        ends = shape.side(harbor.hex, harbor.side)
        if not is_coast(shape, harbor.hex, harbor.side):
            yield "isn't on the coast"
        elif shared := [served[end] for end in ends if end in served]:
            yield f"shares a corner with {shared[0]}"
        served.update(dict.fromkeys(ends, harbor))

    for key, faults in (("buildings", building_faults), ("roads", road_faults), ("harbors", harbor_faults)):
        for i, piece in enumerate(getattr(board, key) or ()):
            if piece.hex in shape.hex_at:
                yield from (Problem((key, i), f"{piece} {fault}") for fault in faults(piece))
            else:
                yield Problem((key, i, "hex"), f"{piece} is misplaced: {_why_off(board, piece.hex)}")


def _joined_up(board: CatanBoard, shape: Shape, player: str) -> set[int]:
    """Where a player's roads lead. They may pass a rival's building, which could have come later."""
    land = shape.hex_at
    paths = {shape.side(r.hex, r.side) for r in board.roads if r.player == player and r.hex in land}
    reached = {shape.corner(b.hex, b.corner) for b in board.buildings if b.player == player and b.hex in land}
    while more := {end for path in paths if reached.intersection(path) for end in path} - reached:
        reached |= more
    return reached


def _why_off(board: CatanBoard, cell: Cell) -> str:
    row, column = cell
    if not 1 <= row <= len(board.rows):
        return f"there is no row {row}; rows count from 1 to {len(board.rows)}"
    if not 1 <= column <= len(board.rows[row - 1]):
        return f"row {row} has no column {column}; its columns count from 1 to {len(board.rows[row - 1])}"
    return f"hex {list(cell)} is sea; name a land hex"


def _box_notices(board: CatanBoard) -> Iterator[Problem]:
    """Where the island isn't what comes in the box, and the harbors that we supply."""
    island = board.island()
    yield from (Problem(("rows",), each, "notice") for each in _odd_tiles(island))
    if "harbors" not in board.model_fields_set:
        how = f"list yours in `harbors`, or write `harbors: {'usual' if island.harbors else '[]'}`"
        yield Problem((), f"no harbors are given, so {supplied_harbors(island)}; {how}", "notice")
    elif island.harbors and (usual := usual_harbors(island.shape)):
        ours = Counter(harbor_name(each.resource) for each in island.harbors)
        if ours != (boxed := Counter(harbor_name(each.resource) for each in usual)):
            yield Problem(("harbors",), f"these aren't the box's: {_gaps(ours, boxed)}", "notice")


def supplied_harbors(island: Island) -> str:
    """What a board that lists none is played with."""
    if not island.harbors:
        return "the island has none"
    if len(island.tiles) == _HEXES["base"].total():
        return "the beginners' nine are used"
    return f"{len(island.harbors)} are put in made-up places"


def _odd_tiles(island: Island) -> Iterator[str]:
    sizes = {hexes.total(): name for name, hexes in _HEXES.items()}
    if (box := sizes.get(len(island.tiles))) is None:
        small, large = sizes
        yield f"the island has {len(island.tiles)} hexes; the box has {small}, or {large} for 5 to 6 players"
        return
    if island.hex_counts != _HEXES[box]:
        yield f"the hexes aren't the box's: {_gaps(island.hex_counts, _HEXES[box])}"
    ours = Counter(f"number {n}" for n in sorted(tile.number for tile in island.tiles if tile.number))
    if ours != (boxed := Counter(f"number {n}" for n in LETTERED_TOKENS[box])):
        yield f"the tokens aren't the box's: {_gaps(ours, boxed)}"


def _gaps(ours: Counter[str], boxed: Counter[str]) -> str:
    kinds = [kind for kind in {**ours, **boxed} if ours[kind] != boxed[kind]]
    return listed(f"{ours[kind]} of {kind} (the box has {boxed[kind]})" for kind in kinds)
