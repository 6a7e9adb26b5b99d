"""Whether to stay in jail."""

from boardmath.core.compiled import outlined
from boardmath.monopoly.engine.record import BY_THREAT, LEAVE, Game
from boardmath.monopoly.evaluator.scene import after_throw, in_jail
from boardmath.monopoly.strategies.caution import rent_threat
from boardmath.monopoly.strategies.expert.judging import chance_in

NO_THREAT, PLAIN_THREAT = 0.5, 2
"""Only with rivals' rents between so many times the salary is the choice worth the looking."""


@outlined
def leave_jail(game: Game, me: int) -> bool:
    player = game.players[me]
    if player.style.jail != BY_THREAT:
        return player.style.jail == LEAVE
    may_save_fine = player.jail_cards > 0 and player.jail_tries == game.rules.jail_turns - 1
    may_stay = game.rules.rent_in_jail and not may_save_fine
    if may_stay and rent_threat(game, me) > PLAIN_THREAT * max(1.0, game.wage):
        return False
    return rent_threat(game, me) < NO_THREAT * game.wage or gain_by_leaving(game, me) > 0


@outlined
def gain_by_leaving(game: Game, me: int) -> float:
    """Looks one throw ahead, both ways."""
    player, fine = game.players[me], game.rules.jail_fine
    has_card, is_last = player.jail_cards > 0, player.jail_tries == game.rules.jail_turns - 1
    gain, misses = 0.0, 1.0
    for total in range(game.dice_count, game.longest_throw + 1):
        scene = after_throw(game, me, total, 0 if has_card else fine)
        scene.seats[me].jail_cards -= has_card
        gain += game.throw_odds[total] * chance_in(game, scene, me)
        p_doubles = game.doubles_odds[total]
        if p_doubles > 0:
            gain -= p_doubles * chance_in(game, after_throw(game, me, total, 0), me)
            misses -= p_doubles
        if is_last:
            p_miss = game.throw_odds[total] - p_doubles
            gain -= p_miss * chance_in(game, after_throw(game, me, total, fine), me)
    return gain if is_last else gain - misses * chance_in(game, in_jail(game, me, player.jail_tries + 1), me)
