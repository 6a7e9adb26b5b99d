"""Counting everything afresh, to check that no cash, deed, building or card has appeared or gone."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, HOTEL, JAIL_FREE, POT, STREET, Deck, Game, Group
from boardmath.monopoly.engine.rules.deeds import places_of


@outlined
def audit(game: Game) -> None:
    _audit_cash(game)
    _audit_supply(game)
    for me in range(game.player_count):
        _audit_collateral(game, me)
    for index in range(game.group_count):
        _audit_group(game, game.groups[index])
    for index in range(game.deck_count):
        _audit_deck(game, game.decks[index])


@jitable
def _audit_cash(game: Game) -> None:
    surplus = game.players[BANK].cash + game.players[POT].cash - game.start.pot
    solvent = 0
    for me in range(game.player_count):
        player = game.players[me]
        surplus += player.cash - game.start.cash[me]
        solvent += not player.bankrupt
        if player.cash < 0 or (player.bankrupt and (player.cash or player.jail_cards)):
            raise AssertionError("a player is overdrawn, or bankrupt with something left")
    if surplus or solvent != game.alive or solvent == 0:
        raise AssertionError("the cash or the players don't add up")


@jitable
def _audit_supply(game: Game) -> None:
    houses, hotels = game.houses, game.hotels
    for position in range(game.square_count):
        square = game.squares[position]
        if not 0 <= square.houses <= (HOTEL if square.kind == STREET else 0):
            raise AssertionError("a square has buildings that it can't take")
        houses += square.houses % HOTEL
        hotels += square.houses // HOTEL
    if houses != game.rules.houses or hotels != game.rules.hotels or min(game.houses, game.hotels) < 0:
        raise AssertionError("the buildings don't add up")


@jitable
def _audit_collateral(game: Game, me: int) -> None:
    total = 0
    for index in range(game.deed_count):
        square = game.squares[game.deeds[index]]
        if square.owner == me and not square.mortgaged:
            total += square.price // 2 + square.houses * (square.house_cost // 2)
    if total != game.players[me].collateral:
        raise AssertionError("what a player could raise doesn't add up")


@jitable
def _audit_group(game: Game, group: Group) -> None:
    fewest, most, houses, mortgages, held = HOTEL, 0, 0, 0, 0
    for holder in range(BANK + 1):
        held += group.held[holder]
    for index in places_of(group):
        square = game.squares[game.deeds[index]]
        fewest, most = min(fewest, square.houses), max(most, square.houses)
        houses, mortgages = houses + square.houses, mortgages + square.mortgaged
        same_owner = 0
        for other in places_of(group):
            same_owner += game.squares[game.deeds[other]].owner == square.owner
        if same_owner != group.held[square.owner] or held != group.count:
            raise AssertionError("the deeds don't add up")
        if square.mortgaged if square.owner == BANK else game.players[square.owner].bankrupt:
            raise AssertionError("the bank holds a mortgaged deed, or a bankrupt holds any")
        if square.houses and (square.owner == BANK or same_owner < group.count):
            raise AssertionError("there are buildings on an incomplete group")
    if most - fewest > 1 or (houses and mortgages) or houses != group.houses or mortgages != group.mortgages:
        raise AssertionError("a group is built unevenly, or built and mortgaged")


@jitable
def _audit_deck(game: Game, deck: Deck) -> None:
    """Sums of the cards' numbers and of their squares show a card lost or copied."""
    total = squares = held = 0
    for card in range(deck.count):
        total, squares = total + _number(game, deck, card), squares + _number(game, deck, card) ** 2
    for place in range(deck.top, deck.top + deck.left):
        number = _number(game, deck, game.piles[deck.first + place % deck.count])
        total, squares = total - number, squares - number**2
    for me in range(game.player_count):
        held += deck.held[me]
    if (deck.count - deck.left, total, squares) != (held, held * deck.jail_card, held * deck.jail_card**2):
        raise AssertionError("the cards don't add up")


@jitable
def _number(game: Game, deck: Deck, card: int) -> int:
    return deck.jail_card if game.cards[deck.first + card].action == JAIL_FREE else card
