"""The mistakes in what a position says of cards, awards, trades and the turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import gt

from boardmath.catan.board.components import (
    DEVELOPMENT_CARDS,
    MAX_PLAYED_ROADS,
    SHORTEST_LONGEST_ROAD,
    SMALLEST_LARGEST_ARMY,
)
from boardmath.catan.board.config import NOBODY, CatanBoard, in_the_lead
from boardmath.catan.board.hands import Cards, Transfer, by_kind, count_of, given_by, total
from boardmath.catan.board.position import Position
from boardmath.catan.board.terrain import RESOURCES
from boardmath.core.config import Place, Problem
from boardmath.core.words import counted, listed


def named_players(board: CatanBoard) -> Iterator[tuple[Place, str]]:
    """Each name in these keys, with its place."""
    for key in ("to_move", "longest_road", "largest_army"):
        if (name := getattr(board, key)) and (key, name.casefold()) != ("longest_road", NOBODY):
            yield (key,), name
    if board.turn.builder:
        yield ("turn", "builder"), board.turn.builder
    yield from ((("turn", "accepted_by", i), name) for i, name in enumerate(board.turn.accepted_by))
    for place, transfers in _deals(board):
        for i, each in enumerate(transfers):
            yield from [((*place, i, "from"), each.giver), ((*place, i, "to"), each.to)]


def hand_problems(board: CatanBoard) -> Iterator[Problem]:
    """The names must be right."""
    yield from _supply_problems(board)
    yield from _turn_problems(board)
    for place, transfers in _deals(board):
        yield from (Problem(place, cause) for cause in _trade_faults(board, transfers, place[0] == "turn"))
    names = [each.name for each in board.trades]
    for i, name in enumerate(names):
        if name in names[:i]:
            yield Problem(("trades", i, "name"), f"two trades are called '{name}'")
    yield from _army_problems(board)


def _deals(board: CatanBoard) -> Iterator[tuple[Place, Sequence[Transfer]]]:
    yield from ((("trades", i, "transfers"), each.transfers) for i, each in enumerate(board.trades))
    if board.turn.offer:
        yield ("turn", "offer"), board.turn.offer


def _supply_problems(board: CatanBoard) -> Iterator[Problem]:
    box, standings, place = board.box, board.players.values(), ("players",)
    for resource in RESOURCES:
        if (held := sum(count_of(each.hand, resource) for each in standings)) > box.each_resource:
            yield Problem(place, f"the hands hold {held} {resource}, and the game has {box.each_resource}")
    out: list[Cards] = [board.played_cards, {"knight": sum(each.knights for each in standings)}]
    out += [each.development_cards for each in standings]
    for card, copies in zip(DEVELOPMENT_CARDS, box.deck, strict=True):
        if (held := sum(count_of(each, card) for each in out)) > copies:
            yield Problem(place, f"{held} {card} cards are held or played, and the deck has {copies}")
            return
    if (held := sum(map(total, out))) > (copies := sum(box.deck)):
        yield Problem(place, f"{held} development cards are held or played, and the deck has {copies}")
    for card, key in (("knight", "knights"), ("victory_point", "development_cards")):
        if board.played_cards.get(card):
            yield Problem(("played_cards",), f"give {card} cards in their owner's `{key}`")
    for name, standing in board.players.items():
        for card, bought in standing.just_bought.items():
            if bought > count_of(standing.development_cards, card):
                cause = f"{name}'s development_cards must include those just bought: {bought} {card}"
                yield Problem(("players", name, "just_bought"), cause)


def _turn_problems(board: CatanBoard) -> Iterator[Problem]:
    turn, owing = board.turn, {name: each for name, each in board.players.items() if each.discard}
    waiting = {
        "discards or the robber": owing or turn.move_robber, "free roads": turn.free_roads,
        "an offer": turn.offer, "a builder": turn.builder,
    }  # fmt: skip
    stages = [stage for stage, is_on in waiting.items() if is_on]
    if len(stages) > 1:
        yield Problem(("turn",), f"a turn can't be waiting for both {stages[0]} and {stages[1]}")
    if (placed := board.placed_in_draft()) is not None and (stages or turn.rolled or board.trades):
        cause = f"the draft isn't over after {counted(placed, 'settlement')}, so nobody can roll or trade yet"
        yield Problem(("trades" if board.trades else "turn",), cause)
    if turn.builder and (len(board.names_in_play) < 5 or turn.builder == board.mover):
        cause = "only the mover's rivals build between turns, in a game for 5 or 6"
        yield Problem(("turn", "builder"), cause)
    yield from _acceptance_problems(board)
    is_limit_known = not board.ways.other_discard_limit
    for name, standing in owing.items():
        held = total(standing.hand)
        if standing.discard > held // 2 or (is_limit_known and held < (board.hand_limit + 2) // 2 + 1):
            cause = f"{name} holds {counted(held, 'card')}, so a 7 can't cost them {standing.discard} more"
            yield Problem(("players", name, "discard"), cause)


def _acceptance_problems(board: CatanBoard) -> Iterator[Problem]:
    for i, name in enumerate(board.turn.accepted_by):
        place, hand = ("turn", "accepted_by", i), board.standing(name).hand
        asked = given_by(name, board.offer_to(name))
        is_short = isinstance(hand, dict) and any(map(gt, asked, by_kind(hand)))
        if not board.turn.offer:
            yield Problem(place, f"give the `offer` that {name} has accepted")
        elif name == board.mover:
            yield Problem(place, f"{name} can't accept their own offer")
        elif is_short or (hand is not None and total(hand) < sum(asked)):
            yield Problem(place, f"{name} hasn't the cards that the offer asks for")


def _trade_faults(board: CatanBoard, transfers: Sequence[Transfer], is_offer: bool) -> Iterator[str]:
    parties = list(dict.fromkeys(name for each in transfers for name in (each.giver, each.to)))
    if len(parties) != 2 or any(each.giver == each.to for each in transfers):
        yield f"a trade is between two players, and this one has {listed(parties)}"
        return
    if (board.to_move or is_offer) and board.mover not in parties:
        yield f"it is {board.mover}'s turn, so {listed(parties)} can't trade with each other"
    given = {name: given_by(name, transfers) for name in parties}
    for name, cards in given.items():
        hand = board.standing(name).hand
        if not any(cards):
            yield f"{name} gives nothing, and the rules allow no gifts"
        elif is_offer and name != board.mover:
            continue  # the mover can't see their hand, and may ask for what they lack
        elif isinstance(hand, int) and sum(cards) > hand:
            yield f"{name} gives {counted(sum(cards), 'card')}, but holds {hand}"
        for resource, count, held in zip(RESOURCES, cards, by_kind(hand), strict=True):
            if isinstance(hand, dict) and count > held:
                yield f"{name} gives {count} {resource}, but holds {held}"
    for i, (resource, *counts) in enumerate(zip(RESOURCES, *given.values(), strict=True)):
        kept = [each.hand for name, each in board.players.items() if not (name in given and given[name][i])]
        others = 0 if is_offer else sum(count_of(hand, resource) for hand in kept)
        if all(counts):
            yield f"{resource} goes both ways, and the rules allow no like for like"
        elif sum(counts) + others > board.box.each_resource:
            yield f"the game hasn't {sum(counts)} {resource} left to trade"


def _army_problems(board: CatanBoard) -> Iterator[Problem]:
    armies = {name: board.standing(name).knights for name in board.names_in_play}
    most, leaders = in_the_lead(armies, SMALLEST_LARGEST_ARMY)
    if (holder := board.largest_army) and holder not in leaders:
        rival = f"{leaders[0]} has played {most}" if leaders else f"it takes {most}"
        cause = f"{holder} has played {counted(armies[holder], 'knight')}, and {rival}"
        yield Problem(("largest_army",), cause)
    elif not holder and len(leaders) > 1:
        tie = f"{listed(leaders)} have each played {most} knights, so say who has the `largest_army`"
        yield Problem(("players", leaders[-1], "knights"), tie)


def award_problems(board: CatanBoard) -> Iterator[Problem]:
    """The pieces must be right."""
    position = board.position()
    found = list(_road_problems(board, position))
    yield from found
    holders = {"Longest Road": board.road_holder(position), "Largest Army": board.army_holder}
    for player in () if any(each.severity == "error" for each in found) else position.players:
        awards = [award for award, holder in holders.items() if holder == player.name]
        worth, stated = sum(player.income.values()) + 2 * len(awards), board.standing(player.name).points
        if stated is not None and stated < worth:
            what = listed(["their buildings", *awards])
            too_few = f"{player.name} can't have only {stated}: {what} are worth {worth} points"
            yield Problem(("players", player.name, "points"), too_few)


def _road_problems(board: CatanBoard, position: Position) -> Iterator[Problem]:
    if not board.has_measurable_roads:
        if not board.longest_road:
            cause = f"a player's roads are measured only up to {MAX_PLAYED_ROADS}"
            yield Problem(("roads",), f"{cause}, so say who has the `longest_road`")
        return
    lengths, holder = position.road_lengths(), board.road_holder(position)
    most, leaders = in_the_lead(lengths, SHORTEST_LONGEST_ROAD)
    if holder in leaders or not (holder or leaders):
        return
    tie, may_be_aside = f"{listed(leaders)} each have a road of {most}", _was_cut(position, most)
    if not board.longest_road:
        aside = f", or write `longest_road: {NOBODY}` if it was set aside when a road was cut"
        yield Problem(("roads",), f"{tie}, so say who has the `longest_road`{aside * may_be_aside}")
        return
    if holder:
        rival = f"{leaders[0]}'s is {most}" if leaders else f"it takes {most}"
        fault = f"{holder}'s longest road is {lengths[holder]} long, and {rival}"
    elif len(leaders) == 1:
        fault = f"{leaders[0]} has the longest road, of {most}"
    elif may_be_aside:
        return
    else:
        fault = f"{tie}, and no road that long was cut, so whoever built theirs first has it"
    if board.catanatron:
        kept = f"Catanatron measures some roads its own way, and gave it to {holder or NOBODY}"
        yield Problem(("longest_road",), f"{fault}; {kept}, which stands until a road changes", "notice")
    else:
        yield Problem(("longest_road",), fault)


def _was_cut(position: Position, length: int) -> bool:
    """Whether a rival's building stands on the roads of someone who would otherwise have one this long."""
    for player in position.players:
        meeting = Counter(end for road in player.roads for end in road)
        is_cut = any(meeting[site] > 1 for site in position.built - player.income.keys())
        if is_cut and replace(position, players=(player,)).road_lengths()[player.name] >= length:
            return True
    return False
