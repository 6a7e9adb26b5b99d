"""The entries that a player can choose among: every legal move, and a few of the offers."""

from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import KINDS, beyond, commonest, count, holds, one, size
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, offer_of, what_of
from boardmath.catan.engine.rules.dice import victims
from boardmath.catan.engine.rules.legal import add_places, cost_of, list_moves
from boardmath.catan.engine.state import AFTER_ROLL, Player
from boardmath.catan.steward.match import MOST_OFFERS, NO_VICTIM, PLAYER, Match, player_of
from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import inlined, jitable, outlined

LISTED_OFFERS = 2
"""Once a player has made so many offers in a turn, the menu has no more."""


@inlined
def _add(match: Match, move: int) -> None:
    match.menu.each[match.menu.count] = move | match.now.actor << PLAYER
    match.menu.count += 1


@inlined
def with_rate(player: Player, move: int) -> int:
    return move | count(player.rates, what_of(move)) << 24 if kind_of(move) == moves.BANK_TRADE else move


@outlined
def list_menu(match: Match) -> None:
    state, match.menu.count = match.now, 0
    list_moves(match.island, state, match.legal)
    for each in range(match.legal.count):
        move = match.legal.each[each]
        if kind_of(move) != moves.MOVE_ROBBER:
            _add(match, with_rate(state.players[state.actor], move))
            continue
        robbed = victims(match.island, state, what_of(move))
        robbed = robbed if robbed else 1 << NO_VICTIM
        while robbed:
            _add(match, move | lowest_bit(robbed) << 16)
            robbed &= robbed - 1
    if may_offer(match) and state.offers < LISTED_OFFERS:
        _add_offers(match)


@inlined
def may_offer(match: Match) -> bool:
    state = match.now
    return state.phase == AFTER_ROLL and state.offers < MOST_OFFERS and state.players[state.actor].hand != 0


@jitable
def _add_offers(match: Match) -> None:
    """For the one card that a purchase lacks, the commonest that it doesn't need."""
    state, asked = match.now, 0
    player = state.players[state.actor]
    for kind in (moves.CITY, moves.SETTLEMENT, moves.BUY_CARD, moves.ROAD):
        lacks, spare = beyond(cost_of(kind), player.hand), beyond(player.hand, cost_of(kind))
        match.legal.count = 0
        if size(lacks) == 1 and spare and not asked & lacks:
            add_places(state, player, kind, match.legal)
        for seat in range(match.island.seats if match.legal.count else 0):
            asked |= lacks
            if seat != state.actor and state.players[seat].hand:
                _add(match, offer_of(seat, one(commonest(spare)), lacks))


@jitable
def is_legal_offer(match: Match, entry: int) -> bool:
    state, partner, offer = match.now, what_of(entry), entry & (1 << PLAYER) - 1
    is_sound = player_of(entry) == state.actor != partner and partner < match.island.seats
    for kind in range(KINDS):
        is_sound &= 0 < count(offer >> 16, kind) < 64
    given = given_in(offer)
    is_fair = given != 0 and asked_in(offer) != 0 and holds(state.players[state.actor].hand, given)
    return may_offer(match) and is_sound and is_fair
