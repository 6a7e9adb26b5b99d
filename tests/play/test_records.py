"""A game's record: its schema, its errors and limits, and `simulate --records`."""

import json
import lzma
import re
from pathlib import Path

import polars as pl
import pytest
from jsonschema import ValidationError, validate

import boardmath
from boardmath import Game, InputError
from boardmath.play import records
from tests.play.games import BOARDS, at_random, experts_record, played_out, saved
from tests.support import run

SCHEMAS = Path(boardmath.__file__).parent / "inputs" / "schemas"
RELEASED = json.loads(
    lzma.decompress((Path(__file__).parents[1] / "released" / "records-1.json.xz").read_bytes())
)


def schema_for(record):
    return json.loads((SCHEMAS / f"{record['type']}.schema.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("board", [*BOARDS, "mega"])
def test_a_record_fits_its_schema(board):
    record = played_out(Game(board, seed=8), at_random(8), most=400).record()
    validate(record, schema_for(record))
    del record["moves"][5]["player"]
    with pytest.raises(ValidationError):
        validate(record, schema_for(record))


@pytest.mark.parametrize("name", [name for name, each in RELEASED.items() if "position" in each])
def test_a_record_of_format_1_still_replays(name):
    game = Game(RELEASED[name]["record"])
    assert game.winner == RELEASED[name]["record"]["winner"]
    assert game.position()["players"] == RELEASED[name]["position"]["players"]


@pytest.mark.parametrize("board", BOARDS)
def test_a_replay_does_not_depend_on_the_seed(board):
    assert Game(experts_record(board), seed=99).record() == experts_record(board)


def first(record, action):
    return next(place for place, move in enumerate(record["moves"]) if move["action"] == action)


@pytest.mark.parametrize(
    ("board", "action", "change", "words"),
    [
        ("us-classic", "throw", {"total": 13}, "these dice can't show that"),
        ("us-classic", "throw", {"total": 7, "doubles": True}, "these dice can't show that"),
        ("us-classic", "draw", {"card": 17}, "that card can't be the next one"),
        ("us-classic", "build", {"property": "Atlantis"}, "Atlantis"),
        ("us-classic", "buy", {"action": "sell"}, "can't sell"),
        ("us-classic", "done", {"action": None}, "it has no 'action'"),
        ("catan-random", "roll", {"number": 1}, "number"),
        ("catan-random", "roll", {"number": None}, "it must say what came up"),
        ("catan-random", "build city", {"hex": [1, 1], "corner": "NW"}, "can't build a city"),
        ("catan-random", "end turn", {"player": "nobody"}, "there is no player"),
    ],
)
def test_an_illegal_move_is_named(board, action, change, words, tmp_path):
    record = experts_record(board)
    place = first(record, action)
    record["moves"][place] |= change
    result = run("review", saved(record, tmp_path))
    assert result.exit_code and re.search(f"game.json: move {place + 1}: .*{words}", result.stderr)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda record: record["moves"].pop(), "the game isn't over, so some are missing"),
        (lambda record: record["moves"].append(record["moves"][-1]), "the game is over"),
        (lambda record: record["moves"].insert(3, 7), "move 4: a move is a dict"),
        (lambda record: record.update(format_version=2), "reads up to 1"),
        (lambda record: record.pop("start"), "either 'start' and 'moves'"),
        (lambda record: record["start"].update(players=7), "start: "),
        (lambda record: record.update(moves=[{}] * (records.MAX_MOVES + 1)), "the limit is 200,000"),
    ],
)
def test_a_damaged_record_is_refused(board, change, words):
    record = experts_record(board)
    change(record)
    with pytest.raises(InputError, match=words):
        Game(record)


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (lambda text: text[:5000], "it is cut short|isn't whole JSON"),
        (lambda text: b"", "it is cut short"),
        (lambda text: b"[" * 100_000, "isn't"),
        (lambda text: b"[1]", "record"),
        (lambda text: text + b" " * records.MAX_BYTES, "25"),
    ],
)
def test_a_file_that_is_no_record_is_refused(contents, words, tmp_path):
    (tmp_path / "a.json").write_bytes(contents(json.dumps(experts_record("us-classic")).encode()))
    result = run("review", tmp_path / "a.json")
    assert result.exit_code and re.search(f"a.json.*({words})", result.stderr)


@pytest.mark.parametrize("config", ["four-strategies", "split-orange", "catan-lessons", "catan-turn"])
def test_simulate_writes_the_games_that_it_counts(config, tmp_path):
    result = run("simulate", config, "--games", 6, "--json", "--records", tmp_path / "out")
    games, figures = pl.read_parquet(tmp_path / "out" / "games.parquet"), json.loads(result.stdout)
    wins = dict(games.group_by("player").agg(pl.col("won").mean()).rows())
    assert wins == pytest.approx({each["name"]: each["win_rate"] for each in figures["players"]})
    for file, winner in games.filter("won").select("record", "player").rows():
        assert Game(tmp_path / "out" / file).winner == winner
    assert len(games) == 6 * len(wins)


def test_it_never_writes_over_another_games_record(tmp_path):
    assert not run("simulate", "split-orange", "--games", 2, "--records", tmp_path).exit_code
    before = (tmp_path / "game-000001.json").read_bytes()
    assert not run("simulate", "split-orange", "--games", 3, "--records", tmp_path).exit_code
    result = run("simulate", "split-orange", "--games", 2, "--seed", 5, "--records", tmp_path)
    assert "holds another game" in result.stderr and (tmp_path / "game-000001.json").read_bytes() == before
