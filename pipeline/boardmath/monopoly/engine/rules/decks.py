"""The piles of cards. A card goes back underneath, except for a jail card, which its drawer keeps."""

import numpy as np

from boardmath.core.compiled import jitable
from boardmath.core.streams import GAMMA, below, mix, shuffle
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import BANK, JAIL_FREE, Card, Deck, Game


@jitable
def shuffle_deck(game: Game, deck: Deck, key: np.uint64, held: int) -> None:
    """Held jail cards come out after the shuffle, so that they leave the order of the rest alone."""
    shuffle(game.piles, deck.first, deck.count, key)
    deck.top = deck.left = 0
    for place in range(deck.first, deck.first + deck.count):
        card = game.piles[place]
        if held and game.cards[deck.first + card].action == JAIL_FREE:
            held -= 1
        else:
            put_under(game, deck, card)
    deck.unseen = deck.left


@jitable
def put_under(game: Game, deck: Deck, card: int) -> None:
    place = deck.top + deck.left
    game.piles[deck.first + (place if place < deck.count else place - deck.count)] = card
    deck.left += 1


@jitable
def draw(game: Game, me: int, deck_index: int) -> Card:
    """The top card of a pile that isn't empty."""
    deck = game.decks[deck_index]
    if game.rules.replace_cards:
        game.shuffler += GAMMA
        card = below(mix(game.shuffler), deck.count)
    else:
        card = game.piles[deck.first + deck.top]
        deck.top = deck.top + 1 if deck.top + 1 < deck.count else 0
        deck.left, deck.unseen = deck.left - 1, deck.unseen - 1
        if game.cards[deck.first + card].action == JAIL_FREE:
            deck.held[me] += 1
            game.players[me].jail_cards += 1
        else:
            put_under(game, deck, card)
    events.note(game, events.CARD, me, deck_index, card)
    return game.cards[deck.first + card]


@jitable
def pass_jail_card(game: Game, me: int, taker: int) -> int:
    """Parts with the card of the earliest deck, and returns that deck. The bank puts it back in its pile."""
    index = 0
    while not game.decks[index].held[me]:
        index += 1
    deck = game.decks[index]
    deck.held[me] -= 1
    game.players[me].jail_cards -= 1
    if taker == BANK:
        put_under(game, deck, deck.jail_card)
    else:
        deck.held[taker] += 1
        game.players[taker].jail_cards += 1
    return index
