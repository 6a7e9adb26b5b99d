"""The ways in which a position or a trade can be impossible."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from boardmath.core.config import Place, Problem
from boardmath.core.words import bare_words
from boardmath.errors import InputError
from boardmath.monopoly.board.config import HOTEL, Street, buildings_in_words
from boardmath.monopoly.board.names import find_deed, find_square
from boardmath.monopoly.engine.config.position import Player, Position, Transfer
from boardmath.monopoly.engine.config.settings import too_much_play, unadvisable
from boardmath.monopoly.engine.state import jail_card_decks, jail_cards_in_words, mortgage_interest


@dataclass
class _Holding:
    owner: int
    buildings: int
    place: Place
    mortgaged: bool = False


@dataclass
class _Checker:
    """Collects who holds what as it goes, so that one bad name doesn't hide the other mistakes."""

    position: Position
    lenient: bool = False
    held: dict[int, _Holding] = field(default_factory=dict)

    def deed_name(self, at: int) -> str:
        return self.position.board.squares[at].name

    def holdings(self, index: int, player: Player) -> Iterator[Problem]:
        board = self.position.board
        for name, buildings in player.owns.items():
            place: Place = ("players", index, "owns", name)
            if (at := (yield from _looked_up(place, find_deed, board, name))) is None:
                continue
            if at in self.held:
                first = self.position.players[self.held[at].owner].name
                yield Problem(place, f"{self.deed_name(at)} is owned twice: {first} already has it")
            elif buildings and not isinstance(board.squares[at], Street):
                yield Problem(
                    place, f"{self.deed_name(at)} is a {board.squares[at].kind}, which can't be built on"
                )
                buildings = 0
            self.held.setdefault(at, _Holding(index, buildings, place))
        for number, name in enumerate(player.mortgaged):
            place = ("players", index, "mortgaged", number)
            if (at := (yield from _looked_up(place, find_deed, board, name))) is None:
                continue
            if at in self.held and self.held[at].owner == index:
                self.held[at].mortgaged = True
            else:
                yield Problem(
                    place, f"{player.name} can't mortgage {self.deed_name(at)}: it isn't under `owns`"
                )

    def group(self, group: str, streets: Sequence[int]) -> Iterator[Problem]:
        held = {at: self.held[at] for at in streets if at in self.held}
        top = max(held, key=lambda at: held[at].buildings, default=None)
        if top is None or not held[top].buildings:
            return
        place, owner = held[top].place, held[top].owner
        built = f"{self.deed_name(top)} has {buildings_in_words(held[top].buildings)}"
        if missing := [self.deed_name(at) for at in streets if at not in held or held[at].owner != owner]:
            name = self.position.players[owner].name
            yield Problem(
                place, f"{built}, but the {group} group is incomplete: {name} lacks {', '.join(missing)}"
            )
            return
        if mortgaged := [self.deed_name(at) for at in streets if held[at].mortgaged]:
            yield Problem(place, f"{built}, but its group has a mortgaged street: {', '.join(mortgaged)}")
        low = min(held, key=lambda at: held[at].buildings)
        if held[top].buildings - held[low].buildings > 1:
            other = f"{self.deed_name(low)} has {buildings_in_words(held[low].buildings)}"
            yield Problem(place, f"uneven houses on the {group} group: {built}, but {other}")

    def supply(self) -> Iterator[Problem]:
        rules, counts = self.position.board.rules, [each.buildings for each in self.held.values()]
        for kind, standing in ("houses", sum(n % HOTEL for n in counts)), ("hotels", counts.count(HOTEL)):
            if standing > getattr(rules, kind) and not rules.unlimited_houses:
                message = (
                    f"the players have {standing} {kind}, but the bank has only {getattr(rules, kind)} in all"
                )
                yield Problem(("players",), message)

    def trade(self, transfers: Sequence[Transfer], place: Place) -> Iterator[Problem]:
        players = self.position.players
        owed, interest, traded = [0] * len(players), [0] * len(players), set[int]()
        cards = [player.jail_cards for player in players]
        for number, transfer in enumerate(transfers):
            here = (*place, number)
            giver = yield from _looked_up((*here, "from"), self.position.player_index, transfer.giver)
            taker = yield from _looked_up((*here, "to"), self.position.player_index, transfer.to)
            if [transfer.property, transfer.cash, transfer.jail_cards].count(None) != 2:
                needs = "either a `property` or `cash` or `jail_cards`"
                yield Problem(here, f"a transfer needs {needs}; write one for each thing that moves")
            if giver is not None and giver == taker:
                yield Problem(here, f"{players[giver].name} can't trade with themselves")
            if transfer.property is not None:
                due = yield from self.traded_deed(transfer.property, giver, traded, (*here, "property"))
                if taker is not None:
                    interest[taker] += due
            if giver is not None and taker is not None:
                owed[giver] += transfer.cash or 0
                owed[taker] -= transfer.cash or 0
                cards[giver] -= transfer.jail_cards or 0
                cards[taker] += transfer.jail_cards or 0
        for player, left in zip(players, cards, strict=True):
            if left < 0:
                given = jail_cards_in_words(player.jail_cards - left)
                yield Problem(place, f"{player.name} would give {given}, but holds {player.jail_cards}")
        for player, price, extra in zip(players, owed, interest, strict=True):
            if price + extra > player.cash:
                why = f" ({extra:,} of it interest on mortgaged deeds)" if extra else ""
                yield Problem(
                    place,
                    f"{player.name} would pay {price + extra:,}{why}, but has only {player.cash:,} in cash",
                )

    def traded_deed(
        self, name: str, giver: int | None, traded: set[int], place: Place
    ) -> Generator[Problem, None, int]:
        """Returns the interest that its taker owes."""
        board, names = self.position.board, self.position.names()
        if (at := (yield from _looked_up(place, find_deed, board, name))) is None:
            return 0
        deed, holding = board.deeds()[at], self.held.get(at)
        if at in traded:
            yield Problem(place, f"{deed.name} changes hands twice in this trade")
        elif giver is not None and (holding is None or holding.owner != giver):
            owner = "nobody" if holding is None else names[holding.owner]
            yield Problem(place, f"{names[giver]} doesn't own {deed.name}: {owner} does")
        traded.add(at)
        streets = board.groups()[deed.group] if isinstance(deed, Street) and not self.lenient else [at]
        if built := [
            self.deed_name(each) for each in streets if each in self.held and self.held[each].buildings
        ]:
            yield Problem(
                place, f"{deed.name} can't be traded while its group is built on: {', '.join(built)}"
            )
        return mortgage_interest(deed.price) if holding and holding.mortgaged else 0


