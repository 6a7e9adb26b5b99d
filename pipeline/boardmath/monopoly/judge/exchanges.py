"""Listing the exchanges of deeds that a search considers. The likeliest kinds come first."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, MAX_OFFER_DEEDS, NOBODY, Game
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.monopoly.judge.case import (
    CYCLE,
    GATHERING,
    MAX_EXCHANGES,
    MAX_LOTS,
    PACKAGE,
    SALE,
    SWAP,
    Case,
    Lot,
    Terms,
)
from boardmath.monopoly.judge.lines import lay_out, parties_to

MOST_EXCHANGED_DEEDS = 160_000
"""On a large board, fewer exchanges are listed: at most this many divided by its deeds."""
_NONE = -1


@outlined
def list_exchanges(game: Game, case: Case) -> None:
    search = case.search
    lay_out(game, case)
    search.considered, search.is_complete = 0, True
    _list_lots(game, case)
    for each in range(search.lot_count):
        if search.lots[each].adds:
            _add(game, case, SALE, each, _NONE, _NONE)
    for completions in range(2, -1, -1):
        _add_swaps(game, case, completions)
        if completions == 2:
            _add_gatherings(game, case)
        elif completions == 1:
            _add_threes(game, case)
    for each in range(search.lot_count):
        if not search.lots[each].adds:
            _add(game, case, SALE, each, _NONE, _NONE)


@jitable
def _list_lots(game: Game, case: Case) -> None:
    search, search.lot_count = case.search, 0
    for kind in range(2 * game.group_count):
        index = int(game.ranked[kind % game.group_count])
        group = game.groups[index]
        for giver in range(game.player_count if not group.houses and group.count <= MAX_OFFER_DEEDS else 0):
            for taker in range(game.player_count if group.held[giver] else 0):
                adds = group.held[taker] > 0
                if taker == giver or game.players[taker].bankrupt or adds != (kind < game.group_count):
                    continue
                if search.lot_count == MAX_LOTS:
                    search.is_complete = False
                    return
                lot, search.lot_count = search.lots[search.lot_count], search.lot_count + 1
                lot.group, lot.giver, lot.taker, lot.adds = index, giver, taker, adds
                lot.completes = adds and group.held[giver] + group.held[taker] == group.count


@jitable
def _goes_back(lot: Lot, other: Lot) -> bool:
    return lot.giver == other.taker and lot.taker == other.giver and lot.group != other.group


@outlined
def _add_swaps(game: Game, case: Case, completions: int) -> None:
    lots = case.search.lots
    for first in range(case.search.lot_count):
        for second in range(first):
            if (
                _goes_back(lots[first], lots[second])
                and lots[first].completes + lots[second].completes == completions
            ):
                _add(game, case, SWAP, first, second, _NONE)


@outlined
def _add_threes(game: Game, case: Case) -> None:
    """Cycles of lots that add to a set, and a lot that completes one with more between the same two."""
    lots, count = case.search.lots, case.search.lot_count
    for first in range(count):
        a = lots[first]
        for second in range(count if a.adds and case.search.is_complete else 0):
            b = lots[second]
            is_onward = b.adds and b.giver == a.taker and b.taker != a.giver and first < second
            is_beside = b.adds and b.giver == a.giver and b.taker == a.taker
            is_package = a.completes and (is_beside or _goes_back(a, b))
            if b.group == a.group or not (is_onward or is_package):
                continue
            if is_package and is_beside and (first < second or not b.completes):
                _add(game, case, PACKAGE, first, second, _NONE)
            for third in range(count):
                c = lots[third]
                if c.group == a.group or c.group == b.group:
                    continue
                if is_onward and c.adds and c.giver == b.taker and c.taker == a.giver and first < third:
                    _add(game, case, CYCLE, first, second, third)
                elif is_package and _goes_back(a, c) and (is_beside or second < third):
                    _add(game, case, PACKAGE, first, second, third)


@outlined
def _add_gatherings(game: Game, case: Case) -> None:
    """A set bought from several holders at once: for cash, and with a lot that completes one for each."""
    lots = case.search.lots
    for index in range(game.group_count):
        group = game.groups[index]
        for buyer in range(game.player_count if not (group.held[BANK] or group.houses) else 0):
            plain = 0
            for pays_in_kind in range(0 if game.players[buyer].bankrupt else 2):
                terms, sellers = _begin(case, GATHERING), 0
                for each in range(case.search.lot_count):
                    if lots[each].group == index and lots[each].taker == buyer:
                        _add_lot(game, terms, lots[each])
                        sellers += 1
                        if pays_in_kind:
                            _add_return(game, case, terms, lots[each])
                if sellers > 1 and terms.count > plain:
                    plain = terms.count
                    _finish(game, case)


@jitable
def _add_return(game: Game, case: Case, terms: Terms, lot: Lot) -> None:
    for each in range(case.search.lot_count):
        back = case.search.lots[each]
        if back.completes and _goes_back(lot, back) and terms.count <= 4 * MAX_OFFER_DEEDS:
            _add_lot(game, terms, back)
            return


@outlined
def _add(game: Game, case: Case, kind: int, first: int, second: int, third: int) -> None:
    terms = _begin(case, kind)
    for each in (first, second, third):
        if each != _NONE:
            _add_lot(game, terms, case.search.lots[each])
    _finish(game, case)


@outlined
def _begin(case: Case, kind: int) -> Terms:
    terms = case.search.exchanges[case.search.considered]
    terms.kind, terms.count = kind, 0
    for me in range(case.docket.players):
        terms.cash[me] = terms.jail_cards[me] = 0
    return terms


@outlined
def _add_lot(game: Game, terms: Terms, lot: Lot) -> None:
    for place in places_of(game.groups[lot.group]):
        if game.squares[game.deeds[place]].owner == lot.giver:
            terms.deeds[terms.count], terms.takers[terms.count] = game.deeds[place], lot.taker
            terms.count += 1


@outlined
def _finish(game: Game, case: Case) -> None:
    search = case.search
    if case.player == NOBODY or parties_to(case, search.exchanges[search.considered]) >> case.player & 1:
        has_room = search.considered < min(MAX_EXCHANGES - 1, MOST_EXCHANGED_DEEDS // game.deed_count)
        search.considered, search.is_complete = search.considered + has_room, search.is_complete and has_room
