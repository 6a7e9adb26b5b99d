"""A card in words is read rightly, or refused. It is never read with the wrong sign, payer or sum."""

import random
from contextlib import suppress

import pytest

from boardmath.monopoly.board.cards.reader import CardReader
from tests.inputs.helpers import CLASSIC

READER = CardReader([square.name for square in CLASSIC.squares], {"chance": "chance"}.get)
UNOWNED = "If unowned, you may buy it from the Bank."

WORDINGS = {
    ("advance", "Go"): ["Advance to GO (Collect $200)", 'Advance to "Go"', "ADVANCE TO GO. COLLECT M200."],
    ("advance", 7): ["Advance to position 7"],
    ("advance", "Illinois Avenue"): ["Go to Illinois Ave. - If you pass Go, collect $200"],
    ("advance", "St. Charles Place"): ["Take a trip to St Charles Place and if you pass Go collect $200"],
    ("advance", "Reading Railroad"): ["take a ride on the reading rr", "Take a ride on the Reading"],
    ("advance", "Pennsylvania Railroad"): ["Take a ride on the Pennsylvania"],
    ("advance", "Boardwalk"): ["Take a stroll on the Board Walk. Advance token to Boardwalk"],
    ("go_back", "Free Parking"): ["Go to Free Parking. Do not pass Go"],
    ("go_back", "Baltic Avenue"): ["Go back to Baltic Avenue", "You left the oven on! Return to Baltic Ave."],
    ("move", -3): ["Go back 3 spaces", "Go back three spaces", "Move 3 squares back"],
    ("move", 2): ["Move forward two spaces", "Tailwind! Move ahead 2 squares."],
    ("go_to_jail",): ["Go to Jail", "Go to jail. Move directly to jail. Do not pass Go, do not collect £200"],
    ("jail_free",): [
        "Get Out of Jail, Free. Keep this card until needed, traded, or sold.",
        "This card may be kept until needed or sold - Get out of Jail free",
    ],
    ("miss_turn",): ["Miss a turn", "Flat tire! Skip your next turn."],
    ("roll_again",): ["Roll again", "A short cut. Take another turn!"],
    ("advance_to_nearest", "railroad"): ["Advance to the nearest railroad"],
    ("advance_to_nearest", "railroad", 2): [
        "Advance to the nearest station and pay owner twice the rent",
        f"Advance to the next railroad. {UNOWNED} If owned, pay twice the rental to which he/she is entitled",
    ],
    ("advance_to_nearest", "utility", 10): [
        "Advance to the nearest utility, roll the dice and pay 10 times the roll",
        f"Move token to nearest Utility. {UNOWNED} If owned, throw dice and pay owner ten times your roll.",
    ],
    ("pay_each_player", 50): ["You are the new mayor. Pay each player $50", "Give $50 to every player"],
    ("collect_from_each_player", 10): [
        "It's your birthday! Collect M10 from every player",
        "Collect $10 from everybody for front row seats",
        "Each player pays you ten dollars",
    ],
    ("collect", 0): ["Collect $0", "A quiet day. Nothing happens."],
    ("collect", 50): [
        *("Receive $50", "You inherit $50", "Bank pays you $50", "You win the raffle. Collect $50"),
        *("From sale of bonds you get $50", "Receive $50 consultancy fee", "Receive for gardening $50"),
        *("Receive interest on 4% savings bonds: $50", "The bank will pay you $50"),
        "PENSION MATURES COLLECT $50",
    ],
    ("collect", 5): ["You win a bet and collect $5", "It snows and you get CHF 5", "Collect R$ 5"],
    ("collect", 6): ["Collect $6 from Grandma", "Get $6 for your birthday", "2. You win $6 at bingo"],
    ("pay", 6): ["Pay dentist $6", "You lose $6 to a thief", "Go to hospital. Pay $6", "It rains so pay $6"],
    ("collect", 2000): ["Bank pays you dividend of $2,000", "Collect $2 thousand", "Collect 2.000 €"],
    ("collect", 1_500_000): ["You inherit £1.5M"],
    ("pay", 15): [
        *("Pay school fees of 15 €", "Speeding fine $15", "Pay hospital $15"),
        *("Pay your car insurance premium £15", '"Asleep at the wheel" fine £15', "Fined $15 for speeding"),
        "You run 5 miles. Pay $15",
    ],
    ("repairs", 25, 100): [
        "Pay $25 for each house and $100 for each hotel",
        "$25 per house, $100 per hotel",
        "Storm damage, $25/house, $100/hotel",
        "Repaint all of your houses. For each hotel pay $100. For each house $25",
        "Leaks! FOR EACH HOUSE YOU OWN, PAY $25. FOR EACH HOTEL YOU OWN, PAY $100.",
    ],
    ("pay_or_draw", 10, "chance", "pay"): ['Pay a £10 fine or take a "Chance"', "Pay $10 or take a Chance"],
    ("pay_or_draw", 10, "chance", "draw"): ["Pay $10 or take a Chance. Players draw"],
}  # fmt: skip


