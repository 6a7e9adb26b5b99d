"""Counting every card and piece, to catch a fault in the rules."""

from boardmath.catan.engine.cards import holds, size
from boardmath.catan.engine.state import PATH_WORDS, SITE_WORDS, Map, Player, State
from boardmath.core.bits import bits_in
from boardmath.core.compiled import jitable, outlined


@jitable
def _stock(state: State, seat: int) -> tuple[int, int, int, int]:
    """A player's roads, settlements and cities, built or not, and the points that nothing explains."""
    player: Player = state.players[seat]
    roads = built = cities = 0
    for word in range(PATH_WORDS):
        roads += bits_in(player.roads[word])
    for word in range(SITE_WORDS):
        built += bits_in(player.built[word])
        cities += bits_in(player.cities[word])
    points = built + cities + 2 * (state.longest_road == seat) + 2 * (state.largest_army == seat)
    settlements = built - cities + player.settlements_left
    return roads + player.roads_left, settlements, cities + player.cities_left, player.points - points


@outlined
def is_sound(island: Map, state: State, start: State, cards_played: int) -> bool:
    """Whether all that was there at the start still is."""
    resources, cards = state.bank - start.bank, size(state.deck) - size(start.deck) + cards_played
    sound = holds(state.bank, 0) and size(state.bank) < 128
    for seat in range(island.seats):
        player = state.players[seat]
        resources += player.hand - start.players[seat].hand
        cards += size(player.cards) - size(start.players[seat].cards)
        sound &= _stock(state, seat) == _stock(start, seat)
        sound &= min(player.roads_left, player.settlements_left, player.cities_left) >= 0
        sound &= size(player.hand) < 128 and holds(player.hand, player.hidden)
        for other in range(seat):
            for word in range(PATH_WORDS):
                sound &= player.roads[word] & state.players[other].roads[word] == 0
            for word in range(SITE_WORDS):
                sound &= player.built[word] & state.players[other].built[word] == 0
    return sound and resources == 0 and cards == 0
