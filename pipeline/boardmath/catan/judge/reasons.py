"""Why a move or a trade does what the judge found, in the game's terms. The facts are exact."""

from boardmath.catan.board.components import MAX_SITES
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import KNIGHT, ONE_OF_EACH, VICTORY_POINT, beyond, count, enough, size
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.legal import add_places, cost_of
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import (
    FIRST_ROADS,
    NOBODY,
    NOWHERE,
    OVER,
    State,
    all_points,
    army_needed,
    has,
    income,
    points_needed,
)
from boardmath.catan.judge.case import Case, Trade
from boardmath.catan.steward.match import Script
from boardmath.core.bits import bits_in, copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.choices import DECIDED
from boardmath.play.judge.docket import CLOSE
from boardmath.play.judge.reasons import ON_BALANCE, Reasons, give, phrase

NEAR = 3
"""A player within so many points of winning is said to be."""
UNMADE = (moves.ROLL, moves.END_TURN, moves.BUY_CARD, moves.STEAL, moves.ACCEPT, moves.DECLINE)
"""These end a script, and what they lead to is unknown, or is another player's affair."""
_PURCHASES = (moves.CITY, moves.SETTLEMENT, moves.BUY_CARD, moves.ROAD)
_PURCHASE = "{a city|a settlement|a development card|a road}"
_NO_PLACE = -1

_PAIR = phrase("{|with a likely second site, }the pair has {#pip}, in {#resource}{|, and a harbor}")
_ROLL = phrase("{nothing can be built or traded before it|no card is better played first}")
_WINS = phrase("…wins the game")
_NEAR = phrase(", and {player} is {#point} from winning")
_STRONGEST = phrase(", and {player} is the strongest rival")
_BLOCKS = phrase("…blocks {owners} {resource}")
_HARMLESS = phrase("…costs nothing there")
_STEALS = phrase("…takes a card from {player}")
_AWARD = phrase("…takes {Longest Road|Largest Army}")
_POINTS = phrase("…brings the score to {number}")
_INCOME = phrase("…adds {#pip} of income")
_OPENS = phrase("…opens a site on {site}")
_LENGTH = phrase("…makes a road of {number}")
_LEADS = phrase("…leads toward free sites")
_DRIVES = phrase("…drives the robber off {hex}")
_ROBS = phrase("…moves the robber and steals a card")
_MONOPOLY = phrase("…takes every rival's cards of that kind")
_DRAWS = phrase("…draws a card that is {percent} likely to be a point and {percent} a knight")
_ARMY = phrase(", and one more knight would bring Largest Army")
_SAFE = phrase("…leaves a hand that a 7 can't halve")
_KEPT_LACK = phrase("the hand then lacks {cards} for " + _PURCHASE)
_KEPT_BUY = phrase("the hand can still buy " + _PURCHASE)
_NO_BETTER = phrase("nothing that the hand can buy does better")
_NEEDS = phrase("…gives {player} the {resources} that they probably need")
_LETS = phrase("…lets {player} buy " + _PURCHASE)
_NEARER = phrase("…brings {player} nearer to " + _PURCHASE)
_SETS_BACK = phrase("…sets {player} back from " + _PURCHASE)
_NOTHING = phrase("…completes no purchase that can be seen")
_CLOSE = phrase(
    "the games can't tell the two answers apart{|, but with so little hope this one lasts longer}"
)


