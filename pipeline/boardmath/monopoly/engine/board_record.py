"""Writing a board, and the tables that strategies take from its exact odds, into a game's record."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from boardmath.core.dice import doubles_totals, ways_by_total
from boardmath.monopoly.board.config import AdvanceToNearest, Board, Card, Deed, Railroad, Rules, Street, Tax
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.config.settings import mean_throw
from boardmath.monopoly.engine.record import BANK, HOTEL, NOWHERE
from boardmath.monopoly.exact.income import Income, deed_ept, deed_sets, street_rents

_KINDS = {
    "street": record.STREET, "railroad": record.RAILROAD, "utility": record.UTILITY, "tax": record.TAX,
    "card": record.DRAW, "go_to_jail": record.GO_TO_JAIL, "free_parking": record.FREE_PARKING,
}  # fmt: skip
_ACTIONS = {
    "advance": record.ADVANCE, "go_back": record.GO_BACK, "advance_to_nearest": record.NEAREST,
    "move": record.STEP, "go_to_jail": record.JAIL, "jail_free": record.JAIL_FREE, "collect": record.COLLECT,
    "pay": record.PAY, "pay_each_player": record.PAY_EACH, "collect_from_each_player": record.COLLECT_EACH,
    "repairs": record.REPAIRS, "pay_or_draw": record.PAY, "miss_turn": record.MISS_TURN,
    "roll_again": record.ROLL_AGAIN,
}  # fmt: skip


def write_board(game: Any, board: Board) -> None:
    _write_rules(game, board)
    _write_squares(game, board)
    _write_decks(game, board)
    _write_groups(game, board, deed_ept(board))


def cards_of(board: Board) -> list[list[Card]]:
    """Each deck, with its copies spelled out."""
    return [[card for card in deck for _ in range(card.copies)] for deck in board.decks.values()]


def _write_rules(game: Any, board: Board) -> None:
    rules, size = board.rules, len(board.squares)
    for name in vars(rules).keys() & set(game.rules.dtype.names):
        game.rules[name] = getattr(rules, name)
    if rules.unlimited_houses:
        game.rules.houses = game.rules.hotels = HOTEL * size + record.MAX_PLAYERS
    game.rules.doubles_to_jail = board.doubles_limit
    game.square_count, game.jail = size, NOWHERE if board.jail is None else board.jail
    game.dice_count, game.longest_throw = len(board.dice), sum(board.dice)
    game.faces[: len(board.dice)] = board.dice
    odds = np.array(ways_by_total(board.dice), dtype=float) / math.prod(board.dice)
    game.throw_odds[: len(odds)] = odds
    game.doubles_odds[list(doubles_totals(board.dice))] = 1 / math.prod(board.dice)
    game.wage = rules.salary * mean_throw(board) / size


def _write_squares(game: Any, board: Board) -> None:
    size, decks = len(board.squares), list(board.decks)
    for position, square in enumerate(board.squares):
        entry = game.squares[position]
        entry.kind = _KINDS.get(square.kind, record.REST)
        if square.kind == "free_parking" and not board.rules.free_parking_jackpot:
            entry.kind = record.REST
        entry.owner, entry.eventful = BANK, entry.kind != record.REST
        if isinstance(square, Tax):
            entry.price = square.amount
            entry.percent = -1 if square.or_percent is None else square.or_percent
            if square.or_percent is None and not board.rules.free_parking_jackpot:
                entry.rent, entry.eventful = square.amount, False
        elif square.kind == "card":
            entry.deck = decks.index(square.deck)
    arrivals = game.arrivals
    laps, arrivals["position"] = np.divmod(np.arange(len(arrivals)), size)
    arrivals["laps"], arrivals["salary"] = laps, laps * board.rules.salary
    for kind in ("railroad", "utility"):
        if targets := board.positions_of(kind):
            following = np.searchsorted(targets, np.arange(size), side="right") % len(targets)
            game.squares[f"next_{kind}"][:size] = np.array(targets)[following]


def _write_decks(game: Any, board: Board) -> None:
    game.deck_count, first = len(board.decks), 0
    game.has_turn_cards = board.has_card("miss_turn", "roll_again")
    for index, cards in enumerate(cards_of(board)):
        deck = game.decks[index]
        deck.first, deck.count = first, len(cards)
        deck.jail_card = next((number for number, card in enumerate(cards) if card.action == "jail_free"), 0)
        for card in cards:
            _write_card(game.cards[first], card, board)
            _write_plain_card(game.cards[first], board)
            first += 1


def _write_card(entry: Any, card: Card, board: Board) -> None:
    entry.action, entry.amount = _ACTIONS[card.action], getattr(card, "amount", 0)
    entry.rent_multiplier, entry.dice_multiplier = 1, -1
    if card.action in ("advance", "go_back"):
        entry.target = board.destination(card, 0)
    elif isinstance(card, AdvanceToNearest):
        entry.target, entry.rent_multiplier = _KINDS[card.kind], card.rent_multiplier
        if card.dice_multiplier is not None:
            entry.dice_multiplier = card.dice_multiplier
    elif card.action == "move":
        entry.target = card.steps
    elif card.action == "repairs":
        entry.amount, entry.per_hotel = card.per_house, card.per_hotel
    elif card.action == "pay_or_draw" and card.choice == "draw":
        entry.action, entry.target = record.REDRAW, list(board.decks).index(card.deck)


def _write_plain_card(card: Any, board: Board) -> None:
    plain, action = card.plain, card.action
    plain.moves, plain.goes_forward = action <= record.STEP, action in (record.ADVANCE, record.NEAREST)
    if action in (record.ADVANCE, record.GO_BACK):
        plain.applies, plain.offset = True, card.target
    elif action == record.NEAREST and card.target == record.RAILROAD:
        plain.applies, plain.from_railroad = True, 1
    elif action == record.STEP and -min(board.positions_of("card"), default=0) <= card.target < 0:
        plain.applies, plain.from_here, plain.offset = True, 1, card.target
    elif action == record.COLLECT or (action == record.PAY and not board.rules.free_parking_jackpot):
        plain.applies, plain.from_here = True, 1
        plain.income = card.amount if action == record.COLLECT else -card.amount


def _rents(deed: Deed, rules: Rules) -> Sequence[int]:
    if isinstance(deed, Street):
        return street_rents(deed, rules)
    return deed.rents if isinstance(deed, Railroad) else deed.dice_multipliers


def _write_groups(game: Any, board: Board, epts: Income) -> None:
    sets, deeds = deed_sets(board), board.deeds()
    game.group_count, game.color_count, game.deed_count = len(sets), len(board.groups()), len(deeds)
    game.mean_price = sum(deed.price for deed in deeds.values()) / max(1, len(deeds))
    first = scale = 0
    for index, each in enumerate(sets):
        group, count = game.groups[index], len(each.positions)
        group.kind, group.first, group.count = _KINDS[each.kind], first, count
        group.price = sum(deeds[position].price for position in each.positions)
        group.mean_price = group.price / count
        game.deeds[first : first + count] = each.positions
        game.squares["place"][list(each.positions)] = range(first, first + count)
        for position in each.positions:
            square, levels = game.squares[position], len(epts[position])
            square.group, square.price, square.scale = index, deeds[position].price, scale
            square.per_mortgage_dollar = 1 / max(1, square.price // 2)
            square.house_cost = getattr(deeds[position], "house_cost", 0)
            game.rents[scale : scale + levels] = _rents(deeds[position], board.rules)[:levels]
            game.epts[scale : scale + levels] = _rounded(epts[position])
            scale += levels
        by_level = _rounded([epts[position] for position in each.positions])
        group.scale = scale
        game.epts[scale : scale + count + 1] = _ept_by_deeds_held(each.kind, by_level)
        if each.kind == "street":
            _write_building(game, group, np.array(each.positions), by_level)
        first, scale = first + count, scale + count + 1
    colors = game.groups[: game.color_count]
    returns = [_returns(group).max() for group in colors]
    best_first = np.argsort(np.negative(returns), kind="stable")
    game.ranked[: len(sets)] = [*best_first, *range(len(colors), len(sets))]
    colors["rank"] = np.argsort(best_first)


def _rounded(epts: Any) -> Any:
    """The last bits of a linear solve vary between machines, and must not tip a decision."""
    return np.round(np.nan_to_num(epts), 9).astype(np.float32).astype(np.float64)


def _ept_by_deeds_held(kind: str, by_level: Any) -> list[float]:
    """For an average choice of deeds."""
    count, mean = len(by_level), by_level.mean(axis=0)
    levels = [int(held == count) if kind == "street" else held - 1 for held in range(1, count + 1)]
    return [0.0, *(held * mean[level] for held, level in enumerate(levels, 1))]


def _write_building(game: Any, group: Any, streets: Any, by_level: Any) -> None:
    costs = game.squares["house_cost"][streets]
    group.level_cost, group.built_ept = costs.sum(), by_level[:, 1:].sum(axis=0)
    group.house_cost = costs[0] if (costs == costs[0]).all() else 0
    group.best_level = 1 + _returns(group).argmax()
    group.outlook[:HOTEL] = [_returns(group, level).max() for level in range(HOTEL)]
    gains = np.diff(by_level[:, 1:]).T
    order, levels = np.argsort(-gains / costs, kind="stable").ravel(), np.arange(HOTEL).repeat(len(streets))
    steps = game.build_steps[HOTEL * group.first : HOTEL * (group.first + group.count)]
    steps["position"], steps["level"] = streets[order], levels
    steps["cost"], steps["gain"] = costs[order], gains[levels, order]


def _returns(group: Any, level: int = 0) -> Any:
    """EPT gained per dollar, by building from a level to each higher one."""
    gains = group.built_ept[level + 1 :] - group.built_ept[level]
    return gains / (group.level_cost * np.arange(1, len(gains) + 1))
