"""What `boardmath analyze` prints for a Catan board and for a generated set."""

from fractions import Fraction

import polars as pl

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.board.terrain import NUMBERS, RESOURCES, THROWS
from boardmath.catan.exact.robber import RobberOdds
from boardmath.catan.exact.tables.boards import BOARDS
from boardmath.catan.exact.tables.expansion import EXPANSION_FRONTIER
from boardmath.catan.exact.tables.island import HEXES, INTERSECTIONS, PLAYERS
from boardmath.catan.exact.tables.purchases import TIME_TO_AFFORD
from boardmath.catan.exact.tables.robber import ROBBER_EFFICIENCY
from boardmath.core.intervals import mean_margin_sql
from boardmath.core.recipe import RowsOf, Section

MOVES_SHOWN = 3
PLANS_SHOWN = 4
SITES_SHOWN = 8
BOARDS_SHOWN = 10

_HEX = pl.format("[{}, {}]", "hex_row", "hex_column")
_SITE = pl.format("{} {}", _HEX, "corner")
_TILE = pl.concat_str("resource", "number", separator=" ", ignore_nulls=True)
_IMBALANCES = ["imbalance", "resource_imbalance", "site_imbalance", "seat_imbalance"]
_IMBALANCE_NOTE = (
    "Each imbalance is a standard deviation over a mean, so 0 is even. The first averages the rest."
)
_PIPS_NOTE = "A pip is one card in 36 rolls."


def analyze_board(board: CatanBoard, rows: RowsOf) -> list[Section]:
    sections = [
        _robber(board, rows),
        _players(rows),
        _expansion(board, rows),
        _sites(rows),
        _waits(rows),
        _blocks(board.robber.knight_chance),
        Section("balance", "Balance", rows(BOARDS).select(*_IMBALANCES, "adjacent_6_and_8"), _IMBALANCE_NOTE),
    ]
    return [section for section in sections if section.rows.height]


def analyze_set(boards: GeneratedBoards, rows: RowsOf) -> list[Section]:
    ranked = rows(BOARDS).sort("imbalance", "board_number")
    fairest = ranked["board"][0]
    layout = rows(HEXES).filter(board=fairest).group_by(row="hex_row", maintain_order=True)
    top = ranked.head(BOARDS_SHOWN).select("board", *_IMBALANCES, "best_site_pips")
    title = f"The fairest boards of {boards.count:,} from seed {boards.seed}"
    sections = [
        Section("fairest", title, top, _IMBALANCE_NOTE, plot=("board", "imbalance")),
        Section("layout", f"The layout of {fairest}", layout.agg(hexes=_TILE.str.join(", "))),
        Section("spread", "Balance across the set", _spread(ranked)),
        _seats(rows),
    ]
    return [section for section in sections if section.rows.height]


def _robber(board: CatanBoard, rows: RowsOf) -> Section:
    best = rows(ROBBER_EFFICIENCY).filter("legal", pl.col("rank") <= MOVES_SHOWN)
    shown = "damage", "scarcity", "efficiency", "steal_from"
    moves = best.select("mover", "rank", _HEX.alias("hex"), _TILE.alias("tile"), *shown)
    note = f"Efficiency is expected blocks × damage × scarcity (by the rule '{board.robber.scarcity}')."
    return Section("robber", "Where to move the robber", moves, note)


def _players(rows: RowsOf) -> Section:
    shown = rows(PLAYERS).select("player", "points", "pips", _in_pips(*RESOURCES))
    return Section("players", "Production, in pips", shown, _PIPS_NOTE, plot=("player", "pips"))


def _in_pips(*production: str) -> pl.Expr:
    return (pl.col(production) * THROWS).round().cast(pl.Int32)


def _expansion(board: CatanBoard, rows: RowsOf) -> Section:
    names = dict(rows(INTERSECTIONS).select("intersection", _SITE).iter_rows())
    # An intersection has up to three names, and a building keeps the one that the config gave it.
    shape = board.island().shape
    names |= {shape.corner(b.hex, b.corner) + 1: f"{list(b.hex)} {b.corner}" for b in board.buildings}
    name_of = pl.element().replace_strict(names, return_dtype=pl.String)
    plans = rows(EXPANSION_FRONTIER).filter(pl.col("cost") > 0).group_by("player", maintain_order=True)
    shown = plans.head(PLANS_SHOWN).select(
        "player",
        "cost",
        _in_pips("production_gain").alias("pips_gained"),
        pl.col("roads_to").list.len().alias("roads"),
        pl.col("settlements", "cities").list.eval(name_of).list.join("; "),
    )
    note = f"The first {PLANS_SHOWN} steps of each frontier. Each row is a whole plan; its cost is in cards."
    return Section("expansion", "The most production for the cost", shown, note)


def _sites(rows: RowsOf) -> Section:
    sites = rows(INTERSECTIONS).filter("is_open")
    richest = sites.sort("pips", "rarity_weighted", descending=True, maintain_order=True).head(SITES_SHOWN)
    by_rarity = (pl.col("rarity_weighted") * THROWS).round(2)
    shown = richest.select(_SITE.alias("site"), "touches", "pips", pips_by_rarity=by_rarity)
    return Section("sites", "The richest open sites", shown)


def _waits(rows: RowsOf) -> Section:
    turns = rows(TIME_TO_AFFORD).select("player", "purchase", pl.col("mean_turns").round(2))
    note = "With the bank and harbors, but no robber and no trades between players."
    shown = turns.pivot("purchase", index="player")
    return Section("waits", "Mean turns until it is affordable", shown, note)


def _blocks(knight_chance: float) -> Section:
    low_numbers = [RobberOdds(number, Fraction(knight_chance)) for number in NUMBERS if number < 7]
    shown = pl.DataFrame(
        {
            "numbers": f"{odds.number} or {14 - odds.number}",
            "expected_blocks": float(odds.expected_blocks),
            **{f"p_{blocks}": float(odds.p_exactly(blocks)) for blocks in range(3)},
            "p_3_or_more": float(odds.p_at_least(3)),
        }
        for odds in low_numbers
    )
    note = f"A knight moves it first with chance {knight_chance:g} before each roll." if knight_chance else ""
    return Section("blocks", "Rolls that the robber blocks before it moves", shown, note)


def _spread(boards: pl.DataFrame) -> pl.DataFrame:
    scores = boards.select(*_IMBALANCES, "^adjacent_.*$").unpivot(variable_name="score").drop_nulls()
    value = pl.col("value")
    return scores.group_by("score", maintain_order=True).agg(
        lowest=value.min(), median=value.median(), highest=value.max()
    )


def _seats(rows: RowsOf) -> Section:
    mean, margin = pl.mean("pips"), pl.sql_expr(mean_margin_sql("pips"))
    by_seat = rows(PLAYERS).group_by("seat", "player", maintain_order=True)
    seats = by_seat.agg(mean_pips=mean, ci_low=mean - margin, ci_high=mean + margin)
    return Section("seats", "Opening production by seat", seats, f"{_PIPS_NOTE} Intervals are 95%.")
