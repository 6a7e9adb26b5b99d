"""What a roll brings: production, or discards and the robber."""

from boardmath.catan.board.components import FRIENDLY_POINTS
from boardmath.catan.engine.cards import KINDS, ONE_OF_EACH, beyond, common, count, holds, one, size
from boardmath.catan.engine.rules.building import draw
from boardmath.catan.engine.state import DISCARDING, MOVING_ROBBER, Map, Player, State, income, seat_after
from boardmath.core.compiled import inlined, jitable, outlined


@inlined
def owed(island: Map, state: State, player: Player, number: int) -> int:
    cards = 0
    for place in range(island.rolled_from[number], island.rolled_from[number + 1]):
        at = island.rolled[place]
        cards += income(player, island.hexes[at]) * island.hexes[at].card * (at != state.robber)
    return cards


@inlined
def produce(island: Map, state: State, number: int) -> None:
    total = 0
    for place in range(island.rolled_from[number], island.rolled_from[number + 1]):
        tile = island.hexes[island.rolled[place]]
        card = tile.card * (island.rolled[place] != state.robber)
        for seat in range(island.seats):
            cards = income(state.players[seat], tile) * card
            state.players[seat].hand += cards
            total += cards
    if holds(state.bank, total) and total & (0x80 * ONE_OF_EACH) == 0:
        state.bank -= total
    else:
        _ration(island, state, number, total)


@outlined
def _ration(island: Map, state: State, number: int, total: int) -> None:
    """A resource that the bank is short of goes to nobody, unless only one player is owed it."""
    bank = state.bank
    for seat in range(island.seats):
        player = state.players[seat]
        cards = owed(island, state, player, number)
        player.hand -= cards
        for kind in range(KINDS):
            if count(total, kind) <= count(bank, kind) or count(total, kind) == count(cards, kind):
                draw(state, player, min(count(cards, kind), count(bank, kind)) * one(kind))


@jitable
def roll_seven(island: Map, state: State) -> None:
    for seat in range(island.seats):
        cards = size(state.players[seat].hand)
        state.players[seat].to_discard = cards // 2 if cards > island.hand_limit else 0
    call_for_discards(island, state)


@jitable
def call_for_discards(island: Map, state: State) -> None:
    """In turn from the mover, who then moves the robber."""
    state.phase, state.actor = DISCARDING, state.mover
    for _ in range(island.seats):
        if state.players[state.actor].to_discard:
            return
        state.actor = seat_after(island, state.actor)
    state.phase = MOVING_ROBBER


@jitable
def _shielded(island: Map, state: State) -> int:
    """A bit for each hex that a friendly robber must keep off, unless that leaves it none."""
    hexes = 0
    for seat in range(island.seats if island.is_friendly else 0):
        if seat != state.mover and state.players[seat].points < FRIENDLY_POINTS:
            for at in range(island.hex_count):
                if island.hexes[at].card and income(state.players[seat], island.hexes[at]):
                    hexes |= 1 << at
    return hexes


@jitable
def robber_hexes(island: Map, state: State) -> int:
    """A bit for each hex that the robber may go to."""
    others = (1 << island.hex_count) - 1 & ~(1 << state.robber if state.robber >= 0 else 0)
    allowed = others & ~_shielded(island, state)
    return allowed if allowed else others


@jitable
def victims(island: Map, state: State, at: int) -> int:
    """A bit for each rival who may be robbed on the hex."""
    spares, seats = island.is_friendly and _shielded(island, state) >> at & 1 == 0, 0
    for seat in range(island.seats):
        rival = state.players[seat]
        is_safe = seat == state.mover or rival.hand == 0 or (spares and rival.points < FRIENDLY_POINTS)
        if not is_safe and income(rival, island.hexes[at]):
            seats |= 1 << seat
    return seats


@jitable
def steal(thief: Player, victim: Player, kind: int) -> None:
    """Any of the victim's cards may have gone, so a counter is sure of one fewer of each."""
    known = beyond(victim.hand - victim.hidden, ONE_OF_EACH)
    victim.hand -= one(kind)
    victim.hidden = victim.hand - common(known, victim.hand)
    thief.hand += one(kind)
    thief.hidden += one(kind)
