"""A best-first search of the rest of the turn.

A step is a purchase with the bank trades that pay for it, a development card or a lone bank trade. Buying a
card and playing a knight end a line, as the mean over what may come up: the search runs again once it has.
"""

import math

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, beyond, commonest, count, enough, holds, lacking, one, size
from boardmath.catan.engine.chance import best_or_whim
from boardmath.catan.engine.moves import NO_MOVE, kind_of, move_of
from boardmath.catan.engine.record import MAX_NODES, Game, Node, consider
from boardmath.catan.engine.rules.legal import add_bank_trades, add_card_plays, add_places, cost_of, playable
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import NOBODY, State, all_points, seat_after
from boardmath.catan.evaluator.estate import survey_one
from boardmath.catan.evaluator.network import chance_with, evaluate, score, score_holding
from boardmath.catan.strategies.expert.robber import weigh_robberies
from boardmath.catan.strategies.view import unseen_deck
from boardmath.core.bits import copy_record
from boardmath.core.compiled import inlined, jitable, outlined

EXPANSIONS = 6
PLACES = 2
"""For each kind of step, how many of its best are followed up. For a city, one is."""
NEARLY_WON = 3
"""So many points from the goal, a player searches longer, and looks for a win before making any offer."""
_WON, _CLOSED = 2.0, -1.0
_UNDRAWN = -1
"""The phase of a node whose card is still to be drawn, so that it is like no other."""
_PURCHASES = (moves.CITY, moves.SETTLEMENT, moves.ROAD, moves.BUY_CARD)


@inlined
def has_nearly_won(game: Game, view: State) -> bool:
    return all_points(view.players[view.actor]) >= game.island.points_to_win - NEARLY_WON


@inlined
def cards_left(node: Node) -> int:
    hand = node.state.players[node.state.actor].hand
    return hand - cost_of(moves.BUY_CARD) if node.state.phase == _UNDRAWN else hand


@jitable
def next_in_plan(game: Game) -> int:
    game.mind.plan_length -= 1
    return game.mind.plan[game.mind.plan_length]


@outlined
def plan_turn(game: Game, view: State) -> int:
    """Returns the node at which the plan ends."""
    mind = game.mind
    root, mind.node_count = mind.nodes[0], 1
    copy_record(root.state, view)
    root.step_count, root.parent = 0, NOBODY
    _judge(game, root)
    for _ in range(EXPANSIONS * (3 if has_nearly_won(game, view) else 1)):
        chosen = 0
        for each in range(mind.node_count):
            if mind.nodes[each].promise > mind.nodes[chosen].promise:
                chosen = each
        if mind.nodes[chosen].promise < 0 or mind.nodes[_best(game)].worth == _WON:
            break
        _expand(game, chosen)
    chosen = _best(game)
    whim = best_or_whim(game, chosen, mind.node_count)
    chosen = whim if mind.nodes[whim].worth >= 0 else chosen
    write_plan(game, chosen)
    return chosen


@jitable
def _best(game: Game) -> int:
    best = 0
    for each in range(game.mind.node_count):
        if game.mind.nodes[each].worth > game.mind.nodes[best].worth:
            best = each
    return best


@jitable
def write_plan(game: Game, chosen: int) -> None:
    mind, node = game.mind, game.mind.nodes[chosen]
    mind.plan_worth, last = min(node.worth, 1.0), node.steps[node.step_count - 1] if chosen else NO_MOVE
    if last == moves.PLAY_KNIGHT:
        mind.plan[0], mind.plan_length = last, 1  # first, as the stolen card may change the rest
        return
    if last != moves.BUY_CARD and node.state.phase != phases.OVER:
        mind.plan[0] = moves.END_TURN if node.state.phase != phases.BEFORE_ROLL else moves.ROLL
        mind.plan_length = 1
    while chosen:
        node = mind.nodes[chosen]
        for step in range(node.step_count - 1, -1, -1):
            mind.plan[mind.plan_length] = node.steps[step]
            mind.plan_length += 1
        chosen = node.parent


