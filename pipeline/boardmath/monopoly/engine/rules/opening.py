"""Setting out a game from its starting position."""

import numpy as np

from boardmath.core.compiled import jitable, outlined
from boardmath.core.streams import branch, mix, shuffle
from boardmath.monopoly.engine.record import (
    BANK,
    BY_THREAT,
    MAX_PLAYERS,
    NEVER,
    NOBODY,
    NOWHERE,
    POT,
    Game,
)
from boardmath.monopoly.engine.rules import buildings, decks, deeds, luck


@outlined
def set_out(game: Game, seed: int, number: int) -> None:
    key = branch(mix(np.uint64(seed)), number)
    game.rounds = game.turns = game.receivers = game.last_deal = game.trades = game.event_count = 0
    game.first_builder = game.leader = NOBODY
    game.refused.count = game.careless = 0
    game.shuffler = branch(key, luck.REPLACEMENT_STREAM)
    bank, pot = game.players[BANK], game.players[POT]
    bank.cash, pot.cash = 0, game.start.pot
    bank.idle_below = pot.idle_below = NEVER
    game.stirred = True
    _place_players(game, key)
    _seat_players(game, key, number)
    _shuffle_decks(game, key)
    _deal_deeds(game)


@jitable
def _place_players(game: Game, key: np.uint64) -> None:
    start = game.start
    game.alive = 0
    for me in range(game.player_count):
        player = game.players[me]
        player.cash, player.at, player.bankrupt = start.cash[me], start.at[me], start.bankrupt[me] != 0
        player.in_jail, player.jail_tries = start.jail_tries[me] >= 0, start.jail_tries[me]
        player.laps, player.misses_turn = start.has_passed_go[me], start.misses_turn[me] != 0
        player.dice_key = branch(key, me)
        player.jail_cards = player.groups = player.mortgages = player.debt = player.collateral = 0
        player.idle_below, player.quiet_until = NEVER, 0 if player.makes_offers else NEVER
        player.bankrupt_in = 0
        player.ept, player.first_group, player.jail_choice = 0.0, NOWHERE, BY_THREAT
        game.estates[me].version += 1
        game.alive += not player.bankrupt


@jitable
def _seat_players(game: Game, key: np.uint64, number: int) -> None:
    count = game.player_count
    if game.start.shuffle_seats:
        shuffle(game.order, 0, count, branch(key, luck.SEATING_STREAM))
    else:
        to_move = game.start.to_move
        first = to_move if to_move != NOBODY else _nth_solvent(game, number % game.alive)
        for seat in range(count):
            game.order[seat] = (first + seat) % count
    for seat in range(count):
        game.players[game.order[seat]].seat = seat
    game.mover = game.order[count - 1]


@jitable
def _nth_solvent(game: Game, skip: int) -> int:
    me = 0
    while game.players[me].bankrupt or skip:
        skip -= not game.players[me].bankrupt
        me += 1
    return me


@jitable
def _shuffle_decks(game: Game, key: np.uint64) -> None:
    for index in range(game.deck_count):
        deck, held = game.decks[index], 0
        for me in range(game.player_count):
            deck.held[me] = game.start.jail_cards[index * MAX_PLAYERS + me]
            game.players[me].jail_cards += deck.held[me]
            held += deck.held[me]
        decks.shuffle_deck(game, deck, branch(key, luck.FIRST_DECK_STREAM + index), held)


@jitable
def _deal_deeds(game: Game) -> None:
    start = game.start
    game.houses, game.hotels = game.rules.houses, game.rules.hotels
    for holder in range(BANK + 1):
        game.estates[holder].is_current = False
    for index in range(game.group_count):
        group = game.groups[index]
        group.houses = group.level = group.mortgages = group.negotiable = 0
        for holder in range(BANK + 1):
            group.held[holder] = 0
    for index in range(game.deed_count):
        position = game.deeds[index]
        square = game.squares[position]
        square.owner, square.mortgaged = start.owners[position], start.mortgaged[position] != 0
        square.houses, square.ept, square.interest_paid_on = 0, 0.0, -1
        deeds.count_deed(game, square, 1)
    for index in range(game.deed_count):
        position = game.deeds[index]
        deeds.update_rent(game, game.squares[position])
        if start.houses[position]:
            buildings.set_houses(game, game.squares[position], start.houses[position])
