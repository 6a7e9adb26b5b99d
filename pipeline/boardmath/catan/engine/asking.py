"""A strategy's next action in a position."""

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.catanatron.ways import TableOffer
from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Standing, Transfer, by_kind, total
from boardmath.catan.board.shape import Cell
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_of, named
from boardmath.catan.engine.cards import beyond, packed
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.setups import Setup, around_trade
from boardmath.catan.engine.umpire import EXPERT, Umpire
from boardmath.catan.steward.match import NO_VICTIM
from boardmath.catan.strategies.expert.trading import MOST_OFFERS
from boardmath.errors import InputError
from boardmath.play.steward import Action

ENDINGS = 32
"""How many ways the rest of a turn is played, to judge a position in the middle of it."""
_NEED_THE_HAND = (phases.AFTER_ROLL, phases.BETWEEN_TURNS, phases.DISCARDING, phases.REPLYING)

SecondLook = Callable[[Setup, Sequence[str], Strategy, Sequence[Cell]], Action | None]
"""A second opinion on the actor's next action, given any hexes that the robber may not go to."""


def instant_chances(setup: Setup) -> NDArray[np.float64]:
    """The evaluator judges the moment before a roll, so experts first finish the draft or the turn."""
    table, found = Umpire(setup), []
    is_certain = setup.state["phase"] <= phases.BEFORE_ROLL
    for ending in range(1 if is_certain else ENDINGS):
        table.play_until(phases.BEFORE_ROLL, 0, 0, ending)
        found.append(table.chances_now())
    return np.asarray(np.mean(found, axis=0))


def around_last_trade(
    setup: Setup, names: Sequence[str], transfers: Sequence[Transfer]
) -> tuple[Setup, Setup]:
    """No other offer is made this turn, or an expert who declined might make the same trade at once."""
    before, after = around_trade(setup, names, transfers)
    if before.state["has_rolled"]:
        before.state["offers"] = after.state["offers"] = MOST_OFFERS
    return before, after


def instant_change(setup: Setup, names: Sequence[str], transfers: Sequence[Transfer]) -> list[float]:
    """What a trade does to each seat's chance."""
    before, after = map(instant_chances, around_last_trade(setup, names, transfers))
    return list((after - before).tolist())


def decide(
    board: CatanBoard, player: str, strategy: Strategy, second_look: SecondLook | None = None
) -> Action:
    names = board.names_in_play
    is_waiting = board.turn.offer or board.turn.builder or board.standing(player).discard
    if board.to_move is None and not is_waiting and board.placed_in_draft() is None:
        board = board.model_copy(update={"to_move": player})
    setup, me = setup_of(board), names.index(player)
    state, ways = setup.state, board.ways
    if ways.asks_the_mover and player == board.mover:
        return {"action": "decline"}
    if state["players"][me]["to_discard"]:
        state["actor"] = me  # everyone discards at once
    if state["actor"] != me:
        raise InputError(f"{player} has nothing to decide: the next move is {names[state['actor']]}'s")
    if board.standing(player).hand is None:
        setup = setup.knowing_only(me)
    if setup.unknown_cards[me] and state["phase"] in _NEED_THE_HAND:
        raise InputError(f"players.{player}.hand: to decide, {player} needs their hand by resource")
    if setup.unknown_development[me] and state["phase"] in (phases.BEFORE_ROLL, phases.AFTER_ROLL):
        raise InputError(f"players.{player}.development_cards: to decide, {player} needs them by kind")
    if not ways.can_trade:
        strategy = strategy.model_copy(update={"trades": False})
    # Only for this one decision, so a card that is barred before the roll can be played after it.
    fresh, barred = int(state["players"][me]["fresh"]), packed(by_kind(ways.barred_cards, DEVELOPMENT_CARDS))
    state["players"][me]["fresh"] += beyond(barred, fresh)
    table = _seen_by(setup, me, strategy)
    if table.now["phase"] == phases.OVER:
        raise InputError(f"the game is over: {names[state['mover']]} has won")
    if board.must_confirm:
        partner = _best_partner(board) if strategy.trades else None
        return {"action": "confirm trade", "with": partner} if partner else {"action": "cancel trade"}
    if ways.declined and strategy == EXPERT and state["phase"] == phases.AFTER_ROLL:
        _pass_over(table, ways.declined)
    start = table.snapshot()
    has_choice, made = len(table.legal()) > 1, whole_decision(table)
    action = action_of(start, names, made)
    if action["action"] == "move robber" and tuple(action["hex"]) in ways.barred_hexes:
        start.layout["is_friendly"] = False  # Catanatron has said whom it spares
        best = robberies(Umpire(start), names, ways.barred_hexes)[0]
        action |= {"hex": list(start.island.shape.cells[best.hex]), "steal_from": best.victim}
    if second_look and has_choice and kind_of(made[0]) < moves.OFFER:
        return second_look(start, names, strategy, ways.barred_hexes) or action
    return action


