"""Writing a board's island, pieces, cards and turn on a sheet, for the engine to set out."""

from typing import NamedTuple

from boardmath.catan.board.components import DEVELOPMENT_CARDS, POINTS_TO_WIN, SAFE_HAND
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Standing, by_kind, given_by
from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Player
from boardmath.catan.board.settings import Pieces
from boardmath.catan.board.terrain import ANY, RESOURCES
from boardmath.catan.engine import entry, moves
from boardmath.catan.engine.cards import packed
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.setups import Record, Setup, outline
from boardmath.catan.engine.sheet import EXACT, NOT_GIVEN, UNSTATED
from boardmath.catan.engine.state import NOBODY, NOWHERE
from boardmath.catan.engine.umpire import NO_CASE, NO_OUTCOMES
from boardmath.core.records import blank, dtype_of

_KINDS = [*RESOURCES, ANY]


class Rules(NamedTuple):
    is_friendly: bool = False
    points_to_win: int = POINTS_TO_WIN
    hand_limit: int = SAFE_HAND


def rules_of(board: CatanBoard) -> Rules:
    return Rules(board.robber.friendly, board.points_to_win, board.hand_limit)


def empty_island(island: Island, seats: int, pieces: Pieces, rules: Rules | None = None) -> Setup:
    """Before the draft."""
    return _arranged(island, _with_island(island, seats, pieces, rules or Rules()))


def cleared(board: CatanBoard, seats: int) -> Setup:
    return empty_island(board.island(), seats, board.pieces, rules_of(board))


def setup_of(board: CatanBoard) -> Setup:
    """The board must have no `play_problems`."""
    names, position = board.names_in_play, board.position()
    games = _with_island(position.island, len(names), board.pieces, rules_of(board))
    sheet = games[0]["sheet"]
    sheet["robber"] = NOWHERE if position.robber is None else position.robber
    sheet["played"] = packed(by_kind(board.played_cards, DEVELOPMENT_CARDS))
    for award, holder in (("longest_road", board.road_holder(position)), ("largest_army", board.army_holder)):
        sheet[award] = names.index(holder) if holder else NOBODY
    players = () if board.placed_in_draft() == 0 else position.players
    for holding, player in zip(sheet["holdings"], players, strict=False):
        _write_pieces(holding, position.island, player)
    for holding, name in zip(sheet["holdings"], names, strict=False):
        _write_cards(holding, board.standing(name))
    _write_turn(sheet["turn"], board)
    return _arranged(position.island, games)


def tiles_of(island: Island) -> list[tuple[int, int]]:
    return [(_KINDS.index(terrain if number else ANY), number or 0) for terrain, number in island.tiles]


def harbors_of(island: Island) -> list[tuple[int, int]]:
    paths, side = island.shape.paths, island.shape.side
    return [(paths.index(side(each.hex, each.side)), _KINDS.index(each.resource)) for each in island.harbors]


def _with_island(island: Island, seats: int, pieces: Pieces, rules: Rules) -> Record:
    games = blank(dtype_of(Game))
    games["island"] = outline(island.shape)
    layout, sheet = games[0]["island"], games[0]["sheet"]
    for name, value in (rules._asdict() | {"seats": seats}).items():
        layout[name] = value
    tiles, harbors = tiles_of(island), harbors_of(island)
    sheet["tiles"][: len(tiles)], sheet["harbor_count"] = tiles, len(harbors)
    sheet["harbors"][: len(harbors)] = harbors
    for piece, count in pieces:
        sheet["pieces"][piece] = count
    sheet["robber"] = NOWHERE if island.first_desert is None else island.first_desert
    sheet["longest_road"] = sheet["largest_army"] = NOBODY
    sheet["holdings"]["points"], sheet["holdings"]["hand_count"] = UNSTATED, NOT_GIVEN
    return games


def _arranged(island: Island, games: Record) -> Setup:
    entry.attend(games, NO_CASE, entry.ARRANGE, 0, 0, 0, NO_OUTCOMES, 0)
    unknown = (tuple(games[0][name].tolist()) for name in ("unknown_cards", "unknown_development"))
    return Setup(island, games["island"].copy(), games["start"].copy(), *unknown)


def _write_pieces(holding: Record, island: Island, player: Player) -> None:
    buildings = [(site, cards > 1) for site, cards in player.income.items()]
    holding["building_count"], holding["road_count"] = len(buildings), len(player.roads)
    holding["buildings"][: len(buildings)], holding["points"] = buildings, player.points
    holding["roads"][: len(player.roads)] = [island.shape.paths.index(road) for road in player.roads]


def _write_cards(holding: Record, standing: Standing) -> None:
    hand, cards = standing.hand, standing.development_cards
    holding["hand"], holding["cards"] = packed(by_kind(hand)), packed(by_kind(cards, DEVELOPMENT_CARDS))
    holding["hand_count"] = NOT_GIVEN if hand is None else hand if isinstance(hand, int) else EXACT
    holding["card_count"] = cards if isinstance(cards, int) else EXACT
    holding["fresh"] = packed(by_kind(standing.just_bought, DEVELOPMENT_CARDS))
    holding["knights"], holding["to_discard"] = standing.knights, standing.discard


def _write_turn(record: Record, board: CatanBoard) -> None:
    names, turn = board.names_in_play, board.turn
    for name in ("rolled", "card_played", "move_robber", "free_roads", "refusals", "trades_made"):
        record[name] = getattr(turn, name)
    record["mover"], record["is_answered"] = names.index(board.mover), board.must_confirm
    record["builder"] = names.index(turn.builder) if turn.builder else NOBODY
    if turn.offer and (partner := board.partner):
        given, asked = (packed(given_by(name, turn.offer)) for name in (board.mover, partner))
        record["offer"] = moves.offer_of(names.index(partner), given, asked)
