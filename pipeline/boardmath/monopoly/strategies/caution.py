"""How much cash to keep, how much could be found, and what is worth more of it."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, STREET, UTILITY, Game
from boardmath.monopoly.engine.rules.deeds import estate_of, mortgage_value


@jitable
def least_reserve(game: Game, me: int) -> int:
    style = game.players[me].style
    return game.rules.jail_fine if style.reserve_by_threat else style.reserve


@jitable
def reserve(game: Game, me: int) -> int:
    """Fixed, or a multiple of the rent expected on the next throw, up to the worst that it could be."""
    player = game.players[me]
    if not player.style.reserve_by_threat:
        return player.style.reserve
    position, expected, worst = player.at, 0.0, 0
    for total in range(1, game.longest_throw + 1):
        position = position + 1 if position + 1 < game.square_count else 0
        square = game.squares[position]
        if square.kind <= UTILITY and square.owner != me and game.throw_odds[total] > 0:
            rent = square.rent * total if square.kind == UTILITY else square.rent
            expected, worst = expected + game.throw_odds[total] * rent, max(worst, rent)
    return max(least_reserve(game, me), int(min(worst, player.style.threat_cover * expected)))


@outlined
def spending_power(game: Game, me: int) -> int:
    """Cash, and what mortgages would raise without touching a full color group."""
    total, estate = game.players[me].cash, estate_of(game, me)
    for index in range(estate.loose_count):
        square = game.squares[estate.loose[index]]
        total += (not square.mortgaged) * mortgage_value(square)
    return total


@jitable
def is_key_deed(game: Game, position: int) -> bool:
    """Whether an unowned street would complete someone's group."""
    group = game.groups[game.squares[position].group]
    if group.kind == STREET and group.held[BANK] == 1:
        for each in range(game.player_count):
            if group.held[each] == group.count - 1:
                return True
    return False


@jitable
def rent_threat(game: Game, me: int) -> float:
    """The rent that a turn on the board costs, on average."""
    threat = 0.0
    for rival in range(game.player_count):
        if rival != me and not game.players[rival].bankrupt:
            threat += game.players[rival].ept
    return threat
