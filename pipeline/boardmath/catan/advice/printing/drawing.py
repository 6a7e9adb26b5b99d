"""The island in plain text, with its pieces, and with a star at each place that the advice names."""

import math
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from boardmath.catan.engine.setups import Setup, members
from boardmath.core.parts import Drawing
from boardmath.play.steward import Action

ACROSS = 6
"""Characters in half a hex's width."""
WIDEST = 110


def letters_for(names: Sequence[str]) -> list[str]:
    """Each player's initial, or else the first letter that is free."""
    letters: list[str] = []
    for name in names:
        letters.append(
            next(c for c in name.upper() + ascii_uppercase if c in ascii_uppercase and c not in letters)
        )
    return letters


class _Sheet:
    def __init__(self, setup: Setup) -> None:
        self.shape, self.cells = setup.island.shape, dict[tuple[int, int], str]()

    @staticmethod
    def place(xy: tuple[float, float]) -> tuple[int, int]:
        return round(-2 * xy[1] + 0.25), round(xy[0] * 2 / math.sqrt(3)) * ACROSS

    def site(self, at: int) -> tuple[int, int]:
        return self.place(self.shape.intersection_xy[at])

    def path(self, ends: tuple[int, int]) -> tuple[int, int]:
        """A slanting one is on the line of its higher end."""
        (top, first), (bottom, second) = sorted(map(self.site, ends))
        return (top + bottom) // 2, (first + second) // 2

    def write(self, place: tuple[int, int], text: str) -> None:
        for offset, character in enumerate(text, -(len(text) // 2)):
            self.cells[place[0], place[1] + offset] = character

    def lines(self) -> list[str]:
        rows, columns = (range(min(each), max(each) + 1) for each in zip(*self.cells, strict=True))
        return [("  " + "".join(self.cells.get((r, c), " ") for c in columns)).rstrip() for r in rows]


def drawn(setup: Setup, names: Sequence[str], named: Iterable[Action]) -> list[Drawing | str]:
    """Nothing, if it would be too wide for a screen."""
    sheet, shape, letters = _Sheet(setup), setup.island.shape, letters_for(names)
    for at in shape.intersections:
        sheet.write(sheet.site(at), "~" if at in setup.island.harbor_at else ".")
    for at, (cell, tile) in enumerate(zip(shape.cells, setup.island.tiles, strict=True)):
        row, column = sheet.place(shape.hex_xy[at])
        sheet.write((row - 1, column), f"{cell[0]},{cell[1]}")
        sheet.write((row, column), f"#{tile}#" if at == setup.state["robber"] else str(tile))
    for letter, player in zip(letters, setup.state["players"], strict=False):
        for at in members(player["roads"]):
            sheet.write(sheet.path(shape.paths[at]), letter.lower())
        for at in members(player["built"]):
            sheet.write(sheet.site(at), f"[{letter}]" if at in members(player["cities"]) else letter)
    for action in (each for each in named if "hex" in each):
        cell = tuple(action["hex"])
        if "corner" in action:
            sheet.write(sheet.site(shape.corner(cell, action["corner"])), "(*)")
        elif "side" in action:
            sheet.write(sheet.path(shape.side(cell, action["side"])), "*")
        else:
            row, column = sheet.place(shape.hex_xy[shape.hex_at[cell]])
            sheet.write((row - 1, column), f"*{cell[0]},{cell[1]}*")
    players = ", ".join(f"{letter} is {name}" for letter, name in zip(letters, names, strict=True))
    key = (
        f"{players}. [{letters[0]}] is a city, {letters[0].lower()} a road, ~ a harbor, # the robber and "
        "* the advice."
    )
    lines = sheet.lines()
    return [Drawing(lines), key] if max(map(len, lines)) <= WIDEST else []
