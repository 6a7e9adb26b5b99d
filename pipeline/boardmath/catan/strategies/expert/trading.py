"""Making and answering offers. The mover's hand is judged as one that is about to be spent."""

from boardmath.catan.engine.cards import KINDS, common, count, holds, one, size
from boardmath.catan.engine.moves import NO_MOVE, asked_in, given_in, offer_of
from boardmath.catan.engine.record import Game, consider
from boardmath.catan.engine.state import State, all_points, points_needed
from boardmath.catan.evaluator.network import chance_with, evaluate, score, score_holding
from boardmath.catan.strategies.view import hidden_cards
from boardmath.core.compiled import jitable, outlined

MOST_OFFERS = 4
"""In one turn."""
OFFERS_KEPT = 8
LEAST_GAIN = 0.03
"""In score, about half a point of win chance. Nobody offers for less, so a partner assumes at least this."""


@outlined
def next_offer(game: Game, view: State) -> int:
    """After each refusal, the next best."""
    offers = game.mind.offers
    if view.offers >= MOST_OFFERS or not game.seated[view.actor].trades:
        return NO_MOVE
    if not game.mind.offers_are_fresh:
        weigh_offers(game, view)
        game.mind.offers_are_fresh = True
    return offers.moves[view.refusals] if view.refusals < offers.count else NO_MOVE


@jitable
def weigh_offers(game: Game, view: State) -> None:
    """One card or two, for one."""
    me, scene = view.actor, game.mind.scene
    hand, game.mind.offers.count = view.players[me].hand, 0
    evaluate(game, view, scene, me)
    for wanted in range(KINDS):
        for first in range(KINDS):
            for second in range(-1, first + 1):
                given = one(first) + (one(second) if second >= 0 else 0)
                if count(given, wanted) or not holds(hand, given):
                    continue
                after = score_holding(game, view, scene, me, me, hand - given + one(wanted))
                gain = after - scene.seats[me].score
                if gain > LEAST_GAIN:
                    _find_partners(game, view, given, wanted, gain)
                elif second < 0:
                    break  # giving more would be worse


@jitable
def _find_partners(game: Game, view: State, given: int, wanted: int, gain: float) -> None:
    """An offer that seems to help both is worth its gain, times the chance that the partner has the card."""
    me, scene, pool = view.actor, game.mind.scene, hidden_cards(game.island, view)
    for seat in range(game.island.seats):
        partner = view.players[seat]
        hand, hidden, likely = partner.hand, partner.hidden, 1.0
        if seat == me or not game.seated[seat].trades or _is_too_near(game, view, seat):
            continue
        before = scene.seats[seat].score
        if not count(hand - hidden, wanted):
            if not hidden or not count(pool, wanted):
                continue
            likely = 1 - (1 - count(pool, wanted) / size(pool)) ** size(hidden)
            partner.hidden = (size(hidden) - 1) * one(wanted)  # the evaluator only counts these
            partner.hand = hand - hidden + size(hidden) * one(wanted)
            before = score(game, view, scene, seat, me)
        theirs = score_holding(game, view, scene, seat, me, partner.hand + given - one(wanted)) - before
        partner.hand, partner.hidden = hand, hidden
        if chance_with(scene, seat, theirs, me, gain) > scene.chances[seat]:
            worth = likely * (chance_with(scene, me, gain, seat, theirs) - scene.chances[me])
            if worth > 0:
                consider(game.mind.offers, offer_of(seat, given, one(wanted)), worth, OFFERS_KEPT)


@jitable
def _is_too_near(game: Game, view: State, rival: int) -> bool:
    """A rival who lacks one point may be a card from winning. Only a mover who is as near can risk that."""
    can_win_first = (
        view.actor == view.mover and all_points(view.players[view.actor]) >= game.island.points_to_win - 1
    )
    return points_needed(game.island, view.players[rival]) <= 1 and not can_win_first


@outlined
def likes_offer(game: Game, view: State) -> bool:
    scene, me, mover = game.mind.scene, view.actor, view.mover
    given, asked, rival = given_in(view.offer), asked_in(view.offer), view.players[view.mover]
    if _is_too_near(game, view, mover):
        return False
    rival.hidden = common(rival.hidden, rival.hand - given)
    evaluate(game, view, scene, mover)
    mine = score_holding(game, view, scene, me, mover, view.players[me].hand + given - asked)
    theirs = score_holding(game, view, scene, mover, mover, rival.hand + asked - given)
    gain = max(theirs - scene.seats[mover].score, LEAST_GAIN)
    return chance_with(scene, me, mine - scene.seats[me].score, mover, gain) > scene.chances[me]
