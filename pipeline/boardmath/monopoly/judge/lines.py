"""Making lines. A change is made by the engine's own rules, and the table is then noted down."""

from boardmath.core.bits import bits_in, copy_record
from boardmath.core.compiled import outlined
from boardmath.monopoly.engine.noting import note_down
from boardmath.monopoly.engine.record import (
    BY_THREAT,
    MAX_OFFER_DEEDS,
    MAX_REFUSALS,
    NOBODY,
    STREET,
    Game,
)
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.rules.trades import carry_out, transfer_key
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.judge.case import MAX_TRADES, Case, Line, Terms


@outlined
def seat(game: Game, case: Case, way: int) -> None:
    game.weighs_luck, tables_of(game).experts = case.seatings[way].weighs_luck, case.seatings[way].experts
    for me in range(game.player_count):
        player, given = game.players[me], case.seatings[way].seats[me]
        player.hears_offers, player.makes_offers = given.hears_offers, given.makes_offers
        player.strategy = given.strategy
        copy_record(player.style, given.style)


@outlined
def lay_out(game: Game, case: Case) -> None:
    """The position as it stands."""
    seat(game, case, 0)
    copy_record(game.start, case.position)
    set_out(game, 0, 0)


@outlined
def set_line_out(game: Game, line: Line) -> None:
    copy_record(game.start, line.start)
    set_out(game, 0, 0)


@outlined
def plain_line(game: Game, case: Case, index: int) -> Line:
    """The position, with its stated trades refused. Every change is from this."""
    line = case.lines[index]
    copy_record(line.start, case.position)
    line.builder, line.has_built, line.move.count, line.move.jail = NOBODY, False, 0, BY_THREAT
    line.refused.count = 0
    for each in range(case.trade_count):
        refuse(game, case, line, case.trades[each].terms)
    return line


@outlined
def refuse(game: Game, case: Case, line: Line, terms: Terms) -> None:
    """Or else the players would often strike the same deal a moment later.

    If it completes a group for each of them, they would get there in other ways, so they trade for none
    of those groups.
    """
    refused, whole, takers, completers = line.refused, 0, 0, 0
    for index in range(terms.count):
        position, taker = int(terms.deeds[index]), int(terms.takers[index])
        whole, takers = whole + transfer_key(position, taker), takers | 1 << taker
        completers |= completes(game, case, terms, index) << taker
    refused.keys[refused.count], refused.count = whole, refused.count + 1
    for index in range(terms.count if completers == takers and bits_in(takers) > 1 else 0):
        for me in range(game.player_count if completes(game, case, terms, index) else 0):
            if takers >> me & 1 and refused.count < MAX_REFUSALS - MAX_TRADES - 2:
                refused.keys[refused.count] = -transfer_key(int(game.squares[terms.deeds[index]].group), me)
                refused.count += 1


@outlined
def completes(game: Game, case: Case, terms: Terms, index: int) -> bool:
    """Whether that deed of the trade gives its taker a color group that they had only part of."""
    taker, group = terms.takers[index], game.groups[game.squares[terms.deeds[index]].group]
    held = gained = 0
    for place in places_of(group):
        owner = case.position.owners[game.deeds[place]]
        held += owner == taker
        for each in range(terms.count):
            if terms.deeds[each] == game.deeds[place]:
                gained += int(terms.takers[each] == taker) - int(owner == taker)
    return group.kind == STREET and 0 < held < held + gained == group.count


@outlined
def noted_line(game: Game, case: Case, index: int) -> Line:
    """The table as it now is."""
    line = plain_line(game, case, index)
    note_down(game, line.start)
    return line


@outlined
def traded_line(game: Game, case: Case, index: int, terms: Terms) -> None:
    lay_out(game, case)
    make_trade(game, terms)
    refuse(game, case, noted_line(game, case, index), terms)


@outlined
def make_trade(game: Game, terms: Terms) -> None:
    offer = game.offers[0]
    # An offer holds only so many deeds. The cash goes with the first of them.
    for first in range(0, max(1, terms.count), MAX_OFFER_DEEDS):
        offer.count = min(MAX_OFFER_DEEDS, terms.count - first)
        for place in range(offer.count):
            offer.deeds[place], offer.takers[place] = terms.deeds[first + place], terms.takers[first + place]
        for me in range(game.player_count):
            offer.cash[me], offer.jail_cards[me] = (
                terms.cash[me] * (not first),
                terms.jail_cards[me] * (not first),
            )
        carry_out(game, 0, offer)
    for me in range(game.player_count):
        offer.jail_cards[me] = 0  # as the engine leaves them


@outlined
def parties_to(case: Case, terms: Terms) -> int:
    """A bit for each player who gives or gets something."""
    parties = 0
    for index in range(terms.count):
        parties |= 1 << terms.takers[index] | 1 << case.position.owners[terms.deeds[index]]
    for me in range(case.docket.players):
        parties |= ((terms.cash[me] | terms.jail_cards[me]) != 0) << me
    return parties
