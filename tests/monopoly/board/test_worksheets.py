"""A workbook's cards, rules and goals: every cell is used or named, and a doubt is an error."""

import shutil

import openpyxl
import pytest
import xlsxwriter

from tests.inputs.helpers import CASES, errors, load, refusal, save_in_libreoffice, saved, write
from tests.support import run

SQUARES = [
    ["Name", "Kind", "Group", "Price", "House cost", "Rent"],
    ["Go"],
    ["Mill Lane", "", "Brown", 60, 50, "2; 10; 30; 90; 160; 250"],
    ["Bus stop", "nothing"],
    ["Well Lane", "", "Brown", 80, 50, "4; 20; 60; 180; 320; 450"],
    ["Community Chest"],
    ["Jail"],
]
CARDS = [["Text"], ["Pay $5"]]


@pytest.fixture
def town(tmp_path):
    return lambda **sheets: saved(tmp_path / "town.xlsx", **{"Squares": SQUARES, "Cards": CARDS} | sheets)


def effects(board):
    return [
        tuple(card.model_dump(exclude={"text", "copies"}).values())
        for deck in board.decks.values()
        for card in deck
    ]


@pytest.mark.parametrize(
    ("case", "right"),
    [
        ("card-will-pay-you", [("collect", 120), ("move", -3)]),
        (
            "card-stories",
            [("collect", 100), ("collect", 20), ("go_to_jail",), ("pay", 100), ("advance", "Go")],
        ),
        (
            "card-old-wordings",
            [
                ("collect", 25),
                ("advance", "Harbour Railroad"),
                ("collect", 25),
                ("advance", "Parkside"),
                ("repairs", 30, 90),
            ],
        ),
        ("card-action-column", [("collect", 80), ("move", -3)]),
    ],
)
def test_the_cases_of_cards(case, right):
    assert effects(load(CASES / f"{case}.xlsx")[0]) == right


def test_the_cases_that_are_read():
    def board(case):
        return load(CASES / f"{case}.xlsx")[0]

    assert board("cards-number-col").decks["chance"][0].copies == 5
    assert board("rules-spacer-column").rules.salary == board("house-rules-tab").rules.salary == 400
    assert board("lock-across").balance.locked == ("green", "Boardwalk", "red")
    assert board("may-change-none").balance.may_change == ()
    told = load(CASES / "designers-own-content.xlsx")[1]
    assert all(name in told for name in ("Mortgage", "Artwork", "Flavour", "my note", "Playtests", "Secret"))


@pytest.mark.parametrize(
    ("case", "causes"),
    [
        (
            "card-signs.xlsx",
            ["'Holiday pay $100'", "'Receive $100 parking fine'", "'Bailiffs", "'Collect -$50'"],
        ),
        ("card-everybody-and-units.xlsx", ["row 4: can't tell what 'You get $15 speeding ticket' does"]),
        ("rules-classic-ours.xlsx", ["'200' in B2 and '400' in C2", "'1500' in B3 and '3000' in C3"]),
        ("misspelt-rule.xlsx", ["'Salery' in A6 is no setting's name; did you mean 'Salary'?"]),
        ("na-rule.xlsx", ["row 6 (Salary): B6: the cell shows the error #N/A"]),
        (
            "ref-group.xlsx",
            ["row 3 (Mediterranean Avenue): column 'Group'", "row 5 (Baltic Avenue): column 'Group'"],
        ),
        (
            "xlsxwriter-formulas.xlsx",
            ["(Income Tax)", "(Luxury Tax)", "'Copies': the formula", "B6: the formula"],
        ),
        ("value-and-cost.csv", ["the columns 'value' and 'cost'", "'cost' may hold it"]),
    ],
)
def test_the_cases_that_are_refused(case, causes):
    found = errors(CASES / case)
    assert len(found) == len(causes) and all(map(str.__contains__, found, causes)), found


def test_check_shows_what_each_card_means_and_other_commands_do_not():
    printed = run("check", CASES / "card-signs.xlsx").stdout
    assert "row 3: 'The bank will pay you $50' means: Collect $50\n" in printed
    assert "row 9: Go back 3 spaces\n" in printed
    assert "means" not in load(CASES / "card-stories.xlsx")[1]


