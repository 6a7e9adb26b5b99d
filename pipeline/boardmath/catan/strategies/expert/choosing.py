"""Which of `expert`'s ways of thinking a decision calls for."""

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.chance import best_or_whim
from boardmath.catan.engine.moves import NO_MOVE, more_of, move_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.state import State, all_points
from boardmath.catan.strategies.expert.draft import draft_move
from boardmath.catan.strategies.expert.robber import NO_VICTIM, plan_discards, weigh_robberies
from boardmath.catan.strategies.expert.search import NEARLY_WON, plan_turn
from boardmath.catan.strategies.expert.trading import likes_offer, next_offer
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
        if all_points(view.players[view.actor]) >= NEARLY_WON and not mind.offers_are_fresh:
            plan_turn(game, view)
            if mind.plan_worth == 1:
                return next_in_plan(game)
            mind.plan_length = 0
        offer = next_offer(game, view) if phase == phases.AFTER_ROLL else NO_MOVE
        if offer != NO_MOVE:
            return offer
        plan_turn(game, view)
    return next_in_plan(game)


@jitable
def next_in_plan(game: Game) -> int:
    game.mind.plan_length -= 1
    return game.mind.plan[game.mind.plan_length]