@outlined
def explain_move(game: Game, case: Case, me: int, script: Script, why: Reasons) -> None:
    first, why.count = script.moves[0], 0
    if kind_of(first) == moves.ACCEPT or kind_of(first) == moves.DECLINE:
        trade = case.trades[what_of(first)]
        copy_record(why, trade.why)
        if trade.judged.verdicts[me] == CLOSE:
            give(why, _CLOSE, int(case.docket.chances.by_way[0].value[me] < DECIDED))
    elif case.position.phase <= FIRST_ROADS:
        _for_opening(game, case, me, script, why)
    elif kind_of(first) == moves.MOVE_ROBBER:
        _for_robbery(game, case, me, script, why)
    elif first == moves.ROLL:
        give(why, _ROLL, int(case.position.players[me].cards != 0))
    else:
        left, kinds = case.draft, 0
        copy_record(left, case.position)
        for step in range(script.count):
            kinds |= 1 << kind_of(script.moves[step])
            if kind_of(script.moves[step]) not in UNMADE:
                left.actor = me
                make(game.island, left, script.moves[step], game.trail)
        if left.phase == OVER:
            give(why, _WINS)
            return
        _for_building(game, case.position, left, me, kinds, why)
        _for_cards(game, case.position, left, me, kinds, why)
        if not why.count:
            _for_saving(game, left, me, why)


@jitable
def _for_opening(game: Game, case: Case, me: int, script: Script, why: Reasons) -> None:
    pips = cards = harbors = 0
    for at in range(MAX_SITES):
        is_picked, site = has(case.position.players[me].built, at), game.island.sites[at]
        for step in range(script.count):
            is_picked |= script.moves[step] == moves.move_of(moves.SETTLEMENT, at, 0)
        if is_picked:
            pips, cards, harbors = pips + int(site.all_pips), cards + site.cards, harbors | (site.harbor >= 0)
    give(why, _PAIR, 0, pips, bits_in(enough(cards, ONE_OF_EACH)), harbors)


@jitable
def _for_robbery(game: Game, case: Case, me: int, script: Script, why: Reasons) -> None:
    tile, chances = game.island.hexes[what_of(script.moves[0])], case.docket.chances.by_way[0].value
    hit, best_hit, strongest = 0, NOBODY, NOBODY
    for rival in range(game.island.seats):
        if rival != me and (strongest == NOBODY or chances[rival] > chances[strongest]):
            strongest = rival
        if rival != me and tile.card and income(case.position.players[rival], tile):
            hit |= 1 << rival
            best_hit = rival if best_hit == NOBODY or chances[rival] > chances[best_hit] else best_hit
    if not hit:
        give(why, _HARMLESS if script.count == 1 else _STEALS, what_of(script.moves[1]))
        return
    give(why, _BLOCKS, hit, int(tile.resource))
    if not _warn_of(game, case, best_hit, why) and best_hit == strongest:
        give(why, _STRONGEST, strongest)


@outlined
def _warn_of(game: Game, case: Case, rival: int, why: Reasons) -> bool:
    needs = points_needed(game.island, case.position.players[rival])
    if 0 < needs <= NEAR:
        give(why, _NEAR, rival, needs)
    return 0 < needs <= NEAR


@jitable
def _for_building(game: Game, start: State, left: State, me: int, kinds: int, why: Reasons) -> None:
    old, new, pips, opened = start.players[me], left.players[me], 0, NOWHERE
    if left.longest_road == me != start.longest_road:
        give(why, _AWARD, 0)
    if left.largest_army == me != start.largest_army:
        give(why, _AWARD, 1)
    if new.points > old.points:
        give(why, _POINTS, all_points(new))
    for at in range(game.island.hex_count):
        tile = game.island.hexes[at]
        pips += tile.pips * (income(new, tile) - income(old, tile))
    if pips:
        give(why, _INCOME, pips)
    for at in range(MAX_SITES):
        is_richer = opened == NOWHERE or game.island.sites[at].all_pips > game.island.sites[opened].all_pips
        if is_richer and has(new.ends, at) and has(left.free, at) and not has(old.ends, at):
            opened = at
    if opened != NOWHERE:
        give(why, _OPENS, opened)
    elif kinds >> moves.ROAD & 1 and not kinds >> moves.SETTLEMENT & 1:
        give(why, _LENGTH if new.road_length > old.road_length else _LEADS, int(new.road_length))


