"""Making a game's record, and moving states and deals into and out of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from boardmath.core.records import blank, with_parts
from boardmath.errors import InputError
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.clerk import sheet  # noqa: F401  # for its scratch space
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.board_record import write_board
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy, unplayable, usual_reserve
from boardmath.monopoly.engine.decisions import DEFAULTS, PLUG_INS
from boardmath.monopoly.engine.record import BANK, MAX_HORIZON, MAX_OFFER_DEEDS, MAX_PLAYERS, NOBODY, POT
from boardmath.monopoly.engine.scratch import SPACES
from boardmath.monopoly.engine.state import Deal, GameState, PlayerState, changes_in
from boardmath.monopoly.evaluator import luck  # noqa: F401  # its scratch space must be in the record too

_JAIL_POLICIES = {"threat": record.BY_THREAT, "leave": record.LEAVE, "stay": record.STAY}
_JUNIOR = Strategy(strategy="no-trade", jail="leave", mortgage_to_build=False)
RECORD = with_parts(record.Game, dict(sorted(SPACES.items())))
_LOG_OFFSET = RECORD.fields["events"][1]  # type: ignore[index]


def new_record(board: Board, strategies: Sequence[Strategy]) -> Any:
    """An array of one game, with the strategies' scratch space after it."""
    games, strategies = blank(RECORD), as_played(board, strategies)
    games.view(np.uint8)[:_LOG_OFFSET] = _board_bytes(board.model_dump_json())
    games[0]["player_count"] = len(strategies)
    write_strategies(games[0].players, board, strategies)
    for name in dict.fromkeys(each.strategy for each in strategies):
        PLUG_INS[name]["prepare"](games[0], board)
    return games


def as_played(board: Board, strategies: Sequence[Strategy]) -> Sequence[Strategy]:
    return [_JUNIOR] * len(strategies) if board.rules.junior else strategies


@lru_cache(maxsize=8)
def _board_bytes(board_json: str) -> Any:
    """A record with only the board in it, up to the log, which is large and starts empty."""
    board, games = Board.model_validate_json(board_json), blank(RECORD)
    if problems := list(unplayable(board)):
        raise InputError("\n".join(problem.message for problem in problems))
    write_board(games[0], board)
    return games.view(np.uint8)[:_LOG_OFFSET].copy()


def write_strategies(seats: Any, board: Board, strategies: Sequence[Strategy]) -> None:
    """A parameter reaches compiled code through the field of `Style` that has its name."""
    for player, strategy in zip(seats, strategies, strict=False):
        player["strategy"] = list(PLUG_INS).index(strategy.strategy)
        player["hears_offers"] = PLUG_INS[strategy.strategy]["accept"] is not DEFAULTS["accept"]
        player["makes_offers"] = PLUG_INS[strategy.strategy]["propose"] is not DEFAULTS["propose"]
        discounts = np.cumprod(np.full(MAX_HORIZON, 1 / (1 + strategy.discount_rate)))
        usual = 0 if strategy.strategy == EXPERT.strategy else usual_reserve(board)
        values = vars(strategy) | {
            "reserve": strategy.reserve if isinstance(strategy.reserve, int) else usual,
            "reserve_by_threat": strategy.reserve == "threat",
            "jail": _JAIL_POLICIES[strategy.jail],
            "annuity": np.cumsum([0, *discounts]),
        }
        for name in player["style"].dtype.names:
            player["style"][name] = values[name]


def write_start(game: Any, state: GameState) -> None:
    game["player_count"] = len(state.players)
    write_state(game.start, state)


def write_state(start: Any, state: GameState) -> None:
    size, players = len(state.owners), state.players
    start["owners"][:size] = [BANK if owner is None else owner for owner in state.owners]
    start["houses"][:size] = state.buildings
    start["mortgaged"][:size] = False
    start["mortgaged"][list(state.mortgaged)] = True
    for name in ("cash", "at", "bankrupt", "has_passed_go", "misses_turn"):
        start[name][: len(players)] = [getattr(player, name) for player in players]
    start["jail_tries"][: len(players)] = [-1 if p.jail_tries is None else p.jail_tries for p in players]
    start["jail_cards"][:] = 0
    for me, player in enumerate(players):
        for deck in player.jail_cards:
            start["jail_cards"][deck * MAX_PLAYERS + me] += 1
    start["pot"], start["to_move"] = state.pot, NOBODY if state.to_move is None else state.to_move


def read_start(start: Any, board: Board, count: int) -> GameState:
    size, cards = (
        len(board.squares),
        start["jail_cards"].reshape(-1, MAX_PLAYERS)[: len(board.decks)].T.tolist(),
    )
    keys = ("cash", "at", "jail_tries", "bankrupt", "has_passed_go", "misses_turn")
    rows = zip(*(start[key][:count].tolist() for key in keys), strict=True)
    players = (
        PlayerState(
            cash, at, None if tries < 0 else tries,
            tuple(deck for deck, held in enumerate(cards[me]) for _ in range(held)), *map(bool, flags),
        )
        for me, (cash, at, tries, *flags) in enumerate(rows)
    )  # fmt: skip
    return GameState(
        players=tuple(players),
        owners=tuple(None if owner == BANK else owner for owner in start["owners"][:size].tolist()),
        buildings=tuple(start["houses"][:size].tolist()),
        mortgaged=frozenset(np.flatnonzero(start["mortgaged"][:size]).tolist()),
        to_move=int(start["to_move"]),
        pot=int(start["pot"]),
    )


def read_state(game: Any) -> GameState:
    """The state between two rounds."""
    squares = game.squares[: game.square_count]
    order = game.order[: game.player_count].tolist()
    return GameState(
        players=tuple(_read_player(game, me) for me in range(game.player_count)),
        owners=tuple(None if owner == BANK else owner for owner in squares["owner"].tolist()),
        buildings=tuple(squares["houses"].tolist()),
        mortgaged=frozenset(np.flatnonzero(squares["mortgaged"]).tolist()),
        to_move=next(me for me in order if not game.players[me].bankrupt),
        pot=int(game.players[POT].cash),
    )


def _read_player(game: Any, me: int) -> PlayerState:
    player, held = game.players[me], game.decks["held"][: game.deck_count, me]
    return PlayerState(
        cash=int(player.cash),
        at=int(player.at),
        jail_tries=int(player.jail_tries) if player.in_jail else None,
        jail_cards=tuple(np.repeat(np.arange(len(held)), held).tolist()),
        bankrupt=bool(player.bankrupt),
        has_passed_go=bool(player.laps),
        misses_turn=bool(player.misses_turn),
    )


def write_offer(offer: Any, deal: Deal) -> None:
    if len(deal.deeds) > MAX_OFFER_DEEDS:
        raise ValueError(f"a strategy can judge a trade of at most {MAX_OFFER_DEEDS} deeds")
    offer["count"] = count = len(deal.deeds)
    offer["deeds"][:count], offer["takers"][:count] = list(deal.deeds), list(deal.deeds.values())
    offer["cash"] = [deal.cash.get(each, 0) for each in range(BANK + 1)]
    offer["jail_cards"] = [deal.jail_cards.get(each, 0) for each in range(MAX_PLAYERS)]


def read_offer(offer: Any) -> Deal:
    deeds = zip(offer["deeds"][: offer["count"]].tolist(), offer["takers"].tolist(), strict=False)
    return Deal(dict(deeds), changes_in(offer["cash"].tolist()), changes_in(offer["jail_cards"].tolist()))
