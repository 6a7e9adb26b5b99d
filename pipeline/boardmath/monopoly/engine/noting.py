"""Noting a game down as a position that others can start from."""

from boardmath.core.compiled import outlined
from boardmath.monopoly.engine.record import MAX_PLAYERS, POT, Game, Start


@outlined
def note_down(game: Game, start: Start) -> None:
    """All but who is to move."""
    for place in range(game.deed_count):
        position = game.deeds[place]
        square = game.squares[position]
        start.owners[position], start.houses[position] = square.owner, square.houses
        start.mortgaged[position] = square.mortgaged
    for me in range(game.player_count):
        player = game.players[me]
        start.cash[me], start.at[me], start.bankrupt[me] = player.cash, player.at, player.bankrupt
        start.jail_tries[me] = player.jail_tries if player.in_jail else -1
        start.misses_turn[me], start.has_passed_go[me] = player.misses_turn, player.laps > 0
        for deck in range(game.deck_count):
            start.jail_cards[deck * MAX_PLAYERS + me] = game.decks[deck].held[me]
    start.pot = game.players[POT].cash
