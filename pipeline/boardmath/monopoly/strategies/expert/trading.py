"""Trades. It takes part only if its chance rises clearly, and by a share of what any other party's does."""

from typing import Annotated

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import MAX_OFFER_DEEDS, NOWHERE, STREET, Game, Offer
from boardmath.monopoly.engine.rules.deeds import interest_due
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.network import evaluate, stake
from boardmath.monopoly.evaluator.scene import Chances, Scene, look, suppose_traded
from boardmath.monopoly.strategies.appraisal import appraise, book_gain, owed_on
from boardmath.monopoly.strategies.bargaining import draft_exchange, drafts, is_split
from boardmath.monopoly.strategies.expert.judging import chances_now

MAX_IDEAS = 64
"""Bounds the work on a huge board, where only the best groups get a hearing."""
MOST_OFFERS, PRICING_STEPS = 3, 3
BROWSED_IN = 4
"""Deals that complete no group are weighed for one group in so many, each time that they are due."""
OWN_OFFERS = 0.1
"""The share of `least_gain` that it asks of its own offers. A rival's may have been picked to fool it."""
WARY = 2.0
"""And so many times it of an offer that seems to do little for its maker, who may know better."""
EARLY_ROUNDS = 24
"""Until then it also asks for streets of groups that it has no part in, which the careless sell cheaply."""
TRIED_IN = 4
"""In one early round in so many, it tries such offers even on players who have yet to make a slip."""
HASTE = 3
"""With a careless player at the table, it asks so many times as often, to be first to any bargain.
It also divides `least_gain` by this for the other players' offers, so that the deals are made among them."""
RIVALS_LOSS = 0.4
"""In ranking deals, what a rival's loss counts against the player's gain. It makes a refusal likely."""
LEAST_SURPLUS = 0.1
"""A deal is worth pricing with care if the two gains add up to this share of the player's own."""


class Idea:
    """A rival's deeds in one group for the player's in another. A price is what the player pays."""

    rival: int
    wanted: int
    given: int
    lowest: int
    highest: int
    guess: int
    to_spare: float
    """At the guessed price: the gain beyond the least that the player would settle for."""
    promise: float
    suits_both: bool


class Ideas:
    count: int
    each: Annotated[list[Idea], MAX_IDEAS]


_ideas = scratch(Ideas)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    if offer.count == 0:  # a jail card moves a chance by less than the evaluator's error
        return book_gain(appraise(game, me, offer), me, offer) > 0
    if _is_gift(game, me, offer):
        return True
    before, others = chances_now(game, me), 0.0
    scene = look(game)
    suppose_traded(game, scene, offer)
    evaluate(game, scene, me)
    for index in range(offer.count):
        for party in (offer.takers[index], game.squares[offer.deeds[index]].owner):
            others = max(others, (party != me) * (scene.chances[party] - before[party]))
    is_odd = others < game.players[me].style.holdout * (scene.chances[me] - before[me])
    return _to_spare(game, me, before, scene, others, _caution(game, is_odd)) > 0


@jitable
def _caution(game: Game, is_odd: bool) -> float:
    """The multiple of `least_gain` that it asks of the mover's offer."""
    if game.careless >> game.mover & 1:
        return 1.0
    return WARY if is_odd else 1 / HASTE if game.careless else 1.0


@jitable
def _is_gift(game: Game, me: int, offer: Offer) -> bool:
    is_gift = offer.cash[me] >= interest_due(game, offer, me) and offer.jail_cards[me] >= 0
    for index in range(offer.count):
        is_gift &= offer.takers[index] == me
    return is_gift


@jitable
def _to_spare(game: Game, me: int, before: Chances, scene: Scene, others_gain: float, share: float) -> float:
    style = game.players[me].style
    least = share * style.least_gain * stake(before[me]) + style.holdout * max(0.0, others_gain)
    return scene.chances[me] - before[me] - least


