"""From tournaments and studies to rows. The simulator is imported late, as numba is slow to load."""

from typing import Any

from boardmath.core import intervals
from boardmath.core.intervals import cells
from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.tally import MonopolyTally
from boardmath.monopoly.studies.config import AS_WRITTEN, Study
from boardmath.monopoly.studies.tables import tournaments as tables
from boardmath.monopoly.studies.tables.rows import Row, TableRows, frames_of
from boardmath.play.engine import tally

LENGTH_STEPS = 100


def compile_engine(config: Any) -> None:
    """For a board, or a config that names one."""
    from boardmath.monopoly.engine.simulator import Simulator

    Simulator(getattr(config, "board", config), ["no-trade"] * 2, max_rounds=0).play(None, 1, seed=0)


def tournament_frames(tournament: Tournament, *, workers: Workers) -> Frames:
    return frames_of(tables.TOURNAMENT_TABLES, _tournament_rows(tournament, _play(tournament, workers)))


def study_frames(study: Study, *, workers: Workers) -> Frames:
    return frames_of(tables.STUDY_TABLES, _study_rows(study, workers), study=study.name)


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


def usual_seconds(*tournaments: Tournament) -> float:
    return sum(each.games for each in tournaments) / 20_000


def _play(tournament: Tournament, workers: Workers) -> MonopolyTally:
    from boardmath.monopoly.engine.simulator import Simulator

    simulator = Simulator(tournament.board, tournament.strategies, tournament.max_rounds)
    return tally(simulator, None, tournament.games, tournament.seed, workers)


def _rate(name: str, successes: int, trials: int, prefix: str = "ci") -> Row:
    return cells(name, intervals.rate(int(successes), int(trials)) if trials else None, prefix)


def _length_columns(tally: MonopolyTally) -> Row:
    return (
        _rate("unfinished_rate", tally.unfinished, tally.games, "unfinished_rate_ci")
        | cells("mean_rounds", tally.mean_rounds(), "mean_rounds_ci")
        | cells("median_rounds", tally.median_rounds(), "median_rounds_ci")
    )


def _length_marks(tournament: Tournament) -> range:
    return range(tournament.max_rounds, 0, -tournament.max_rounds // LENGTH_STEPS)[::-1]


def _labels(tournament: Tournament) -> Row:
    return {"tournament": tournament.name, "games": tournament.games, "seed": tournament.seed}


def _tournament_rows(
    tournament: Tournament, tally: MonopolyTally, house_rule: str | None = None
) -> TableRows:
    labels, strategies = _labels(tournament), tournament.strategies
    summary = {
        "title": tournament.title or tournament.name, "board": tournament.board.name,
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


def _study_rows(study: Study, workers: Workers) -> TableRows:
    for tournament in study.by_table_size():
        yield from _tournament_rows(tournament, _play(tournament, workers))
    by_rule = study.by_house_rule()
    tallies = {rule: _play(tournament, workers) for rule, tournament in by_rule.items()}
    for rule, games in tallies.items():
        yield from _tournament_rows(by_rule[rule], games, rule)
        underdog, long_games = int(tallies[AS_WRITTEN].outright_wins.argmin()), int(games.leaders.sum())
        row = {"house_rule": rule, "underdog": by_rule[rule].names()[underdog], "long_games": long_games}
        row |= _labels(by_rule[rule]) | _length_columns(games) | {"finished": games.finished}
        row |= _rate(
            "underdog_win_rate", games.outright_wins[underdog], games.finished, "underdog_win_rate_ci"
        )
        row |= _rate("comeback_rate", games.leaders[0], long_games, "comeback_rate_ci")
        yield tables.HOUSE_RULE_EFFECTS, row
