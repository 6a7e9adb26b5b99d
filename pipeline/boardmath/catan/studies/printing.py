"""What `boardmath analyze` prints for a tournament and a study, and a game told move by move."""

from collections.abc import Iterator, Sequence

from boardmath.catan.advice.printing import action_in_words
from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.actions import action_of
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.moves import kind_of, more_of
from boardmath.catan.engine.umpire import Umpire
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


def narrate(table: Umpire, entrants: Sequence[str], seed: int, number: int) -> Iterator[str]:
    table.game["is_logging"] = True
    outcome = table.play(1, seed, number)[0]
    names, log = [entrants[each] for each in outcome["entrant"][: len(entrants)]], table.log()
    table.start_from(table.setup, seed, number)
    for move in log:
        words = action_in_words(table.setup.island, action_of(table.snapshot(), names, [move]))
        results = {moves.ROLL: range(13), moves.BUY_CARD: DEVELOPMENT_CARDS, moves.STEAL: RESOURCES}.get(
            kind_of(move)
        )
        if kind_of(move) != moves.END_TURN:
            yield f"{names[table.now['actor']]}: {words}" + (
                f" ({results[more_of(move)]})" if results else ""
            )
        table.make(move)
    ending = "wins" if outcome["finished"] else "leads the unfinished game"
    yield f"{names[outcome['winner']]} {ending} with {outcome['points'][outcome['winner']]} points."