def test_export_shows_it_too_and_an_edited_text_is_not_passed_over(tmp_path):
    assert run("export", CASES / "card-stories.xlsx", "--to", tmp_path / "out.xlsx").exit_code == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    meant = [cell.value for cell in book["Cards"]["D"][1:]]
    assert meant == ["Collect 100", "Collect 20", "Go to Jail", "Pay 100", "Advance to Go"]
    book["Cards"]["B2"] = "You overwater it. Pay $100"
    book.save(tmp_path / "out.xlsx")
    assert "row 2: the text says 'Pay 100', and the effect 'Collect 100'" in refusal(tmp_path / "out.xlsx")


def test_a_workbook_as_a_designer_types_it(tmp_path):
    cards = [
        ["My cards"],
        [],
        ["", "DECK", "Card text", "Qty"],
        ["", "Community chest", "Advance to mill lane", "x2"],
    ]
    cards += [["", "", "Advance to Go (collect $200)"], ["", "", "A gift from your aunt\nCollect $5"]]
    rules = [
        ["House rules"],
        ["starting money:", "$1,000"],
        ["SALARY", 150],
        ["dice", "1d8"],
        ["Auctions: No"],
    ]
    rules += [["# Author", "Sam"], ["Players", "2-6"]]
    path = saved(
        tmp_path / "town.xlsx", Cards=cards, Board=SQUARES, Rules=rules, Goals=[["Most unfinished", "2%"]]
    )
    board, told = load(path)
    assert [square.kind for square in board.squares] == ["go", "street", "nothing", "street", "card", "jail"]
    assert effects(board) == [("advance", "mill lane"), ("advance", "Go"), ("collect", 5)]
    assert (board.dice, board.rules.starting_cash, board.rules.auctions) == ((8,), 1000, False)
    assert (board.balance.most_unfinished, board.decks["chest"][0].copies) == (0.02, 2)
    assert all(part in told for part in ("which is 150 and not 200", "'My cards'", "Author", "(Players)"))

    own = "type: monopoly-board\nsquares: town.xlsx\nrules: {salary: 1}\ndecks: {chest: []}\n"
    board = load(write(tmp_path, "town.yaml", own))[0]
    assert (board.rules.salary, board.rules.starting_cash, board.decks) == (1, 1000, {"chest": ()})


@pytest.mark.parametrize(
    "sheets",
    [
        {"Rules": [["Value", "Why", "Rule"], [400, "Looser", "Salary"]]},
        {"Rules": [["Rule", "Default", "Value"], ["Salary", 200, 400]]},
        {"Rules": [["Rule", "Value"], ["Salary", None, 400]]},
        {"Rules": [["Salary", 400, 400, "a guess"]]},
        {"Rules": [["Dice", "Salary"], ["2d6", 400]]},
        {"Rules": [["Salary = $400"]]},
        {"Rules": [["", "Rule", "Value", "#old"], [0, "Salary", 400, 300]]},
        {"Rules_v2": [["Salary: 400"]]},
        {"Game_settings": [["Salary", 400]]},
        {"Rules": [["Salary", 400]], "Playtests": [["Date", "Players", "Rounds"], ["May", 3, 35]]},
        {"Rules": [["Salary", 400]], "Box": [["Houses", 32]], "#_Ideas": [["Salary", 1]]},
    ],
    ids=str,
)
def test_a_salary_however_it_is_laid_out(town, sheets):
    board = load(town(**sheets))[0]
    assert (board.rules.salary, board.balance.players) == (400, 4)