class Robbery(NamedTuple):
    hex: int
    victim: str | None
    chance: float


def robberies(table: Umpire, names: Sequence[str], barred: Sequence[Cell] = ()) -> list[Robbery]:
    """Each hex with its best victim, best first, for an expert who must move the robber now."""
    found: dict[int, Robbery] = {}
    for move, chance in table.options():
        victim = None if more_of(move) == NO_VICTIM else names[more_of(move)]
        found.setdefault(what_of(move), Robbery(what_of(move), victim, chance))
    return [each for each in found.values() if table.setup.island.shape.cells[each.hex] not in barred]


def _pass_over(table: Umpire, declined: Sequence[TableOffer]) -> None:
    """An expert counts refusals down its list of offers, but these were refused by everyone."""
    weighed = table.options("offers")
    offers = [TableOffer(give=named(given_in(move)), get=named(asked_in(move))) for move, _ in weighed]
    table.now["refusals"] = next((i for i, each in enumerate(offers) if each not in declined), len(offers))


def _best_partner(board: CatanBoard) -> str | None:
    """Of those who accepted, the one who leaves the mover the best chance. None if no trade is better."""
    names, me = board.names_in_play, board.names_in_play.index(board.mover)
    counted = {name: _face_down(each) for name, each in board.players.items() if name != board.mover}
    setup = setup_of(board.model_copy(update={"players": board.players | counted}))
    gains = {name: instant_change(setup, names, board.offer_to(name))[me] for name in board.turn.accepted_by}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 0 else None


def _face_down(rival: Standing) -> Standing:
    hand, cards = None if rival.hand is None else total(rival.hand), total(rival.development_cards)
    return rival.model_copy(update={"hand": hand, "development_cards": cards, "just_bought": {}})


def _seen_by(setup: Setup, me: int, strategy: Strategy) -> Umpire:
    """The rivals' hands are face down, whatever the position says of them."""
    table = Umpire(setup, [strategy] * setup.seats)
    table.start_from(setup, number=zlib.crc32(setup.state["players"][me].tobytes()))
    for seat, player in enumerate(table.now["players"]):
        player["hidden"] = 0 if seat == me else player["hand"]
    if table.now["phase"] == phases.REPLYING:
        table.now["players"][table.now["mover"]]["hidden"] -= given_in(int(table.now["offer"]))
    return table


def whole_decision(table: Umpire) -> list[int]:
    """One move, or all of those that make up a discard or a robbery."""
    me, made = int(table.now["actor"]), [table.choose()]
    while kind_of(made[0]) in (moves.DISCARD, moves.MOVE_ROBBER) and kind_of(made[-1]) != moves.STEAL:
        table.make(made[-1])
        if table.now["phase"] != phases.STEALING and not table.now["players"][me]["to_discard"]:
            break
        table.now["actor"] = me
        made.append(table.choose())
    return made
