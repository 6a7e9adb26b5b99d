"""A game of Monopoly, taken apart for review."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from boardmath.core.records import dtype_of
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any
from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.advice.printing.phrases import readers_for
from boardmath.monopoly.engine import entry
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import offer_problems
from boardmath.monopoly.engine.config.settings import EXPERT, unadvisable
from boardmath.monopoly.engine.record import MAX_OFFER_DEEDS, MAX_PLAYERS
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.engine.state_record import read_offer, read_start, write_offer, write_state
from boardmath.monopoly.evaluator.luck import ledger_of
from boardmath.monopoly.judge import case as matters
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import Script
from boardmath.monopoly.steward.starting import board_of, position_on, sound_state, start_replay
from boardmath.monopoly.steward.vocabulary import Move, Record, Vocabulary
from boardmath.play.judge.phrases import why
from boardmath.play.judge.sitting import reasons_in
from boardmath.play.records import Moment, replay, within
from boardmath.play.review.story import Critic, Scene, Story, Weighed
from boardmath.play.steward import Action, seat_of

TOPICS = {
    "offers": ("offer",),
    "answers to offers": ("accept", "decline"),
    "buying and bidding": ("buy", "pass", "bid"),
    "jail": ("leave jail", "stay in jail"),
    "tax": ("pay flat tax", "pay percent"),
}


@dataclass
class MonopolyStory(Story):
    """Its scenes have a `GameState` and a `match.Script`."""

    vocabulary: Vocabulary = field(kw_only=True)

    def critic(self) -> Critic:
        return _Critic(self.vocabulary)

    def in_words(self, scene: Scene, moves: Sequence[Action]) -> str:
        return self.vocabulary.in_words(moves)

    def topic(self, scene: Scene, weighed: Weighed) -> str:
        firsts = [each[0]["action"] for each in (weighed.played, weighed.best)]
        usual = "raising cash" if scene.position.players[scene.player].cash < 0 else "building and mortgages"
        return next((topic for topic, actions in TOPICS.items() if set(actions) & set(firsts)), usual)


class _Judge(MonopolyJudge):
    """A game that was followed can lose players, or gain them."""

    def _attend(self, table: Any, task: int, first: int, count: int, steps: int) -> int:
        table["player_count"] = self.docket["players"]
        return super()._attend(table, task, first, count, steps)

    def luck_of(self, total: int, doubles: bool) -> list[float]:
        table = self._table()
        self._attend(table, entry.WEIGH, total, int(doubles), 0)
        self._idle.append(table)
        return [float(each) for each in ledger_of(table[0]).luck]


class _Critic(Critic):
    judge: _Judge
    matters = matters.GLANCE, matters.LOSS

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.judge = vocabulary, _Judge(vocabulary.board, [EXPERT] * MAX_PLAYERS)
        self._readers = readers_for(vocabulary.board, vocabulary.board.currency)

    def _put(self, scene: Scene, is_played: bool, better: Any) -> None:
        case = self.judge.case
        write_state(case["position"], scene.position)
        case["player"], case["searches"] = scene.player, scene.may_offer
        self.judge.docket["players"], self.judge.docket["decider"] = len(scene.names), 0
        for place, script in enumerate((scene.script, better) if is_played else ()):
            if script is not None:
                case["scripts"][place] = script

    def _answer(self, scene: Scene) -> tuple[list[Action], list[Action], Any, str]:
        case = self.judge.case
        script = case["scripts"][self.judge.docket["loss"]["best"]].copy()
        played, best = (self._actions(scene, each) for each in (scene.script, script))
        return played, best, script, why(reasons_in(case["why"]), scene.names, self._readers, self._subject)

    def _actions(self, scene: Scene, script: Any) -> list[Action]:
        entries = script["each"][: script["count"]].tolist()
        actions = [self.vocabulary.action(each) for each in entries]
        if kinds.OFFER <= entries[0][0] <= kinds.DECLINE:
            deal = read_offer(script["offer"])
            actions[0]["transfers"] = self.vocabulary.transfers(scene.names, scene.position.owners, deal)
        return actions


def story_of(saved: Mapping[str, Any]) -> Story:
    record = Record.read(saved)
    board = board_of(record)
    refuse_any(unadvisable(board))
    story = MonopolyStory([], winner=record.winner, vocabulary=Vocabulary(board))
    if record.moments:
        _follow(story, record.moments)
        return story
    steward = start_replay(record, 1, weighs_luck=True)
    story.names, latest = steward.names, [-1, 0, steward.turns]

    def note(_: int) -> None:
        dilemma = steward.match["dilemma"]
        number, script = int(dilemma["number"]), dilemma["script"]
        if number >= 0 and [number, script["count"]] != latest[:2]:
            state = read_start(dilemma["position"], board, len(story.names))
            me, may_offer = int(dilemma["player"]), bool(dilemma["may_offer"])
            # Passing between the others' turns would count one choice several times in each round.
            if may_offer or script["each"][0]["kind"] != kinds.DONE or not latest[2]:
                story.note(Scene(number + 1, latest[2], story.names, me, state, script.copy(), may_offer))
        latest[:] = number, script["count"], steward.turns

    replay(record, steward, note)
    story.luck = dict(zip(story.names, steward.match["luck"].tolist(), strict=False))
    story.winner = steward.record()["winner"]
    return story


def _follow(story: MonopolyStory, moments: Sequence[Moment]) -> None:
    critic, number = _Critic(story.vocabulary), 1
    for place, moment in enumerate(moments, 1):
        with within(f"moment {place:,}"):
            position = position_on(story.vocabulary.board, moment.position)
            state, names = sound_state(position), position.names()
            story.luck |= {name: story.luck.get(name, 0.0) for name in names}
            scene = Scene(number, moment.turn, names, 0, state)
            story.scenes.append(scene)
            for moves in moment.decisions:
                me, script = _script(story.vocabulary, position, state, [Move.read(each) for each in moves])
                story.scenes.append(scene._replace(number=number, player=me, script=script))
                number += len(moves)
            if moment.dice:
                throw, number = Move.read(moment.dice), number + 1
                if not throw.total or not len(position.board.dice) <= throw.total <= sum(position.board.dice):
                    raise InputError("dice: this must be a throw that the board's dice can show")
                mover = seat_of(names, throw.player)
                critic._put(scene._replace(position=replace(state, to_move=mover)), False, None)
                for name, luck in zip(
                    names, critic.judge.luck_of(throw.total, bool(throw.doubles)), strict=False
                ):
                    story.luck[name] += luck
    story.names = list(story.luck)


def _script(
    vocabulary: Vocabulary, position: Position, state: GameState, moves: Sequence[Move]
) -> tuple[int, Any]:
    script: Any = np.zeros(1, dtype_of(Script))[0]
    me = seat_of(position.names(), moves[0].player)
    script["count"] = len(moves)
    script["each"][: len(moves)] = [vocabulary.entry(each, me, state.players[me].at) for each in moves]
    if transfers := moves[0].transfers:
        refuse_any(offer_problems(position, transfers))
        if len((deal := position.deal(transfers)).deeds) <= MAX_OFFER_DEEDS:
            write_offer(script["offer"], deal)
    return me, script