def meaning(text):
    return tuple(READER.read(text).fields.values())


@pytest.mark.parametrize(
    ("text", "right"), [(text, key) for key, texts in WORDINGS.items() for text in texts]
)
def test_ordinary_wordings_are_understood(text, right):
    assert meaning(text) == right


@pytest.mark.parametrize(
    "text",
    [
        *("Tax credit: $25 per house, $100 per hotel", "Court quashes your fine of $50", "Collect 50¢"),
        *("From everyone, collect $10", "Your competitors pay you $10", "Back to Go! Collect $200"),
        *("Without passing Go, advance to Boardwalk", "Fly to Boardwalk. Collect $5", "Prize: 100. Pay $20"),
        *("Sit out a turn. Pay $50", "On a 6, collect $100", "If you have no money. Collect $100"),
        *("Bailiffs come and collect $100", "You get $15 for littering", "You win 100. Pay $50"),
        *("The bank pays for your repairs: $40 per house, $115 per hotel", "Do this twice. Pay $50"),
        *("Pay $50 and miss a turn", "Go back 3 spaces and pay $20", "Miss a turn. Pay $50"),
        *("Do not pay $50", "Collect $50 for each railroad", "If you own a hotel, pay $50"),
        *("Pay 10% of your cash", "Pay $1.50", "Advance to Boardwalk and collect $50"),
        *("Advance to Boardwalk. Collect $50", "Pay $25 per house", "Pay $50 to the player on your left"),
        *("You receive a $50 fine", "Pay $50 to Free Parking", "Collect $25 per house and $100 per hotel"),
        *("Tax rebate: $25 per house, $100 per hotel", "Advance to Go or to Jail", "Everyone must pay $10"),
        *("Advance to Bordwalk", "Pay $20 for a house", "Holiday pay $100", "Receive $100 parking fine"),
        *("Bailiffs collect $100 from you", "Collect -$50", "You get $15 speeding ticket", "Collect $-50"),
        *("Collect ($50)", "Collect $50 x2", "Miss two turns", "Each player: pay $50"),
        *("For each railroad, collect $50", "Own a hotel? Pay $50", "Pay rise of $50"),
        *("You find $20. Pay $50", "You find 20 in the street. Go to jail"),
        *("Collect $50. Hand it to a friend", "Swap places with anyone. Collect $5"),
        *("Roll the dice. Collect $5", "Go to Bordwalk. Pay $5", "Pay $50. Or go to jail"),
        *("Sing a song, or pay $50", "Go directly to Boardwalk", "Nobody pays you $5"),
        *("Go back to Go. Collect $200", "Take a trip to Boardwalk. Go to Park Place", "Refunded fine $15"),
    ],
)  # fmt: skip
def test_any_other_is_never_guessed(text):
    with pytest.raises(ValueError):
        READER.read(text)


