"""A board config from a sheet, completed from a model board: the classic one, or the one it extends."""

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Spot
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded
from boardmath.inputs.tree import Fields, grown, merged_values
from boardmath.monopoly.board.config import MAX_SQUARES, Board, Card, MoveTo, Rules
from boardmath.monopoly.board.sheet.decks import Decks
from boardmath.monopoly.board.sheet.literal import literal_rows, literal_squares
from boardmath.monopoly.board.sheet.placement import Placement, place_rows
from boardmath.monopoly.board.sheet.rules import settings_in
from boardmath.monopoly.board.sheet.scale import Scale
from boardmath.monopoly.board.sheet.squares import SquareReader, check_unused
from boardmath.monopoly.board.sheet.words import COLORS, RENTS

_MONEY_RULES = ("salary", "starting_cash", "jail_fine")


def board_keys(table: Table, own: Fields, model: Board, inherits: bool) -> Fields:
    if len(table.rows) > MAX_SQUARES:
        table.tell(f"the sheet has {len(table.rows):,} squares; the limit is {MAX_SQUARES:,}")
        return {"squares": [{"name": "Go", "kind": "go"}]}
    settings = settings_in(table, model)
    # The file that names the workbook has the last word.
    stated = merged_values(settings, own)
    literal = literal_squares(table.grid.lines) if settings else None
    decks = Decks(table, [square for square, _ in literal]) if literal else None
    if literal and decks and set(decks.drawn) <= {*decks.rows, *_part(own, "decks")}:
        keys: Fields = {"squares": [grown(*pair) for pair in literal]}
        table.take_back(literal_rows(table.grid.lines))
    else:
        keys, decks = _inferred(table, stated, model, inherits)
    rules = vars(model.rules if inherits else Rules()) | keys.get("rules", {}) | _part(stated, "rules")
    currency = stated.get("currency", keys.get("currency"))
    if cards := decks.read(set(_part(own, "decks")), currency, rules["salary"]):
        keys["decks"] = keys.get("decks", {}) | cards
    return keys | settings | ({"rules": keys["rules"] | settings.get("rules", {})} if "rules" in keys else {})


def _part(keys: Fields, name: str) -> Fields:
    return keys[name] if isinstance(keys.get(name), dict) else {}


