"""What `boardmath analyze` prints for a tournament and a study."""

from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.studies import tables
from boardmath.catan.studies.config import CatanStudy
from boardmath.core.recipe import RowsOf, Section


def analyze_tournament(tournament: CatanTournament, rows: RowsOf) -> list[Section]:
    wins = rows(tables.TOURNAMENTS).select("player", "^win_rate.*$", "mean_turns")
    note = f"{tournament.games:,} games with seed {tournament.seed}. Intervals are 95%."
    return [Section("wins", "Who wins", wins, note, plot=("player", "win_rate"))]


def analyze_study(config: CatanStudy, rows: RowsOf) -> list[Section]:
    shown = [
        ("openings", "What an opening's features are worth", tables.OPENING_VALUES),
        ("gifts", "What a gift is worth", tables.GIFT_VALUES),
        ("seats", "Wins by seat", tables.SEAT_WINS),
        ("robber", "The robber article's formula against the best hex", tables.ROBBER_VARIANTS),
        ("facts", "How the games go", tables.GAME_FACTS),
    ]
    note = f"Seed {config.seed}. Intervals are 95%."
    return [Section(name, title, rows(table).drop("study", "seed"), note) for name, title, table in shown]