MISTAKES = {
    "B1: expected a number, not 'None'": {"Rules": [["Salary", "None"]]},
    "B1: expected a number, not '-1'": {"Rules": [["Salary", -1]]},
    "'Gehalt' in A1 is no setting's name": {"Rules": [["Gehalt", 400]]},
    "'No auctions' in A1 is no setting's name": {"Rules": [["No auctions"]]},
    "'400' in B2 is no setting's name": {"Rules": [["Salary"], [None, 400]]},
    "'red' in B2 is no setting's name": {"Goals": [["Locked", "Brown"], [None, "red"]]},
    "D1: expected a number, not 'Auctions'": {"Rules": [["Salary", 200, None, "Auctions", "no"]]},
    "C1: expected a number, not '400 in a long game'": {"Rules": [["Salary", 200, "400 in a long game"]]},
    "'yes' in B1 and 'no' in C1": {"Rules": [["Auctions", "yes", "no"]]},
    "'npv' in B1 and 'expert' in C1": {"Goals": [["Strategy", "npv", "expert"]]},
    "'200' in B2 and '400' in B3": {"Rules": [["Dice", "Salary"], ["2d6", 200], [None, 400]]},
    "row 1 (Salary) gives another value": {"Rules": [["Salary", 200]], "House_rules": [["Salary", 400]]},
    "'Setup', row 1: Salary is '400' in B1, which isn't read": {"Setup": [["Salary", 400]]},
    "row 2: Salary is '400' in I2": {
        "Squares": [SQUARES[0], ["Go", *[None] * 6, "Salary", 400], *SQUARES[2:]]
    },
    "the salary is 200, and not '400'": {"Squares": [SQUARES[0], ["Go", "", "", 400], *SQUARES[2:]]},
    "kind 'nothing' has no use for '75'": {"Squares": [*SQUARES, ["Toll", "nothing", "", 75]]},
    "read only on a worksheet 'Goals'": {"Rules": [["Players", 3]]},
    "write none, all, or a list": {"Goals": [["May change"]]},
    "may have decimals or a thousands": {"Goals": [["Target payback", "1,200"]]},
    "'Lock' in A2 is no setting's name": {"Goals": [["Goal", "Value"], ["Lock", "Mill Lane"]]},
    "'Salery' in A2 is no setting's name": {"Rules": [["Dice: 2d6"], ["Salery: 400"]]},
    "there is no group or deed 'Mill St'": {"Goals": [["Locked", "Brown", "Mill St"]]},
    "C1: expected a number, not 'million'": {"Rules": [["Salary", 2, "million"]]},
    "'Value (thousands)' in B1 has a unit": {"Rules": [["Rule", "Value (thousands)"], ["Salary", 2]]},
    "C2: expected a number, not 'double'": {
        "Rules": [["Rule", "Classic", "Ours"], ["Salary", 200, "double"]]
    },
    "'d6' in B1 and 'd6' in C1": {"Rules": [["Dice", "d6", "d6"]]},
    "'Setup', row 1: Salary is '#REF!'": {"Setup": [["Salary", "#REF!"]]},
    "'Extra', row 2: this worksheet has cards": {"Extra": [["Text"], ["Pay $1"]]},
    "start a heading with '# '": {
        "Cards": [["Deck", "Text"], ["Chest", "Pay $1"], ["Moves"], ["", "Pay $2"]]
    },
    "'In use' could be how many": {"Cards": [["Text", "In use"], ["Pay $5", "no"]]},
    "'No.' could be how many": {"Cards": [["Text", "No."], ["Pay $5", 2], ["Pay $6", 2]]},
    "the text says 'Go back to Jail'": {
        "Cards": [["Text", "Effect"], ["Go back to Jail", "Advance to Jail"]]
    },
    "the sum in '-5'": {"Cards": [["Text", "Amount"], ["Collect $5", -5]]},
    "2d6": {"Rules": [["Dice", 2]]},
    "row 1 (Jail turns): must be at least 1": {"Rules": [["Jail turns", 0]]},
    "row 1 (Locked): there is no group or deed 'Browm'": {"Goals": [["Locked", "Browm"]]},
    "'Cards', row 2: can't tell what 'Sing a song' does": {"Cards": [["Text"], ["Sing a song"]]},
    "did you mean 'Mill Lane'?": {"Cards": [["Text"], ["Advance to Mil Lane"]]},
    "row 2: this card has no text": {"Cards": [["Deck", "Text", "Copies"], ["Chest", "", 2]]},
    "'Frequency' could be how many": {"Cards": [["Text", "Frequency"], ["Pay $5", 3]]},
    "'Then' has another instruction": {"Cards": [["Text", "Then"], ["Pay $5", "Miss a turn"]]},
    "the sum in '50'": {"Cards": [["Text", "Amount"], ["Pay $5", 50]]},
    "the sum in 'The bank gets $9'": {"Cards": [["Text", "Action"], ["Pay $5", "The bank gets $9"]]},
    "a number of copies, not 'None'": {"Cards": [["Text", "Copies"], ["Pay $5", "None"]]},
    "which is 200 and not 400": {"Cards": [["Text"], ["Advance to Go. Collect $400"]]},
    "above the headings": {"Cards": [["Pay $1"], ["Text"], ["Pay $5"]]},
    "put the headings 'Deck' and 'Text'": {"Cards": [["Pay $1"], ["Pay $5"]]},
    "'Events', row 1: this worksheet has cards": {"Events": [["Pay $1"], ["Go to Jail"]]},
    "did you mean 'chest'?": {"Cards": [["Deck", "Text"], ["Chest", "Pay $1"], ["Chets", "Pay $5"]]},
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_doubt_is_an_error_that_names_its_cell(town, cause):
    found = errors(town(**MISTAKES[cause]))
    assert any(cause in line for line in found), found


def test_a_column_of_full_groups_rents_must_agree_with_the_rule(town):
    squares = [
        [*SQUARES[0], "Rent with colour set"],
        SQUARES[1],
        [*SQUARES[2], 6],
        [*SQUARES[4], 12],
        SQUARES[5],
    ]
    assert "the rule 'Full group multiplier' is 2, so 6 can't be played" in refusal(town(Squares=squares))
    assert (
        load(town(Squares=squares, Rules=[["Full group multiplier", 3]]))[0].rules.full_group_multiplier == 3
    )


def test_cards_own_numbers_are_no_copies_and_a_title_can_be_the_card(town):
    cards = [
        ["No.", "Card", "Description"],
        [3, "Go to Jail"],
        [1, "Fine", "Pay $5"],
        [None, "Gift", "Collect $5"],
    ]
    board = load(town(Cards=cards))[0]
    assert effects(board) == [("go_to_jail",), ("pay", 5), ("collect", 5)]
    assert {card.copies for card in board.decks["chest"]} == {1}


def test_none_where_it_has_one_meaning(town):
    goals = [[name, "None"] for name in ("Even out", "Rounds", "Locked", "May change")]
    balance = load(town(Goals=goals))[0].balance
    assert (balance.even_out, balance.rounds, balance.locked, balance.may_change) == ("nothing", None, (), ())


@pytest.mark.parametrize(("title", "rows"), [("Rules", [["Salary", 400]]), ("Cards", CARDS)])
def test_a_hidden_worksheet_that_would_count_is_refused(town, title, rows):
    book = openpyxl.load_workbook(path := town(**{title: rows}))
    book[title].sheet_state = "hidden"
    book.save(path)
    assert any(f"'{title}'" in line and "unhide" in line for line in errors(path))


def test_what_cannot_change_a_figure_is_only_named(town):
    notes = [["Still to be written"], ["Ask Sam", "soon"]]
    cards = [
        ["No.", "Text", "Effect"],
        [1, "Sing a song", "Pay $0"],
        [2, "Miss a turn", "Collect $0"],
        [3, "Roll again"],
    ]
    board, told = load(town(Rules=notes, Decks=notes, Cards=cards))
    assert effects(board) == [("pay", 0), ("collect", 0), ("roll_again",)]
    assert (
        "not 'Rules' and 'Decks'" in told and "column 'No.'" in told and "clear it to play the text" in told
    )
    board, told = load(town(Cards=[["Deck", "Text", "Copies"], ["Chest", "Pay $5", 2], ["Total", "", 2]]))
    assert (list(board.decks), "warning" in told) == (["chest"], False)


def test_a_formula_that_its_writer_gave_a_result_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        squares, rules = book.add_worksheet(), book.add_worksheet("Rules")
        for at, row in enumerate(SQUARES[:5]):
            squares.write_row(at, 0, row)
        rules.write("A1", "Salary")
        rules.write_formula("B1", "=200*2", None, 400)
    assert load(tmp_path / "b.xlsx")[0].rules.salary == 400


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_other_formats_keep_their_rules_and_their_errors(town, tmp_path, suffix):
    town(Rules=[["Salary", "=1/0"]]).rename(tmp_path / "bad.xlsx")
    town(Rules=[["Salary", "=200*2"]])
    save_in_libreoffice(tmp_path, suffix, "town.xlsx", "bad.xlsx")
    assert load(tmp_path / f"town.{suffix}")[0].rules.salary == 400
    assert "B1: the cell shows the error #DIV/0!" in refusal(tmp_path / f"bad.{suffix}")
