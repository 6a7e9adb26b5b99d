"""Setting out a board's pieces, cards and turn for the engine."""

from collections.abc import Sequence
from dataclasses import replace

from boardmath.catan.board.components import DEVELOPMENT_CARDS, MAX_SEATS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import by_kind, given_by, total
from boardmath.catan.board.position import Player, draft_order
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KNIGHT, common, one, packed, size
from boardmath.catan.engine.setups import Setup, empty_island, holding, words
from boardmath.catan.engine.state import NOBODY, NOWHERE, SITE_WORDS
from boardmath.catan.engine.umpire import Umpire

USUAL_HAND = 3
"""Unknown cards, for a player whose hand isn't given."""


def cleared(board: CatanBoard, seats: int) -> Setup:
    return empty_island(board.island(), seats, board.pieces, board.robber.friendly)


def setup_of(board: CatanBoard) -> Setup:
    """The board must have no `play_problems`."""
    names, position, placed = board.names_in_play, board.position(), board.placed_in_draft()
    players = () if placed == 0 else position.players
    table = Umpire(cleared(board, len(names)))
    for seat, player in enumerate(players):
        for site in player.income:
            table.place(moves.SETTLEMENT, site, seat)
    for seat, player in enumerate(players):
        for road in player.roads:
            table.place(moves.ROAD, position.island.shape.paths.index(road), seat)
    setup = table.snapshot()
    state = setup.state
    state["robber"] = NOWHERE if position.robber is None else position.robber
    for record, player in zip(state["players"], players, strict=False):
        record["cities"] = words(player.cities, SITE_WORDS)
        record["settlements_left"] = board.pieces.settlements - len(player.settlements)
        record["cities_left"] = board.pieces.cities - len(player.cities)
        # Stated points that nothing explains are kept for good.
        record["points"], record["knights"] = player.points, board.standing(player.name).knights
    for award, holder in (("longest_road", board.road_holder(position)), ("largest_army", board.army_holder)):
        state[award] = names.index(holder) if holder else NOBODY
    _set_turn(setup, board, players)
    return _with_cards(setup, board, players)


def _set_turn(setup: Setup, board: CatanBoard, players: Sequence[Player]) -> None:
    state, names, turn, placed = setup.state, board.names_in_play, board.turn, board.placed_in_draft()
    order = draft_order(len(names))
    state["placed"] = done = len(order) if placed is None else placed
    ends = [set().union(*each.roads) for each in players]
    bare = [(seat, at) for seat, each in enumerate(players) for at in each.income if at not in ends[seat]]
    is_opening = sum(len(each.roads) + len(each.cities) for each in players) == done - 1
    if is_opening and len(bare) == 1 and bare[0][0] == order[done - 1] and not turn.rolled:
        state["phase"], state["last_site"] = phases.FIRST_ROADS, bare[0][1]
        state["mover"] = state["actor"] = bare[0][0]
        return
    state["mover"] = state["actor"] = names.index(board.mover) if placed is None else order[placed]
    if placed is not None:
        return
    for record, name in zip(state["players"], names, strict=False):
        record["to_discard"] = board.standing(name).discard
    is_seven = state["players"]["to_discard"].any() or (turn.move_robber and not turn.card_played)
    state["has_rolled"] = bool(turn.rolled or turn.offer or turn.builder or is_seven)
    state["has_played_card"], state["free_roads"] = bool(turn.card_played or turn.free_roads), turn.free_roads
    state["offers"], state["refusals"] = turn.refusals + turn.trades_made + bool(turn.offer), turn.refusals
    state["phase"] = phases.AFTER_ROLL if state["has_rolled"] else phases.BEFORE_ROLL
    mover = state["players"][state["mover"]]
    seats = [(state["mover"] + places) % len(names) for places in range(len(names))]
    if owing := [seat for seat in seats if state["players"][seat]["to_discard"]]:
        state["phase"], state["actor"] = phases.DISCARDING, owing[0]
    elif turn.move_robber:
        state["phase"] = phases.MOVING_ROBBER
    elif turn.free_roads and mover["roads_left"] and (mover["leads"] & ~state["laid"]).any():
        state["phase"] = phases.FREE_ROADS
    elif turn.builder:
        state["phase"], state["actor"] = phases.BETWEEN_TURNS, names.index(turn.builder)
    elif turn.offer and (partner := board.partner) and not board.must_confirm:
        given, asked = (packed(given_by(name, turn.offer)) for name in (board.mover, partner))
        state["phase"], state["actor"] = phases.REPLYING, names.index(partner)
        state["offer"] = moves.offer_of(names.index(partner), given, asked)


def _with_cards(setup: Setup, board: CatanBoard, players: Sequence[Player]) -> Setup:
    state, names, unknown, undrawn = setup.state, board.names_in_play, [0] * MAX_SEATS, [0] * MAX_SEATS
    state["deck"] -= packed(by_kind(board.played_cards, DEVELOPMENT_CARDS))
    for seat, name in enumerate(names):
        record, standing = state["players"][seat], board.standing(name)
        record["hand"] = packed(by_kind(standing.hand))
        record["cards"] = packed(by_kind(standing.development_cards, DEVELOPMENT_CARDS))
        record["fresh"] = packed(by_kind(standing.just_bought, DEVELOPMENT_CARDS))
        unknown[seat] = total(standing.hand) - size(int(record["hand"]))
        undrawn[seat] = total(standing.development_cards) - size(int(record["cards"]))
        record["shows_cards"] = not undrawn[seat]
        state["bank"] -= record["hand"]
        state["deck"] -= record["cards"] + standing.knights * one(KNIGHT)
    for seat, player in enumerate(players):
        if board.standing(player.name).hand is not None:
            continue
        if state["phase"] > phases.FIRST_ROADS:
            unknown[seat] = min(USUAL_HAND, size(int(state["bank"])) - sum(unknown))
        elif len(player.settlements) == 2:
            is_laying = state["phase"] and state["actor"] == seat
            second = state["last_site"] if is_laying else player.settlements[1]
            cards = common(int(setup.layout[0]["sites"][second]["cards"]), int(state["bank"]))
            state["players"][seat]["hand"], state["bank"] = cards, state["bank"] - cards
    setup = replace(setup, unknown_cards=tuple(unknown), unknown_development=tuple(undrawn))
    if state["phase"] == phases.REPLYING:
        return holding(setup, int(state["mover"]), moves.given_in(int(state["offer"])))
    return setup
