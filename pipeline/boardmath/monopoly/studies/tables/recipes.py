"""From tournaments and studies to rows. The simulator is imported late, as numba is slow to load."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import polars as pl

from boardmath.core import intervals
from boardmath.core.intervals import cells
from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.studies.config import AS_WRITTEN, Study
from boardmath.monopoly.studies.tables import tournaments as tables
from boardmath.play.engine import tally

if TYPE_CHECKING:
    from boardmath.monopoly.engine.tally import MonopolyTally

Row = dict[str, Any]
LENGTH_STEPS = 100


def compile_engine(config: Any) -> None:
    """For a board, or a config that names one."""
    from boardmath.monopoly.engine.simulator import Simulator

    Simulator(getattr(config, "board", config), ["no-trade"] * 2, max_rounds=0).play(None, 1, seed=0)


def compile_evaluator(config: Any) -> None:
    from boardmath.monopoly.engine.state import opening_state
    from boardmath.monopoly.evaluator.estimates import Evaluator

    Evaluator(config.board).chances(opening_state(config.board, 2))
    compile_engine(config)


def tournament_frames(tournament: Tournament, *, workers: Workers) -> Frames:
    return _frames(_tournament_rows(tournament, _play(tournament, workers)))


def study_frames(study: Study, *, workers: Workers) -> Frames:
    tournaments, by_rule = study.tournaments(), study.by_house_rule()
    tallies = {each.name: _play(each, workers) for each in tournaments}
    rules = {each.name: rule for rule, each in by_rule.items()}
    rows: list[tuple[Table, Row]] = []
    for each in tournaments:
        rows += _tournament_rows(each, tallies[each.name], study=study.name, house_rule=rules.get(each.name))
    for rule, each in by_rule.items():
        underdog = int(tallies[by_rule[AS_WRITTEN].name].outright_wins.argmin())
        row = {"study": study.name, "house_rule": rule} | _house_rule_row(each, tallies[each.name], underdog)
        rows.append((tables.HOUSE_RULE_EFFECTS, row))
    return _frames(rows)


def group_trap_frame(study: Study, *, workers: Workers) -> pl.DataFrame:
    from boardmath.monopoly.studies.group_trap import trap_rows

    return tables.GROUP_TRAP.from_rows(
        trap_rows(study, study.group_trap, workers) if study.group_trap else []
    )


def study_counts(study: Study) -> dict[Table, int]:
    return row_counts(*study.tournaments()) | {tables.HOUSE_RULE_EFFECTS: len(study.by_house_rule())}


def row_counts(*tournaments: Tournament) -> dict[Table, int]:
    players = sum(len(each.strategies) for each in tournaments)
    return {
        tables.TOURNAMENTS: len(tournaments),
        tables.TOURNAMENT_WINS: players,
        tables.SEAT_ADVANTAGE: players,
        tables.GAME_LENGTH: sum(len(_length_marks(each)) for each in tournaments),
        tables.FIRST_GROUPS: sum(2 * len(each.board.groups()) for each in tournaments),
    }


def _play(tournament: Tournament, workers: Workers) -> "MonopolyTally":
    from boardmath.monopoly.engine.simulator import Simulator

    simulator = Simulator(tournament.board, tournament.strategies, tournament.max_rounds)
    return tally(simulator, None, tournament.games, tournament.seed, workers)


def _frames(rows: Iterable[tuple[Table, Row]]) -> Frames:
    by_table: dict[Table, list[Row]] = {table: [] for table in tables.STUDY_TABLES}
    for table, row in rows:
        by_table[table].append(row)
    return {table: table.from_rows(own) for table, own in by_table.items()}


def _rate(name: str, successes: int, trials: int, prefix: str = "ci") -> Row:
    return cells(name, intervals.rate(int(successes), int(trials)) if trials else None, prefix)


def _labels(tournament: Tournament) -> Row:
    return {"tournament": tournament.name, "games": tournament.games, "seed": tournament.seed}


def _length_columns(tally: "MonopolyTally") -> Row:
    return (
        _rate("unfinished_rate", tally.unfinished, tally.games, "unfinished_rate_ci")
        | cells("mean_rounds", tally.mean_rounds(), "mean_rounds_ci")
        | cells("median_rounds", tally.median_rounds(), "median_rounds_ci")
    )


def _length_marks(tournament: Tournament) -> range:
    return range(tournament.max_rounds, 0, -tournament.max_rounds // LENGTH_STEPS)[::-1]


def _tournament_rows(
    tournament: Tournament, tally: "MonopolyTally", study: str | None = None, house_rule: str | None = None
) -> Iterator[tuple[Table, Row]]:
    labels, strategies = _labels(tournament), tournament.strategies
    summary = {
        "study": study, "title": tournament.title or tournament.name, "board": tournament.board.name,
        "house_rule": house_rule, "players": len(strategies), "max_rounds": tournament.max_rounds,
        "lineup": ", ".join(dict.fromkeys(each.describe() for each in strategies)),
        "unfinished": tally.unfinished, "player_turns": tally.turns,
    }  # fmt: skip
    summary |= cells("mean_trades", tally.mean_trades(), "mean_trades_ci")
    yield tables.TOURNAMENTS, labels | summary | _length_columns(tally)

    for me, (name, strategy) in enumerate(zip(tournament.names(), strategies, strict=True)):
        player = {"player": name, "strategy": strategy.strategy, "settings": strategy.describe()}
        yield tables.TOURNAMENT_WINS, labels | player | tally.win_columns(me)

    going = (tally.games - tally.lengths.cumsum()).tolist()
    for mark in _length_marks(tournament):
        rate = _rate("going_rate", going[mark], tally.games)
        yield tables.GAME_LENGTH, labels | {"round": mark, "going": going[mark]} | rate

    firsts = tally.seat_first_groups.tolist()
    for seat, (wins, first) in enumerate(zip(tally.seat_wins.tolist(), firsts, strict=True), 1):
        row = {"seat": seat, "wins": wins, "finished": tally.finished, "even_share": 1 / len(strategies)}
        row |= {"first_groups": first} | _rate("first_group_rate", first, sum(firsts), "first_group_ci")
        yield tables.SEAT_ADVANTAGE, labels | row | _rate("win_rate", wins, tally.finished)

    for first_of, counts in ("player", tally.own_first_groups), ("game", tally.games_first_groups):
        for group, (lost, won) in zip(tournament.board.groups(), counts.tolist(), strict=True):
            row = {"first_of": first_of, "color_group": group, "completions": lost + won, "wins": won}
            yield tables.FIRST_GROUPS, labels | row | _rate("win_rate", won, lost + won)


def _house_rule_row(tournament: Tournament, tally: "MonopolyTally", underdog: int) -> Row:
    comebacks, long_games = int(tally.leaders[0]), int(tally.leaders.sum())
    return (
        _labels(tournament)
        | _length_columns(tally)
        | {"underdog": tournament.names()[underdog], "finished": tally.finished, "long_games": long_games}
        | _rate("underdog_win_rate", tally.outright_wins[underdog], tally.finished, "underdog_win_rate_ci")
        | _rate("comeback_rate", comebacks, long_games, "comeback_rate_ci")
    )
