"""The mistakes in who has Longest Road and Largest Army, and in the points that they bring."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from boardmath.catan.board.components import SHORTEST_LONGEST_ROAD, SMALLEST_LARGEST_ARMY
from boardmath.catan.board.config import NOBODY, CatanBoard, in_the_lead
from boardmath.catan.board.position import Position
from boardmath.catan.board.rules import MAX_PLAYED_ROADS
from boardmath.core.config import Problem
from boardmath.core.words import counted, listed


def army_problems(board: CatanBoard) -> Iterator[Problem]:
    armies = {name: board.standing(name).knights for name in board.names_in_play}
    most, leaders = in_the_lead(armies, SMALLEST_LARGEST_ARMY)
    if (holder := board.largest_army) and holder not in leaders:
        rival = f"{leaders[0]} has played {most}" if leaders else f"it takes {most}"
        yield Problem(
            ("largest_army",), f"{holder} has played {counted(armies[holder], 'knight')}, and {rival}"
        )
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
    built = {site for player in position.players for site in player.income}
    for player in position.players:
        meeting = Counter(end for road in player.roads for end in road)
        is_cut = any(meeting[site] > 1 for site in built - player.income.keys())
        if is_cut and replace(position, players=(player,)).road_lengths()[player.name] >= length:
            return True
    return False
