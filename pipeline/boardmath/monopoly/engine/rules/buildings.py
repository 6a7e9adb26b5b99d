"""Houses and hotels: even building, even selling and the bank's supply."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import HOTEL, STREET, Card, Game, Group, Square
from boardmath.monopoly.engine.rules.deeds import deal_with_bank, is_monopoly, places_of, update_rent


@jitable
def in_stock(game: Game, square: Square) -> int:
    """How many the bank has of the building that this street takes next."""
    return game.hotels if square.houses == HOTEL - 1 else game.houses


@jitable
def can_build(game: Game, me: int, square: Square) -> bool:
    if square.kind != STREET or square.houses == HOTEL:
        return False
    group = game.groups[square.group]
    # Streets differ by one house at most, so those at or below the average are the least built.
    is_even = square.houses * group.count <= group.houses
    return is_monopoly(group, me) and group.mortgages == 0 and is_even and in_stock(game, square) > 0


@jitable
def can_sell(game: Game, me: int, square: Square) -> bool:
    group = game.groups[square.group]
    return (square.owner == me) & (square.houses > 0) & (square.houses * group.count >= group.houses)


@outlined
def set_houses(game: Game, square: Square, houses: int) -> None:
    """Swaps what stands on a street with the bank."""
    group, sold_out = game.groups[square.group], (game.houses == 0, game.hotels == 0)
    game.houses += square.houses % HOTEL - houses % HOTEL
    game.hotels += square.houses // HOTEL - houses // HOTEL
    group.houses += houses - square.houses
    game.players[square.owner].collateral += (houses - square.houses) * (square.house_cost // 2)
    square.houses = group.level = houses
    for index in places_of(group):  # another engine's houses may be uneven
        group.level = min(int(group.level), game.squares[game.deeds[index]].houses)
    update_rent(game, square)
    game.players[square.owner].idle_below, game.stirred = 0, True
    if sold_out != (game.houses == 0, game.hotels == 0):
        for each in range(game.player_count):
            if game.players[each].groups:  # what can be built has changed, and so may their plans
                game.players[each].idle_below = 0


@jitable
def build(game: Game, position: int, price: int) -> None:
    square = game.squares[position]
    deal_with_bank(game, square.owner, -price, events.BUILD, position)
    set_houses(game, square, square.houses + 1)


@jitable
def sell_down_to(game: Game, position: int, houses: int) -> None:
    """The bank pays half for each house. A hotel counts as five."""
    square = game.squares[position]
    if houses < square.houses:
        refund = (square.houses - houses) * (square.house_cost // 2)
        events.note(game, events.SELLS_DOWN_TO, square.owner, position, houses)
        deal_with_bank(game, square.owner, refund, events.SELL, position)
        set_houses(game, square, houses)


@jitable
def sell(game: Game, position: int) -> None:
    square = game.squares[position]
    if square.houses == HOTEL and game.houses < HOTEL - 1:
        _give_up_hotels(game, game.groups[square.group])
    else:
        sell_down_to(game, position, square.houses - 1)


@jitable
def _give_up_hotels(game: Game, group: Group) -> None:
    """With too few houses to break a hotel into, the group's hotels all go. It shares out what there is."""
    houses = game.houses
    for index in places_of(group):
        houses += game.squares[game.deeds[index]].houses % HOTEL
    for index in range(group.count):
        sell_down_to(game, game.deeds[group.first + index], (houses + index) // group.count)


@jitable
def repairs(game: Game, me: int, card: Card) -> int:
    cost = 0
    if game.players[me].groups:
        for index in range(game.deed_count):
            square = game.squares[game.deeds[index]]
            if square.owner == me:
                cost += card.per_hotel if square.houses == HOTEL else square.houses * card.amount
    return cost
