"""Where to put the robber, whom to rob, and what to discard."""

import math

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine.cards import KINDS, commonest, count, one, size
from boardmath.catan.engine.moves import DISCARD, MOVE_ROBBER, move_of
from boardmath.catan.engine.record import MAX_OPTIONS, Game, consider
from boardmath.catan.engine.rules.dice import robber_hexes, steal, victims
from boardmath.catan.engine.state import NOWHERE, STEALING, State, income, seat_after
from boardmath.catan.evaluator.network import evaluate, score, score_holding
from boardmath.catan.steward.match import NO_VICTIM
from boardmath.catan.strategies.view import hidden_cards
from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import jitable, outlined

DISCARDS_KEPT = 6
_GAIN, _LOSS, _BLOCKED = 0, MAX_SEATS, 2 * MAX_SEATS
"""Where scores are kept in `Mind.changes`, by seat."""


@outlined
def weigh_robberies(game: Game, state: State, roller: int) -> float:
    """Lists each hex with each victim as its `more`, and returns the mover's chance after the best.

    The block and the steal are judged apart, and their changes to the scores are added.
    """
    island, mind, scene, me = game.island, game.mind, game.mind.trial, state.mover
    hexes = 1 << state.robber if state.phase == STEALING else robber_hexes(island, state)
    was_at, state.robber, mind.options.count = state.robber, NOWHERE, 0
    evaluate(game, state, scene, roller)
    _weigh_steals(game, state, roller)
    while hexes:
        at = state.robber = lowest_bit(hexes)
        total = 0.0
        for seat in range(island.seats):
            is_blocked = income(state.players[seat], island.hexes[at]) > 0
            blocked = score(game, state, scene, seat, roller) if is_blocked else scene.seats[seat].score
            mind.changes[_BLOCKED + seat] = math.exp(blocked)
            total += mind.changes[_BLOCKED + seat]
        mine, robbed = mind.changes[_BLOCKED + me], victims(island, state, at)
        if not robbed:
            consider(mind.options, move_of(MOVE_ROBBER, at, NO_VICTIM), mine / total, MAX_OPTIONS)
        while robbed:
            victim = lowest_bit(robbed)
            gain = mine * mind.changes[_GAIN + victim]
            loss = mind.changes[_BLOCKED + victim] * mind.changes[_LOSS + victim]
            worth = (mine + gain) / (total + gain + loss)
            consider(mind.options, move_of(MOVE_ROBBER, at, victim), worth, MAX_OPTIONS)
            robbed &= robbed - 1
        hexes &= hexes - 1
    state.robber = was_at
    return mind.options.worths[0]


@jitable
def _weigh_steals(game: Game, state: State, roller: int) -> None:
    """For each victim, the factors, less 1, by which a steal changes the odds of the thief and the victim."""
    mind, scene, me, pool = game.mind, game.mind.trial, state.mover, hidden_cards(game.island, state)
    thief = state.players[me]
    for seat in range(game.island.seats):
        mind.changes[_GAIN + seat] = 0
    for kind in range(KINDS):
        gain = score_holding(game, state, scene, me, roller, thief.hand + one(kind)) - scene.seats[me].score
        for seat in range(game.island.seats):
            rival = state.players[seat]
            unseen = size(rival.hidden) * count(pool, kind) / max(1, size(pool))
            likely = count(rival.hand - rival.hidden, kind) + unseen
            mind.changes[_GAIN + seat] += (math.exp(gain) - 1) * likely / max(1, size(rival.hand))
    for seat in range(game.island.seats):
        rival = state.players[seat]
        if seat != me and rival.hand:
            hand, hidden, own = rival.hand, rival.hidden, thief.hand
            steal(thief, rival, commonest(hand))
            loss = score(game, state, scene, seat, roller) - scene.seats[seat].score
            mind.changes[_LOSS + seat] = math.exp(min(0.0, loss)) - 1
            rival.hand, rival.hidden, thief.hand, thief.hidden = hand, hidden, own, 0


@outlined
def plan_discards(game: Game, view: State) -> None:
    """Tries every hand that could be kept. The cards lost by the best few are left in `Mind.options`."""
    mind, me = game.mind, view.actor
    hand, due = view.players[me].hand, view.players[me].to_discard
    roller = me if me == view.mover else seat_after(game.island, view.mover)
    evaluate(game, view, mind.scene, roller)
    mind.options.count = lost = 0
    while True:
        rest = due - size(lost)
        if rest <= count(hand, KINDS - 1):
            kept = score_holding(game, view, mind.scene, me, roller, hand - lost - rest * one(KINDS - 1))
            consider(mind.options, lost + rest * one(KINDS - 1), kept, DISCARDS_KEPT)
        kind = 0
        while kind < KINDS - 1 and (size(lost) == due or count(lost, kind) == count(hand, kind)):
            lost &= ~(0xFF * one(kind))
            kind += 1
        if kind == KINDS - 1:
            break
        lost += one(kind)
    for kind in range(KINDS):
        for _ in range(count(mind.options.moves[0], kind)):
            mind.plan[mind.plan_length] = move_of(DISCARD, kind, 0)
            mind.plan_length += 1
