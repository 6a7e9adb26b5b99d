"""Small boards for tests: written out, or random and valid."""

import random

from hypothesis import strategies as st

from boardmath.monopoly.board.config import Board
from tests.support import problems_of


def street(group, rents=(2, 10, 30, 90, 160, 250), house_cost=50, price=100):
    return {"kind": "street", "group": group, "price": price, "house_cost": house_cost, "rents": rents}


def card_square(deck):
    return {"kind": "card", "deck": deck}


def board_of(squares, **settings):
    """A square may be given by its kind alone. Squares are named after their positions."""
    spelled = [{"kind": each} if isinstance(each, str) else each for each in squares]
    named = [{"name": f"square {position}"} | each for position, each in enumerate(spelled)]
    return Board.model_validate({"name": "test", "squares": named} | settings)


def is_valid(board):
    return all(problem.severity != "error" for problem in problems_of(board))


def random_board(seed):
    rng = random.Random(seed)
    while not is_valid(board := _attempt(rng)):
        pass
    return board


def turn_card_board(seed):
    """A third of its squares draw from a deck that gives rolls and takes turns."""
    rng = random.Random(seed)
    while True:
        data = random_board(rng.random()).model_dump()
        for square in rng.sample(data["squares"], 1 + len(data["squares"]) // 3):
            if square["kind"] != "jail":
                name = square["name"]
                square.clear()
                square.update(card_square("a"), name=name)
        data["decks"]["a"] += (
            {"action": "miss_turn", "copies": rng.randint(0, 2)},
            {"action": "roll_again", "copies": rng.randint(1, 3)},
        )
        if is_valid(board := Board.model_validate(data)):
            return board


boards = st.integers(0, 10**6).map(random_board)
turn_card_boards = st.integers(0, 10**6).map(turn_card_board)


def _attempt(rng):
    size = rng.randint(3, 14)
    squares = ["go", *(_square(rng) for _ in range(size - 1))]
    if rng.random() < 0.8:
        squares[rng.randrange(size)] = "jail"
    rules = {
        "doubles_to_jail": rng.randint(0, 3),
        "jail_turns": rng.randint(1, 3),
        "houses": rng.randint(0, 14),
        "hotels": rng.randint(0, 4),
        "unlimited_houses": rng.random() < 0.1,
        "utility_fresh_roll": rng.random() < 0.3,
    }
    decks = {name: [_card(rng, size) for _ in range(rng.randint(0, 4))] for name in "ab"}
    dice = rng.choice([[1], [2], [6], [1, 1], [2, 2], [3, 3], [2, 5], [6, 6], [2, 2, 3]])
    return board_of(squares, dice=dice, rules=rules, decks=decks)


def _square(rng):
    # Few distinct rents, so that ties are common. Sometimes they fall.
    rents = [rng.choice([0, 10, 20, 60, 200]) for _ in range(6)]
    rents = rents if rng.random() < 0.2 else sorted(rents)
    deed = street(rng.choice("xyz"), rents, rng.choice([50, 50, 50, 70, 33]), rng.choice([0, 100, 160]))
    railroad = {"kind": "railroad", "price": 200, "rents": [25, 50, 100]}
    utility = {"kind": "utility", "price": 150, "dice_multipliers": [4, 10]}
    return rng.choice([*[deed] * 5, card_square("a"), card_square("b"), railroad, utility, "go_to_jail"])


def _card(rng, size):
    nearest = {"action": "advance_to_nearest", "rent_multiplier": rng.randint(1, 2)}
    card = rng.choice(
        [
            {"action": rng.choice(["advance", "go_back"]), "to": rng.randrange(size)},
            {"action": "advance", "to": f"Square {rng.randrange(size)}"},
            {"action": "move", "steps": rng.randint(-4, 4)},
            nearest | {"kind": "railroad"},
            nearest | {"kind": "utility", "dice_multiplier": rng.choice([None, 10])},
            {"action": "go_to_jail"},
            {"action": "collect", "amount": 10},
            {"action": "miss_turn"},
            {"action": "roll_again"},
            {
                "action": "pay_or_draw",
                "amount": 10,
                "deck": rng.choice("ab"),
                "choice": rng.choice(["pay", "draw"]),
            },
        ]
    )
    return card | {"copies": rng.randint(0, 3)}