def position_problems(position: Position, *, lenient: bool = False) -> Iterator[Problem]:
    """`lenient` lets by what looser engines produce: buildings against our rules, and spare jail cards."""
    checker = _Checker(position, lenient)
    yield from unadvisable(position.board)
    yield from too_much_play(position.games * len(position.players) * position.max_rounds)
    yield from _repeated_names("players", position.names())
    yield from _repeated_names("trades", [trade.name for trade in position.trades])
    yield from _table_problems(position, lenient)
    for index, player in enumerate(position.players):
        yield from _token_problems(position, player, ("players", index))
        yield from checker.holdings(index, player)
    if not lenient:
        for group, streets in position.board.groups().items():
            yield from checker.group(group, streets)
        yield from checker.supply()
    for index, trade in enumerate(position.trades):
        yield from checker.trade(trade.transfers, ("trades", index, "transfers"))


def offer_problems(position: Position, transfers: Sequence[Transfer]) -> Iterator[Problem]:
    """For a trade offered in play, where the interest on mortgaged deeds can be raised afterwards."""
    checker = _Checker(position, lenient=True)
    for index, player in enumerate(position.players):
        yield from checker.holdings(index, player.model_copy(update={"mortgaged": ()}))
    yield from checker.trade(transfers, ("transfers",))


def _looked_up(
    place: Place, find: Callable[..., int], *arguments: Any
) -> Generator[Problem, None, int | None]:
    try:
        return find(*arguments)
    except InputError as error:
        yield Problem(place, str(error))
        return None


def _repeated_names(key: str, names: Sequence[str]) -> Iterator[Problem]:
    folded = [name.casefold() for name in names]
    for index, name in enumerate(names):
        if folded.index(folded[index]) < index:
            yield Problem((key, index, "name"), f"two {key} are called '{name}'")


def _table_problems(position: Position, lenient: bool) -> Iterator[Problem]:
    if position.to_move is not None:
        yield from _looked_up(("to_move",), position.player_index, position.to_move)
    if position.jackpot and not position.board.rules.free_parking_jackpot:
        yield Problem(("jackpot",), "there is a jackpot, but the board's `free_parking_jackpot` rule is off")
    held = sum(player.jail_cards for player in position.players)
    if held > (printed := len(jail_card_decks(position.board))) and not (lenient and printed):
        yield Problem(("players",), f"the players hold {held} jail cards, but the decks have only {printed}")


def _token_problems(position: Position, player: Player, place: Place) -> Iterator[Problem]:
    board, at = position.board, None
    if player.at is not None:
        at = yield from _looked_up((*place, "at"), find_square, board, player.at)
    if player.in_jail and board.jail is None:
        yield Problem((*place, "in_jail"), f"{player.name} is in jail, but the board has no jail")
    elif player.in_jail and at not in (None, board.jail):
        yield Problem(
            (*place, "at"), f"{player.name} is in jail, which is at position {board.jail}, not {at}"
        )
    elif not player.in_jail and bare_words(str(player.at)) == ("in", "jail") and at == board.jail:
        message = f"{player.name} is read as just visiting; for a prisoner, add `in_jail: true`"
        yield Problem((*place, "at"), message, "warning")
    if player.misses_turn and not board.has_card("miss_turn"):
        message = f"{player.name} is to miss a turn, but the board has no `miss_turn` card; leave this out"
        yield Problem((*place, "misses_turn"), message)
    elif player.misses_turn and player.in_jail:
        message = f"{player.name} can't both be in jail and miss a turn, as each ends a turn; keep one"
        yield Problem((*place, "misses_turn"), message)
    if player.jail_tries and not player.in_jail:
        yield Problem((*place, "jail_tries"), f"{player.name} has `jail_tries`, but isn't `in_jail`")
    elif player.jail_tries >= board.rules.jail_turns:
        message = (
            f"{player.name} can't still be in jail: prisoners leave after {board.rules.jail_turns} tries"
        )
        yield Problem((*place, "jail_tries"), message)
