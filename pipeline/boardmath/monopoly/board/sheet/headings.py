"""What the columns of a board's sheet mean."""

from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.headings import Headings, Role
from boardmath.inputs.sheets.words import folded
from boardmath.monopoly.board.sheet.words import CORNERS, DECKS, HEADINGS, KINDS, WORKSHEETS

_ROLES = {
    Role("name"): "name",
    Role("square"): "square, deed, square deed",  # a name, a kind or a position, by what the column holds
    Role("kind"): "kind",
    Role("group"): "group, color group, group name, color group name",
    Role("group", 1): "color, color name",
    Role("group", 2): "group number, color number, color group number",
    Role("position"): "position, position number",
    Role("position", 1): "square number",
    Role("counter"): "number, deed number",
    Role("price"): "cost, buy, buy cost",
    Role("price", 1): "bare cost",
    Role("value"): "value",
    Role("house_cost"): "house cost, build cost, build house cost, house hotel cost, buy house cost",
    Role("house_cost", 1): "build, house",
    Role("hotel_cost"): "hotel cost, build hotel cost",
    Role("rent0"): "rent, bare rent, bare house rent, number house rent, number house, bare house",
    Role("rent0", 1): "bare",
    Role("rent1", 1): "house rent",
    Role("rent5"): "hotel, hotel rent, build hotel rent",
    Role("group_rent"): "group rent, color group rent, full group rent, full color group rent, "
    "full rent, color rent",
    Role("amount"): "tax, amount, tax amount",
    Role("deck"): "deck",
}


class _BoardHeadings(Headings):
    naming_roles = ("name", "square")
    text_roles = ("name", "kind", "group", "deck")
    telling_roles = ("position", "counter", "kind", "group")
    unused_roles = ("group_rent", "hotel_cost")
    companions = WORKSHEETS

    def roles_in(self, row: list[str]) -> list[Role | None]:
        # Bare numbers are headings only as a run; otherwise this is a row of data.
        are_levels = {"1", "2", "3", "4"} <= set(row)
        return super().roles_in([text if are_levels or not folded(text).isdecimal() else "" for text in row])

    def role_for(self, meanings: frozenset[str]) -> Role | None:
        levels = [word for word in meanings if word.isdecimal()]
        if len(levels) == 1:
            return _rent_role(int(levels[0]), meanings - {levels[0], "deed"})
        return super().role_for(meanings) or super().role_for(meanings - {"square", "deed"})

    def settled(self, roles: dict[int, Role], columns: list[list[str]]) -> dict[int, Role]:
        given = {role.name for role in roles.values()}
        settled = {}
        for index, role in roles.items():
            filled = [text for text in columns[index] if not cells.is_blank(text)]
            numbers = [number for number in map(cells.figure, filled) if number is not None]
            numeric = len(numbers) > len(filled) / 2
            kinds = sum(folded(text) in KINDS for text in filled) > len(filled) * 0.6
            if role.name == "square":
                role = Role("position", 1) if numeric else Role("kind", 1) if kinds else Role("name", 1)
            elif role.name == "counter":
                if not numeric or len(set(numbers)) < len(filled) * 0.8:
                    continue
                # Of two counters, one that only numbers the rows is the less likely to give positions.
                role = Role("counter", 1000 * is_run(numbers) + index)
            elif role.name == "value":
                # Beside a price, it is a tax's amount only if the deeds have none.
                prices = (columns[i] for i, each in roles.items() if each.name == "price")
                pairs = (pair for column in prices for pair in zip(column, columns[index], strict=True))
                both = sum(all(map(cells.figure, pair)) for pair in pairs)
                if both > 2 and "house_cost" in given:
                    continue
                role = Role("price") if both > 2 else Role("amount" if "price" in given else "price", 2)
            elif role.name == "kind" and "group" not in given and not kinds and not numeric:
                role = Role("group", 2)
            elif role.name.startswith("rent") and "rent6" in given and "rent0" not in given:
                role = Role(f"rent{int(role.name[4:]) - 1}", role.doubt)  # rent1 to rent6
            settled[index] = role
        if any(role.name == "position" for role in settled.values()):
            settled = {index: role for index, role in settled.items() if role.name != "counter"}
        return {index: role for index, role in settled.items() if role.name != "rent6"}

    def stands_alone(self, name: str) -> bool:
        return KINDS.get(folded(name)) in (*CORNERS, *DECKS, "tax")


BOARD_HEADINGS = _BoardHeadings(
    HEADINGS,
    _ROLES,
    "a board has a row for each square, under headings such as name, position, group, price, "
    "house cost, rent, 1 house, 2 houses, 3 houses, 4 houses and hotel",
)


def _rent_role(level: int, words: frozenset[str]) -> Role | None:
    if level == 1 and words in ({"cost", "house"}, {"cost", "hotel"}):  # as in "Prix d'une maison"
        return Role("house_cost" if "house" in words else "hotel_cost")
    if "owned" in words and words <= {"owned", "rent"}:
        return Role(f"owned{level}")
    if "hotel" in words and words <= {"hotel", "rent"}:
        return Role("rent5") if level == 1 else None
    if level <= 6 and words <= {"rent", "house", "build", "level"}:
        return Role(f"rent{level}", doubt=0 if words else 2)
    return None


def is_run(numbers: list[int]) -> bool:
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))