STORIES = [
    *("", "You pay a visit to your aunt.", "You collect stamps, and receive praise!", "Go team!"),
    *("You water the garden every morning.", "If only you had listened!", "Your neighbor is not amused."),
    *("You go to the fair and lose your hat.", "Too tired to go on, you turn back."),
    *("Pay attention in class!", "The other players of the band walk out!", "You visit a friend in jail."),
    *("You roll out of bed -", "You move house.", "Your hotel gets a fine review.", "Each day is a win:"),
    *("You take a chance on a horse.", "Your card is declined.", "Rent a bike, or walk?"),
    "You win first prize for two poems.",
]  # fmt: skip
MEDDLING = [
    *("You find $20.", "Pay $5.", "Go back 3 spaces.", "You miss a turn.", "Advance to Boardwalk."),
    *("Roll again!", "If you own a hotel,", "Unless you roll doubles,", "For each railroad you own,"),
    *("All players:", "Do not", "Draw another card.", "Go to jail, or", "Every player gives you a house."),
    "You lose fifty dollars.",
]  # fmt: skip
SURE = {
    "collect": ["Collect {}", "Receive {}", "You get {}", "The bank pays you {}", "Collect {} from the bank"],
    "pay": ["Pay {}", "You must pay {}", "Pay the bank {}", "Pay a fine of {}", "Pay {} to the bank"],
    "pay_each_player": ["Pay each player {}", "Pay {} to every player", "Give everybody {}"],
    "collect_from_each_player": ["Collect {} from each player", "Everyone pays you {}"],
}
GAINS, LOSSES = ["collect", "receive", "get", "take", "win"], ["pay", "give", "owe", "lose", "hand over"]
PAYERS = {"the bank": "", "your tenants": "", "the bailiffs": "", "each player": "each", "everybody": "each"}
PAYERS |= {"the player on your left": None, "the richest player": None, "a friend": None, "nobody": None}


def odd_endings():
    """Each with what it does to the one who draws it, or None if boardmath has no such card."""
    for who, kind in PAYERS.items():
        gain, loss = {"": ("collect", "pay"), "each": ("collect_from_each_player", "pay_each_player")}.get(
            kind, (None, None)
        )
        for verb in GAINS:
            yield from [(f"{verb} {{}} from {who}", gain), (f"{who} {verb} {{}}", None)]
            yield from [(f"{who} {verb}{s} {{}} from you", loss) for s in ("", "s")]
            yield from [
                (f"{verb} {{}} {bill}", "pay") for bill in ("fine", "parking ticket", "in fees", "bill")
            ]
            yield from [(f"{verb} a {bill} of {{}}", "pay") for bill in ("fine", "tax bill")]
            yield from [
                (f"{verb} -{{}}", "pay"),
                (f"{verb} {{}} per house", None),
                (f"never {verb} {{}}", None),
            ]
        for verb in LOSSES:
            yield from [
                (f"{verb} {who} {{}}", loss),
                (f"{verb} {{}} to {who}", loss),
                (f"{who} {verb} {{}}", None),
            ]
            yield from [(f"{who} {how}{verb} you {{}}", gain) for how in ("", "will ", "must ")]
            yield from [
                (f"{who} {how} {verb} you {{}}", None) for how in ("won't", "may", "refuse to", "never")
            ]
            yield from [
                (f"{verb} {{}} {how}", None) for how in ("twice", "less", "each turn", "for each deed")
            ]
    yield from [(f"{kind} pay {{}}", "collect") for kind in ("holiday", "back", "sick", "your")]


SUMS = {
    "$50": 50,
    "£1,500": 1500,
    "M200": 200,
    "75 €": 75,
    "$2 thousand": 2000,
    "$1.5M": 1_500_000,
    "$3k": 3000,
}


def test_no_card_is_read_with_the_wrong_sign_payer_or_sum():
    dice, odd, read = random.Random(1), list(odd_endings()), 0
    for _ in range(4000):
        story, (typed, amount) = dice.choice(STORIES), dice.choice([*SUMS.items()])
        case = dice.choice([str, str.upper, lambda text: text[:1].upper() + text[1:]])
        action = dice.choice([*SURE])
        ending = case(dice.choice(SURE[action]).format(typed)) + dice.choice(["", ".", "!"])
        assert meaning(f"{story} {ending}") == (action, amount), (story, ending)
        with pytest.raises(ValueError):
            print(story, meddling := dice.choice(MEDDLING), ending)
            READER.read(f"{story} {meddling} {ending}")
        ending, action = dice.choice(odd)
        with suppress(ValueError):
            assert meaning(text := f"{story} {case(ending.format(typed))}") == (action, amount), text
            read += 1
    assert read > 100
