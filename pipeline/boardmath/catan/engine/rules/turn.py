"""Making a move, which must be legal."""

from boardmath.catan.engine import cards, moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import common, count, one
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.rules.building import (
    Trail,
    can_lay_road,
    draw,
    lay_road,
    pay,
    settle,
    show_and_give,
    upgrade,
)
from boardmath.catan.engine.rules.dice import call_for_discards, produce, roll_seven, steal, victims
from boardmath.catan.engine.state import NOBODY, Map, Player, State, all_points, army_needed, seat_after
from boardmath.core.compiled import inlined, jitable, outlined

MOST_SEATS_IN_THE_BASE_GAME = 4


@outlined
def make(island: Map, state: State, move: int, trail: Trail) -> None:
    kind, what, player = kind_of(move), what_of(move), state.players[state.actor]
    if kind == moves.ROLL:
        state.has_rolled, state.phase = True, phases.AFTER_ROLL
        if more_of(move) == 7:
            roll_seven(island, state)
        else:
            produce(island, state, more_of(move))
    elif kind == moves.END_TURN:
        _end_turn(island, state)
    elif kind == moves.BANK_TRADE:
        pay(state, player, count(player.rates, what) * one(what))
        draw(state, player, one(more_of(move)))
    elif state.phase <= phases.FIRST_ROADS:
        _place(island, state, what, trail)
    elif kind == moves.DISCARD:
        pay(state, player, one(what))
        player.to_discard -= 1
        call_for_discards(island, state)
    elif kind == moves.MOVE_ROBBER:
        state.phase = phases.STEALING if victims(island, state, what) else _usual_phase(state)
        state.robber = what
    elif kind == moves.STEAL:
        steal(player, state.players[what], more_of(move))
        state.phase = _usual_phase(state)
    elif kind >= moves.OFFER:
        _bargain(state, move)
    elif kind >= moves.PLAY_KNIGHT:
        _play_card(island, state, player, move)
    else:
        _buy(island, state, player, move, trail)
    end_if_won(island, state)


@inlined
def end_if_won(island: Map, state: State) -> None:
    if all_points(state.players[state.mover]) >= island.points_to_win and state.phase != phases.BETWEEN_TURNS:
        state.phase = phases.OVER


@outlined
def leader(island: Map, state: State) -> int:
    """The winner. An unfinished game goes to the most points, and a tie to whoever is next to play."""
    best = state.mover
    for places in range(island.seats if state.phase != phases.OVER else 0):
        seat = (state.mover + places) % island.seats
        best = seat if all_points(state.players[seat]) > all_points(state.players[best]) else best
    return best


@inlined
def _usual_phase(state: State) -> int:
    return phases.AFTER_ROLL if state.has_rolled else phases.BEFORE_ROLL


@inlined
def _end_turn(island: Map, state: State) -> None:
    state.actor = seat_after(island, state.actor)
    if island.seats > MOST_SEATS_IN_THE_BASE_GAME and state.actor != state.mover:
        state.phase = phases.BETWEEN_TURNS
        return
    state.mover = state.actor = seat_after(island, state.mover)
    state.phase, state.has_rolled, state.has_played_card = phases.BEFORE_ROLL, False, False
    state.players[state.mover].fresh = state.offers = state.refusals = 0
    state.turns += 1


@jitable
def drafter(seats: int, placed: int) -> int:
    """Who places the next settlement. After the last, the first seat rolls."""
    return placed if placed < seats else max(0, 2 * seats - 1 - placed)


@outlined
def _place(island: Map, state: State, place: int, trail: Trail) -> None:
    if state.phase == phases.FIRST_SETTLEMENTS:
        settle(island, state, state.actor, place, trail)
        if state.placed >= island.seats:
            draw(state, state.players[state.actor], common(island.sites[place].cards, state.bank))
        state.phase, state.last_site = phases.FIRST_ROADS, place
        state.placed += 1
    else:
        lay_road(island, state, state.actor, place, trail)
        state.mover = state.actor = drafter(island.seats, state.placed)
        state.phase = phases.FIRST_SETTLEMENTS if state.placed < 2 * island.seats else phases.BEFORE_ROLL


@outlined
def _buy(island: Map, state: State, player: Player, move: int, trail: Trail) -> None:
    kind, place = kind_of(move), what_of(move)
    if kind == moves.ROAD:
        lay_road(island, state, state.actor, place, trail)
        if state.phase != phases.FREE_ROADS:
            pay(state, player, cards.ROAD_COST)
            return
        state.free_roads = state.free_roads - 1 if can_lay_road(state, player) else 0
        if state.free_roads == 0:
            state.phase = _usual_phase(state)
    elif kind == moves.SETTLEMENT:
        pay(state, player, cards.SETTLEMENT_COST)
        settle(island, state, state.actor, place, trail)
    elif kind == moves.CITY:
        pay(state, player, cards.CITY_COST)
        upgrade(player, place)
    else:
        pay(state, player, cards.CARD_COST)
        card = one(more_of(move))
        state.deck -= card
        player.cards += card
        player.fresh += card


@outlined
def _play_card(island: Map, state: State, player: Player, move: int) -> None:
    kind, state.has_played_card = kind_of(move), True
    if kind == moves.PLAY_KNIGHT:
        player.cards -= one(cards.KNIGHT)
        add_knight(state, state.actor)
        state.phase = phases.MOVING_ROBBER
    elif kind == moves.PLAY_ROAD_BUILDING:
        player.cards -= one(cards.ROAD_BUILDING)
        state.phase, state.free_roads = phases.FREE_ROADS, 2
    elif kind == moves.PLAY_YEAR_OF_PLENTY:
        player.cards -= one(cards.YEAR_OF_PLENTY)
        draw(state, player, more_of(move))
    else:
        player.cards -= one(cards.MONOPOLY)
        for seat in range(island.seats):
            if seat != state.actor:
                taken = state.players[seat].hand & 0xFF * one(what_of(move))
                show_and_give(state.players[seat], taken)
                player.hand += taken


@jitable
def add_knight(state: State, seat: int) -> None:
    player, holder = state.players[seat], state.largest_army
    player.knights += 1
    if player.knights >= army_needed(state):
        if holder != NOBODY:
            state.players[holder].points -= 2
        player.points += 2
        state.largest_army = seat


@outlined
def _bargain(state: State, move: int) -> None:
    mover = state.players[state.mover]
    if kind_of(move) == moves.OFFER:
        state.phase, state.actor, state.offer = phases.REPLYING, what_of(move), move
        state.offers += 1
        mover.hidden = common(mover.hidden, mover.hand - given_in(move))
        return
    if kind_of(move) == moves.ACCEPT:
        exchange(state, state.mover, state.offer)
    else:
        state.refusals += 1
    state.phase, state.actor = phases.AFTER_ROLL, state.mover


@jitable
def exchange(state: State, seat: int, offer: int) -> None:
    asker, partner = state.players[seat], state.players[what_of(offer)]
    show_and_give(asker, given_in(offer))
    show_and_give(partner, asked_in(offer))
    asker.hand += asked_in(offer)
    partner.hand += given_in(offer)
