import random
from itertools import product

import pytest

from boardmath.games import CATALOG
from boardmath.inputs.sheets import cells
from boardmath.monopoly.board.sheet.headings import BOARD_HEADINGS
from tests.inputs.helpers import (
    CLASSIC,
    ON_CLASSIC,
    SAMPLES,
    as_csv,
    changed,
    content,
    errors,
    load,
    refusal,
    sample_rows,
    without,
    write,
)

ALL = sample_rows("all-squares-cr.csv")
DEEDS = sample_rows("deeds-only.csv")
STREETS = [DEEDS[0], *DEEDS[3:25]]
COLORS = list(dict.fromkeys(row[9] for row in STREETS[1:]))


def mapped(rows, heading, change):
    at = rows[0].index(heading)
    return [rows[0], *([*row[:at], change(row[at]), *row[at + 1 :]] for row in rows[1:])]


def shuffled(rows):
    return [rows[0], *random.Random(1).sample(rows[1:], len(rows) - 1)]


def from_one(rows, heading):
    return mapped(rows, heading, lambda text: int(text) + 1)


def headed(rows, header):
    return [header.split(","), *rows[1:]]


def euros(cell):
    return f"{int(cell):,} €".replace(",", ".") if cell.isdigit() else cell


def renamed(rows):
    return mapped(rows, rows[0][0], lambda name: f"Ulica {name[::-1]}")


@pytest.mark.parametrize("name", ["all-squares-cr.csv", "deeds-only.csv", "excel-semicolons.csv"])
def test_the_samples_are_the_classic_board(name):
    board, told = load(SAMPLES / name)
    assert content(board) == content(CLASSIC)
    assert "taken from us-classic: the cards" in told
    assert "warning" not in told


