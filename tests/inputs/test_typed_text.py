"""Names and money as people type them, spelling hints, and text that could move the cursor."""

import json

import pytest

from boardmath import Bot
from boardmath.core.words import probably_meant
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.monopoly.board.names import find_deed, find_square
from tests.inputs.helpers import (
    CASES,
    CLASSIC,
    ON_CLASSIC,
    as_csv,
    changed,
    load,
    refusal,
    sample_rows,
    write,
)
from tests.support import run

POSITION = "type: monopoly-position\nboard: us-classic\nplayers:\n  - {name: A, cash: 1}\n  - name: B\n    "


def test_table_talk():
    state = load(CASES / "table-talk.yaml")[0].state()
    assert [(player.cash, player.at) for player in state.players] == [(700, 10), (1200, 20)]
    assert (list(state.deeds_of(0)), list(state.deeds_of(1))) == ([15, 16, 25], [12, 19])


SAID = {
    "us-classic": {
        "Reading R.R.": 5,
        "B & O RR": 25,
        "B. and O.": 25,
        "Short Line Railroad": 35,
        "Shortline RR": 35,
        "Waterworks": 28,
        "Board Walk": 39,
        "Saint Charles": 11,
        "NC Ave": 32,
        "N.Y. Avenue": 19,
        "NY": 19,
        "Marvin Gdns": 29,
        "VA Ave": 14,
        "Penn Ave": 34,
        "Vent": 27,
        "In Jail": 10,
        "Start": 0,
    },
    "uk-classic": {
        "Old Kent Rd": 1,
        "Kings X": 5,
        "The Strand": 21,
        "Fenchurch Street Station": 25,
        "Liverpool St Stn": 35,
        "Leicester Sq.": 26,
        "Angel": 6,
    },
    "de-modern": {"Go": 0, "Jail": 10, "Badstr.": 1, "Schloßallee": 39},
    "fr-euro": {"Bd de Belleville": 1, "Av. Foch": 32, "Champs Elysees": 37},
}


@pytest.mark.parametrize("name", SAID)
def test_names_as_they_are_said(name):
    board = CATALOG.builtin(name)
    assert {said: find_square(board, said) for said in SAID[name]} == SAID[name]


@pytest.mark.parametrize("name", ["PA Ave", "Penn", "RR"])
def test_a_name_that_fits_two_deeds_is_refused(name):
    with pytest.raises(InputError, match="more than one"):
        find_deed(CLASSIC, name)


@pytest.mark.parametrize("cash", ["$1,200", "1.2K", "1.200 €", "M1200", "'1,200'", "1200 dollars"])
def test_money_in_a_config(tmp_path, cash):
    assert load(write(tmp_path, "p.yaml", f"{POSITION}cash: {cash}"))[0].players[1].cash == 1200
    assert load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}rules:\n  salary: {cash}"))[0].rules.salary == 1200


@pytest.mark.parametrize(
    ("owns", "houses"),
    [
        ("[Boardwalk, Park Pl]", [0, 0]),
        ("{Boardwalk, Park Pl}", [0, 0]),
        ("{Boardwalk: 1 hotel, Park Pl: 4 houses}", [5, 4]),
    ],
)
def test_deeds_as_they_are_listed(tmp_path, owns, houses):
    state = load(write(tmp_path, "p.yaml", f"{POSITION}cash: 1\n    owns: {owns}"))[0].state()
    assert ([state.buildings[39], state.buildings[37]], list(state.deeds_of(1))) == (houses, [37, 39])


def test_in_jail_as_a_place_is_not_silently_a_visit(tmp_path):
    assert "add `in_jail: true`" in load(write(tmp_path, "p.yaml", f"{POSITION}cash: 1\n    at: In Jail"))[1]


def test_only_a_likely_misspelling_gets_a_hint():
    known = [*(square.name for square in CLASSIC.squares), "wool", "Player 1", "Team A", "no-trade", "houses"]
    meant = {
        "Bordwalk": "Boardwalk",
        "Pensilvania Avenue": "Pennsylvania Avenue",
        "Jial": "Jail",
        "Ilinois": "Illinois Avenue",
        "notrade": "no-trade",
        "Marven Gardens": "Marvin Gardens",
        **dict.fromkeys(
            ["gold", "Park Lane", "Madison Avenue", "Super Tax", "Player 2", "Team B", "trade", "hotels"]
        ),
    }
    assert {word: probably_meant(word, known) for word in meant} == meant


def test_a_terrain_of_an_expansion_is_no_misspelling():
    found = refusal(CASES / "gold-hex.yaml")
    assert "gold isn't modelled" in found
    assert "did you mean" not in found


NASTY = "A\x1b[2J\x9b\u202e\rZ"


def is_harmless(text):
    return all(line.isprintable() for line in text.split("\n"))


def test_control_characters_stop_at_the_door(tmp_path):
    rows = changed(sample_rows("deeds-only.csv"), "Boardwalk", name=NASTY.replace("\r", ""), color="b\x07")
    write(tmp_path, "s.csv", as_csv(rows))
    board = {"type": "monopoly-board", "squares": "s.csv", "title": NASTY, "currency": "\x1bc", "note": NASTY}
    players = [{"strategy": "no-trade", "name": name} for name in (NASTY, "B")]
    games = {"type": "monopoly-tournament", "board": "b", "title": NASTY, "strategies": players}
    write(tmp_path, "t.yaml", json.dumps(games))
    loaded = load(write(tmp_path, "b.json", json.dumps(board)))[0]
    assert loaded.title == "A [2J   Z"
    everything = load(tmp_path / "t.yaml")[0].model_dump_json()
    assert is_harmless(everything)
    assert "\\" not in everything  # JSON would escape any that were left
    write(tmp_path, "n\x1b[2J.yaml", ON_CLASSIC)
    for arguments in ("check", tmp_path), ("analyze", tmp_path / "b.json"), ("analyze", NASTY):
        output = run(*arguments).output
        assert output
        assert is_harmless(output)


def test_joiners_are_text(tmp_path):
    title = "خیابان\u200cها 👩\u200d🚀"
    assert load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}title: {title}"))[0].title == title


def test_a_programs_text_is_tidied_too():
    players = [{"name": NASTY, "cash": "$5", "owns": {NASTY: 0}, NASTY: 1}, {"name": "B", "cash": 1}]
    for player in players[0], {"name": NASTY, "cash": "$5"}:
        with pytest.raises(InputError, match=r"A \[2J") as caught:
            Bot().jail({"board": "us-classic", "players": [player, players[1]]}, NASTY)
        assert is_harmless(str(caught.value))