@inlined
def _roller(game: Game, state: State) -> int:
    return seat_after(game.island, state.mover) if state.has_rolled else state.mover


@outlined
def _judge(game: Game, node: Node) -> None:
    state, scene, me = node.state, game.mind.trial, node.state.actor
    node.worth, node.promise = _WON, _CLOSED
    if state.phase == phases.OVER:
        return
    if state.phase == phases.MOVING_ROBBER:
        node.worth = weigh_robberies(game, state, _roller(game, state))
        return
    evaluate(game, state, scene, _roller(game, state))
    node.worth = scene.chances[me]
    if state.phase == phases.FREE_ROADS:
        node.worth, node.promise = -1.0, 2 + node.worth
    elif _can_go_on(state):
        change = score(game, state, scene, me, me) - scene.seats[me].score
        node.promise = chance_with(scene, me, change, NOBODY, 0.0)


@jitable
def _can_go_on(state: State) -> bool:
    player = state.players[state.actor]
    can = state.phase != phases.BETWEEN_TURNS and playable(state, player) != 0
    if state.phase != phases.BEFORE_ROLL:
        can |= state.phase == phases.AFTER_ROLL and enough(player.hand, player.rates) != 0
        for kind in _PURCHASES:
            can |= holds(player.hand, cost_of(kind))
    return can


@outlined
def _expand(game: Game, parent: int) -> None:
    mind, state = game.mind, game.mind.nodes[parent].state
    player, found, payment = state.players[state.actor], mind.found, mind.payment
    mind.nodes[parent].promise = _CLOSED
    evaluate(game, state, mind.scene, _roller(game, state))
    for kind in _PURCHASES:
        found.count = 0
        if state.phase == phases.FREE_ROADS:
            is_wanted = kind == moves.ROAD
        elif state.phase == phases.AFTER_ROLL:
            is_wanted = lacking(player.hand, cost_of(kind), player.rates) <= 0
        else:
            is_wanted = state.phase == phases.BETWEEN_TURNS and holds(player.hand, cost_of(kind))
        if is_wanted:
            add_places(state, player, kind, found)
        if found.count and _pay_for(game, state, 0 if state.phase == phases.FREE_ROADS else cost_of(kind)):
            _follow_best(game, parent, 1 if kind == moves.CITY else PLACES)
    copy_record(payment.state, state)
    payment.step_count = found.count = 0
    if state.phase == phases.AFTER_ROLL:
        add_bank_trades(state, player, found)
        _follow_best(game, parent, 1)
        found.count = 0
    if state.phase == phases.AFTER_ROLL or state.phase == phases.BEFORE_ROLL:
        add_card_plays(state, player, found)
        _follow_cards(game, parent)


@jitable
def _follow_cards(game: Game, parent: int) -> None:
    """Only a knight can be better before the roll than after it."""
    found, has_rolled, kept = game.mind.found, game.mind.payment.state.has_rolled, 0
    for each in range(found.count):
        move = found.each[each]
        if move == moves.PLAY_KNIGHT or (move == moves.PLAY_ROAD_BUILDING and has_rolled):
            _add_child(game, parent, move)
        elif has_rolled:
            found.each[kept] = move
            kept += 1
    found.count = kept
    _follow_best(game, parent, PLACES)


@outlined
def _pay_for(game: Game, state: State, cost: int) -> bool:
    """Makes the bank trades that a purchase needs in `Mind.payment`. False if the bank lacks a card."""
    payment, me = game.mind.payment, state.actor
    copy_record(payment.state, state)
    player, payment.step_count = payment.state.players[me], 0
    if not holds(state.bank, beyond(cost, player.hand)):
        return False
    for wanted in range(KINDS):
        while count(player.hand, wanted) < count(cost, wanted):
            spare, best, most = beyond(player.hand, cost), 0, -math.inf
            for given in range(KINDS):
                price = count(player.rates, given) * one(given)
                if holds(spare, price):
                    left = score_holding(game, state, game.mind.scene, me, me, spare - price)
                    if left > most:
                        best, most = given, left
            payment.steps[payment.step_count] = move_of(moves.BANK_TRADE, best, wanted)
            make(game.island, payment.state, payment.steps[payment.step_count], game.trail)
            payment.step_count += 1
    return True


