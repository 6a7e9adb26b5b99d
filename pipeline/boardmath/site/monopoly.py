"""What Monopoly's pages load: the engine, the planner, and each board."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from boardmath.core.records import dtype_of
from boardmath.dataset.reading import Connection
from boardmath.monopoly.advice import judge
from boardmath.monopoly.advice.printing.phrases import set_in_words
from boardmath.monopoly.board.config import HOTEL, Board, Street, Tax
from boardmath.monopoly.clerk import sheet
from boardmath.monopoly.engine import entry, events, narration, record
from boardmath.monopoly.engine.board_record import cards_of
from boardmath.monopoly.engine.config.plainly import plain_board
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.settings import EXPERT, unadvisable
from boardmath.monopoly.engine.state import jail_card_decks, opening_state
from boardmath.monopoly.engine.state_record import RECORD
from boardmath.monopoly.engine.tally import Outcome
from boardmath.monopoly.exact import planner
from boardmath.monopoly.exact.income import deed_ept, deed_sets
from boardmath.monopoly.exact.layouts import bank
from boardmath.monopoly.judge import case
from boardmath.monopoly.steward import match
from boardmath.monopoly.steward.vocabulary import Move
from boardmath.monopoly.strategies import NAMES
from boardmath.play.judge import prices
from boardmath.play.judge.reasons import PHRASES
from boardmath.site.engines import SHARED_MODULES, write_engine, write_image
from boardmath.site.formats import slug
from boardmath.site.palette import colors_for
from boardmath.site.queries import Rows, query
from boardmath.site.scripts import write_data

_BOARDS = """
SELECT config AS name, title, content FROM meta.configs WHERE type = 'monopoly-board'
ORDER BY config <> 'us-classic', title, config"""
_NO_COLOR = "#56616c"


def write_engines(assets: Path, notify: Callable[[str], None]) -> None:
    kinds = {"game": RECORD, "case": dtype_of(case.Case), "outcome": dtype_of(Outcome)}
    game, asked, outcome = (np.zeros(0, each) for each in kinds.values())
    write_engine(
        assets / "engines" / "monopoly.js",
        entry.play_games,
        {
            "game": game,
            "case": asked,
            "task": 0,
            "seed": 0,
            "first": 0,
            "count": 0,
            "outcome": outcome,
            "steps": 0,
        },
        {"entry": entry, "record": record, "events": events, "sheet": sheet}
        | {"case": case, "prices": prices, "judge": judge, "match": match}
        | SHARED_MODULES,
        notify,
        phrases=PHRASES,
        sentences=narration.SENTENCES,
        ways=list(judge.WAYS_IN_WORDS.values()),
        strategies=NAMES,
        needs=Move.needs,
        mayHave=Move.may_have,
        games=Position.model_fields["games"].default,
    )
    write_engine(
        assets / "engines" / "planner.js",
        planner.plan,
        {"planner": np.zeros(0, dtype_of(planner.Planner)), "task": 0, "which": 0, "street": 0, "level": 0},
        {"planner": planner},
        notify,
    )


def listed_boards(connection: Connection) -> Rows:
    """A row for each: its name, title and file, and which of the two pages can take it."""
    listed = Rows([], "")
    for row in query(connection, _BOARDS):
        board = Board.model_validate_json(row.pop("content"))
        sizes = [len(streets) for streets in board.groups().values()]
        fits = 0 < len(sizes) <= planner.MAX_GROUPS and max(sizes) <= planner.MAX_STREETS
        abilities = {"can_build": fits and not board.rules.junior, "can_play": not any(unadvisable(board))}
        listed.append(row | {"file": f"boards/{slug(row['name'])}"} | abilities)
    return listed


def write_boards(connection: Connection, assets: Path) -> None:
    for row in query(connection, _BOARDS):
        board, file = Board.model_validate_json(row["content"]), f"boards/{slug(row['name'])}"
        write_data(assets / f"{file}.js", _described(board) | {"name": row["name"]})
        if not any(unadvisable(board)):
            sitting = judge.MonopolyJudge(board, [EXPERT] * record.MAX_PLAYERS, ways=judge.WAYS)
            write_image(assets / "tables" / f"{file}.js", sitting.new_table(), sitting.cases)


def _described(board: Board) -> dict[str, Any]:
    sets, colors, (houses, hotels) = deed_sets(board), colors_for(board.groups()), bank(board)
    groups = {at: index for index, each in enumerate(sets) for at in each.positions}
    epts = {"leave": deed_ept(board, "leave"), "stay": deed_ept(board, "stay")}
    squares = [
        {
            "name": square.name,
            "kind": square.kind,
            "price": square.amount if isinstance(square, Tax) else getattr(square, "price", 0),
            "percent": getattr(square, "or_percent", None),
            "houseCost": getattr(square, "house_cost", 0),
            "group": groups.get(at, -1),
            "epts": {
                policy: np.nan_to_num(each[at][1 : HOTEL + 2]).tolist()
                for policy, each in epts.items()
                if isinstance(square, Street)
            },
        }
        for at, square in enumerate(board.squares)
    ]
    return {
        "currency": board.currency,
        "squares": squares,
        "groups": [
            vars(each) | {"words": set_in_words(each), "color": colors.get(each.name, _NO_COLOR)}
            for each in sets
        ],
        "decks": [
            {"name": name, "cards": [narration.card_in_words(board, card) for card in cards]}
            for name, cards in zip(board.decks, cards_of(board), strict=True)
        ],
        "jail": board.jail,
        "jailCardDecks": jail_card_decks(board),
        "startingCash": opening_state(board, 1).players[0].cash,
        "houses": houses,
        "hotels": hotels,
        "hasShortage": not board.rules.unlimited_houses,
        "hasJackpot": board.rules.free_parking_jackpot,
        "plain": plain_board(board),
    }
