"""Measuring a game's luck, so that it can be taken out of the result.

The luck of a roll, a card or a steal is the evaluator's figure after it, less the mean of that figure over
all that could have come up. Its mean is 0 however poor the evaluator, so taking it out adds no bias.
"""

from boardmath.catan.engine.cards import KINDS, commonest, count, one, size
from boardmath.catan.engine.chance import any_fraction, pile_for
from boardmath.catan.engine.moves import ROLL, kind_of, more_of, move_of, what_of
from boardmath.catan.engine.record import MAX_MARKS, Game
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import State
from boardmath.catan.evaluator.estate import survey
from boardmath.catan.evaluator.network import judge_hands, score_afresh, setting_of, share_out
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined

_A_SEVEN = 0.2
"""Roughly what moving the robber adds to the roller's score."""


@jitable
def lay_open(game: Game, state: State) -> None:
    for seat in range(game.island.seats):
        state.players[seat].hidden, state.players[seat].shows_cards = 0, True


@outlined
def weigh_luck(game: Game, move: int) -> None:
    """Before a move that has an outcome is made."""
    state, tried, scene, kind = game.now, game.mind.tried, game.mind.trial, kind_of(move)
    game.mind.judge = 0
    survey(game, state, scene)
    pile = 0 if kind == ROLL else pile_for(state, move)
    for outcome in range(13 if kind == ROLL else KINDS):
        odds = (6 - abs(7 - outcome)) / 36 if kind == ROLL else count(pile, outcome) / size(pile)
        if odds <= 0:
            continue
        copy_record(tried, state)
        make(game.island, tried, move_of(kind, what_of(move), outcome), game.trail)
        for seat in range(game.island.seats):
            player = tried.players[seat]
            for _ in range(player.to_discard):
                player.hand -= one(commonest(player.hand))
        lay_open(game, tried)
        judge_hands(game, tried, scene, state.mover)
        if outcome == 7:
            scene.seats[state.mover].score += _A_SEVEN
            share_out(game, scene)
        for seat in range(game.island.seats):
            game.outcome.luck[seat] += ((outcome == more_of(move)) - odds) * scene.chances[seat]


@outlined
def leave_mark(game: Game) -> None:
    """Its chances are with all cards face up. Its rows hide some, as a player or a position file would."""
    if game.mark_count == MAX_MARKS:
        return
    mark, tried, scene = game.marks[game.mark_count], game.mind.tried, game.mind.trial
    game.mark_count, game.mind.judge = game.mark_count + 1, 0
    mark.follows_whim, game.had_whim = game.had_whim, False
    copy_record(mark.state, game.now)
    copy_record(tried, game.now)
    lay_open(game, tried)
    survey(game, tried, scene)
    judge_hands(game, tried, scene, tried.mover)
    for seat in range(game.island.seats):
        mark.chances[seat], mark.luck[seat] = scene.chances[seat], game.outcome.luck[seat]
        player, disguise = tried.players[seat], any_fraction(game)
        if disguise < 0.4:
            player.hidden = game.now.players[seat].hidden if disguise < 0.22 else player.hand
        player.shows_cards = any_fraction(game) < (0.15 if disguise < 0.4 else 0.95)
    for seat in range(game.island.seats):
        setting = setting_of(game.island, tried, scene.seats[seat], seat, tried.mover)
        score_afresh(game, tried, scene, seat, tried.mover, setting)
        copy_record(mark.rows[seat], scene.seats[seat].row)
