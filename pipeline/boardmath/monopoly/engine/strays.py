"""Houses on a group that isn't in one hand. Our rules can't produce them, but other engines' can."""

from dataclasses import replace

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.asking import Step
from boardmath.monopoly.engine.state import Deal, GameState


def strays(board: Board, state: GameState) -> list[int]:
    """The streets that they stand on."""
    groups = board.groups().values() if any(state.buildings) else ()
    broken = (streets for streets in groups if len({state.owners[at] for at in streets}) > 1)
    return [at for streets in broken for at in streets if state.buildings[at]]


def razed(board: Board, state: GameState) -> GameState:
    """For valuing: the streets count as bare."""
    gone = strays(board, state)
    return replace(state, buildings=tuple(0 if at in gone else n for at, n in enumerate(state.buildings)))


def set_aside(board: Board, state: GameState) -> GameState:
    """For acting: the streets can't be mortgaged or traded, so they count as nobody's."""
    gone = strays(board, state)
    owners = tuple(None if at in gone else owner for at, owner in enumerate(state.owners))
    return replace(razed(board, state), owners=owners, mortgaged=state.mortgaged.difference(gone))


def sold_one(board: Board, state: GameState, position: int) -> tuple[GameState, Step]:
    refund, buildings = board.streets()[position].house_cost // 2, [*state.buildings]
    buildings[position] -= 1
    paid = state.after(Deal({}, {state.owners[position] or 0: refund}), board)
    return replace(paid, buildings=tuple(buildings)), Step("sell", position, refund, buildings[position])
