"""The ways in which a position or a trade can be impossible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from boardmath.core.config import Place, Problem, Severity
from boardmath.core.words import bare_words
from boardmath.errors import InputError
from boardmath.monopoly.board.config import HOTEL, Street, buildings_in_words
from boardmath.monopoly.board.names import find_deed, find_player, find_square
from boardmath.monopoly.engine.config.position import Player, Position, Transfer
from boardmath.monopoly.engine.config.settings import too_much_play, unadvisable
from boardmath.monopoly.engine.state import jail_card_decks, jail_cards_in_words, mortgage_interest


def position_problems(position: Position, *, lenient: bool = False) -> list[Problem]:
    """`lenient` lets by what looser engines produce: buildings against our rules, and spare jail cards."""
    turns = position.games * len(position.players) * position.max_rounds
    return [*unadvisable(position.board), *too_much_play(turns), *rule_problems(position, lenient)]


def rule_problems(position: Position, lenient: bool = False) -> list[Problem]:
    check = _Checker(position, lenient)
    check.repeats("players", check.names)
    check.repeats("trades", [trade.name for trade in position.trades])
    check.table()
    for index, player in enumerate(position.players):
        check.token(player, ("players", index))
        check.holdings(index, player)
    if not lenient:
        for group, streets in position.board.groups().items():
            check.group(group, streets)
        check.supply()
    for index, trade in enumerate(position.trades):
        check.trade(trade.transfers, ("trades", index, "transfers"))
    return check.problems


def offer_problems(position: Position, transfers: Sequence[Transfer]) -> list[Problem]:
    """For a trade offered in play, where the interest on mortgaged deeds can be raised afterwards."""
    check = _Checker(position, lenient=True)
    for index, player in enumerate(position.players):
        check.holdings(index, player.model_copy(update={"mortgaged": ()}))
    check.trade(transfers, ("transfers",))
    return check.problems


@dataclass
class _Holding:
    deed: str
    owner: int
    buildings: int
    place: Place
    mortgaged: bool = False

    def in_words(self) -> str:
        return f"{self.deed} has {buildings_in_words(self.buildings)}"


class _Checker:
    """Collects who holds what as it goes, so that one bad name doesn't hide the other mistakes."""

    def __init__(self, position: Position, lenient: bool) -> None:
        self.position, self.board, self.names = position, position.board, position.names()
        self.lenient = lenient
        self.held: dict[int, _Holding] = {}
        self.problems: list[Problem] = []

    def report(self, place: Place, message: str, severity: Severity = "error") -> None:
        self.problems.append(Problem(place, message, severity))

    def look_up(self, place: Place, find: Callable[..., int], *arguments: Any) -> int | None:
        try:
            return find(*arguments)
        except InputError as error:
            self.report(place, str(error))
            return None

    def repeats(self, key: str, names: Sequence[str]) -> None:
        folded = [name.casefold() for name in names]
        for index, name in enumerate(names):
            if folded.index(folded[index]) < index:
                self.report((key, index, "name"), f"two {key} are called '{name}'")

    def table(self) -> None:
        if self.position.to_move is not None:
            self.look_up(("to_move",), find_player, self.names, self.position.to_move)
        if self.position.jackpot and not self.board.rules.free_parking_jackpot:
            self.report(
                ("jackpot",), "there is a jackpot, but the board's `free_parking_jackpot` rule is off"
            )
        held = sum(player.jail_cards for player in self.position.players)
        if held > (printed := len(jail_card_decks(self.board))) and not (self.lenient and printed):
            self.report(
                ("players",), f"the players hold {held} jail cards, but the decks have only {printed}"
            )

    def token(self, player: Player, place: Place) -> None:
        def report(key: str, wrong: str, severity: Severity = "error") -> None:
            self.report((*place, key), f"{player.name} {wrong}", severity)

        board = self.board
        at = None if player.at is None else self.look_up((*place, "at"), find_square, board, player.at)
        if player.in_jail and board.jail is None:
            report("in_jail", "is in jail, but the board has no jail")
        elif player.in_jail and at not in (None, board.jail):
            report("at", f"is in jail, which is at position {board.jail}, not {at}")
        elif not player.in_jail and bare_words(str(player.at)) == ("in", "jail") and at == board.jail:
            report("at", "is read as just visiting; for a prisoner, add `in_jail: true`", "warning")
        if player.misses_turn and not board.has_card("miss_turn"):
            report("misses_turn", "is to miss a turn, but the board has no `miss_turn` card; leave this out")
        elif player.misses_turn and player.in_jail:
            report("misses_turn", "can't both be in jail and miss a turn, as each ends a turn; keep one")
        if player.jail_tries and not player.in_jail:
            report("jail_tries", "has `jail_tries`, but isn't `in_jail`")
        elif player.jail_tries >= (most := board.rules.jail_turns):
            report("jail_tries", f"can't still be in jail: prisoners leave after {most} tries")

    def holdings(self, index: int, player: Player) -> None:
        for name, buildings in player.owns.items():
            place: Place = ("players", index, "owns", name)
            if (at := self.look_up(place, find_deed, self.board, name)) is None:
                continue
            deed = self.board.squares[at]
            if first := self.held.get(at):
                self.report(place, f"{deed.name} is owned twice: {self.names[first.owner]} already has it")
            elif buildings and not isinstance(deed, Street):
                self.report(place, f"{deed.name} is a {deed.kind}, which can't be built on")
                buildings = 0
            self.held.setdefault(at, _Holding(deed.name, index, buildings, place))
        for number, name in enumerate(player.mortgaged):
            place = ("players", index, "mortgaged", number)
            if (at := self.look_up(place, find_deed, self.board, name)) is None:
                continue
            if at in self.held and self.held[at].owner == index:
                self.held[at].mortgaged = True
            else:
                deed = self.board.squares[at]
                self.report(place, f"{player.name} can't mortgage {deed.name}: it isn't under `owns`")

    def group(self, group: str, streets: Sequence[int]) -> None:
        held = {at: self.held[at] for at in streets if at in self.held}
        top = max(held.values(), key=lambda each: each.buildings, default=None)
        if top is None or not top.buildings:
            return
        place, built = top.place, top.in_words()
        if missing := [at for at in streets if at not in held or held[at].owner != top.owner]:
            lacks = (
                f"{self.names[top.owner]} lacks {', '.join(self.board.squares[at].name for at in missing)}"
            )
            self.report(place, f"{built}, but the {group} group is incomplete: {lacks}")
            return
        if mortgaged := [each.deed for each in held.values() if each.mortgaged]:
            self.report(place, f"{built}, but its group has a mortgaged street: {', '.join(mortgaged)}")
        low = min(held.values(), key=lambda each: each.buildings)
        if top.buildings - low.buildings > 1:
            self.report(place, f"uneven houses on the {group} group: {built}, but {low.in_words()}")

    def supply(self) -> None:
        rules, counts = self.board.rules, [each.buildings for each in self.held.values()]
        for kind, standing in ("houses", sum(n % HOTEL for n in counts)), ("hotels", counts.count(HOTEL)):
            if standing > (stock := getattr(rules, kind)) and not rules.unlimited_houses:
                message = f"the players have {standing} {kind}, but the bank has only {stock} in all"
                self.report(("players",), message)

    def trade(self, transfers: Sequence[Transfer], place: Place) -> None:
        players = self.position.players
        owed, interest, traded = [0] * len(players), [0] * len(players), set[int]()
        cards = [player.jail_cards for player in players]
        for number, transfer in enumerate(transfers):
            here = (*place, number)
            giver = self.look_up((*here, "from"), find_player, self.names, transfer.giver)
            taker = self.look_up((*here, "to"), find_player, self.names, transfer.to)
            if [transfer.property, transfer.cash, transfer.jail_cards].count(None) != 2:
                needs = "either a `property` or `cash` or `jail_cards`"
                self.report(here, f"a transfer needs {needs}; write one for each thing that moves")
            if giver is not None and giver == taker:
                self.report(here, f"{players[giver].name} can't trade with themselves")
            if transfer.property is not None:
                due = self.traded_deed(transfer.property, giver, traded, (*here, "property"))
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
                self.report(place, f"{player.name} would give {given}, but holds {player.jail_cards}")
        for player, price, extra in zip(players, owed, interest, strict=True):
            if price + extra > player.cash:
                why = f" ({extra:,} of it interest on mortgaged deeds)" if extra else ""
                pays = f"{player.name} would pay {price + extra:,}{why}"
                self.report(place, f"{pays}, but has only {player.cash:,} in cash")

    def traded_deed(self, name: str, giver: int | None, traded: set[int], place: Place) -> int:
        """Returns the interest that its taker owes."""
        if (at := self.look_up(place, find_deed, self.board, name)) is None:
            return 0
        deed, holding = self.board.deeds()[at], self.held.get(at)
        if at in traded:
            self.report(place, f"{deed.name} changes hands twice in this trade")
        elif giver is not None and (holding is None or holding.owner != giver):
            owner = "nobody" if holding is None else self.names[holding.owner]
            self.report(place, f"{self.names[giver]} doesn't own {deed.name}: {owner} does")
        traded.add(at)
        streets = self.board.groups()[deed.group] if isinstance(deed, Street) and not self.lenient else [at]
        if built := ", ".join(each.deed for each in map(self.held.get, streets) if each and each.buildings):
            self.report(place, f"{deed.name} can't be traded while its group is built on: {built}")
        return mortgage_interest(deed.price) if holding and holding.mortgaged else 0
