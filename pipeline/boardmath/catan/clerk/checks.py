"""Why a sheet or a trade can't be. Its numbers must be in range already."""

from boardmath.catan.board.components import SMALLEST_LARGEST_ARMY
from boardmath.catan.engine.arranging import in_the_box
from boardmath.catan.engine.cards import KINDS, KNIGHT, beyond, common, count, size
from boardmath.catan.engine.moves import asked_in, given_in, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.building import award_longest_road
from boardmath.catan.engine.rules.turn import drafter
from boardmath.catan.engine.sheet import EXACT, UNSTATED, Holding
from boardmath.catan.engine.state import FIRST_ROADS, NOBODY, PATH_WORDS, Map, Paths, add, army_needed, has
from boardmath.core.bits import clear_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.reasons import Reasons, give, phrase

_TOO_NEAR = phrase("two buildings can't stand on or next to the corner of {site}")
_SAME_PATH = phrase("two roads can't lie on one path")
_ADRIFT = phrase("one of {player}'s roads would be joined to none of their buildings")
_NO_PIECE = phrase("{player} has only {number} {settlements|cities|roads}")
_HARBORS = phrase("two harbors can't share the corner of {site}")
_NO_RESOURCE = phrase("the game has only {number} {resource}")
_NO_CARDS = phrase("the game has only {number} {resource cards|development cards}")
_NO_CARD = phrase(
    "the deck has only {number} {knight|victory point|Monopoly|Road Building|Year of Plenty} cards"
)
_FEW_POINTS = phrase("{player}'s buildings and awards are worth more than {#point}")
_OUT_OF_TURN = phrase(
    "{player} has {#settlement}, but {number} at this point of a draft in the order of the seats"
)
_UNSETTLED = phrase("{player} has {#building}, and everyone starts with two")
_EARLY_ROADS = phrase("{player} has {#road}, but the draft gives one for each settlement")
_NOT_MOVER = phrase("it is {player}'s turn, so they must be one side of it")
_GIFT = phrase("each side must give something")
_NOT_HELD = phrase("{player} lacks {cards}")
_TOO_FEW = phrase("{player} holds only {#card}")


@outlined
def check_sheet(game: Game, refusal: Reasons) -> None:
    """It also finds the paths that are open to each player."""
    island, sheet, taken = game.island, game.sheet, game.mind.tried
    clear_record(taken)
    for each in range(sheet.harbor_count):
        path = island.paths[sheet.harbors[each].path]
        for end in (int(path.first), int(path.second)):
            if has(taken.free, end):
                give(refusal, _HARBORS, end)
            add(taken.free, end)
    for seat in range(island.seats):
        holding, cities = sheet.holdings[seat], 0
        for each in range(holding.building_count):
            at, cities = holding.buildings[each].site, cities + holding.buildings[each].is_city
            if has(taken.built, at):
                give(refusal, _TOO_NEAR, at)
            add(taken.built, at)
            for way in range(island.sites[at].way_count):
                add(taken.built, int(island.sites[at].leads_to[way]))
        for each in range(holding.road_count):
            if has(taken.laid, holding.roads[each]):
                give(refusal, _SAME_PATH)
            add(taken.laid, holding.roads[each])
        used = (holding.building_count - cities, cities, holding.road_count)
        for kind, limit in enumerate((sheet.pieces.settlements, sheet.pieces.cities, sheet.pieces.roads)):
            if used[kind] > limit:
                give(refusal, _NO_PIECE, seat, limit, kind)
        if not _is_joined_up(island, holding, game.ledger.open_paths[seat]):
            give(refusal, _ADRIFT, seat)
        worth = (
            holding.building_count
            + cities
            + 2 * (sheet.longest_road == seat)
            + 2 * (sheet.largest_army == seat)
        )
        if UNSTATED != holding.points < worth:
            give(refusal, _FEW_POINTS, seat, holding.points)
    for seat in range(island.seats):
        for word in range(PATH_WORDS):
            game.ledger.open_paths[seat][word] &= ~taken.laid[word]
    _check_cards(game, refusal)


