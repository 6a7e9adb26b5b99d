"""From the options of `advise` to its answer."""

from functools import partial

from boardmath.catan.advice.advice import CatanAdvice
from boardmath.catan.advice.printing import advice_as_json, advice_in_words
from boardmath.catan.board.checks.board import seated_player
from boardmath.catan.board.checks.play import refuse_unplayable
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import Strategy
from boardmath.core.sharing import Threads
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.play.registration import Answer, Question


def answer(board: CatanBoard, asked: Question) -> Answer:
    if asked.given("precision", "max_rounds"):
        raise InputError("Catan takes no --precision or --max-rounds. More --games narrow the intervals.")
    refuse_unplayable(board, asked.file)
    effort = asked.given("games", "seed") | ({"games": 0} if asked.quick else {})
    strategy = validated(Strategy, {"strategy": asked.strategy or "expert"})
    player = board.names_in_play.index(seated_player(board, asked.player)) if asked.player else None
    advice = CatanAdvice(board, Threads(asked.threads), player, strategy, **effort)
    return Answer(
        partial(advice_in_words, advice, searched=asked.search),
        partial(advice_as_json, advice, searched=asked.search),
    )