SHAPES = {
    "from 1": from_one(ALL, "Position"),
    "deeds from 1": from_one(DEEDS, "tile"),
    "streets from 1": from_one(STREETS, "tile"),
    "Go last": changed(ALL, "Go", Position=40),
    "unsorted": shuffled(ALL),
    "no positions": without(ALL, "Position"),
    "no positions, unsorted": shuffled(without(ALL, "Position")),
    "deeds, no positions": shuffled(without(DEEDS, "tile")),
    "deeds counted": [["No.", *DEEDS[0][:-1]], *([n, *row[:-1]] for n, row in enumerate(DEEDS[1:], 1))],
    "no kinds": without(ALL, "Space"),
    "no groups": without(ALL, "Color"),
    "no house costs": without(DEEDS, "house_cost"),
    "last square left out": ALL[:-1],
    "one street left out": [row for row in DEEDS if row[0] != "Baltic Avenue"],
    "groups from 0": mapped(DEEDS, "color", lambda color: COLORS.index(color) if color in COLORS else color),
    "all groups numbered": mapped(DEEDS, "color", [*COLORS, "rr", "utility"].index),
    "groups under type": headed(DEEDS, "name,rent,1,2,3,4,hotel,price,house price,type,#"),
    "columns reversed": [row[::-1] for row in ALL],
    "capitals": [[cell.upper() for cell in ALL[0]], *mapped(ALL, "Color", str.upper)[1:]],
    "euros": [[euros(cell) if 0 < i < 9 else cell for i, cell in enumerate(row)] for row in DEEDS],
    "German": headed(
        DEEDS,
        "Straße,Grundmiete,1 Haus,2 Häuser,3 Häuser,4 Häuser,Miete mit Hotel,Kaufpreis,Hauspreis,Farbe,Feld",
    ),
    "French": headed(
        DEEDS,
        "Nom,Loyer terrain nu,1 maison,2 maisons,3 maisons,4 maisons,Hôtel,Prix d'achat (€),"
        "Prix d'une maison,Couleur,Case",
    ),
    "rent1 to rent6": headed(DEEDS, "Property,rent1,rent2,rent3,rent4,rent5,rent6,Cost,Build,Set,Pos"),
    "two header rows": [
        ["Name", "Rent", "", "", "", "", "", "Cost", "", "Color", "Position"],
        ["", "Base", "1 house", "2 houses", "3 houses", "4 houses", "Hotel", "Deed", "House", "", ""],
        *DEEDS[1:],
    ],
    "rents in one cell": [
        ["name", "rents", *DEEDS[0][7:]],
        *([row[0], "; ".join(rent for rent in row[1:7] if rent != "-1"), *row[7:]] for row in DEEDS[1:]),
    ],
    "clutter": [
        ["My board, v2"],
        [],
        DEEDS[0],
        ["", *"$" * 8],
        *DEEDS[1:9],
        [],
        DEEDS[0],
        *DEEDS[9:],
        ["Total", 391],
    ],
    "loose kinds": changed(
        changed(changed(ALL, "Go", Space="Idle"), "Jail", Space="Idle"), "Go To Jail", Space="Jail"
    ),
    "dice words": changed(ALL, "Water Works", Rent="4x or 10x dice"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_other_shapes_of_sheet_are_the_classic_board(tmp_path, shape):
    board, told = load(write(tmp_path, "b.csv", as_csv(SHAPES[shape])))
    assert content(board) == content(CLASSIC)
    assert "warning" not in told


@pytest.mark.parametrize(
    ("separator", "encoding"), [*product(";\t|: ", ["utf-16", "cp1252"]), ("~", "utf-16")]
)
def test_other_separators_and_encodings(tmp_path, separator, encoding):
    text = f"sep={separator}\n" + as_csv(SHAPES["euros"], separator)
    board, _ = load(write(tmp_path, "b.csv", text.encode(encoding)))
    assert (content(board), board.currency) == (content(CLASSIC), "€")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Ulica Świętokrzyska"), ("mac_roman", "Rue du Cœur")]
)
def test_a_config_can_state_the_encoding_of_its_sheet(tmp_path, encoding, name):
    write(tmp_path, "b.csv", as_csv(changed(DEEDS, "Baltic Avenue", name=name)).encode(encoding))
    config = "type: monopoly-board\nsquares: b.csv\nencoding: "
    board, told = load(write(tmp_path, "b.yaml", config + encoding))
    assert (board.squares[3].name, "as its config says" in told) == (name, True)
    assert "b.yaml:3: error: encoding: expected a name" in refusal(write(tmp_path, "b.yaml", config + "zip"))
    assert "this is not utf-8 text" in refusal(write(tmp_path, "b.yaml", config + "utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "1500",
        "1,500",
        "1.500 €",
        "$1,500.00",
        "1.500,00",
        "1\u202f500",
        "CHF 1'500.-",
        "M1500",
        "1500.0",
        "1.5E+03",
        '="1500"',
        "R$ 1.500",
        "1500 kr",
        "１５００",
    ],
)
def test_money(text):
    assert cells.whole(text) == 1500


@pytest.mark.parametrize("text", ["", "-1", "−1", "None", "N/A", "—", "$ -", "-$1", "(1)"])
def test_blanks(text):
    assert cells.whole(text) is None


@pytest.mark.parametrize(
    "text", ["1.5", "1,50", "0.500", "1500.000", "1,275M", "1.2345k", "2 mil", "1,500.000.0", "ten", "=B2*2"]
)
def test_what_is_not_plainly_whole_is_refused(text):
    with pytest.raises(ValueError, match="'"):
        cells.whole(text)


@pytest.mark.parametrize(
    "heading", ["Mortgage value", "monopoly_max_price", "Price (auction)", "Owner", "Rent 12"]
)
def test_a_heading_with_an_unknown_word_means_nothing(heading):
    assert BOARD_HEADINGS.roles_in([heading]) == [None]


MISTAKES = {
    "row 5 (Baltic Avenue): column 'hotel' is blank": changed(DEEDS, "Baltic Avenue", hotel="N/A"),
    "row 5 (Baltic Avenue): column 'rent': expected a whole": changed(DEEDS, "Baltic Avenue", rent="4.5"),
    "row 5 (Baltic Avenue): price: must be at least 0": changed(DEEDS, "Baltic Avenue", deed_cost="-60"),
    "row 5 (Baltic Avenue): this row has no position": changed(DEEDS, "Baltic Avenue", tile=""),
    "position 99999 is off the board": changed(DEEDS, "Baltic Avenue", tile="99999"),
    "duplicate deed name": changed(DEEDS, "Baltic Avenue", name="Boardwalk"),
    "for each number owned, from 1 to 4, but give 30": changed(ALL, "Short Line", Rent="30"),
    "unknown kind 'Railraod'; did you mean 'railroad'?": changed(ALL, "Short Line", Space="Railraod"),
    "the streets need a column 'house cost'": without(changed(DEEDS, "Boardwalk", rent="51"), "house_cost"),
    "'deed_cost' and 'Price' mean the same": [[*DEEDS[0], "Price"], *([*row, 7] for row in DEEDS[1:])],
    "needs its own cards for 'chest' and 'chance', as the sheet has 41": [
        *without(ALL, "Position"),
        ["Toll", "Tax", "", 10],
    ],
    "add a column 'position'": shuffled(renamed(without(STREETS, "tile"))),
    "row 1: no column holds the names": [["stake", "total return", "wins on"], [1, 2, "2, 3, 4, 5, 6, 9"]],
    "there are 5 rents for 1 to 4 owned; clear one": changed(
        DEEDS, "Short Line", rent=30, house_1=25, house_2=50, house_3=100, house_4=200
    ),
    "a gap among the rents": changed(DEEDS, "Water Works", house_1=-1, house_2=10),
    "so 7 can't be played": [[*DEEDS[0], "Rent with colour set"], [*DEEDS[3], 7], *DEEDS[4:]],
    "a square of kind 'railroad' has no use for '90'": changed(ALL, "Short Line", PriceBuild=90),
    "the column 'Bungalow' may hold it": [
        [cell.replace("house_cost", "Bungalow") for cell in row] for row in DEEDS
    ],
    "column 'Return' may or may not include the investment": [
        ["Name", "Stake", "Return", "Wins on"],
        ["Tin", 5, 9, 7],
    ],
    "found no header row": DEEDS[1:],
    "no rows under this header": DEEDS[:1],
    "the limit is 1,000": [ALL[0], *[ALL[1]] * 1001],
    "up to 5,000 rows": [ALL[0], *[ALL[1]] * 5001],
    "up to 200 columns": [ALL[0], ALL[1] * 20],
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_named(tmp_path, cause):
    found = errors(write(tmp_path, "b.csv", as_csv(MISTAKES[cause])))
    assert any(cause in each for each in found), found
    assert len(found) == 1 or "41" in cause


def test_names_alone_rename_the_classic_board_with_a_notice(tmp_path):
    board, told = load(write(tmp_path, "b.csv", as_csv(without(ALL, *ALL[0][1:3], *ALL[0][4:]))))
    assert content(board) == content(CLASSIC)
    assert "notice: taken from us-classic: the streets' columns" in told


def test_a_slip_in_a_position_is_pointed_at(tmp_path):
    found = refusal(write(tmp_path, "b.csv", as_csv(changed(DEEDS, "Vermont Avenue", tile="7"))))
    assert "row 7 (Vermont Avenue): position 7 is a street here, but Chance on us-classic" in found


def test_stray_commas_and_quotes_are_pointed_at(tmp_path):
    text = as_csv(DEEDS)
    assert "row 25: this row has 12 cells" in refusal(write(tmp_path, "b.csv", text.replace("2000", "2,000")))
    assert "b.csv:5: error: a quote" in refusal(write(tmp_path, "b.csv", text.replace("Baltic", '"Baltic')))


WARNINGS = {
    "'Side two' is taken for a note": [*DEEDS[:9], ["Side two"], *DEEDS[9:]],
    "has only one street, Baltic Avenue": changed(DEEDS, "Baltic Avenue", color="brwn"),
    "falls from 320 with 4 houses to 0 with a hotel": changed(DEEDS, "Baltic Avenue", hotel="0"),
    "read as one currency": changed(DEEDS, "Baltic Avenue", hotel="$450", rent="£4"),
    "prices are about 100 times": mapped(DEEDS, "deed_cost", lambda price: f"{price}00"),
}


@pytest.mark.parametrize("cause", WARNINGS)
def test_a_doubt_is_a_warning(tmp_path, cause):
    _, told = load(write(tmp_path, "b.csv", as_csv(WARNINGS[cause])))
    assert any("warning" in line and cause in line for line in told.splitlines())


@pytest.mark.parametrize("first_line", ["type: monopoly-board\n", ON_CLASSIC])
def test_cards_follow_positions_when_streets_are_renamed(tmp_path, first_line):
    write(tmp_path, "b.tsv", as_csv(renamed(without(STREETS, "tile")), "\t"))
    board, told = load(write(tmp_path, "b.yaml", f"{first_line}squares: b.tsv\ndecks: {{chest: []}}"))
    assert [board.destination(card, 7) for card in board.decks["chance"]] == [
        CLASSIC.destination(card, 7) for card in CLASSIC.decks["chance"]
    ]
    assert board.decks["chest"] == ()
    assert "Ulica klawdraoB for Boardwalk" in told


def test_a_street_left_out_joins_its_renamed_group(tmp_path):
    rows = changed([row for row in DEEDS if row[0] != "Baltic Avenue"], "brown", color="Old Town")
    assert load(write(tmp_path, "b.csv", as_csv(rows)))[0].groups()["Old Town"] == [1, 3]


def test_a_board_of_another_size_with_its_own_cards(tmp_path):
    rows = [[f"S{n}", "street", n // 4, 60, 50, "1 2 3 4 5 6"] for n in range(400)]
    header = ["name", "kind", "group", "price", "house cost", "rents"]
    write(
        tmp_path,
        "b.csv",
        as_csv([header, ["Go"], ["Fate", "card"], ["Toll", "tax", "", "10% or $200"], *rows]),
    )
    config = "type: monopoly-board\nsquares: b.csv\ndecks: {Fate: [{action: advance, to: S7}]}"
    board, _ = load(write(tmp_path, "b.yaml", config))
    assert (len(board.squares), len(board.groups())) == (403, 100)
    assert (board.squares[2].amount, board.squares[2].or_percent) == (200, 10)


def test_a_commodity_sheet_is_the_same_exchange(tmp_path):
    alameda = CATALOG.builtin("alameda")
    rows = [
        [c.name, f"${c.investment:,}", c.total_return, ", ".join(map(str, c.wins_on))]
        for c in alameda.commodities
    ]
    rows[0][3] = "2, 3 or 5–12"
    sheet = write(tmp_path, "e.csv", as_csv([["Commodity", "Investment", "Total Return", "Wins on"], *rows]))
    assert load(sheet)[0].commodities == alameda.commodities
    assert (
        load(write(tmp_path, "e.yaml", "type: exchange\ncommodities: e.csv"))[0].commodities
        == alameda.commodities
    )


def test_commodities_by_profit_losing_rolls_or_multiple(tmp_path):
    text = "name;stake;profit;max stake;payoff multiple;loses on\nEggs;100;20;;;4\nGold;;;5.000;1,2x;2-11"
    eggs, gold = load(write(tmp_path, "e.csv", text))[0].commodities
    assert (eggs.total_return, eggs.wins_on) == (120, (2, 3, *range(5, 13)))
    assert (gold.max_stake, gold.payoff_multiple, gold.wins_on) == (5000, 1.2, (12,))
    assert "row 3 (Gold): column 'loses on': '02-Nov' is a date" in refusal(
        write(tmp_path, "e.csv", text.replace("2-11", "02-Nov"))
    )
