"""What to build. It compares a few whole plans, each through the next player's throw.

The evaluator's figure supposes that everyone may still build, so it can't tell building now from building
later. The next throw can: houses that stand collect from it, and cash that was kept is still there after it.
"""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import HOTEL, NOBODY, NOWHERE, Game, Group
from boardmath.monopoly.engine.rules.deeds import estate_of, places_of, seated_after
from boardmath.monopoly.evaluator.network import stake
from boardmath.monopoly.evaluator.scene import Scene, altered, look, suppose_houses
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.strategies.building import lifting_all
from boardmath.monopoly.strategies.caution import reserve, spending_power
from boardmath.monopoly.strategies.expert.judging import chance_in

MOST_GROUPS = 3
PLENTY = 12
"""With more houses than this in the bank, there is no hurry to get them first."""
HOLDING = 1.0
"""The fraction by which hotels must seem to raise its odds, if rivals are waiting for the houses they free.
It is asked every round and can't take the step back, so the evaluator's first small error would decide."""
WON, SOONER = 0.98, 0.0005
"""With such a chance, it gives up so much of it for each building, to end the game sooner."""
UNLIKELY = 0.07
"""A rival with less chance than this of landing on a group is no reason to build there now."""


class Plan:
    """To lift a group's mortgages, and bring it to so many houses in all. A hotel counts as five."""

    group: int
    houses: int
    merit: float


@outlined
def choose_plan(game: Game, me: int, plan: Plan) -> None:
    """Its group is NOWHERE if waiting is best."""
    player, weighed = game.players[me], 0
    plan.group = NOWHERE
    budget = (spending_power(game, me) if player.style.mortgage_to_build else player.cash) - reserve(game, me)
    roller = _next_to_throw(game, me)
    for rank in range(game.color_count):
        index = int(game.ranked[rank])
        group = game.groups[index]
        if group.held[me] < group.count or (group.outlook[group.level] <= 0 and not group.mortgages):
            continue
        most = _most_houses(game, group, budget) if _is_timely(game, me, roller, index) else NOWHERE
        if most < group.houses + (group.mortgages == 0):
            continue
        safe = 0 if weighed else _safe_houses(game, me, group, budget)
        if safe > group.houses:
            plan.group, plan.houses = index, safe
            return
        if _can_wait(game, roller, index):
            continue
        if not weighed:
            plan.merit = _through_throw(game, me, roller, look(game))
        for level in range(group.level + 1, HOTEL + 1):
            houses = min(most, level * group.count)
            if level == group.level + 1 or level >= 3 or houses == most:
                _weigh(game, me, roller, index, houses, plan)
            if houses == most or (level >= 3 and plan.group != index):
                break
        weighed += 1
        if weighed == MOST_GROUPS:
            return


@jitable
def _next_to_throw(game: Game, me: int) -> int:
    if game.is_question and game.start.to_move == NOBODY:
        return _nearest_rival(game, me)
    places = 1
    while game.players[seated_after(game, game.mover, places)].bankrupt:
        places += 1
    return seated_after(game, game.mover, places)


@jitable
def _nearest_rival(game: Game, me: int) -> int:
    """Where nobody has said whose turn it is, the one likeliest to land on the player's groups."""
    nearest, most = me, -1.0
    for rival in range(game.player_count):
        odds = 0.0
        for each in range(game.players[me].groups):
            odds += _odds(game, rival, estate_of(game, me).groups[each])
        if rival != me and not game.players[rival].bankrupt and odds > most:
            nearest, most = rival, odds
    return nearest


@jitable
def _odds(game: Game, roller: int, index: int) -> float:
    player = game.players[roller]
    state = game.square_count + player.jail_tries if player.in_jail else player.at
    return tables_of(game).odds[state * game.color_count + index].next_turn


@jitable
def _is_timely(game: Game, me: int, roller: int, index: int) -> bool:
    """Four houses a street may be held for long, and a look each round is enough."""
    is_near = roller != me and _odds(game, roller, index) > UNLIKELY
    return is_my_turn(game, me) or (is_near and game.groups[index].level < HOTEL - 1)


@jitable
def _can_wait(game: Game, roller: int, index: int) -> bool:
    return _odds(game, roller, index) <= UNLIKELY and game.houses > PLENTY and not _is_only_chance(game)


@jitable
def is_my_turn(game: Game, me: int) -> bool:
    """Or as good as, such as when they have just been handed deeds."""
    return game.mover == me or game.receivers >> me & 1 == 1 or _is_only_chance(game)


