"""Keeping the few exchanges that the evaluator likes best, each at a price that shares out its gain."""

import math

from boardmath.core.bits import bits_in, copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import NOBODY, Game
from boardmath.monopoly.engine.rules.trades import transfer_key
from boardmath.monopoly.evaluator.network import evaluate
from boardmath.monopoly.evaluator.scene import Scene, altered, look
from boardmath.monopoly.evaluator.tables import ONLOOKER
from boardmath.monopoly.judge.case import RACERS, Case, Racer, Terms
from boardmath.monopoly.judge.lines import completes, parties_to
from boardmath.monopoly.judge.sales import buyer_in, cash_after, open_ladder, set_price
from boardmath.play.judge.prices import Ladder, even_price

PARTNERS_SHARE = 0.5
"""When the search is for one player, each partner is offered this share of that player's gain."""
FOR_A_GROUP = 0.02
"""The evaluator's figure for a position already counts on some deals, so it underrates completing a group."""


@jitable
def price_evenly(case: Case, terms: Terms, ladder: Ladder) -> None:
    buyers = 1.0 if case.player == NOBODY or case.player == ladder.buyer else PARTNERS_SHARE
    sellers = 1.0 if case.player == NOBODY or case.player == ladder.seller else PARTNERS_SHARE
    set_price(terms, ladder, even_price(ladder, buyers, sellers, case.price_step))


@outlined
def screen(game: Game, case: Case) -> None:
    """The position must be laid out. Chances add up to 1, so a trade among all the players is no use."""
    search, spare = case.search, case.search.racers[RACERS]
    search.dominated = search.raced = 0
    scene = look(game)
    evaluate(game, scene, ONLOOKER)
    for me in range(game.player_count):
        search.from_now.value[me] = scene.chances[me]
    for index in range(search.considered):
        copy_record(spare.terms, search.exchanges[index])
        spare.judged.parties, spare.promise = parties_to(case, spare.terms), 0.0
        if bits_in(spare.judged.parties) < game.alive:
            _appraise(game, case, spare)
        if spare.promise > 0:
            _enter(case, spare)
        else:
            search.dominated += 1


@outlined
def _appraise(game: Game, case: Case, racer: Racer) -> None:
    terms, ladder, parties, scene = racer.terms, case.ladder, racer.judged.parties, look(game)
    for index in range(terms.count):
        altered(scene, terms.deeds[index]).owner = terms.takers[index]
    buyer = buyer_in(game, case, terms)
    racer.offerer = case.advised if parties >> case.advised & 1 else buyer
    # With several sellers, each price moves the others.
    for turn in range(game.player_count * (1 if bits_in(parties) == 2 else 3)):
        seller = turn % game.player_count
        if seller == buyer or not parties >> seller & 1:
            continue
        open_ladder(game, case, terms, buyer, seller, ladder)
        for rung in range(ladder.count):
            set_price(terms, ladder, ladder.prices[rung])
            _evaluate(game, case, terms, scene)
            for me in (buyer, seller):
                ladder.rungs[rung].value[me] = scene.chances[me] - case.search.from_now.value[me]
        if ladder.count:
            price_evenly(case, terms, ladder)
    _evaluate(game, case, terms, scene)
    racer.idea, racer.promise = _completed(game, case, terms)
    racer.idea, racer.completes = racer.idea << 8 | parties, racer.idea != 0
    for me in range(game.player_count):
        gain = scene.chances[me] - case.search.from_now.value[me]
        racer.promise += -math.inf if scene.seats[me].cash < 0 else gain * (parties >> me & 1)


@outlined
def _evaluate(game: Game, case: Case, terms: Terms, scene: Scene) -> None:
    for me in range(game.player_count):
        scene.seats[me].cash = cash_after(game, case, terms, me)
    evaluate(game, scene, ONLOOKER)


@jitable
def _completed(game: Game, case: Case, terms: Terms) -> tuple[int, float]:
    """A number for the groups that the trade completes, and what they add to its promise."""
    idea, bonus, last = 0, 0.0, -1
    for index in range(terms.count):
        group = int(game.squares[terms.deeds[index]].group)
        if group != last and completes(game, case, terms, index):
            idea, bonus = idea + transfer_key(group, int(terms.takers[index])), bonus + FOR_A_GROUP
        last = group
    return idea, bonus


@outlined
def _enter(case: Case, racer: Racer) -> None:
    """Only the best of each idea races."""
    search, place = case.search, 0
    while place < search.raced and search.racers[place].idea != racer.idea:
        place += 1
    if place == search.raced < RACERS:
        search.raced += 1
    elif search.racers[min(place, RACERS - 1)].promise >= racer.promise:
        return
    place = min(place, RACERS - 1)
    while place and search.racers[place - 1].promise < racer.promise:
        copy_record(search.racers[place], search.racers[place - 1])
        place -= 1
    copy_record(search.racers[place], racer)
