import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board, CardSquare, PayOrDraw
from tests.support import problems_of

GO = {"name": "Go", "kind": "go"}
JAIL = {"name": "Jail", "kind": "jail"}
STAY = {"action": "move", "steps": 0}


def street(name, group="red", rents=(1, 2, 3, 4, 5, 6)):
    return {"name": name, "kind": "street", "group": group, "price": 1, "house_cost": 1, "rents": rents}


def railroad(name, rents):
    return {"name": name, "kind": "railroad", "price": 1, "rents": rents}


def utility(name):
    return {"name": name, "kind": "utility", "price": 1, "dice_multipliers": [4]}


def draw(deck):
    return {"name": "Chance", "kind": "card", "deck": deck}


def or_draw(deck, choice="draw"):
    return {"action": "pay_or_draw", "amount": 1, "deck": deck, "choice": choice}


def problems(squares, **decks):
    return problems_of(Board.model_validate({"squares": [GO, *squares], "decks": decks}))


def test_sound_boards_have_no_problems():
    assert problems_of(CATALOG.builtin("us-classic")) == []
    assert problems_of(Board.model_validate({"squares": [GO], "dice": [1]})) == []
    assert problems([draw("a")], a=[STAY, {"action": "jail_free"}]) == []
    assert problems([draw("a")], a=[or_draw("a", choice="pay")]) == []
    assert problems([draw("a")], a=[STAY | {"copies": 0}]) == []


@pytest.mark.parametrize(
    ("squares", "place", "severity", "cause"),
    [
        ([JAIL, JAIL], (2,), "error", "one jail"),
        ([{"name": "Off", "kind": "go_to_jail"}], (1,), "error", "has no jail"),
        ([draw("chanse")], (1, "deck"), "error", "did you mean 'chance'?"),
        ([street("A"), street("a")], (2, "name"), "error", "duplicate deed name"),
        ([street("A", "a+b"), street("B", "a+b")], (1, "group"), "error", "'+'"),
        ([railroad("A", [1, 2]), railroad("B", [1])], (2, "rents"), "error", "2 railroads"),
        (
            [utility("A"), utility("B") | {"dice_multipliers": [1, 2]}],
            (1, "dice_multipliers"),
            "error",
            "2 util",
        ),
        ([railroad("A", [1, 2, 0]), railroad("B", [2, 1])], (2, "rents", 1), "warning", "to 1 with 2 owned"),
        (
            [street("A"), street("B", rents=[1, 2, 3, 4, 9, 6])],
            (2, "rents", 5),
            "warning",
            "to 6 with a hotel",
        ),
        ([street("A"), street("B"), street("C", "rde")], (3, "group"), "warning", "C; did you mean 'red'?"),
        ([street("A"), street("B"), street("C", "Red")], (3, "group"), "warning", "only in case"),
        ([GO], (1,), "warning", "not the first square"),
    ],
)
def test_a_mistake_in_the_squares(squares, place, severity, cause):
    (problem,) = problems(squares, chance=[])
    assert (problem.place, problem.severity) == (("squares", *place), severity)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("card", "place", "cause"),
    [
        ({"action": "advance", "to": "Goo"}, (0, "to"), "did you mean 'Go'?"),
        ({"action": "advance", "to": "chance"}, (0, "to"), "positions 1, 2"),
        ({"action": "go_back", "to": 3}, (0, "to"), "from 0 to 2"),
        ({"action": "advance", "to": -1}, (0, "to"), "from 0 to 2"),
        ({"action": "advance_to_nearest", "kind": "utility"}, (0, "kind"), "has none"),
        ({"action": "go_to_jail"}, (0, "action"), "has no jail"),
        (or_draw("b"), (0, "deck"), "no deck 'b'"),
        ({"action": "advance", "to": 2}, (), "loop for ever"),
        ({"action": "move", "steps": 3}, (), "loop for ever"),
        (or_draw("a"), (), "loop for ever"),
    ],
)
def test_a_mistake_in_a_card(card, place, cause):
    (problem,) = problems([draw("a"), draw("a")], a=[card])
    assert (problem.place, problem.severity) == (("decks", "a", *place), "error")
    assert cause in problem.message


def test_all_mistakes_come_at_once():
    assert (
        len(problems([JAIL, JAIL, draw("a"), draw("c")], a=[STAY], b=[{"action": "advance", "to": 9}])) == 4
    )


def test_a_flood_of_bad_cards_is_cut_short():
    found = problems([], a=[{"action": "advance", "to": f"x{n}"} for n in range(500)])
    assert len(found) == 41
    assert "the rest are unchecked" in found[-1].message


def can_draw_for_ever(board):
    """By a plain search: some draw is possible from which no run of cards ends."""

    def after(position, deck):
        for card in [card for card in board.decks[deck] if card.copies] or [None]:
            target = card and board.destination(card, position)
            if isinstance(card, PayOrDraw):
                yield position, card.deck
            elif target is not None and isinstance(board.squares[target], CardSquare):
                yield target, board.squares[target].deck
            else:
                yield "end"

    def reached(draws):
        while new := {later for each in draws - {"end"} for later in after(*each)} - draws:
            draws = draws | new
        return draws

    first = {(position, board.squares[position].deck) for position in board.positions_of("card")}
    return any("end" not in reached({each}) for each in reached(first) - {"end"})


DECKS = st.sampled_from("abc")
CARDS = st.one_of(
    st.builds(
        lambda steps, copies: STAY | {"steps": steps, "copies": copies}, st.integers(-2, 2), st.integers(0, 2)
    ),
    st.builds(lambda to: {"action": "advance", "to": to}, st.integers(0, 4)),
    st.builds(or_draw, DECKS),
)


@settings(max_examples=150)
@given(st.lists(DECKS, min_size=4, max_size=4), st.tuples(*[st.lists(CARDS, min_size=1, max_size=2)] * 3))
def test_loops_are_found_exactly(drawn, cards):
    board = Board.model_validate(
        {"squares": [GO, *map(draw, drawn)], "decks": dict(zip("abc", cards, strict=True))}
    )
    assert bool(problems_of(board)) == can_draw_for_ever(board)
