"""Moving a token, and what a square or a card does to the player who lands on it."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions, events, record
from boardmath.monopoly.engine.record import BANK, POT, Card, Game, Square
from boardmath.monopoly.engine.rules import buildings, debts, decks, deeds, luck
from boardmath.monopoly.evaluator.luck import weigh_card
from boardmath.monopoly.steward.chance import put_on_top
from boardmath.monopoly.steward.match import FOR_TAX, PAY_FLAT_TAX, PAY_PERCENT
from boardmath.monopoly.steward.questions import yes_or_no

MAX_CARDS_IN_A_ROW = 50
"""On an odd board, cards could send a token from one card square to another for ever."""
NO_MULTIPLIER = -1


@jitable
def advance(game: Game, me: int, steps: int) -> None:
    """Go is position 0. A small board can be lapped more than once in a move."""
    position, laps = game.players[me].at + steps, 0
    while position >= game.square_count:
        position, laps = position - game.square_count, laps + 1
    _place(game, me, position)
    game.players[me].laps += laps
    salaries = laps + (1 if game.rules.double_salary_on_go and position == 0 else 0)
    deeds.transfer(game, BANK, me, salaries * game.rules.salary, events.SALARY)


@jitable
def advance_to(game: Game, me: int, position: int) -> None:
    """Goes forward: all the way round, if the token is already there."""
    steps = position - game.players[me].at
    advance(game, me, steps if steps > 0 else steps + game.square_count)


@jitable
def _place(game: Game, me: int, position: int) -> None:
    game.players[me].at = position
    events.note(game, events.MOVE, me, position, 0)


@jitable
def go_to_jail(game: Game, me: int) -> None:
    player = game.players[me]
    player.at, player.in_jail, player.jail_tries = game.jail, True, 0
    events.note(game, events.JAILED, me, 0, 0)


@outlined
def land(game: Game, me: int, pips: int) -> None:
    """`pips` is the throw that led here, which a utility charges by."""
    player = game.players[me]
    square = game.squares[player.at]
    rent_multiplier, dice_multiplier = 1, NO_MULTIPLIER
    deck, cards_drawn = square.deck, 0
    while square.kind == record.DRAW:
        if game.decks[deck].left == 0 or cards_drawn == MAX_CARDS_IN_A_ROW:
            return
        if game.is_stepped:
            put_on_top(game, me, deck)
        if game.weighs_luck:
            weigh_card(game, me, game.decks[deck])
        card = decks.draw(game, me, deck)
        cards_drawn += 1
        if card.action == record.REDRAW:
            deck = card.target
        elif card.action <= record.STEP:
            move_by_card(game, me, card)
            square = game.squares[player.at]
            deck, rent_multiplier, dice_multiplier = square.deck, card.rent_multiplier, card.dice_multiplier
        else:
            obey_card(game, me, card)
            return
    obey_square(game, me, pips, rent_multiplier, dice_multiplier)


@jitable
def obey_square(game: Game, me: int, pips: int, rent_multiplier: int, dice_multiplier: int) -> None:
    player = game.players[me]
    square = game.squares[player.at]
    if square.kind <= record.UTILITY:
        if square.owner == BANK:
            debts.offer_deed(game, me, player.at)
        elif charges_rent(game, me, square):
            pips = luck.throw(game, me)[0] if needs_throw(game, square, dice_multiplier) else pips
            rent = rent_for(square, pips, rent_multiplier, dice_multiplier)
            debts.pay(game, me, square.owner, rent, events.RENT)
    elif square.kind == record.TAX:
        debts.pay_penalty(game, me, tax(game, me, _chooses_percent(game, me, square)), events.TAX)
    elif square.kind == record.GO_TO_JAIL:
        go_to_jail(game, me)
    elif square.kind == record.FREE_PARKING:
        deeds.transfer(game, POT, me, game.players[POT].cash, events.JACKPOT)


@jitable
def charges_rent(game: Game, me: int, square: Square) -> bool:
    collects = game.rules.rent_in_jail or not game.players[square.owner].in_jail
    return square.owner != me and not square.mortgaged and collects


@jitable
def needs_throw(game: Game, square: Square, dice_multiplier: int) -> bool:
    """Whether its rent goes by a fresh throw."""
    return square.kind == record.UTILITY and (
        game.rules.utility_fresh_roll or dice_multiplier != NO_MULTIPLIER
    )


@jitable
def rent_for(square: Square, pips: int, rent_multiplier: int, dice_multiplier: int) -> int:
    if square.kind != record.UTILITY:
        return square.rent * rent_multiplier
    return pips * (square.rent if dice_multiplier == NO_MULTIPLIER else dice_multiplier) * rent_multiplier


@jitable
def _chooses_percent(game: Game, me: int, square: Square) -> bool:
    """Where there is a choice, it is made before the player's worth is counted, and it stands."""
    if square.percent < 0:
        return False
    by_percent: bool = decisions.pay_percent(game, me, game.players[me].at)
    if game.is_stepped:
        by_percent = yes_or_no(game, FOR_TAX, me, game.players[me].at, PAY_PERCENT, PAY_FLAT_TAX, by_percent)
    events.note(game, events.CHOSE_PERCENT, me, game.players[me].at, int(by_percent))
    return by_percent


@jitable
def tax(game: Game, me: int, by_percent: bool) -> int:
    square = game.squares[game.players[me].at]
    if not by_percent:
        return square.price
    worth = deeds.net_worth(game, me) + game.players[me].debt  # deeds count in full, mortgaged or not
    return worth * square.percent // 100


@jitable
def move_by_card(game: Game, me: int, card: Card) -> None:
    at = game.players[me].at
    if card.action == record.ADVANCE:
        advance_to(game, me, card.target)
    elif card.action == record.NEAREST:
        here = game.squares[at]
        advance_to(game, me, here.next_railroad if card.target == record.RAILROAD else here.next_utility)
    elif card.action == record.GO_BACK:
        _place(game, me, card.target)
    elif card.target > 0:
        advance(game, me, card.target)
    else:
        _place(game, me, (at + card.target) % game.square_count)


@jitable
def obey_card(game: Game, me: int, card: Card) -> None:
    if card.action == record.COLLECT:
        deeds.transfer(game, BANK, me, card.amount, events.CARD_MONEY)
    elif card.action == record.PAY:
        debts.pay_penalty(game, me, card.amount, events.CARD_MONEY)
    elif card.action == record.JAIL:
        go_to_jail(game, me)
    elif card.action == record.REPAIRS:
        debts.pay_penalty(game, me, buildings.repairs(game, me, card), events.CARD_MONEY)
    elif card.action == record.MISS_TURN:
        game.players[me].misses_turn = True
    elif card.action == record.ROLL_AGAIN:
        game.players[me].rolls_again = True
    elif card.action != record.JAIL_FREE:
        _settle_with_each_player(game, me, card)


@jitable
def _settle_with_each_player(game: Game, me: int, card: Card) -> None:
    for places in range(1, game.player_count):
        rival = deeds.seated_after(game, me, places)
        if not (game.players[me].bankrupt or game.players[rival].bankrupt):
            payer, payee = (me, rival) if card.action == record.PAY_EACH else (rival, me)
            debts.pay(game, payer, payee, card.amount, events.CARD_MONEY)
