"""A game of Catan, taken apart for review."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.advice.scripts import actions_in
from boardmath.catan.board.catanatron.history import history_of
from boardmath.catan.board.from_values import board_from
from boardmath.catan.engine import entry as tasks
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_for, action_in_words, cards_in_words, readers_for
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.umpire import EXPERT, SHY_EXPERT, Umpire
from boardmath.catan.judge import case as matters
from boardmath.catan.steward.game import CatanSteward
from boardmath.catan.steward.match import has_outcome
from boardmath.catan.steward.starting import playable_setup, start_replay
from boardmath.catan.steward.vocabulary import Move, Record, entries_of
from boardmath.errors import InputError
from boardmath.play.judge.phrases import why
from boardmath.play.judge.sitting import reasons_in
from boardmath.play.records import head, replay, within
from boardmath.play.review.story import Critic, Scene, Story, Weighed
from boardmath.play.steward import NOBODY, Action, seat_of

TOPICS = {
    phases.FIRST_SETTLEMENTS: "the opening",
    phases.FIRST_ROADS: "the opening",
    phases.BEFORE_ROLL: "development cards",
    phases.DISCARDING: "discards",
    phases.MOVING_ROBBER: "the robber",
    phases.REPLYING: "answers to offers",
}
OTHER_RULES = ("build road", "build settlement", "discard")
"""Catanatron lets some roads pass a rival's building, and a save doesn't state its limit on hands."""


@dataclass
class CatanStory(Story):
    """Its scenes have a `Setup` and a list of the engine's moves."""

    has_trades: bool = True

    def critic(self) -> Critic:
        return _Critic(self.scenes[0].position, self.has_trades)

    def in_words(self, scene: Scene, moves: Sequence[Action]) -> str:
        island, state, first = scene.position.island, scene.position.state, moves[0]["action"]
        if first not in ("offer", "accept", "decline"):
            return ", then ".join(action_in_words(island, each) for each in moves)
        pending = [int(state["offer"])]
        offer = (
            moves[0] if first == "offer" else action_for(island, scene.names, int(state["mover"]), 0, pending)
        )
        there, back = offer["transfers"]
        whose = there["to"] if first == "offer" else f"{there['from']}'s offer of"
        return f"{first} {whose} {cards_in_words(there['cards'])} for {cards_in_words(back['cards'])}"

    def topic(self, scene: Scene, weighed: Weighed) -> str:
        actions = [each["action"] for each in (*weighed.played, *weighed.best)]
        plays = [
            [each["action"].startswith("play") for each in line] for line in (weighed.played, weighed.best)
        ]
        usual = (
            "offers"
            if "offer" in actions
            else "development cards"
            if any(plays[0] + plays[1])
            else "building"
        )
        return TOPICS.get(int(scene.position.state["phase"]), usual)


class _Critic(Critic):
    judge: CatanJudge
    matters = matters.GLANCE, matters.LOSS

    def __init__(self, setup: Setup, has_trades: bool) -> None:
        self._strategy = EXPERT if has_trades else SHY_EXPERT
        self.judge = CatanJudge(setup, strategy=self._strategy)

    def _put(self, scene: Scene, is_played: bool, better: Any) -> None:
        setup: Setup = scene.position
        if (
            setup.layout is not self.judge.setup.layout
            and setup.layout.tobytes() != self.judge.setup.layout.tobytes()
        ):
            self.judge = CatanJudge(setup, strategy=self._strategy)
        cases, case = self.judge.cases, self.judge.case
        cases["position"], case["player"], case["pool"] = setup.states, scene.player, 0
        cases["unknown_cards"], cases["unknown_development"] = setup.unknown_cards, setup.unknown_development
        case["hides_hands"], case["searches"] = is_played, scene.may_offer
        for key, script in (("played", scene.script), ("better", better)) if is_played else ():
            case[key]["count"], case[key]["moves"][: len(script or ())] = len(script or ()), script or ()

    def _answer(self, scene: Scene) -> tuple[list[Action], list[Action], Any, str]:
        case, setup = self.judge.case, scene.position
        script = case["better"]["moves"][: case["better"]["count"]].tolist()
        played, best = (actions_in(setup, scene.names, scene.player, each) for each in (scene.script, script))
        reasons = why(reasons_in(case["why"]), scene.names, readers_for(setup.island), self._subject)
        return played, best, script, reasons


