"""Boards and states for the simulator's tests."""

from functools import cache

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.names import find_deed
from boardmath.monopoly.engine.state import GameState, PlayerState

builtin = cache(CATALOG.builtin)
FOUR = ["growth", "npv", "trading", "no-trade"]


def classic(dice=(6, 6), decks=None, **rules):
    data = builtin("us-classic").model_dump()
    return Board.model_validate(
        data | {"dice": dice, "rules": data["rules"] | rules, "decks": data["decks"] | (decks or {})}
    )


def odd_cards(**rules):
    """The classic squares with every kind of card, and odd prices that show any slip in rounding."""
    data = classic(**rules).model_dump()
    for square in data["squares"]:
        square.update({key: square[key] + 3 for key in ("price", "house_cost") if key in square})
    data["squares"][4]["or_percent"] = 10
    data["decks"]["chest"] += (
        {"action": "go_back", "to": 0},
        {"action": "go_back", "to": 39},
        {"action": "move", "steps": 45},
        {"action": "move", "steps": -5},
        {"action": "advance", "to": 2},
        {"action": "pay_or_draw", "amount": 10, "deck": "chance", "choice": "draw"},
        {"action": "pay_or_draw", "amount": 10, "deck": "chance"},
        {"action": "advance_to_nearest", "kind": "utility", "rent_multiplier": 3},
        {"action": "collect_from_each_player", "amount": 400},
        {"action": "pay_each_player", "amount": 300},
        {"action": "jail_free", "copies": 2},
    )
    return Board.model_validate(data)


def turn_cards(**rules):
    """Those cards, with many that give a roll or take a turn, and a card square within a double of jail."""
    data = odd_cards(**rules).model_dump()
    data["squares"][20].update(kind="card", deck="chance")
    data["decks"]["chance"] += ({"action": "miss_turn", "copies": 6}, {"action": "roll_again", "copies": 12})
    return Board.model_validate(data)


def long_board(laps):
    """The classic squares, several times over."""
    data, squares = classic().model_dump(), []
    for lap in range(laps):
        for square in data["squares"]:
            square = square | {"name": f"{square['name']} {lap}" if lap else square["name"]}
            if "group" in square:
                square["group"] += f" {lap}"
            elif lap and square["kind"] in ("go", "jail"):
                square["kind"] = "free_parking"
            elif square["kind"] == "railroad":
                square["rents"] = [25 * (n + 1) for n in range(4 * laps)]
            elif square["kind"] == "utility":
                square["dice_multipliers"] = [4 * (n + 1) for n in range(2 * laps)]
            squares.append(square)
    return Board.model_validate(data | {"squares": squares})


def tiny_board():
    """Shorter than a throw, and with no jail."""
    street = {
        "kind": "street",
        "group": "red",
        "price": 61,
        "house_cost": 25,
        "rents": [9, 30, 90, 200, 300, 400],
    }
    squares = [{"name": "Go", "kind": "go"}, street | {"name": "A"}, street | {"name": "B"}]
    squares += [
        {"name": "Tax", "kind": "tax", "amount": 75},
        {"name": "Empty", "kind": "card", "deck": "empty"},
    ]
    return Board.model_validate({"squares": squares, "decks": {"empty": []}, "rules": {"salary": 15}})


def state_of(board, *players, mortgaged=(), to_move=0):
    """Each player is a PlayerState or their cash, with a mapping from deed to buildings."""
    owners, buildings = [None] * len(board.squares), [0] * len(board.squares)
    for me, (_, deeds) in enumerate(players):
        for name, count in deeds.items():
            owners[find_deed(board, name)], buildings[find_deed(board, name)] = me, count
    states = tuple(PlayerState(each) if isinstance(each, int) else each for each, _ in players)
    mortgages = frozenset(find_deed(board, name) for name in mortgaged)
    return GameState(states, tuple(owners), tuple(buildings), mortgages, to_move)
