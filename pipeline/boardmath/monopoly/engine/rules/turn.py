"""One player's turn."""

import numpy as np

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine import decisions, events
from boardmath.monopoly.engine.record import BANK, BY_THREAT, LEAVE, NOWHERE, Game
from boardmath.monopoly.engine.rules import debts, decks, landing, luck, ordinary_turn, speed_die
from boardmath.monopoly.evaluator.luck import weigh_throw
from boardmath.monopoly.steward.match import FOR_JAIL, LEAVE_JAIL, STAY_IN_JAIL
from boardmath.monopoly.steward.questions import yes_or_no

MAX_THROWS = 10_000
"""On an odd board, doubles or cards could make a turn go on for ever."""


@inlined
def take_turn(game: Game, me: int) -> None:
    player = game.players[np.uint64(me)]
    game.turns += 1
    game.mover = me
    if (game.has_ordinary_turns and not player.in_jail) or _take_unusual_turn(game, me):
        ordinary_turn.take_ordinary_turn(game, me)


@outlined
def _take_unusual_turn(game: Game, me: int) -> bool:
    """Whether an ordinary turn is still to come, as for a prisoner who has just bought their way out."""
    player = game.players[me]
    player.dice = luck.dice_for_round(player, game.rounds)
    events.note(game, events.TURN, me, game.rounds, 0)
    if player.misses_turn:
        player.misses_turn = False
        events.note(game, events.MISSED_TURN, me, 0, 0)
        return False
    if player.in_jail and not (can_buy_way_out(game, me) and _buys_way_out(game, me)):
        _try_for_doubles(game, me)
        if not throws_again(game, me, False):
            return False
    if not game.has_ordinary_turns:
        _throw_and_move(game, me)
    return game.has_ordinary_turns


@jitable
def _throw_and_move(game: Game, me: int) -> None:
    """`throws` counts this throw and the doubles in a row before it."""
    player, throws = game.players[me], 1
    for _ in range(MAX_THROWS):
        total, doubles, first = luck.throw(game, me)
        if game.weighs_luck:
            weigh_throw(game, me, total, doubles, throws)
        if game.rules.speed_die and player.laps:
            doubles = _move_with_speed_die(game, me, total, doubles, first, throws)
        elif is_one_double_too_many(game, throws, doubles):
            landing.go_to_jail(game, me)
        else:
            landing.advance(game, me, total)
            landing.land(game, me, total)
        if not throws_again(game, me, doubles):
            return
        throws = throws + 1 if doubles else 1


@jitable
def is_one_double_too_many(game: Game, throws: int, doubles: bool) -> bool:
    return doubles and throws == game.rules.doubles_to_jail


@jitable
def throws_again(game: Game, me: int, doubles: bool) -> bool:
    """A double and a card together earn one throw."""
    is_earned = doubles or game.players[me].rolls_again
    game.players[me].rolls_again = False
    return is_earned and _may_go_on(game, me)


@jitable
def _may_go_on(game: Game, me: int) -> bool:
    player = game.players[me]
    return not (player.in_jail or player.bankrupt or player.misses_turn) and game.alive > 1


@jitable
def _move_with_speed_die(game: Game, me: int, total: int, doubles: bool, first: int, throws: int) -> bool:
    """Whether the throw earns another. Only the white dice make doubles, and triples aren't doubles."""
    face = speed_die.throw(game, me)
    triples = doubles and face == first and face < speed_die.MR_MONOPOLY
    if is_one_double_too_many(game, throws, doubles and not triples):
        landing.go_to_jail(game, me)
        return False
    pips = total + face if face < speed_die.MR_MONOPOLY else total
    landing.advance(game, me, speed_die.steps_with(game, me, face, total, first, triples))
    landing.land(game, me, pips)
    if face == speed_die.MR_MONOPOLY and _may_go_on(game, me):
        position = speed_die.mr_monopolys_square(game, me)
        if position != NOWHERE:
            landing.advance_to(game, me, position)
            landing.land(game, me, pips)
    return doubles and not triples


@jitable
def can_buy_way_out(game: Game, me: int) -> bool:
    """Before throwing, a prisoner may use a card, or pay the fine from cash in hand."""
    return game.players[me].jail_cards > 0 or game.players[me].cash >= game.rules.jail_fine


@jitable
def _buys_way_out(game: Game, me: int) -> bool:
    chosen, game.players[me].jail_choice = game.players[me].jail_choice, BY_THREAT
    leaves: bool = decisions.leave_jail(game, me) if chosen == BY_THREAT else chosen == LEAVE
    if game.is_stepped and not game.rules.junior:
        leaves = yes_or_no(game, FOR_JAIL, me, 0, LEAVE_JAIL, STAY_IN_JAIL, leaves)
    events.note(game, events.CHOSE_TO_LEAVE, me, 0, int(leaves))
    if leaves:
        buy_way_out(game, me, game.players[me].jail_cards > 0)
    return leaves


@jitable
def buy_way_out(game: Game, me: int, by_card: bool) -> None:
    if by_card:
        events.note(game, events.JAIL_CARD_USED, me, decks.pass_jail_card(game, me, BANK), 0)
    else:
        debts.pay_penalty(game, me, game.rules.jail_fine, events.FINE)
    _set_free(game, me)


@jitable
def _try_for_doubles(game: Game, me: int) -> None:
    total, doubles, _ = luck.throw(game, me)
    if game.weighs_luck:
        weigh_throw(game, me, total, doubles, 1)
    if serve_turn(game, me, doubles):
        landing.advance(game, me, total)
        landing.land(game, me, total)


@jitable
def serve_turn(game: Game, me: int, doubles: bool) -> bool:
    """Whether the prisoner moves. Doubles free them, with no second throw. After the last miss they pay."""
    player = game.players[me]
    if not doubles:
        player.jail_tries += 1
        if player.jail_tries < game.rules.jail_turns:
            return False
        debts.pay_penalty(game, me, game.rules.jail_fine, events.FINE)
    if not player.bankrupt:
        _set_free(game, me)
    return not player.bankrupt


@jitable
def _set_free(game: Game, me: int) -> None:
    game.players[me].in_jail = False
    events.note(game, events.FREED, me, 0, 0)