class _Reader:
    """Takes each decision and its luck from a game, as that is replayed."""

    def __init__(self, steward: CatanSteward, may_offer: bool) -> None:
        self.steward, self.may_offer, self._before, self._begun = steward, may_offer, steward.setup(), (-1, 0)
        self.story = CatanStory(steward.names, luck=dict.fromkeys(steward.names, 0.0))
        self._table = Umpire(self._before)

    def note(self, number: int) -> None:
        match, story = self.steward.match, self.story
        dilemma, entry = match["dilemma"], int(match["entries"][match["count"] - 1])
        if has_outcome(entry):
            _weigh(self._table, self._before, entry, story)
        if dilemma["number"] != self._begun[0]:
            self._begun = int(dilemma["number"]), number
        self._before = self.steward.setup()
        position = self._before.copy()
        position.states[0] = state = dilemma["position"]
        turn, me = int(state["turns"] + state["placed"]), int(dilemma["player"])
        story.note(
            Scene(self._begun[1], turn, story.names, me, position, _script(self.steward), self.may_offer)
        )


def _weigh(table: Umpire, before: Setup, entry: int, story: Story, names: Sequence[str] = ()) -> None:
    table.games["now"], table.game["outcome"]["luck"] = before.states, 0
    table.ask(tasks.WEIGH, entry)
    for name, luck in zip(names or story.names, table.game["outcome"]["luck"].tolist(), strict=False):
        story.luck[name] += luck


def _script(steward: CatanSteward) -> list[int]:
    script = steward.match["dilemma"]["script"]
    return list(script["moves"][: script["count"]].tolist())


def story_of(saved: Mapping[str, Any]) -> Story:
    if "type" not in saved:
        return _catanatrons(saved)
    record = Record.read(saved)
    if record.moments:
        return _followed(record)
    steward = start_replay(record, 1, hides_hands=True)
    reader = _Reader(steward, may_offer=True)
    replay(record, steward, reader.note)
    reader.story.winner = None if steward.winner == NOBODY else steward.names[steward.winner]
    return reader.story


def _catanatrons(saved: Mapping[str, Any]) -> Story:
    """Its players need not have been able to trade, so no offer is ever put forward as the better move."""
    board_from(saved)
    history = history_of(saved)
    record = Record.read(head("catan-record") | {"start": history["start"]})
    steward = start_replay(record, 1, is_catanatrons=True)
    reader = _Reader(steward, may_offer=False)
    story = reader.story
    story.has_trades = any(each["action"] == "offer" for each in history["moves"])
    story.winner = (saved["winning_color"] or "").lower() or None
    for move in history["moves"]:
        place = move.pop("place")
        try:
            steward.play(move)
        except InputError as error:
            is_ours = steward.asked == NOBODY or move["action"] in OTHER_RULES
            if not (is_ours and steward.match["now"]["phase"] > phases.FIRST_ROADS):
                raise InputError(f"move {place:,}: {error}") from None
            story.notes.append(
                f"The review stops at move {place:,}, where Catanatron's rules differ: {error}."
            )
            break
        reader.note(place)
    return story


def _followed(record: Record) -> Story:
    story, number, table = CatanStory([], winner=record.winner), 1, None
    for place, moment in enumerate(record.moments, 1):
        with within(f"moment {place:,}"):
            board = board_from(moment.position)
            setup, names = playable_setup(board), board.names_in_play
            story.luck |= {name: story.luck.get(name, 0.0) for name in names}
            scene = Scene(number, moment.turn + int(setup.state["placed"]), names, 0, setup)
            story.scenes.append(scene)
            for made in moment.decisions:
                story.scenes += _decision_in(
                    scene._replace(number=number), [Move.read(each) for each in made]
                )
                number += len(made)
            if moment.dice:
                roll, number, table = Move.read(moment.dice), number + 1, table or Umpire(setup)
                if not roll.number:
                    raise InputError("dice: this must be a roll, with its 'number'")
                table.start_from(setup, 1)
                _weigh(table, table.snapshot(), entries_of(roll, setup.island, names, 0)[0], story, names)
    story.names = list(story.luck)
    return story


def _decision_in(scene: Scene, made: Sequence[Move]) -> list[Scene]:
    """Nothing if the rules don't allow it, or if it turns on cards that nobody entered."""
    setup: Setup = scene.position
    me, steward = seat_of(scene.names, made[0].player), CatanSteward(setup, scene.names, 1)
    entries = [entry for each in made for entry in entries_of(each, setup.island, scene.names, me)]
    needs_cards = setup.state["phase"] not in (
        phases.FIRST_SETTLEMENTS,
        phases.FIRST_ROADS,
        phases.MOVING_ROBBER,
    )
    steward.match["is_live"] = True
    if (needs_cards and (setup.unknown_cards[me] or setup.unknown_development[me])) or not steward.take(
        entries[0]
    ):
        return []
    script = _script(steward)
    for entry in entries[1:]:
        if steward.take(entry) and steward.match["dilemma"]["number"] == 0:
            script = _script(steward)
    return [scene._replace(player=me, script=script)]