def _inferred(table: Table, own: Fields, model: Board, inherits: bool) -> tuple[Fields, Decks]:
    placement = place_rows(table, model)
    scale = Scale(placement, model)
    model = scale.board()
    reader = SquareReader(table, placement, model, scale.model)
    squares = reader.squares()
    _name_groups(squares, placement, table, model)
    spots = [
        entry.row.spot if entry else Spot(table.spot.file, 0, f"position {position}, taken from {model.name}")
        for position, entry in enumerate(placement.entries)
    ]
    keys: Fields = {"squares": [grown(*pair) for pair in zip(squares, spots, strict=True)]}
    written, own_rules = Decks(table, squares), _part(own, "rules")
    given = {*_part(own, "decks"), *written.rows}
    if decks := _decks(squares, placement, written, model, given, inherits):
        keys["decks"] = decks
    if currency := table.currency(("price", "house_cost", *RENTS)):
        keys["currency"] = currency
    if placement.failed:
        return keys, written
    # A rule that the extended board sets for itself was meant as it stands.
    usual = {key: getattr(Rules(), key) for key in _MONEY_RULES if key not in own_rules}
    rules = {key: scale.of(n) for key, n in usual.items() if not inherits or getattr(model.rules, key) == n}
    if scale.factor != 1 and rules:
        keys["rules"] = rules
    for entry, square in zip(placement.entries, squares, strict=True):
        if entry and not entry.row.failed:
            check_unused(entry.row, square, vars(model.rules) | rules | own_rules)
    if not inherits and "rules" not in own:
        played = model.rules.model_copy(update=rules)
        table.tell(
            f"taken from {model.name}: {'' if 'dice' in own else 'two six-sided dice and '}the rules, with a "
            f"salary of {played.salary:,}, starting cash of {played.starting_cash:,}, {played.houses} houses "
            f"and {played.hotels} hotels",
            "notice",
        )
    borrowed = [*reader.borrowed_money, *["the cards"] * bool(decks), *(f"'{key}'" for key in rules)]
    scale.tell(table, squares, listed(borrowed))
    return keys, written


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
    usual = model.streets()
    twins = {position: usual[at] for position, at in placement.twins.items() if at in usual}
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
    squares: list[Fields], placement: Placement, written: Decks, model: Board, own: set[str], inherits: bool
) -> dict[str, list[Fields]]:
    """The model's decks that this board needs, with each card leading to the same place as before."""
    table, drawn = written.table, written.drawn
    wanted = [deck for deck in (model.decks if inherits else drawn) if deck not in own]
    if placement.failed:
        return {deck: [] for deck in (*wanted, *drawn) if deck not in own}
    places = {at: position for position, at in placement.twins.items()}
    misfits = {deck: placement.misfit or _deck_misfit(deck, squares, places, model) for deck in wanted}
    usable = [deck for deck in wanted if not misfits[deck]]
    moved: dict[str, str] = {}
    decks = {d: [_card(card, squares, places, model, moved) for card in model.decks[d]] for d in usable}
    if moved:
        changes = listed(f"{new} for {old}" for old, new in moved.items())
        table.tell(f"cards lead to the same positions as on {model.name}: {changes}", "notice")
    missing = [deck for deck in wanted if deck not in usable]
    if inherits:
        for deck in (deck for deck in missing if deck in drawn):
            message = f"the cards of {quoted(deck)} are inherited as written, though {misfits[deck]}"
            table.tell(message, "warning")
        return decks
    if usable:
        table.tell(f"taken from {model.name}: the cards of {listed(sorted(map(quoted, usable)))}", "notice")
    if missing:
        unordered = len(squares) == len(model.squares) and not table.headings.keys() & {"position", "counter"}
        table.tell(
            f"this board needs its own cards for {listed(map(quoted, missing))}, as {misfits[missing[0]]}; "
            f"list them on a worksheet 'Cards', or under 'decks' in a YAML board with "
            f"'squares: {table.spot.file.name}'"
            + (", or add a column 'position' if the rows aren't in order of play" if unordered else "")
        )
    return decks | {deck: [] for deck in missing}


def _deck_misfit(deck: str, squares: list[Fields], places: dict[int, int], model: Board) -> str:
    """Why the model's deck can't be used on a board that is laid out much like it, if it can't."""
    if deck not in model.decks:
        return f"{model.name} has no such deck"
    kinds = {square["kind"] for square in squares}
    for card in model.decks[deck]:
        if isinstance(card, MoveTo):
            at = model.destination(card, 0) or 0
            usual, own = model.squares[at], squares[places[at]]
            if own["kind"] != usual.kind:
                return (
                    f"a card of {model.name} leads to {usual.name}, a {usual.kind}, "
                    f"and in its place is {own['name']}, a {own['kind'].replace('_', ' ')}"
                )
        needed = "jail" if card.action == "go_to_jail" else getattr(card, "kind", None)
        if needed and needed not in kinds:
            return f"a card of {model.name} leads to a {needed}, and this board has none"
    return ""


def _card(
    card: Card, squares: list[Fields], places: dict[int, int], model: Board, moved: dict[str, str]
) -> Fields:
    if not isinstance(card, MoveTo):
        return card.model_dump()
    to = places[model.destination(card, 0) or 0]
    name = squares[to]["name"]
    if isinstance(card.to, str):
        if name.casefold() != card.to.casefold():
            moved[card.to] = name
        if sum(square["name"].casefold() == name.casefold() for square in squares) == 1:
            to = name
    return card.model_dump() | {"to": to}
