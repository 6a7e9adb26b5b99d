"""What `boardmath analyze` prints for tournaments and studies."""

from collections.abc import Iterator

import polars as pl

from boardmath.core.recipe import RowsOf, Section
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.record import CHECKPOINT
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables import league, win_chances
from boardmath.monopoly.studies.tables import tournaments as tables

_RATE = ["win_rate", "ci_low", "ci_high"]
_UNFINISHED = ["unfinished_rate", "unfinished_rate_ci_low", "unfinished_rate_ci_high"]
_LENGTH = ["median_rounds", "mean_rounds", *_UNFINISHED]


def _section(name: str, title: str, rows: pl.DataFrame, columns: list[str], note: str = "") -> Section:
    games = f"{rows['games'][0]:,} games, seed {rows['seed'][0]}." if rows.height else ""
    shown = rows.select(columns).with_columns(pl.col(pl.Float64).round(4))
    plot = (columns[0], "win_rate") if "win_rate" in columns else None
    return Section(name, title, shown, f"{games} {note}".strip(), plot=plot)


def analyze_tournament(tournament: Tournament, rows_of: RowsOf) -> list[Section]:
    games, wins, seats = map(rows_of, (tables.TOURNAMENTS, tables.TOURNAMENT_WINS, tables.SEAT_ADVANTAGE))
    firsts = rows_of(tables.FIRST_GROUPS).filter(pl.col("first_of") == "player")
    by_group = ["color_group", "completions", *_RATE]
    note = (
        f"{games['unfinished_rate'].item():.1%} reached the limit of {tournament.max_rounds:,} rounds "
        "and went to the highest net worth."
    )
    return [
        _section("wins", "Who wins", wins, ["player", "settings", *_RATE, "outright_win_rate"], note),
        _section("length", "How long games last", games, _LENGTH, "The mean is of finished games."),
        _section("seats", "Finished games won from each seat", seats, ["seat", *_RATE]),
        _section("first_groups", "Outright wins by a player's first group", firsts, by_group),
    ]


def analyze_study(study: Study, rows_of: RowsOf) -> list[Section]:
    sections = []
    if study.table_sizes:
        rows = rows_of(tables.TOURNAMENTS).filter(pl.col("house_rule").is_null())
        note = "The mean is of finished games. A blank median is beyond the round limit."
        sections.append(
            _section("table_sizes", "How long games last", rows, ["lineup", "players", *_LENGTH], note)
        )
    if study.house_rules:
        rows = rows_of(tables.HOUSE_RULE_EFFECTS)
        rates = ["unfinished_rate", "underdog_win_rate", "comeback_rate"]
        columns = ["house_rule", "median_rounds", "mean_rounds", *rates]
        note = (
            f"The underdog is {rows['underdog'][0]}. "
            f"A comeback is a win by anyone but the richest after round {CHECKPOINT}."
        )
        sections.append(_section("house_rules", "What house rules do", rows, columns, note))
    if trap := study.group_trap:
        columns = ["reserve", "holding", "win_rate", "win_change", "win_change_ci_low", "win_change_ci_high"]
        title = f"Holding {trap.group} beside {trap.beside}"
        sections.append(_section("group_trap", title, rows_of(tables.GROUP_TRAP), columns))
    if study.league:
        rows = rows_of(league.RATINGS).sort("rating", descending=True)
        sections.append(_section("league", "Ratings", rows, ["strategy", "rating", "ci_low", "ci_high"]))
    if study.win_chances:
        sections += _win_chances(study, rows_of)
    return sections


def _win_chances(study: Study, rows_of: RowsOf) -> Iterator[Section]:
    for name, title, table, only, columns in (
        ("calibration", "The evaluator's chances, and what happened", win_chances.CALIBRATION,
         {"table_size": win_chances.ALL}, ["forecast", *_RATE]),
        ("set_worth", "The win chance that each set adds, as a gift", win_chances.DEED_WORTH,
         {"kind": "set"}, ["name", "win_change", "ci_low", "ci_high"]),
        ("jail", "When to stay in jail", win_chances.JAIL_CHOICES,
         {}, ["rivals_houses", "p_stay", "gain_by_paying", "ci_low", "ci_high"]),
    ):  # fmt: skip
        rows = rows_of(table).filter(stage=win_chances.ALL, **only).select(*columns, "positions")
        yield Section(name, title, rows.with_columns(pl.col(pl.Float64).round(4)), f"Seed {study.seed}.")
