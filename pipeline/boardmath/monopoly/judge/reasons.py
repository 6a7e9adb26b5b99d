"""Why a move or a trade does what the judge found, in the game's terms. The facts are exact."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import (
    BANK,
    BY_THREAT,
    HOTEL,
    LEAVE,
    NOBODY,
    NOWHERE,
    STAY,
    STREET,
    UTILITY,
    Game,
)
from boardmath.monopoly.engine.rules.deeds import is_monopoly, mortgage_value, places_of, raisable
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.judge.case import Case, Line, Terms
from boardmath.monopoly.judge.lines import lay_out, make_trade, set_line_out
from boardmath.play.judge.reasons import ON_BALANCE, Reasons, give, phrase

LIKELY = 0.05
"""A landing that is less likely than this is no reason for anything."""

_DANGER = phrase("about {percent} of turns from here land on {player}'s {group}, for up to {money}")
_WOULD_HAVE = phrase(", and {player} would have {money}")
_SAFE = phrase("a prisoner pays no rent, and doubles may still bring a free way out")
_NO_FINE = phrase("{player} couldn't raise the {money} fine once the tries at doubles run out")
_UNSOLD = phrase("the bank still has {#deed} to sell")
_SALARY = phrase("moving brings the salary nearer")
_EARNS_AGAIN = phrase("{square} earns again, at {money} a landing")
_IN_HAND = phrase("the cash is of more use in hand")
_RISES = phrase("{square}'s rent rises from {money} to {money}")
_SOON = phrase(", and a rival is about {percent} likely to land on {group} within a round")
_LAST_HOUSES = phrase("…takes the bank's last {#house}, so {players} can't build")
_NO_HOTEL = phrase("a hotel would hand back houses that {players} could use")
_NO_GROUP = phrase("{player} has no full group to build on")
_ALL_HOTELS = phrase("every street that can have a hotel has one")
_NO_HOUSES = phrase("the bank has no houses")
_TOO_POOR = phrase("{money} and spare deeds won't pay for a building that helps")
_NO_BETTER = phrase("no plan that was tried does better than keeping the cash")
_COMPLETES = phrase("…completes {group} for {player}")
_TO_BUILD = phrase("…completes {group} for {player} (who then has {money} to build with)")
_TOWARD = phrase("…gives {player} {money} toward {group}")
_NOTHING = phrase("…completes no group")
_DENIES = phrase("…keeps {group} from {player}")
_WORTH = phrase("{square} is worth more than {money}{| and what must be raised}")
_NOT_WORTH = phrase("{square} isn't worth what it would cost {player}, who has {money}")
_OUTBID = phrase("a rival may go higher, but {square} is worth no more to {player}, who has {money}")
_KEEPS_RENT = phrase("…gives up less rent")
_SAVES = phrase("…costs {money} less")
_COSTS_LEAST = phrase("…does the least harm")


@outlined
def explain_move(game: Game, case: Case, line: Line, had_choice: bool, why: Reasons) -> None:
    me, why.count = line.builder, 0
    lay_out(game, case)
    houses = game.houses
    for place in range(game.deed_count):
        case.rents[game.deeds[place]] = _usual_rent(game, int(game.deeds[place]))
    set_line_out(game, line)
    if line.move.jail == STAY and not _warn(game, me, why):
        give(why, _SAFE)
    elif line.move.jail == LEAVE:
        _for_leaving(game, me, why)
    if line.move.count:
        _for_building(game, case, line, why)
    elif line.move.jail == BY_THREAT:
        _for_waiting(game, me, had_choice, why)
    needy = 0
    for rival in range(game.player_count):
        needy |= (rival != me and _levels(game, rival) & (1 << HOTEL - 1) - 1 != 0) << rival
    if needy and houses > game.houses == 0:
        give(why, _LAST_HOUSES, houses, needy)
    elif needy and game.houses < HOTEL - 1 and _levels(game, me) >> HOTEL - 1 & 1:
        give(why, _NO_HOTEL, needy)


@outlined
def _usual_rent(game: Game, position: int) -> int:
    """A utility's is for the mean throw."""
    square, pips = game.squares[position], 0.0
    for total in range(game.longest_throw + 1):
        pips += total * game.throw_odds[total]
    return int(square.rent * pips + 0.5) if square.kind == UTILITY else square.rent


@outlined
def _levels(game: Game, me: int) -> int:
    """A bit for the level of each of the player's full groups."""
    levels = 0
    for index in range(game.color_count):
        levels |= is_monopoly(game.groups[index], me) << int(game.groups[index].level)
    return levels


@jitable
def _landings(game: Game, me: int, group: int) -> float:
    """In the player's next turn, if they throw as a free player."""
    odds = tables_of(game).odds[game.players[me].at * game.color_count + group]
    return min(1.0, odds.next_turn * (not game.players[me].misses_turn))