@jitable
def _is_joined_up(island: Map, holding: Holding, reached: Paths) -> bool:
    """A road may pass a rival's building, which could have come later."""
    for word in range(PATH_WORDS):
        reached[word] = 0
        for each in range(holding.building_count):
            reached[word] |= island.sites[holding.buildings[each].site].paths[word]
    joined = 0
    for _ in range(holding.road_count):
        joined = 0
        for each in range(holding.road_count):
            path = island.paths[holding.roads[each]]
            if has(reached, holding.roads[each]):
                joined += 1
                for word in range(PATH_WORDS):
                    reached[word] |= (
                        island.sites[path.first].paths[word] | island.sites[path.second].paths[word]
                    )
    return joined == holding.road_count


@jitable
def _check_cards(game: Game, refusal: Reasons) -> None:
    sheet, (bank, deck), all_held, all_drawn = game.sheet, in_the_box(game.island.seats), 0, 0
    for kind in range(KINDS):
        held, drawn = 0, count(sheet.played, kind)
        for seat in range(game.island.seats):
            holding = sheet.holdings[seat]
            held += count(holding.hand, kind) * (holding.hand_count == EXACT)
            drawn += count(holding.cards, kind) * (holding.card_count == EXACT) + holding.knights * (
                kind == KNIGHT
            )
        if held > count(bank, kind):
            give(refusal, _NO_RESOURCE, count(bank, kind), kind)
        if drawn > count(deck, kind):
            give(refusal, _NO_CARD, count(deck, kind), kind)
        all_held, all_drawn = all_held + held, all_drawn + drawn
    for seat in range(game.island.seats):
        all_held += max(0, sheet.holdings[seat].hand_count)
        all_drawn += max(0, sheet.holdings[seat].card_count)
    if all_held > size(bank):
        give(refusal, _NO_CARDS, size(bank), 0)
    if all_drawn > size(deck):
        give(refusal, _NO_CARDS, size(deck), 1)


@outlined
def follow_awards(game: Game) -> None:
    """After a correction, each goes where the rules would put it. A tie leaves it with its holder."""
    state, sheet = game.start, game.sheet
    award_longest_road(game.island, state)
    holder = state.largest_army
    if holder != NOBODY and state.players[holder].knights < SMALLEST_LARGEST_ARMY:
        state.largest_army = NOBODY
    for seat in range(game.island.seats):
        state.largest_army = seat if state.players[seat].knights >= army_needed(state) else state.largest_army
    sheet.longest_road, sheet.largest_army = state.longest_road, state.largest_army


@outlined
def check_draft(game: Game, lack: Reasons) -> None:
    state, seats = game.start, game.island.seats
    for seat in range(seats):
        holding, due = game.sheet.holdings[seat], 0
        for pick in range(state.placed):
            due += drafter(seats, pick) == seat
        if state.phase > FIRST_ROADS and holding.building_count < 2:
            give(lack, _UNSETTLED, seat, holding.building_count)
        elif state.phase <= FIRST_ROADS and holding.building_count != due:
            give(lack, _OUT_OF_TURN, seat, holding.building_count, due)
        elif state.phase <= FIRST_ROADS and holding.road_count > due:
            give(lack, _EARLY_ROADS, seat, holding.road_count)


@outlined
def check_trade(game: Game, asker: int, offer: int, refusal: Reasons) -> None:
    state, given, asked = game.start, given_in(offer), asked_in(offer)
    if state.mover != asker:
        give(refusal, _NOT_MOVER, state.mover)
    if not (given and asked):
        give(refusal, _GIFT)
    for me, cards in ((asker, given), (what_of(offer), asked)):
        check_hand(game, me, cards, refusal)


@outlined
def check_hand(game: Game, me: int, cards: int, refusal: Reasons) -> None:
    """A hand that isn't given may hold anything that the bank has."""
    holding, lacking = game.sheet.holdings[me], beyond(cards, game.start.players[me].hand)
    if lacking and (holding.hand_count == EXACT or common(lacking, game.start.bank) != lacking):
        give(refusal, _NOT_HELD, me, lacking)
    elif 0 <= holding.hand_count < size(cards):
        give(refusal, _TOO_FEW, me, holding.hand_count)