@jitable
def _is_only_chance(game: Game) -> bool:
    """In a position that has just been set out. Whoever asks about one may not ask again this round."""
    return game.turns == 0


@jitable
def overlooked(game: Game, me: int, chance: float, cost: int) -> float:
    return game.players[me].style.keenness * stake(chance) * cost / tables_of(game).unit


@jitable
def _safe_houses(game: Game, me: int, group: Group, budget: int) -> int:
    """Those that leave enough for any rent put nothing at stake, unless another group could use the money."""
    full = (HOTEL - 1) * group.count
    safe = min(full, _most_houses(game, group, budget - _top_rent(game, me)))
    return safe if game.players[me].groups == 1 or safe == full else 0


@jitable
def _top_rent(game: Game, me: int) -> int:
    top = 2 * game.rules.salary
    for place in range(game.deed_count):
        square = game.squares[game.deeds[place]]
        top = max(top, square.rent * (square.owner != me))
    return top


@jitable
def _most_houses(game: Game, group: Group, budget: int) -> int:
    """Below what stands, if its mortgages can't be lifted."""
    budget -= lifting_all(game, group)[0]
    houses, in_bank, hotels = group.houses, game.houses, game.hotels
    if budget < 0:
        return -1
    while houses < HOTEL * group.count:
        is_hotel = houses >= (HOTEL - 1) * group.count
        budget -= game.build_steps[HOTEL * group.first + houses].cost
        if budget < 0 or (hotels if is_hotel else in_bank) <= 0:
            break
        houses, in_bank, hotels = houses + 1, in_bank - (not is_hotel), hotels - is_hotel
    return houses


@outlined
def _weigh(game: Game, me: int, roller: int, index: int, houses: int, plan: Plan) -> None:
    group, scene = game.groups[index], look(game)
    cost = lifting_all(game, group)[0]
    for place in places_of(group):
        altered(scene, game.deeds[place]).mortgaged = False
    built = group.houses
    for place in range(HOTEL * group.first, HOTEL * (group.first + group.count)):
        step = game.build_steps[place]
        if built < houses and scene.plots[step.position].houses == step.level:
            suppose_houses(scene, step.position, 1)
            cost, built = cost + step.cost, built + 1
    scene.seats[me].cash -= cost
    chance = _through_throw(game, me, roller, scene)
    merit = chance + overlooked(game, me, chance, cost) + SOONER * (chance > WON) * (houses - group.houses)
    if houses > (HOTEL - 1) * group.count and _are_houses_awaited(game, me):
        merit -= HOLDING * stake(chance)
    if merit > plan.merit:
        plan.group, plan.houses, plan.merit = index, houses, merit


@jitable
def _are_houses_awaited(game: Game, me: int) -> bool:
    wanted = 0
    for rival in range(game.player_count):
        for each in range(game.players[rival].groups * (rival != me)):
            group = game.groups[estate_of(game, rival).groups[each]]
            wanted += max(0, (HOTEL - 1) * group.count - group.houses)
    return wanted > game.houses


@outlined
def _through_throw(game: Game, me: int, roller: int, scene: Scene) -> float:
    """The player's chance, over the roller's landing on each of their groups or on none."""
    if roller == me:
        return chance_in(game, scene, me)
    mine, theirs, estate = scene.seats[me], scene.seats[roller], estate_of(game, me)
    scene.dealer = roller
    scene.mover, chance, misses = seated_after(game, roller, 1), 0.0, 1.0
    for each in range(game.players[me].groups):
        group, odds = game.groups[estate.groups[each]], _odds(game, roller, estate.groups[each])
        if odds > UNLIKELY:
            rent = 0.0
            for place in places_of(group):
                square, plot = game.squares[game.deeds[place]], scene.plots[game.deeds[place]]
                rent += (not plot.mortgaged) * game.rents[square.scale + 1 + plot.houses] / group.count
            mine.cash, theirs.cash = mine.cash + rent, theirs.cash - rent
            theirs.state = game.deeds[group.first + group.count // 2]
            chance, misses = chance + odds * chance_in(game, scene, me), misses - odds
            mine.cash, theirs.cash = mine.cash - rent, theirs.cash + rent
    theirs.state = (game.players[roller].at + (game.longest_throw + game.dice_count) // 2) % game.square_count
    return chance + misses * chance_in(game, scene, me)
