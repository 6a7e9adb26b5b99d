"""What a player can know. `greedy` and `expert` are shown only this."""

from boardmath.catan.engine.cards import commonest, one, size
from boardmath.catan.engine.state import Map, State
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined


@outlined
def look(island: Map, state: State, view: State) -> None:
    """Copies the state, with the secrets of the actor's rivals gathered up and dealt again by a fixed rule.

    The bank is in plain sight, so a player does know which cards their rivals hold between them.
    """
    copy_record(view, state)
    resources, view.deck = hidden_cards(island, state), unseen_deck(island, state)
    for seat in range(island.seats):
        player = view.players[seat]
        player.shows_cards = seat == state.actor
        if seat == state.actor:
            player.hidden = 0
            continue
        known, player.hidden = player.hand - player.hidden, _dealt(resources, size(player.hidden))
        player.hand = known + player.hidden
        player.cards, player.fresh = _dealt(view.deck, size(player.cards)), 0
        resources -= player.hidden
        view.deck -= player.cards


@jitable
def _dealt(pile: int, wanted: int) -> int:
    cards = 0
    for _ in range(wanted):
        cards += one(commonest(pile - cards))
    return cards


@jitable
def hidden_cards(island: Map, state: State) -> int:
    """The resource cards that the actor can't place."""
    cards = 0
    for seat in range(island.seats):
        cards += state.players[seat].hidden * (seat != state.actor)
    return cards


@jitable
def unseen_deck(island: Map, state: State) -> int:
    """The development cards that, for all the actor knows, could be next."""
    cards = state.deck
    for seat in range(island.seats):
        cards += state.players[seat].cards * (seat != state.actor)
    return cards
