"""Fresh copies of the entries' actions, which take most of a step's time unless each is written out."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from boardmath.catan.board.island import Island
from boardmath.catan.board.shape import Shape
from boardmath.catan.steward.vocabulary import action_of_entry
from boardmath.play.steward import Action

Copier = Callable[[], Action]


class Copiers(dict[int, Copier]):
    """By entry. They serve every island of one shape."""

    island: Island

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.actions = names, dict[int, Action]()

    def __missing__(self, entry: int) -> Copier:
        self.actions[entry] = action_of_entry(self.island, self.names, entry)
        return self.setdefault(entry, _copier(self.actions[entry]))


def copiers_for(island: Island, names: tuple[str, ...]) -> Copiers:
    copiers = _kept(island.shape, names)
    copiers.island = island
    return copiers


@lru_cache(maxsize=16)
def _kept(shape: Shape, names: tuple[str, ...]) -> Copiers:
    return Copiers(names)


def _copier(action: Action) -> Copier:
    kind = action["action"]
    if "hex" in action:
        (row, column), key = action["hex"], list(action)[-1]
        value = action[key]
        return lambda: {"action": kind, "hex": [row, column], key: value}
    if "transfers" in action:
        (me, partner, given), (_, _, asked) = (each.values() for each in action["transfers"])
        return lambda: {
            "action": kind,
            "transfers": [
                {"from": me, "to": partner, "cards": given.copy()},
                {"from": partner, "to": me, "cards": asked.copy()},
            ],
        }
    if "give" in action:
        give, get = action["give"], action["get"]
        return lambda: {"action": kind, "give": give.copy(), "get": get.copy()}
    if "cards" in action:
        cards = action["cards"]
        return lambda: {"action": kind, "cards": cards.copy()}
    return action.copy
