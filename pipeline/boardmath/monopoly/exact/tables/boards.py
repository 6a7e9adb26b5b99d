"""What each board is: its settings, squares and cards."""

from collections.abc import Mapping

import polars as pl
from polars import col

from boardmath.core.columns import CURRENCY, TITLE, count, figure, flag, text
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Lookup, Table, lookup
from boardmath.monopoly.board.config import Board, Card, Rules
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.exact.movement import JAIL_POLICIES, JailPolicy, Landing
from boardmath.monopoly.exact.tables.common import BOARD, MONEY, POSITION, SQUARE, money

_KINDS = "go jail go_to_jail free_parking nothing street railroad utility tax card"
_FLAGS = {
    "utility_fresh_roll": "Whether utility rent uses a fresh roll.",
    "free_parking_jackpot": "House rule: taxes and fines go to whoever lands on Free Parking.",
    "double_salary_on_go": "House rule: landing exactly on Go pays twice.",
    "auctions": "Whether a declined deed is auctioned.",
    "unlimited_houses": "House rule: the bank never runs out of buildings.",
    "rent_in_jail": "Whether an owner in jail collects rent.",
    "speed_die": "House rule: the speed die. Only simulated games use it.",
    "junior": "Whether it has Monopoly Junior's rules, under which the first bankruptcy ends the game.",
}

CARDS = Table(
    "monopoly.cards",
    "Every card of every board and variant.",
    key=[BOARD, "deck", "card"],
    columns=[
        text("deck", "The deck's name."),
        count("card", "The card's place in the config's list, from 0.", "cards"),
        text("action", "What sort of card it is."),
        text("details", "Its other keys, as in the config.", nullable=True),
        count("copies", "How many of it the deck holds.", "cards"),
        text("text", "What it says, if its config does.", nullable=True),
    ],
    may_be_empty=True,
)

TURN_CARDS = Lookup(CARDS, ["board"], lambda rows: rows.filter(col("copies") > 0).group_by("board").agg(
    **{action: (col("action") == action).any() for action in ("miss_turn", "roll_again")}))  # fmt: skip
MISSES_TURNS = col("miss_turn").fill_null(False)
"""With `TURN_CARDS` given: whether a turn on the board can have no roll."""

BOARDS = Table(
    "monopoly.boards",
    "Every board and every variant of a sweep, with its dice and rules.",
    key=[BOARD],
    columns=[
        TITLE,
        CURRENCY,
        text("sweep", "For a variant, its sweep.", nullable=True),
        text("base_board", "For a variant, the board that its sweep varies.", nullable=True),
        flag("made_up", "True if its config says that it is made up, and for every variant."),
        text("note", "Where the board comes from, if its config says.", nullable=True),
        text("outside_model", "Its settings that the exact tables leave out.", nullable=True),
        count("squares", "Its size.", "squares", at_least=1),
        count("color_groups", "Its color groups.", "groups"),
        text("dice", "The faces on each die, as in `6x6`."),
        count("doubles_to_jail", "Doubles in a row that send a player to jail; 0 if none do.", "rolls"),
        count("jail_turns", "Rolls that a prisoner may try before paying.", "rolls", at_least=1),
        money("jail_fine", "The price of leaving jail."),
        money("salary", "Paid for passing Go."),
        money("starting_cash", "Each player's cash at the start."),
        count("houses", "Houses in the bank.", "houses"),
        count("hotels", "Hotels in the bank.", "hotels"),
        *(flag(name, description) for name, description in _FLAGS.items()),
        *(
            figure(f"rolls_per_turn_{policy}", f"Rolls in a turn under the policy `{policy}`.", "rolls",
                   at_least=0.5, caveat="A missed turn counts as a turn with no roll.")
            for policy in JAIL_POLICIES
        ),
        count("closed_classes", "Parts of the board that can trap a token from position 0 for ever, under "
              "either policy. An ordinary board is one such part.", "classes", at_least=1),
    ],
    laws=[
        Law("one die means one roll a turn, unless a card gives another",
            col("dice").str.contains("x") | (col("rolls_per_turn_leave") < 1 + 1e-9)
            | col("roll_again").fill_null(False), given=[TURN_CARDS]),
        Law("the speed die is noted as outside the exact model",
            ~col("speed_die") | col("outside_model").is_not_null()),
    ],
)  # fmt: skip