@outlined
def propose(game: Game, me: int) -> int:
    """Deals that complete a group are weighed whenever it is asked, and some of the rest every few rounds."""
    player, ideas = game.players[me], _ideas(game)
    patience = max(1, player.style.patience // (HASTE if game.careless else 1))
    visit, since = divmod(game.rounds + player.seat, patience)
    ideas.count = 0
    is_hopeless = game.alive == 2 and not _may_be_careless(game)  # what one gains, the other loses
    for rank in range(0 if is_hopeless else game.group_count):
        index = int(game.ranked[rank])
        is_browsing = (since == 0 and (visit + index) % BROWSED_IN == 0) or game.rounds == 0
        for rival in range(game.player_count if _is_tradable(game, index) else 0):
            if rival != me and game.groups[index].held[rival]:
                _think_of(game, me, rival, index, is_browsing)
    if ideas.count:
        _offer_the_best(game, me, ideas)
    # The longer a deadlock has lasted, the less often it is worth asking.
    return patience * (1 + (game.rounds - game.last_deal) // (4 * patience)) - since


@jitable
def _offer_the_best(game: Game, me: int, ideas: Ideas) -> None:
    before = chances_now(game, me)
    for index in range(ideas.count):
        _appraise(game, me, before, ideas.each[index])
    for _ in range(MOST_OFFERS):
        best = ideas.each[0]
        for index in range(ideas.count):
            best = ideas.each[index] if ideas.each[index].promise > best.promise else best
        if best.promise <= 0:
            return
        best.promise = 0.0
        game.offer_count += _name_price(game, me, before, best, game.offers[game.offer_count])


@jitable
def _may_be_careless(game: Game) -> bool:
    """Whether to try offers that are bad for their takers. A lone question tells nothing of past play."""
    is_trying = game.rounds < EARLY_ROUNDS and game.rounds % TRIED_IN == 0
    return game.careless != 0 or game.is_question or is_trying


@jitable
def _is_tradable(game: Game, index: int) -> bool:
    return game.groups[index].houses == 0 and game.groups[index].count <= MAX_OFFER_DEEDS // 2


@outlined
def _think_of(game: Game, me: int, rival: int, index: int, is_browsing: bool) -> None:
    """Buying the rival's share of a group, selling them the player's, and swapping for theirs."""
    group, is_shared = game.groups[index], is_split(game, index, me, rival)
    if not (is_shared or is_browsing):
        return
    may_be_cheap = group.kind == STREET and group.held[rival] < group.count and game.rounds < EARLY_ROUNDS
    if group.held[me] or (may_be_cheap and _may_be_careless(game)):
        _add_idea(game, rival, index, NOWHERE)
    if group.held[me]:
        _add_idea(game, rival, NOWHERE, index)
    for other in range(game.group_count if group.held[me] else 0):
        if other != index and game.groups[other].held[me] and _is_tradable(game, other):
            completes = is_shared + is_split(game, other, me, rival)
            if completes == 2 or (completes and is_browsing and game.groups[other].held[rival]):
                _add_idea(game, rival, index, other)


@jitable
def _add_idea(game: Game, rival: int, wanted: int, given: int) -> None:
    ideas = _ideas(game)
    if ideas.count < MAX_IDEAS:
        idea, ideas.count = ideas.each[ideas.count], ideas.count + 1
        idea.rival, idea.wanted, idea.given = rival, wanted, given


@outlined
def _draft(game: Game, me: int, idea: Idea, offer: Offer) -> Scene:
    """Writes the deeds into the offer, and supposes that they change hands for nothing."""
    draft_exchange(game, me, idea.rival, idea.wanted, idea.given, offer)
    scene = look(game)
    suppose_traded(game, scene, offer)
    return scene


@outlined
def _at_price(game: Game, me: int, before: Chances, scene: Scene, rival: int, price: int) -> float:
    """What the player would have to spare."""
    mine, theirs = scene.seats[me], scene.seats[rival]
    mine.cash, theirs.cash = mine.cash - price, theirs.cash + price
    evaluate(game, scene, me)
    mine.cash, theirs.cash = mine.cash + price, theirs.cash - price
    return _to_spare(game, me, before, scene, scene.chances[rival] - before[rival], OWN_OFFERS)


@outlined
def _appraise(game: Game, me: int, before: Chances, idea: Idea) -> None:
    """One look, at a likely price."""
    offer, rival, book = drafts(game).idea, idea.rival, 0
    scene = _draft(game, me, idea, offer)
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        book += (square.price - owed_on(square)) * (1 if offer.takers[index] == me else -1)
    idea.lowest, idea.highest = -int(scene.seats[rival].cash), int(scene.seats[me].cash)
    if idea.given == NOWHERE:
        idea.lowest = max(idea.lowest, book)
    elif idea.wanted == NOWHERE:
        idea.highest = min(idea.highest, book // 2)
    idea.promise = 0.0
    if idea.lowest <= idea.highest:
        idea.guess = max(idea.lowest, min(idea.highest, int((1 + game.players[me].style.premium / 2) * book)))
        idea.to_spare = _at_price(game, me, before, scene, rival, idea.guess)
        mine, theirs = scene.chances[me] - before[me], scene.chances[rival] - before[rival]
        idea.promise = mine + theirs * (RIVALS_LOSS if theirs < 0 else 1.0)
        idea.suits_both = mine + theirs > LEAST_SURPLUS * abs(mine)
        if not idea.suits_both and (idea.to_spare <= 0 or not _may_be_careless(game)):
            idea.promise = 0.0


@outlined
def _name_price(game: Game, me: int, before: Chances, idea: Idea, offer: Offer) -> bool:
    """Offers the most that it would pay, with room to haggle down to the least that the rival might take."""
    scene, rival = _draft(game, me, idea, offer), idea.rival
    low, high, at_low, at_high = idea.guess, idea.guess, idea.to_spare, idea.to_spare
    if not idea.suits_both:
        pass  # only a careless rival would take it, and they will do so at the guess
    elif idea.to_spare > 0:
        high, at_high = idea.highest, _at_price(game, me, before, scene, rival, idea.highest)
    else:
        low, at_low = idea.lowest, _at_price(game, me, before, scene, rival, idea.lowest)
    if at_low <= 0:
        return False
    for _ in range(PRICING_STEPS if at_high <= 0 else 0):
        # Short of where a straight line would cross, so that a curve seldom crosses first.
        price = low + int(0.97 * (high - low) * at_low / (at_low - at_high))
        to_spare = _at_price(game, me, before, scene, rival, price)
        if to_spare > 0:
            low, at_low, at_high = price, to_spare, at_high / 2  # or the far end would never move
        else:
            high, at_high = price, to_spare
    price = high if at_high > 0 else low
    offer.cash[me], offer.cash[rival], offer.slack[rival] = -price, price, price - idea.lowest
    return True
