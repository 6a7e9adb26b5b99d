"""Boards to train on: the classic one, others like it, and ones made up from nothing."""

from typing import Any

import numpy as np

from boardmath.monopoly.board.config import Board

Random = np.random.Generator
Values = dict[str, Any]

AS_IT_IS, ALTERED = 0.45, 0.15
"""The shares of the classic board and of altered ones. The rest are made up."""
STRANGE = 0.25
"""Late in training, this share is set aside first for boards that are further from the classic one."""
_HOUSE_RULES = {
    "free_parking_jackpot": True, "double_salary_on_go": True, "auctions": False, "unlimited_houses": True,
    "rent_in_jail": False,
}  # fmt: skip


def random_board(classic: Board, random: Random, is_late: bool) -> Board:
    is_strange = is_late and random.random() < STRANGE
    kind = 1 if is_strange else random.random()
    if kind < AS_IT_IS:
        return classic
    values = classic.model_dump(mode="json")
    if kind > AS_IT_IS + ALTERED:
        values = _made_up(values, random, is_strange)
    _alter(values, random)
    return Board.model_validate(values)


def _factor(random: Random, spread: float) -> float:
    return float(np.exp(random.normal(0, spread)))


def _alter(board: Values, random: Random) -> None:
    """Other rents, costs and rules."""
    spread, rules = random.uniform(0, 0.3), board["rules"]
    level, factors = _factor(random, spread), dict[str, list[float]]()
    for square in board["squares"]:
        if square["kind"] == "street":
            drawn = [_factor(random, spread) for _ in range(3)]
            rent, cost, price = factors.setdefault(square["group"], drawn)
            square["rents"] = [round(each * rent * level) for each in square["rents"]]
            square["house_cost"] = round(square["house_cost"] * cost)
            square["price"] = round(square["price"] * price)
    for name in ("salary", "starting_cash", "houses"):
        rules[name] = round(rules[name] * _factor(random, spread))
    rules |= {name: value for name, value in _HOUSE_RULES.items() if random.random() < 0.12}


def _made_up(classic: Values, random: Random, is_strange: bool) -> Values:
    """From 4 to 13 color groups, each a copy of a classic one with 2 to 4 streets, and as much else.

    On a strange board most groups are of one size, other dice are common, and there may be just one.
    """
    by_kind: dict[str, list[Values]] = {}
    for square in classic["squares"]:
        by_kind.setdefault(square["kind"], []).append(square)
    groups = int(random.integers(4, 14))
    originals = list(dict.fromkeys(each["group"] for each in by_kind["street"]))
    squares, by_size = [], random.dirichlet([0.4, 0.4, 0.6]) if is_strange else [0.3, 0.58, 0.12]
    for group, original in enumerate(np.sort(random.integers(len(originals), size=groups))):
        streets = [each for each in by_kind["street"] if each["group"] == originals[original]]
        chosen = np.sort(random.integers(len(streets), size=random.choice([2, 3, 4], p=by_size)))
        squares += [streets[each] | {"group": f"group {group}"} for each in chosen]
    counts = {"railroad": min(4, random.poisson(groups / 2)), "utility": int(random.integers(3))}
    counts |= {"tax": random.poisson(groups / 4), "card": 1 + random.poisson(groups * 0.6)}
    for kind, count in counts.items():
        for each in random.integers(len(by_kind[kind]), size=count):
            squares.insert(random.integers(len(squares) + 1), by_kind[kind][each])
    for quarter, kind in enumerate(["go", "jail", "free_parking", "go_to_jail"]):
        squares.insert(quarter * (len(squares) + 4 - quarter) // 4, by_kind[kind][0])
    deeds = [at for at, square in enumerate(squares) if "price" in square]
    decks = {
        name: [
            card | {"to": int(random.choice(deeds))} if card.get("to", "Go") != "Go" else card
            for card in cards
            if counts.get(card.get("kind"), 1)
        ]
        for name, cards in classic["decks"].items()
    }
    size = groups / len(originals)
    rules = {name: round(classic["rules"][name] * size) for name in ("houses", "hotels", "starting_cash")}
    rules["salary"] = round(classic["rules"]["salary"] * size ** random.random())
    faces = int(random.choice([4, 6, 8], p=[0.15, 0.5, 0.35] if is_strange else [0.12, 0.76, 0.12]))
    return classic | {
        "squares": [each | {"name": f"square {at}" if at else "Go"} for at, each in enumerate(squares)],
        "decks": decks,
        "rules": classic["rules"] | rules,
        "dice": [faces] * (1 if is_strange and random.random() < 0.2 else 2),
    }
