"""Choosing `expert`'s move in each phase of a game."""

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import holds
from boardmath.catan.engine.chance import best_or_whim
from boardmath.catan.engine.moves import NO_MOVE, asked_in, given_in, more_of, move_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.state import State
from boardmath.catan.steward.match import NO_VICTIM
from boardmath.catan.strategies.expert.draft import draft_move
from boardmath.catan.strategies.expert.robber import plan_discards, weigh_robberies
from boardmath.catan.strategies.expert.search import cards_left, has_nearly_won, next_in_plan, plan_turn
from boardmath.catan.strategies.expert.trading import likes_offer, next_offer
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined


@outlined
def expert_move(game: Game, view: State) -> int:
    """Any moves that are to follow it are left in `Mind.plan`."""
    mind, phase = game.mind, view.phase
    if phase <= phases.FIRST_ROADS:
        return draft_move(game, view)
    if phase == phases.REPLYING:
        return moves.ACCEPT if likes_offer(game, view) else moves.DECLINE
    if phase == phases.MOVING_ROBBER or phase == phases.STEALING:
        weigh_robberies(game, view, view.mover)
        robbery = mind.options.moves[best_or_whim(game, 0, mind.options.count)]
        if more_of(robbery) != NO_VICTIM:
            mind.plan[0], mind.plan_length = move_of(moves.STEAL, more_of(robbery), 0), 1
        if phase == phases.MOVING_ROBBER:
            return move_of(moves.MOVE_ROBBER, what_of(robbery), 0)
    elif phase == phases.DISCARDING:
        plan_discards(game, view)
    else:
        return _offer_or_plan(game, view)
    return next_in_plan(game)


@jitable
def _offer_or_plan(game: Game, view: State) -> int:
    mind, is_near = game.mind, has_nearly_won(game, view)
    if is_near and not mind.offers_are_fresh:
        left = cards_left(mind.nodes[plan_turn(game, view)])
        if mind.plan_worth == 1:
            return next_in_plan(game)
        mind.worth_alone, mind.spare_cards, mind.vetted = mind.plan_worth, left, 0
    offer = next_offer(game, view) if view.phase == phases.AFTER_ROLL else NO_MOVE
    while is_near and offer != NO_MOVE and mind.vetted <= view.refusals:
        _vet_next_offer(game, view)
        offer = next_offer(game, view)
    if offer != NO_MOVE:
        mind.plan_length = 0
        return offer
    if mind.plan_length:  # the plan that was made above still stands
        return next_in_plan(game)
    if game.legal.count == 1:
        return game.legal.each[0]
    plan_turn(game, view)
    return next_in_plan(game)


@outlined
def _vet_next_offer(game: Game, view: State) -> None:
    """Near the goal there may be no next turn. So cards that the plan needs go only for a better plan."""
    mind, offers = game.mind, game.mind.offers
    offer = offers.moves[mind.vetted]
    if not holds(mind.spare_cards, given_in(offer)):
        copy_record(mind.ahead, view)
        mind.ahead.players[view.actor].hand += asked_in(offer) - given_in(offer)
        mind.plan_length = 0
        plan_turn(game, mind.ahead)
        mind.plan_length = 0
        if mind.plan_worth <= mind.worth_alone:
            offers.count -= 1
            for each in range(mind.vetted, offers.count):
                offers.moves[each], offers.worths[each] = offers.moves[each + 1], offers.worths[each + 1]
            return
    mind.vetted += 1