@outlined
def _warn(game: Game, me: int, why: Reasons) -> bool:
    """Of the rival's group on which the player's next turn can be expected to cost most, if there is one."""
    worst, top_rent, most = NOWHERE, 0, 0.0
    for index in range(game.color_count):
        group, rent = game.groups[index], 0
        for place in places_of(group):
            rent = max(rent, game.squares[game.deeds[place]].rent)
        landings = _landings(game, me, index)
        if group.houses and not group.held[me] and landings >= LIKELY and landings * rent > most:
            worst, top_rent, most = index, rent, landings * rent
    if worst != NOWHERE:
        owner = game.squares[game.deeds[game.groups[worst].first]].owner
        give(why, _DANGER, int(100 * _landings(game, me, worst) + 0.5), owner, worst, top_rent)
        give(why, _WOULD_HAVE, me, game.players[me].cash)
    return worst != NOWHERE


@jitable
def _for_leaving(game: Game, me: int, why: Reasons) -> None:
    unsold = 0
    for index in range(game.group_count):
        unsold += game.groups[index].held[BANK]
    if raisable(game, me) < game.rules.jail_fine:
        give(why, _NO_FINE, me, game.rules.jail_fine)
    else:
        give(why, _UNSOLD if unsold else _SALARY, unsold)


@jitable
def _for_building(game: Game, case: Case, line: Line, why: Reasons) -> None:
    best, rise = NOWHERE, 0
    for step in range(line.move.count):
        at = int(line.move.steps[step].position)
        if _usual_rent(game, at) - case.rents[at] > rise:
            best, rise = at, _usual_rent(game, at) - case.rents[at]
    if best == NOWHERE:
        give(why, _IN_HAND)
    elif case.position.mortgaged[best]:
        give(why, _EARNS_AGAIN, best, rise)
    else:
        give(why, _RISES, best, case.rents[best], case.rents[best] + rise)
        group, misses = int(game.squares[best].group), 1.0
        for rival in range(game.player_count):
            if rival != line.builder and not (game.players[rival].in_jail or game.players[rival].bankrupt):
                misses *= 1 - _landings(game, rival, group)
        if 1 - misses > LIKELY:
            give(why, _SOON, int(100 * (1 - misses) + 0.5), group)


@jitable
def _for_waiting(game: Game, me: int, had_choice: bool, why: Reasons) -> None:
    levels = _levels(game, me)
    if not levels:
        give(why, _NO_GROUP, me)
    elif levels == 1 << HOTEL:
        give(why, _ALL_HOTELS)
    elif not game.houses and not levels >> HOTEL - 1 & 1:
        give(why, _NO_HOUSES)
    elif not had_choice:
        give(why, _TOO_POOR, game.players[me].cash)
    elif not _warn(game, me, why):
        give(why, _NO_BETTER)


@outlined
def explain_trade(game: Game, case: Case, terms: Terms, why: Reasons) -> None:
    lay_out(game, case)
    make_trade(game, terms)
    why.count = completers = 0
    for index in range(game.group_count):
        group, is_changed = game.groups[index], False
        me = game.squares[game.deeds[group.first]].owner
        for place in places_of(group):
            is_changed |= case.position.owners[game.deeds[place]] != me
        if is_changed and group.held[me] == group.count:
            give(why, _TO_BUILD if group.kind == STREET else _COMPLETES, index, me, game.players[me].cash)
            completers |= 1 << me
    for me in range(game.player_count):
        for rank in range(game.color_count if terms.cash[me] > 0 and not completers >> me & 1 else 0):
            best = int(game.ranked[rank])
            if is_monopoly(game.groups[best], me) and game.groups[best].level < HOTEL:
                give(why, _TOWARD, me, terms.cash[me], best)
                break
    if not why.count:
        give(why, _NOTHING)


@outlined
def explain_sale(game: Game, case: Case, line: Line, position: int, is_bid: bool, why: Reasons) -> None:
    """Of a deed from the bank."""
    me, square, why.count = case.player, game.squares[position], 0
    lay_out(game, case)
    cash, group, needy = game.players[me].cash, game.groups[square.group], NOBODY
    means = raisable(game, me)
    for each in range(game.player_count):
        needy = each if 0 < group.held[each] == group.count - 1 else needy
    set_line_out(game, line)
    if square.owner != me:
        give(why, _OUTBID if is_bid else _NOT_WORTH, position, me, cash)
        return
    if needy != NOBODY:
        give(why, _COMPLETES if needy == me else _DENIES, int(square.group), needy)
    price = means + mortgage_value(square) - raisable(game, me)
    give(why, _WORTH, position, price if price <= cash else cash, int(price > cash))


@outlined
def explain_payment(game: Game, case: Case, best: Line, played: Line, why: Reasons) -> None:
    """Of a tax, or of the way in which a debt is met."""
    me, why.count = case.player, 0
    set_line_out(game, played)
    means, ept = raisable(game, me), game.players[me].ept
    set_line_out(game, best)
    if game.players[me].ept > ept + 1e-9:
        give(why, _KEEPS_RENT)
    elif raisable(game, me) > means:
        give(why, _SAVES, raisable(game, me) - means)
    else:
        give(why, _COSTS_LEAST)


@outlined
def take_side(why: Reasons, me: int, is_for: bool) -> None:
    """Keeps those of a trade's reasons that speak for the player's making it, or else against."""
    count, why.count = why.count, 0
    for each in range(count):
        kind, facts = why.each[each].kind, why.each[each].facts
        if kind != _NOTHING and (facts[int(kind != _TOWARD)] == me) == is_for:
            give(why, kind, facts[0], facts[1], facts[2])
    if not why.count:
        give(why, ON_BALANCE, int(is_for), me)
