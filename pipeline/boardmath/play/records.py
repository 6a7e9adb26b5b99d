"""Games as JSON: what every game's record has, reading one, and replaying it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field

from boardmath.core.config import Model, Name, Whole
from boardmath.core.words import listed, quoted, suggestion
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.inputs.mistakes import described
from boardmath.inputs.text import read_bytes
from boardmath.play.steward import NOBODY, Steward

FORMAT_VERSION = 1
MAX_BYTES, MAX_MOVES, MAX_MOMENTS = 25_000_000, 200_000, 5_000


class Move(Model):
    """Each game adds the keys that its actions take."""

    needs: ClassVar[Mapping[str, tuple[str, ...]]]
    """For each action, the keys that it must have."""
    may_have: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    action: str
    player: Name | None = None
    """Who moves. A record always says."""

    @classmethod
    def read(cls, given: object) -> Self:
        if not isinstance(given, Mapping):
            raise InputError(f"a move is a dict with an 'action', not {described(given)}")
        action = given.get("action")
        if not isinstance(action, str) or action not in cls.needs:
            hint = suggestion(str(action), cls.needs) or f"; there are {listed(cls.needs, most=30)}"
            raise InputError(f"there is no action {quoted(action)}{hint}" if action else "it has no 'action'")
        known = ("action", "player", *cls.needs[action], *cls.may_have.get(action, ()))
        if strangers := [key for key in given if key not in known]:
            raise InputError(f"{quoted(action)} takes no {listed(map(quoted, strangers), 'or')}")
        if missing := [key for key in cls.needs[action] if given.get(key) is None]:
            raise InputError(f"{quoted(action)} needs {listed(map(quoted, missing))}")
        return validated(cls, given)


class Moment(Model):
    """A moment of a game that was followed at the table."""

    turn: Annotated[Whole, Field(ge=0, le=1_000_000)]
    position: dict[str, Any]
    decisions: Annotated[
        list[Annotated[list[Any], Field(min_length=1, max_length=150)]], Field(max_length=10)
    ] = Field(default=[])
    """Each is one player's moves from this position."""
    dice: dict[str, Any] | None = None
    """The throw that was made in it."""


class Record(Model):
    """A game has either a start and moves, or moments."""

    type: str
    format_version: Annotated[Whole, Field(ge=1, le=FORMAT_VERSION)]
    start: dict[str, Any] | None = None
    """The position before the first move, with a position file's keys."""
    moves: Annotated[list[Any], Field(max_length=MAX_MOVES)] = Field(default=[])
    """In order, with every throw and card as it fell."""
    moments: Annotated[list[Moment], Field(max_length=MAX_MOMENTS)] = Field(default=[])
    """For a game that was followed at the table, where not all was seen or went by the rules."""
    winner: Name | None = None

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        version = given.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(
                f"it has format_version {version}, and this boardmath reads up to {FORMAT_VERSION}"
            )
        for key, most in ("moves", MAX_MOVES), ("moments", MAX_MOMENTS):
            if isinstance(given.get(key), list) and len(given[key]) > most:
                raise InputError(f"it has {len(given[key]):,} {key}, and the limit is {most:,}")
        record = validated(cls, {key: value for key, value in given.items() if key != "$schema"})
        if (record.start is None) == (not record.moments) or (record.moves and record.moments):
            raise InputError("a record has either 'start' and 'moves', or 'moments'")
        return record


Kind = TypeVar("Kind", bound=Record)


def is_record(given: object) -> bool:
    return isinstance(given, Mapping) and str(given.get("type")).endswith("-record")


def read_json(file: Path) -> Any:
    try:
        return json.loads(read_bytes(file, MAX_BYTES))
    except json.JSONDecodeError as error:
        cause = "it is cut short" if error.pos >= len(error.doc.rstrip()) else error.msg.lower()
        raise InputError(f"{file}:{error.lineno}:{error.colno}: this isn't whole JSON: {cause}") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError(f"{file}: this isn't JSON, as a game's record is") from None


def as_text(record: Mapping[str, Any]) -> str:
    """With a move on each line."""

    def written(key: str, value: Any) -> str:
        if key != "moves":
            return json.dumps(value, ensure_ascii=False)
        return "[\n" + ",\n".join(json.dumps(each, ensure_ascii=False) for each in value) + "\n]"

    return "{\n" + ",\n".join(f'"{key}": {written(key, value)}' for key, value in record.items()) + "\n}\n"


def head(kind: str) -> dict[str, Any]:
    return {"type": kind, "format_version": FORMAT_VERSION}


@contextmanager
def within(place: object) -> Iterator[None]:
    """Says where any mistake is."""
    try:
        yield
    except InputError as error:
        raise InputError("\n".join(f"{place}: {line}" for line in str(error).splitlines())) from None


def replay(record: Record, steward: Steward, after_each: Callable[[int], object] = int) -> None:
    for number, move in enumerate(record.moves, 1):
        with within(f"move {number:,}"):
            if isinstance(move, Mapping) and "player" not in move:
                raise InputError("it has no 'player'")
            steward.play(move)
        after_each(number)
    winner = None if steward.winner == NOBODY else steward.names[steward.winner]
    if record.winner not in (None, winner):
        ending = f"{winner} has won" if winner else "the game isn't over, so some are missing"
        raise InputError(f"its winner is {record.winner}, but after move {len(record.moves):,} {ending}")


def resumed(record: Kind, begin: Callable[[Kind, int], Steward], seed: int) -> Steward:
    if record.moments:
        raise InputError("a game that was followed at the table can be reviewed, but not replayed")
    steward = begin(record, seed)
    replay(record, steward)
    return steward


def schema_of(record: type[Record], move: type[Move]) -> dict[str, Any]:
    schema, moves = record.model_json_schema(), move.model_json_schema()
    moves["properties"]["action"]["enum"], moves["required"] = list(move.needs), ["action", "player"]
    moves["allOf"] = [
        {"if": {"properties": {"action": {"const": action}}}, "then": {"required": list(keys)}}
        for action, keys in move.needs.items()
        if keys
    ]
    definitions, a_move = schema["$defs"] | moves.pop("$defs", {}), {"$ref": "#/$defs/Move"}
    moment = definitions["Moment"]["properties"]
    schema["properties"]["moves"]["items"] = moment["decisions"]["items"]["items"] = a_move
    moment["dice"]["anyOf"][0], schema["properties"]["$schema"] = a_move, {"type": "string"}
    either = [{"required": ["start", "moves"]}, {"required": ["moments"]}]
    return schema | {"oneOf": either, "$defs": definitions | {"Move": moves}}
