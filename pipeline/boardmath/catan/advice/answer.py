"""From the options of `advise` to its answer."""

from functools import partial

from boardmath.catan.advice.advice import CatanAdvice
from boardmath.catan.advice.judge import QUICK, USUAL
from boardmath.catan.advice.printing.as_json import as_json
from boardmath.catan.advice.printing.in_words import in_words
from boardmath.catan.board.checks.board import seated_player
from boardmath.catan.board.checks.play import refuse_unplayable
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import Strategy
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.play.registration import Answer, Question

GAMES_IN_A_UNIT = 2
"""Of effort."""


def answer(board: CatanBoard, asked: Question) -> Answer:
    if asked.given("precision", "max_rounds"):
        raise InputError("Catan takes no --precision or --max-rounds. More --games narrow the intervals.")
    refuse_unplayable(board, asked.file)
    effort = QUICK if asked.quick else asked.games / GAMES_IN_A_UNIT if asked.games else USUAL
    strategy = validated(Strategy, {"strategy": asked.strategy or "expert"})
    player = board.names_in_play.index(seated_player(board, asked.player)) if asked.player else None
    advice = CatanAdvice(
        board, asked.threads, player, strategy, effort, searches=asked.search, **asked.given("seed")
    )
    return Answer(partial(in_words, advice, full=asked.full), partial(as_json, advice))
