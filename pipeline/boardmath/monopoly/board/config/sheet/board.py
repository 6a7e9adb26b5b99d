"""A board config from a sheet, completed from a model board: the classic one, or the one it extends."""

from statistics import median
from typing import Any

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Spot
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded
from boardmath.inputs.tree import grown
from boardmath.monopoly.board.config.board import MAX_SQUARES, Board, Card, MoveTo
from boardmath.monopoly.board.config.sheet.headings import RENTS
from boardmath.monopoly.board.config.sheet.placement import Placement, place_rows
from boardmath.monopoly.board.config.sheet.squares import Fields, SquareReader
from boardmath.monopoly.board.config.sheet.words import COLORS


def board_keys(table: Table, own: dict[str, Any], model: Board, inherits: bool) -> dict[str, Any]:
    if len(table.rows) > MAX_SQUARES:
        table.tell(f"the sheet has {len(table.rows):,} squares; the limit is {MAX_SQUARES:,}")
        return {"squares": [{"name": "Go", "kind": "go"}]}
    placement = place_rows(table, model)
    squares = SquareReader(table, placement, model).squares()
    _name_groups(squares, placement, table, model)
    file = table.spot.file
    spots = [
        entry.row.spot if entry else Spot(file, 0, f"position {position}, taken from {model.name}")
        for position, entry in enumerate(placement.entries)
    ]
    keys: dict[str, Any] = {"squares": [grown(*pair) for pair in zip(squares, spots, strict=True)]}
    own_decks = own["decks"] if isinstance(own.get("decks"), dict) else {}
    if decks := _decks(squares, placement, table, model, set(own_decks), inherits):
        keys["decks"] = decks
    if currency := table.currency(("price", "house_cost", *RENTS)):
        keys["currency"] = currency
    if not inherits and "rules" not in own and not placement.failed:
        _tell_of_rules(squares, table, model, "dice" in own)
    return keys


def _name_groups(squares: list[Fields], placement: Placement, table: Table, model: Board) -> None:
    """Gives each group one spelling, which for a color is the one that configs use: `light blue`."""
    streets = {position: square for position, square in enumerate(squares) if square["kind"] == "street"}
    listed_streets = {p: street for p, street in streets.items() if placement.entries[p] and street["group"]}
    spellings: dict[str, str] = {}
    for street in listed_streets.values():
        group = street["group"].removesuffix(".0")
        shade = COLORS.fullmatch(folded(group))
        spelling = " ".join(filter(None, shade.groups())) if shade else group
        street["group"] = spellings.setdefault(folded(group) or group, spelling)
    twins = model.streets() if placement.fits else {}
    pairs = {(street["group"], twins[p].group) for p, street in listed_streets.items() if p in twins}
    numbered = all(group.isdecimal() for group in spellings.values())
    if pairs and numbered and len(pairs) == len(spellings) == len({color for _, color in pairs}):
        table.tell(f"the numbered groups are named after the colors of {model.name}", "notice")
        for street in listed_streets.values():
            street["group"] = dict(pairs)[street["group"]]
        return
    # A street that was left out, or has no group, joins its neighbors' group.
    renamed = {color: group for group, color in sorted(pairs)}
    last = "?"
    for position, street in streets.items():
        if position not in listed_streets:
            color = twins[position].group if position in twins else last
            street["group"] = renamed.get(color, color)
        last = street["group"]


def _decks(
    squares: list[Fields], placement: Placement, table: Table, model: Board, own: set[str], inherits: bool
) -> dict[str, list[Fields]]:
    """The model's decks that this board needs, with each card leading to the same position as before."""
    drawn = list(dict.fromkeys(square["deck"] for square in squares if square["kind"] == "card"))
    wanted = [deck for deck in (model.decks if inherits else drawn) if deck not in own]
    if placement.failed:
        return {deck: [] for deck in (*wanted, *drawn) if deck not in own}
    usable = [deck for deck in wanted if placement.fits and _deck_fits(deck, squares, model)]
    moved: dict[str, str] = {}
    decks = {deck: [_card(card, squares, model, moved) for card in model.decks[deck]] for deck in usable}
    if moved:
        changes = listed(f"{new} for {old}" for old, new in moved.items())
        table.tell(f"cards lead to the same positions as on {model.name}: {changes}", "notice")
    if inherits:
        return decks
    if usable:
        table.tell(f"taken from {model.name}: the cards of {listed(sorted(map(quoted, usable)))}", "notice")
    if missing := [deck for deck in wanted if deck not in usable]:
        same_size = len(squares) == len(model.squares)
        layouts = (
            "its layout differs" if same_size else f"it has {len(squares)} squares, not {len(model.squares)}"
        )
        why = f"{model.name} has no such deck" if missing[0] not in model.decks else layouts
        unordered = same_size and not table.headings.keys() & {"position", "counter"}
        table.tell(
            f"this board needs its own cards for {listed(map(quoted, missing))}, as {why}; list them under "
            f"'decks' in a YAML board with 'squares: {table.spot.file.name}'"
            + (", or add a column 'position' if the rows aren't in order of play" if unordered else "")
        )
    return decks | {deck: [] for deck in missing}


def _deck_fits(deck: str, squares: list[Fields], model: Board) -> bool:
    """Whether each card that names a square would lead to one of the same kind."""
    if deck not in model.decks:
        return False
    targets = (model.destination(card, 0) or 0 for card in model.decks[deck] if isinstance(card, MoveTo))
    return all(squares[position]["kind"] == model.squares[position].kind for position in targets)


def _card(card: Card, squares: list[Fields], model: Board, moved: dict[str, str]) -> Fields:
    fields = card.model_dump()
    if isinstance(card, MoveTo) and isinstance(card.to, str):
        position = model.positions_named(card.to)[0]
        name = squares[position]["name"]
        namesakes = sum(square["name"].casefold() == name.casefold() for square in squares)
        fields["to"] = name if namesakes == 1 else position
        if name.casefold() != card.to.casefold():
            moved[card.to] = name
    return fields


def _tell_of_rules(squares: list[Fields], table: Table, model: Board, has_dice: bool) -> None:
    rules = model.rules
    table.tell(
        f"taken from {model.name}: {'' if has_dice else 'two six-sided dice and '}the rules, with a "
        f"salary of {rules.salary}, starting cash of {rules.starting_cash}, {rules.houses} houses and "
        f"{rules.hotels} hotels",
        "notice",
    )
    prices = [square["price"] for square in squares if square.get("price")]
    usual = median(deed.price for deed in model.deeds().values())
    if prices and not usual / 5 < median(prices) < usual * 5:
        table.tell(
            f"a typical deed costs {median(prices):,.0f} here and {usual:,.0f} on {model.name}, whose "
            "salary, cash and cards won't suit whole games; set 'rules' and 'decks' in a YAML board",
            "warning",
        )
