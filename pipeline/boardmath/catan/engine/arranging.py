"""From a sheet to the island and the state that a game starts in. The island's shape is there already."""

from boardmath.catan.board.components import BANK_RATE, BASE, EXTENDED, HARBOR_RATE, MAX_SITES, SPECIAL_RATE
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, KNIGHT, ONE_OF_EACH, common, one, packed, size
from boardmath.catan.engine.chance import name_cards
from boardmath.catan.engine.moves import given_in, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.building import can_lay_road, draw, lay_road, roads_at, settle, upgrade
from boardmath.catan.engine.rules.dice import call_for_discards
from boardmath.catan.engine.rules.turn import MOST_SEATS_IN_THE_BASE_GAME, drafter
from boardmath.catan.engine.sheet import EXACT, NOT_GIVEN, UNSTATED, Sheet
from boardmath.catan.engine.state import ANY_RESOURCE, NOBODY, NOWHERE, Map, State, add
from boardmath.core.bits import clear_record
from boardmath.core.compiled import jitable, outlined

USUAL_HAND = 3
"""Unknown cards, for a player whose hand isn't given."""
MOST_RARITY = 3.0
_DECKS = packed(BASE.deck), packed(EXTENDED.deck)
_BANKS = BASE.each_resource * ONE_OF_EACH, EXTENDED.each_resource * ONE_OF_EACH


@outlined
def arrange(game: Game) -> None:
    """The sheet must be a possible one."""
    _lay_island(game.island, game.sheet)
    _place_pieces(game, game.start)
    _set_turn(game.island, game.sheet, game.start)
    _hand_out(game, game.start)


@jitable
def in_the_box(seats: int) -> tuple[int, int]:
    """The resource cards and the development cards."""
    box = int(seats > MOST_SEATS_IN_THE_BASE_GAME)
    return _BANKS[box], _DECKS[box]


@outlined
def _lay_island(island: Map, sheet: Sheet) -> None:
    laid = 0
    for number in range(len(island.rolled_from)):
        island.rolled_from[number] = laid
        for at in range(island.hex_count):
            if sheet.tiles[at].number == number:
                island.rolled[laid], laid = at, laid + 1
                tile = island.hexes[at]
                tile.resource = sheet.tiles[at].terrain if number else 0
                tile.card, tile.pips = (
                    one(int(tile.resource)) * (number > 0),
                    (6 - abs(7 - number)) * (number > 0),
                )
    total = kinds = 0.0
    for kind in range(KINDS):
        island.rarity[kind] = 0
        for at in range(island.hex_count):
            island.rarity[kind] += island.hexes[at].pips * (island.hexes[at].resource == kind)
        total, kinds = total + island.rarity[kind], kinds + (island.rarity[kind] > 0)
    for kind in range(KINDS):
        supply = island.rarity[kind]
        island.rarity[kind] = min(MOST_RARITY, total / (kinds * supply)) if supply else 0.0
    for at in range(MAX_SITES):
        site = island.sites[at]
        site.cards, site.all_pips, site.numbers, site.harbor, site.rates = (
            0,
            0,
            0,
            NOWHERE,
            BANK_RATE * ONE_OF_EACH,
        )
        for kind in range(KINDS):
            site.pips[kind] = 0
        for each in range(site.hex_count):
            tile = island.hexes[site.hexes[each]]
            site.cards, site.all_pips = site.cards + tile.card, site.all_pips + tile.pips
            site.pips[tile.resource] += tile.pips
            site.numbers |= 1 << sheet.tiles[site.hexes[each]].number
    for each in range(sheet.harbor_count):
        kind, path = sheet.harbors[each].kind, island.paths[sheet.harbors[each].path]
        special = BANK_RATE * ONE_OF_EACH - (BANK_RATE - SPECIAL_RATE) * one(kind)
        for end in (path.first, path.second):
            island.sites[end].harbor = kind
            island.sites[end].rates = HARBOR_RATE * ONE_OF_EACH if kind == ANY_RESOURCE else special