@outlined
def _follow_best(game: Game, parent: int, most: int) -> None:
    """Of the moves in `Mind.found`, those that do most for the mover's own score become nodes."""
    mind, found, state = game.mind, game.mind.found, game.mind.payment.state
    me, mind.shortlist.count = state.actor, 0
    if found.count > most:
        copy_record(mind.trial, mind.scene)
    for each in range(found.count):
        move, worth = found.each[each], 0.0
        if found.count > most:
            copy_record(mind.tried, state)
            make(game.island, mind.tried, move, game.trail)
            if kind_of(move) < moves.BANK_TRADE:
                survey_one(game, mind.tried, mind.trial, me)
            roller = _roller(game, state) if kind_of(move) == moves.BANK_TRADE else me
            worth = score(game, mind.tried, mind.trial, me, roller)
        consider(mind.shortlist, move, worth, most)
    for each in range(mind.shortlist.count):
        _add_child(game, parent, mind.shortlist.moves[each])


@outlined
def _add_child(game: Game, parent: int, move: int) -> None:
    mind = game.mind
    if mind.node_count == MAX_NODES:
        return
    node = mind.nodes[mind.node_count]
    copy_record(node, mind.payment)
    node.parent, node.steps[node.step_count] = parent, move
    node.step_count += 1
    if move == moves.BUY_CARD:
        node.worth, node.promise = _mean_card(game, node.state), _CLOSED
        node.state.phase = _UNDRAWN
    else:
        make(game.island, node.state, move, game.trail)
        if _is_known(game, node.state):
            return
        _judge(game, node)
    mind.node_count += 1


@jitable
def _is_known(game: Game, state: State) -> bool:
    """Whether the same steps have been taken in another order."""
    player = state.players[state.actor]
    for each in range(game.mind.node_count):
        known = game.mind.nodes[each].state
        other = known.players[state.actor]
        if other.hand == player.hand and other.cards == player.cards and known.phase == state.phase:
            differ = 0
            for word in range(len(player.roads)):
                differ |= player.roads[word] ^ other.roads[word]
            for word in range(len(player.built)):
                differ |= player.built[word] ^ other.built[word] | player.cities[word] ^ other.cities[word]
            if not differ:
                return True
    return False


@jitable
def _bring_to_deck(game: Game, view: State, kind: int) -> None:
    """If the view has dealt every such card to rivals, one of them changes it for another."""
    for seat in range(game.island.seats):
        rival = view.players[seat]
        if seat != view.actor and count(rival.cards, kind) and not count(view.deck, kind):
            swap = one(kind) - one(commonest(view.deck))
            view.deck, rival.cards = view.deck + swap, rival.cards - swap


@jitable
def _mean_card(game: Game, state: State) -> float:
    tried, scene, me = game.mind.tried, game.mind.trial, state.actor
    unseen, mean, roller = unseen_deck(game.island, state), 0.0, _roller(game, state)
    for kind in range(KINDS):
        if count(unseen, kind):
            copy_record(tried, state)
            _bring_to_deck(game, tried, kind)
            make(game.island, tried, move_of(moves.BUY_CARD, 0, kind), game.trail)
            if mean == 0:
                evaluate(game, tried, scene, roller)
            change = score(game, tried, scene, me, roller) - scene.seats[me].score
            mean += count(unseen, kind) / size(unseen) * chance_with(scene, me, change, NOBODY, 0.0)
    return mean