@jitable
def _for_cards(game: Game, start: State, left: State, me: int, kinds: int, why: Reasons) -> None:
    old, new, buys = start.players[me], left.players[me], kinds >> moves.BUY_CARD & 1
    if kinds >> moves.PLAY_KNIGHT & 1:
        is_blocked = start.robber >= 0 and income(old, game.island.hexes[start.robber]) > 0
        give(why, _DRIVES if is_blocked else _ROBS, int(start.robber))
    if kinds >> moves.PLAY_MONOPOLY & 1:
        give(why, _MONOPOLY)
    if (
        size(old.hand) > game.island.hand_limit >= size(new.hand) - 3 * buys
        and not kinds >> moves.DISCARD & 1
    ):
        give(why, _SAFE)
    if buys:
        each = 100 / size(left.deck)
        points, knights = count(left.deck, VICTORY_POINT), count(left.deck, KNIGHT)
        give(why, _DRAWS, int(each * points + 0.5), int(each * knights + 0.5))
        if left.largest_army != me and new.knights + count(new.cards, KNIGHT) + 1 == army_needed(left):
            give(why, _ARMY)


@outlined
def _lacks(game: Game, state: State, me: int, hand: int, purchase: int) -> int:
    """The cards that the hand is short of, if the player has a place for it."""
    found, found.count = game.mind.found, 0
    add_places(state, state.players[me], _PURCHASES[purchase], found)
    return beyond(cost_of(_PURCHASES[purchase]), hand) if found.count else _NO_PLACE


@jitable
def _for_saving(game: Game, left: State, me: int, why: Reasons) -> None:
    """For the nearest purchase. One that brings a point counts as a card and a half nearer."""
    nearest, lacking, least = NOWHERE, 0, 99.0
    for purchase in range(len(_PURCHASES)):
        lacks = _lacks(game, left, me, left.players[me].hand, purchase)
        if lacks != _NO_PLACE and size(lacks) + 1.5 * (purchase > 1) < least:
            nearest, lacking, least = purchase, lacks, size(lacks) + 1.5 * (purchase > 1)
    if lacking:
        give(why, _KEPT_LACK, lacking, nearest)
    else:
        give(why, _NO_BETTER if nearest == NOWHERE else _KEPT_BUY, nearest)


@outlined
def explain_trade(game: Game, case: Case, trade: Trade) -> None:
    state, why, partner = case.position, trade.why, what_of(trade.offer)
    given, asked, why.count = given_in(trade.offer), asked_in(trade.offer), 0
    for me, gives, gets in ((trade.asker, given, asked), (partner, asked, given)):
        if not case.unknown_cards[me]:
            _for_party(game, state, me, beyond(state.players[me].hand, gives) + gets, why)
        elif me == state.mover:
            give(why, _NEEDS, me, gets)
    if not why.count:
        give(why, _NOTHING)
    for me in (trade.asker, partner):
        if me != (state.actor if case.player == NOBODY else case.player):
            _warn_of(game, case, me, why)


@jitable
def _for_party(game: Game, state: State, me: int, hand: int, why: Reasons) -> None:
    """The best of what the trade does for their purchases."""
    kind, which, best = 0, 0, 0
    for purchase in range(len(_PURCHASES)):
        before, after = (
            _lacks(game, state, me, state.players[me].hand, purchase),
            _lacks(game, state, me, hand, purchase),
        )
        rank = 0 if size(after) == size(before) else 1 if size(after) > size(before) else 2 if after else 3
        if rank > best:
            kind, which, best = (_SETS_BACK, _NEARER, _LETS)[rank - 1], purchase, rank
    if best:
        give(why, kind, me, which)


@outlined
def take_side(reasons: Reasons, me: int, is_for: bool, why: Reasons) -> None:
    """Keeps those of a trade's reasons that speak for the player's making it, or else against."""
    why.count = 0
    for each in range(reasons.count):
        kind, facts = reasons.each[each].kind, reasons.each[each].facts
        if kind == _NEAR and not (is_for or why.count):
            give(why, ON_BALANCE, 0, me)
        if kind != _NOTHING and ((facts[0] == me) != (kind == _SETS_BACK)) == is_for:
            give(why, kind, facts[0], facts[1])
    if not why.count:
        give(why, ON_BALANCE, int(is_for), me)