SQUARES = Table(
    "monopoly.squares",
    "Every square of every board and variant, as printed.",
    key=[BOARD, POSITION],
    columns=[
        SQUARE,
        text("kind", "What sort of square it is.", one_of=_KINDS.split()),
        text("color_group", "A deed's color group, or `railroad` or `utility`.", nullable=True),
        money("price", "A deed's price.", nullable=True),
        money("house_cost", "The price of each building on a street.", nullable=True),
        Column("rents", pl.List(pl.Int64), "A street's rents, from bare to a hotel; a railroad's rents or a "
               "utility's multipliers, by how many are owned.", unit=MONEY, nullable=True),
        money("tax", "What a tax square charges.", nullable=True),
        text("deck", "The deck that a card square draws from.", nullable=True),
    ],
    laws=[
        Law("a board's squares are numbered from 0 to its size",
            (pl.len().over("board") == col("squares")) & (col("position") < col("squares")),
            given=[lookup(BOARDS, ["board"], "squares")]),
        Law("deeds have prices, and nothing else does",
            col("kind").is_in(["street", "railroad", "utility"]) == col("price").is_not_null()),
    ],
)  # fmt: skip


def add_board(rows: Rows, board: Board, odds: Mapping[JailPolicy, Landing], base: Board | None) -> None:
    """`base` is the board that a variant was made from."""
    rules, fewest = board.rules, 0.5 if board.has_card("miss_turn") else 1.0
    rows.add(
        {
            "board": board.name,
            "title": board.title or board.name,
            "currency": board.currency,
            "sweep": board.name.partition("/")[0] if base else None,
            "base_board": base.name if base else None,
            "made_up": board.made_up or base is not None,
            "note": board.note,
            "outside_model": outside_model(rules),
            "squares": len(board.squares),
            "color_groups": len(board.groups()),
            "dice": "x".join(map(str, board.dice)),
            **{name: value for name, value in rules if name in _BOARD_COLUMNS},
            **{f"rolls_per_turn_{policy}": max(each.rolls_per_turn, fewest) for policy, each in odds.items()},
            "closed_classes": max(each.closed_classes for each in odds.values()),
        }
    )


_BOARD_COLUMNS = frozenset(BOARDS.schema)


def outside_model(rules: Rules) -> str | None:
    notes = []
    if rules.speed_die:
        notes.append("The exact figures leave out the speed die: only simulated games roll it.")
    if not rules.rent_in_jail:
        notes.append("EPT is for an owner who is not in jail, where this board pays no rent.")
    return " ".join(notes) or None


def add_squares(rows: Rows, board: Board) -> None:
    sets = {position: each.name for each in deed_sets(board) for position in each.positions}
    fields = [vars(square) for square in board.squares]
    rows.add(
        {"board": board.name},
        position=range(len(fields)),
        square=[each["name"] for each in fields],
        color_group=[sets.get(position) for position in range(len(fields))],
        rents=[each.get("rents") or each.get("dice_multipliers") for each in fields],
        tax=[None if each.get("is_unknown") else each.get("amount") for each in fields],
        **{name: [each.get(name) for each in fields] for name in ("kind", "price", "house_cost", "deck")},
    )


def add_cards(rows: Rows, board: Board) -> None:
    for deck, cards in board.decks.items():
        rows.add(
            {"board": board.name, "deck": deck},
            card=range(len(cards)),
            action=[card.action for card in cards],
            details=[_details(card) for card in cards],
            copies=[card.copies for card in cards],
            text=[card.text for card in cards],
        )


def _details(card: Card) -> str | None:
    keys = {key: value for key, value in vars(card).items() if key not in ("action", "copies", "text")}
    return ", ".join(f"{key}: {value}" for key, value in keys.items() if value is not None) or None
