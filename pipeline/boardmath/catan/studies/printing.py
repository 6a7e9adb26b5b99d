"""What `boardmath analyze` prints for a tournament and a study."""

from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.tables import study, tournaments
from boardmath.core.recipe import RowsOf, Section


def analyze_tournament(tournament: CatanTournament, rows: RowsOf) -> list[Section]:
    wins = rows(tournaments.TOURNAMENTS).select("player", "^win_rate.*$", "mean_turns")
    note = f"{tournament.games:,} games with seed {tournament.seed}. Intervals are 95%."
    return [Section("wins", "Who wins", wins, note, plot=("player", "win_rate"))]


def analyze_study(config: CatanStudy, rows: RowsOf) -> list[Section]:
    shown = [
        ("openings", "What an opening's features are worth", study.OPENING_VALUES),
        ("gifts", "What a gift is worth", study.GIFT_VALUES),
        ("seats", "Wins by seat", study.SEAT_WINS),
        ("robber", "The robber article's formula against the best hex", study.ROBBER_VARIANTS),
        ("facts", "How the games go", study.GAME_FACTS),
    ]
    note = f"Seed {config.seed}. Intervals are 95%."
    return [Section(name, title, rows(table).drop("study", "seed"), note) for name, title, table in shown]
