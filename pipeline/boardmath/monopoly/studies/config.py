"""A study: sets of simulated games that answer standing questions about one board."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from boardmath.core.config import Config, Model, Name, Place, Problem, Whole
from boardmath.core.words import listed, suggestion
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config import settings
from boardmath.monopoly.engine.config.settings import NO_TRADE, Cash, Rounds, Strategy, StrategyChoice
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.play.tournaments import Games, Seed

HouseRule = Literal[
    "free_parking_jackpot",
    "double_salary_on_go",
    "no_auctions",
    "unlimited_houses",
    "no_rent_in_jail",
    "speed_die",
]
AS_WRITTEN = "none"
HOUSE_RULES = get_args(HouseRule)
Stage = Literal["early", "middle", "late"]
RIVALS_HOUSES = (0, 1, 6, 12, 24)
"""Where each band of `monopoly.jail_choices` starts."""
_PARTS = ("table_sizes", "house_rules", "group_trap", "league", "win_chances")

PlayerCount = Annotated[Whole, Field(ge=2, le=MAX_PLAYERS)]


class TableSizes(Model):
    """A tournament for each strategy and each number of players, with everyone playing alike."""

    strategies: Annotated[tuple[StrategyChoice, ...], Field(min_length=1, max_length=8)]
    players: Annotated[tuple[PlayerCount, ...], Field(min_length=1, max_length=7)] = (2, 3, 4, 5, 6, 7, 8)
    games: Games = 10_000
    """For each tournament."""


class HouseRules(Model):
    """One tournament on the board as it is, and one with each house rule added, on the same dice."""

    strategies: Annotated[tuple[StrategyChoice, ...], Field(min_length=2, max_length=MAX_PLAYERS)]
    """One for each player."""
    rules: Annotated[tuple[HouseRule, ...], Field(min_length=1, max_length=6)] = HOUSE_RULES
    games: Games = 10_000
    """For each tournament."""


class GroupTrap(Model):
    """Whether one more color group makes a player worse off."""

    group: Name
    """The group under suspicion."""
    beside: Name
    """The group that the player has either way."""
    rivals: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_PLAYERS - 1)]
    """The group that each opponent has. Every other deed is for sale."""
    cash: Cash
    """Each player's."""
    games: Games = 20_000
    """For each holding and each kind of reserve."""
    strategy: StrategyChoice = NO_TRADE
    """How everyone plays."""


class League(Model):
    """Each strategy alone, at a table where everyone else plays one of the others."""

    strategies: Annotated[tuple[StrategyChoice, ...], Field(min_length=2, max_length=12)]
    players: PlayerCount = 4
    games: Games = 1000
    """For each pair of strategies, each way round."""


class WinChances(Model):
    """Positions from games among experts, to test the judge on, and to value deeds and jail in."""

    players: Annotated[tuple[PlayerCount, ...], Field(min_length=1, max_length=7)] = (4,)
    positions: Annotated[Whole, Field(ge=1, le=100_000)] = 500
    """For each number of players."""
    games: Annotated[Whole, Field(ge=1, le=10_000)] = 1
    """Played on from each position."""
    tested: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    """How many of the positions test the judge, which is the slow part. By default, all do."""
    deeds_and_jail: bool = True
    """Whether to value deeds and jail in them too."""


class Study(Config):
    """Sets of simulated games on one board. Each part is optional."""

    references: ClassVar = {"board": Board}

    type: Literal["monopoly-study"] = "monopoly-study"
    board: Board
    table_sizes: TableSizes | None = None
    house_rules: HouseRules | None = None
    group_trap: GroupTrap | None = None
    league: League | None = None
    win_chances: WinChances | None = None
    max_rounds: Rounds = 500
    seed: Seed = 1

    def by_table_size(self) -> list[Tournament]:
        if (part := self.table_sizes) is None:
            return []
        return [
            self._tournament(
                f"players={players},strategy={name}", self.board, (strategy,) * players, part.games
            )
            for name, strategy in zip(settings.player_names(part.strategies), part.strategies, strict=True)
            for players in part.players
        ]

    def by_house_rule(self) -> dict[str, Tournament]:
        if (part := self.house_rules) is None:
            return {}
        boards = {AS_WRITTEN: self.board} | {rule: _with_rule(self.board, rule) for rule in part.rules}
        return {
            rule: self._tournament(f"house_rule={rule}", board, part.strategies, part.games)
            for rule, board in boards.items()
        }

    def tournaments(self) -> list[Tournament]:
        return [*self.by_table_size(), *self.by_house_rule().values()]

    def _tournament(
        self, label: str, board: Board, strategies: tuple[Strategy, ...], games: int
    ) -> Tournament:
        return Tournament.model_construct(
            name=f"{self.name}/{label}", title=self.title, board=board, strategies=strategies,
            games=games, max_rounds=self.max_rounds, seed=self.seed,
        )  # fmt: skip

    def problems(self) -> Iterator[Problem]:
        yield from settings.unadvisable(self.board)
        if not any(getattr(self, part) for part in _PARTS):
            yield Problem((), f"a study needs at least one of {listed(f'`{part}`' for part in _PARTS)}")
        if self.table_sizes:
            yield from _repeats(("table_sizes", "players"), self.table_sizes.players)
        if self.house_rules:
            yield from _repeats(("house_rules", "rules"), self.house_rules.rules)
            if "speed_die" in self.house_rules.rules and len(self.board.dice) != 2:
                message = (
                    f"the speed die goes with two dice, not {len(self.board.dice)}: leave it out of `rules`"
                )
                yield Problem(("house_rules",), message)
        players_in_games = sum(each.games * len(each.strategies) for each in self.tournaments())
        if trap := self.group_trap:
            players_in_games += 6 * trap.games * (1 + len(trap.rivals))
            yield from self._trap_problems(trap)
        if league := self.league:
            players_in_games += len(league.strategies) ** 2 * league.games * league.players
        if part := self.win_chances:
            players_in_games += part.positions * (1 + part.games) * sum(part.players)
            yield from _repeats(("win_chances", "players"), part.players)
        yield from settings.too_much_play(players_in_games * self.max_rounds, ())

    def _trap_problems(self, trap: GroupTrap) -> Iterator[Problem]:
        groups, deeds = self.board.groups(), self.board.deeds()
        named: dict[Place, str] = {("group",): trap.group, ("beside",): trap.beside}
        named |= {("rivals", index): group for index, group in enumerate(trap.rivals)}
        for index, (place, group) in enumerate(named.items()):
            if group not in groups:
                yield Problem(
                    ("group_trap", *place), f"there is no group '{group}'{suggestion(group, groups)}"
                )
            elif group in list(named.values())[:index]:
                yield Problem(("group_trap", *place), f"the {group} group is given out twice")
        if (price := sum(deeds[at].price for at in groups.get(trap.group, []))) > trap.cash:
            yield Problem(
                ("group_trap", "cash"), f"this must cover the {trap.group} group's price, {price:,}"
            )


def _with_rule(board: Board, rule: HouseRule) -> Board:
    """Each house rule is named after the setting that it turns on or, with `no_`, off."""
    setting = {rule.removeprefix("no_"): not rule.startswith("no_")}
    return board.model_copy(update={"rules": board.rules.model_copy(update=setting)})


def _repeats(place: Place, values: tuple[object, ...]) -> Iterator[Problem]:
    for index, value in enumerate(values):
        if value in values[:index]:
            yield Problem((*place, index), f"{value} is listed twice")
