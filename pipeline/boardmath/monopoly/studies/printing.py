"""What `boardmath analyze` prints for tournaments, studies and positions."""

from collections.abc import Iterator

import polars as pl

from boardmath.core.recipe import RowsOf, Section
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.record import CHECKPOINT
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables import league, measures, trade_study, win_chances
from boardmath.monopoly.studies.tables import tournaments as tables
from boardmath.monopoly.studies.trades.config import TradeStudy

_CI = ["ci_low", "ci_high"]
_RATE = ["win_rate", *_CI]
_UNFINISHED = ["unfinished_rate", "unfinished_rate_ci_low", "unfinished_rate_ci_high"]
_LENGTH = ["median_rounds", "mean_rounds", *_UNFINISHED]


def _shown(rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
    return rows.select(columns).with_columns(pl.col(pl.Float64).round(4))


def _section(name: str, title: str, rows: pl.DataFrame, columns: list[str], note: str = "") -> Section:
    games = f"{rows['games'][0]:,} games, seed {rows['seed'][0]}." if rows.height else ""
    plot = (columns[0], "win_rate") if "win_rate" in columns else None
    return Section(name, title, _shown(rows, *columns), f"{games} {note}".strip(), plot=plot)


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


def analyze_study(study: Study, rows_of: RowsOf) -> Iterator[Section]:
    if study.table_sizes:
        rows = rows_of(tables.TOURNAMENTS).filter(pl.col("house_rule").is_null())
        note = "The mean is of finished games. A blank median is beyond the round limit."
        yield _section("table_sizes", "How long games last", rows, ["lineup", "players", *_LENGTH], note)
    if study.house_rules:
        rows = rows_of(tables.HOUSE_RULE_EFFECTS)
        rates = ["unfinished_rate", "underdog_win_rate", "comeback_rate"]
        columns = ["house_rule", "median_rounds", "mean_rounds", *rates]
        note = (
            f"The underdog is {rows['underdog'][0]}. "
            f"A comeback is a win by anyone but the richest after round {CHECKPOINT}."
        )
        yield _section("house_rules", "What house rules do", rows, columns, note)
    if trap := study.group_trap:
        columns = ["reserve", "holding", "win_rate", "win_change", "win_change_ci_low", "win_change_ci_high"]
        title = f"Holding {trap.group} beside {trap.beside}"
        yield _section("group_trap", title, rows_of(tables.GROUP_TRAP), columns)
    if study.league:
        rows = rows_of(league.RATINGS).sort("rating", descending=True)
        yield _section("league", "Ratings", rows, ["strategy", "rating", *_CI])
    if study.win_chances:
        yield from _win_chances(study, rows_of)


def _win_chances(study: Study, rows_of: RowsOf) -> Iterator[Section]:
    for name, title, table, only, columns in (
        ("calibration", "The evaluator's chances, and what happened", win_chances.CALIBRATION,
         {"table_size": win_chances.ALL}, ["forecast", *_RATE]),
        ("set_worth", "The win chance that each set adds, as a gift", win_chances.DEED_WORTH,
         {"kind": "set"}, ["name", "win_change", *_CI]),
        ("jail", "When to stay in jail", win_chances.JAIL_CHOICES,
         {}, ["rivals_houses", "p_stay", "gain_by_paying", *_CI]),
    ):  # fmt: skip
        rows = rows_of(table).filter(stage=win_chances.ALL, **only)
        yield Section(name, title, _shown(rows, *columns, "positions"), f"Seed {study.seed}.")


def analyze_position(position: Position, rows_of: RowsOf) -> list[Section]:
    played = rows_of(standing.POSITIONS).row(0, named=True)
    note = (
        f"{played['games']:,} games of {played['strategies']}, seed {played['seed']}; "
        f"{played['unfinished']:.1%} hit the round limit. `boardmath advise` says more, in words."
    )
    wins = ["player", *_RATE, "race_state", "ept", "frontier_ept", "reserve"]
    change = ["player", "win_change", *_CI]
    prices = ["stated_price", "npv_fair", "seller_break_even", "buyer_break_even", "nash", "tax"]
    players = rows_of(standing.POSITION_PLAYERS).select(wins)
    suggested = rows_of(trades.SUGGESTED_TRADES).filter("is_party").select("rank", *change, "terms")
    sections = [
        Section("wins", "Win chances", players, note, plot=("player", "win_rate")),
        Section("trades", "The stated trades", rows_of(measures.TRADE_EFFECTS).select("trade", *change)),
        Section("prices", "Their prices", rows_of(measures.TRADE_PRICES).select("trade", "seller", *prices)),
        Section("suggestions", "Trades that every party gains from", suggested),
    ]
    return [section for section in sections if section.rows.height]


def analyze_trade_study(study: TradeStudy, rows_of: RowsOf) -> list[Section]:
    summary = rows_of(trade_study.TRADE_STUDIES).row(0, named=True)
    played, couplings = "No game had an NPV-fair trade to make. Try other rounds, or `full_groups: 0`.", ""
    if summary["positions"]:
        played = (
            f"{summary['positions']} positions and {summary['games']:,} games of {summary['strategy']}, seed "
            f"{study.seed}. The round limit ended {summary['unfinished_before']:.1%} of games without the "
            f"trade and {summary['unfinished_after']:.1%} with it."
        )
        couplings = (
            f"Couplings: proposer {summary['proposer_coupling']}, bystanders {summary['bystander_coupling']}."
        )
    hurt = ["p_hurt", "p_hurt_low", "p_hurt_high", "change_when_hurt", "acceptor_change", "bystanders_change"]
    fair = _shown(rows_of(trade_study.FAIR_TRADE_OUTCOMES), "kind", "trades", *hurt)
    tested = rows_of(trade_study.ACCEPTANCE_RULES).filter(sample="test")
    rules = _shown(tested, "rule", "p_right", "gain_per_offer", *_CI)
    impacts = _shown(rows_of(trade_study.IMPACT_SHARES), "color_group", "positions", "impact_share", *_CI)
    return [
        Section("fair_trades", "What NPV-fair trades do to the acceptor", fair, played),
        Section("rules", "Acceptance rules, on positions not used for fitting", rules, couplings),
        Section("impact", "The win chance that buying each set at list price adds", impacts),
    ]