@jitable
def _place_pieces(game: Game, state: State) -> None:
    island, sheet = game.island, game.sheet
    clear_record(state)
    state.longest_road = state.largest_army = NOBODY
    for at in range(MAX_SITES):
        if island.sites[at].hex_count:
            add(state.free, at)
    for seat in range(len(state.players)):
        player, pieces = state.players[seat], sheet.pieces
        player.rates, player.roads_left = BANK_RATE * ONE_OF_EACH, pieces.roads
        player.settlements_left, player.cities_left = pieces.settlements, pieces.cities
    for seat in range(island.seats):
        for each in range(sheet.holdings[seat].building_count):
            building = sheet.holdings[seat].buildings[each]
            settle(island, state, seat, building.site, game.trail)
            if building.is_city:
                upgrade(state.players[seat], building.site)
    for seat in range(island.seats):
        for each in range(sheet.holdings[seat].road_count):
            lay_road(island, state, seat, sheet.holdings[seat].roads[each], game.trail)
    for seat in range(island.seats):
        player, holding = state.players[seat], sheet.holdings[seat]
        awards = int(sheet.longest_road == seat) + int(sheet.largest_army == seat)
        player.points += 2 * (awards - int(state.longest_road == seat))
        # Stated points that nothing explains are kept for good.
        player.points = player.points if holding.points == UNSTATED else holding.points
        player.knights, player.to_discard = holding.knights, holding.to_discard
    state.robber, state.longest_road, state.largest_army = (
        sheet.robber,
        sheet.longest_road,
        sheet.largest_army,
    )


@jitable
def _set_turn(island: Map, sheet: Sheet, state: State) -> None:
    turn, placed, roads, has_grown, owes = sheet.turn, 0, 0, False, False
    bare, unserved, settler = 0, 0, 0
    for seat in range(island.seats):
        holding = sheet.holdings[seat]
        placed, roads = placed + holding.building_count, roads + holding.road_count
        owes |= holding.to_discard > 0
        for each in range(holding.building_count):
            has_grown |= each > 1 or holding.buildings[each].is_city
            if not roads_at(island, state.players[seat], holding.buildings[each].site):
                bare, unserved, settler = bare + 1, holding.buildings[each].site, seat
    state.placed = 2 * island.seats if has_grown else placed
    is_laying = bare == 1 and roads == placed - 1 and settler == drafter(island.seats, placed - 1)
    if is_laying and not (has_grown or turn.rolled):
        state.phase, state.last_site, state.mover, state.actor = (
            phases.FIRST_ROADS,
            unserved,
            settler,
            settler,
        )
        return
    if state.placed < 2 * island.seats:
        state.mover = state.actor = drafter(island.seats, placed)
        return
    state.mover = state.actor = turn.mover
    is_seven = owes or (turn.move_robber and not turn.card_played)
    state.has_rolled = turn.rolled or turn.offer != 0 or turn.builder != NOBODY or is_seven
    state.has_played_card, state.free_roads = turn.card_played or turn.free_roads > 0, turn.free_roads
    state.offers, state.refusals = turn.refusals + turn.trades_made + (turn.offer != 0), turn.refusals
    state.phase = phases.AFTER_ROLL if state.has_rolled else phases.BEFORE_ROLL
    if owes or turn.move_robber:
        call_for_discards(island, state)
    elif turn.free_roads and can_lay_road(state, state.players[state.mover]):
        state.phase = phases.FREE_ROADS
    elif turn.builder != NOBODY:
        state.phase, state.actor = phases.BETWEEN_TURNS, turn.builder
    elif turn.offer and not turn.is_answered:
        state.phase, state.actor, state.offer = phases.REPLYING, what_of(turn.offer), turn.offer


@jitable
def _hand_out(game: Game, state: State) -> None:
    sheet, unknown, counted = game.sheet, game.unknown_cards, 0
    state.bank, state.deck = in_the_box(game.island.seats)
    state.deck -= sheet.played
    for seat in range(len(unknown)):
        unknown[seat] = game.unknown_development[seat] = 0
    for seat in range(game.island.seats):
        player, holding = state.players[seat], sheet.holdings[seat]
        draw(state, player, holding.hand * (holding.hand_count == EXACT))
        player.cards, player.fresh = holding.cards * (holding.card_count == EXACT), holding.fresh
        unknown[seat], game.unknown_development[seat] = max(0, holding.hand_count), max(0, holding.card_count)
        player.shows_cards, counted = holding.card_count <= 0, counted + unknown[seat]
        state.deck -= player.cards + holding.knights * one(KNIGHT)
    for seat in range(game.island.seats):
        holding = sheet.holdings[seat]
        if holding.hand_count == NOT_GIVEN and state.phase > phases.FIRST_ROADS:
            unknown[seat] = min(USUAL_HAND, size(state.bank) - counted)
            counted += unknown[seat]
        elif holding.hand_count == NOT_GIVEN and holding.building_count == 2:
            is_laying = state.phase == phases.FIRST_ROADS and state.actor == seat
            second = state.last_site if is_laying else holding.buildings[1].site
            draw(state, state.players[seat], common(game.island.sites[second].cards, state.bank))
    if state.phase == phases.REPLYING:
        name_cards(state, unknown, state.mover, given_in(state.offer))
