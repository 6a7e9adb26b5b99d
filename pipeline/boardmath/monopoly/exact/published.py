"""Monopoly figures that others published, beside ours."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from boardmath.core import sources
from boardmath.core.reproductions import Figure, printed_to, published, side_by_side
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.exact.maths.building import GroupStep, marginal_ranking
from boardmath.monopoly.exact.maths.growth import growth_npv
from boardmath.monopoly.exact.maths.income import STREET_LEVELS, street_rents
from boardmath.monopoly.exact.maths.layouts import color_groups

_LEAVE = pl.col("jail_policy") == "leave"

_COLLINS_STAYS = (
    "Collins lets a prisoner who rolls doubles roll again, and counts them toward the three that lead to "
    "jail. With that rule all 41 of his figures come out within 0.0001. The rulebook gives no extra roll."
)
_COLLINS_LAST_DIGIT = "The last printed digit is out by one. Butler's longer figures agree with ours."
_ARTICLE_STEPS = "With 2 opponents and flat landing odds of 2.4% for light blue and 2.2% for brown."
_ARTICLE_GROWTH = "With 3 opponents, the article's own landing odds, and nothing subtracted for buildings."


def classic_figures(
    board: Board, landing: pl.LazyFrame, property_ept: pl.LazyFrame, frontier: pl.LazyFrame
) -> pl.DataFrame:
    odds = landing.collect()
    return side_by_side(
        [
            *_butler(odds),
            *_collins(odds),
            *_euler_ranking(odds, "six", [10, 24, 0]),
            *_euler_shares(odds),
            *_check_values(property_ept.filter(_LEAVE).collect(), frontier.filter(_LEAVE)),
            *_article_steps(board),
            *_article_growth(board, odds),
        ]
    )


def _by_square(landing: pl.DataFrame, policy: str, column: str) -> list[float]:
    """With prisoners and visitors together."""
    squares = landing.filter(jail_policy=policy).group_by("position", maintain_order=True)
    return squares.agg(pl.sum(column))[column].to_list()


def _butler(landing: pl.DataFrame) -> Iterator[Figure]:
    rows = published("butler-landing.csv").to_dicts()
    for policy, rolls in (("leave", 1.1866239585), ("stay", 1.1658963640)):
        for column in ("per_roll", "end_of_turn"):
            for row, ours in zip(rows, _by_square(landing, policy, column), strict=True):
                name = f"{column}, {policy}: {row['position']:02} {row['square']}"
                yield Figure(sources.BUTLER, name, row[f"{column}_{policy}"], ours, 2e-8)
        ours = sum(_by_square(landing, policy, "per_turn"))
        yield Figure(sources.BUTLER, f"rolls per turn, {policy}", rolls, ours, printed_to(10))


def _collins(landing: pl.DataFrame) -> Iterator[Figure]:
    rows = published("collins-landing.csv").to_dicts()
    notes = {("long", row["position"]): _COLLINS_STAYS for row in rows if row["long_stay_pct"]}
    notes |= dict.fromkeys([("short", 29), ("short", 40)], _COLLINS_LAST_DIGIT)
    for policy, stay in (("leave", "short"), ("stay", "long")):
        shares = landing.filter(jail_policy=policy).sort("in_jail", "position")["per_roll"]
        for row, ours in zip(rows, 100 * shares, strict=True):
            name = f"% of rolls, {stay} stay: {row['position']:02} {row['square']}"
            figure = Figure(sources.COLLINS, name, row[f"{stay}_stay_pct"], ours, printed_to(4))
            note = notes.get((stay, row["position"]))
            yield replace(figure, status="differs", note=note) if note else figure


def four_sided_figures(board: Board, landing: pl.LazyFrame) -> pl.DataFrame:
    return side_by_side(_euler_ranking(landing.collect(), "four", [10, 15, 24]))


def _euler_ranking(landing: pl.DataFrame, faces: str, ranking: list[int]) -> Iterator[Figure]:
    shares = _by_square(landing, "leave", "per_roll")
    ours = sorted(range(len(shares)), key=lambda position: -shares[position])
    for rank, position in enumerate(ranking):
        name = f"{faces}-sided dice: position of the square ranked {rank + 1}"
        yield Figure(sources.EULER_84, name, position, ours[rank], 0)


def _euler_shares(landing: pl.DataFrame) -> Iterator[Figure]:
    shares = _by_square(landing, "leave", "per_roll")
    note = "Butler's and Collins's tables both agree with our value. The problem's ranking is unaffected."
    for position, square, stated in ((10, "Jail", 6.24), (24, "E3 (Illinois Avenue)", 3.18), (0, "Go", 3.09)):
        name, ours = f"six-sided dice: % of rolls on {square}", 100 * shares[position]
        why = f"The exact share rounds to {ours:.2f}%. {note}"
        yield Figure(sources.EULER_84, name, stated, ours, printed_to(2), status="corrected", note=why)


def _check_values(property_ept: pl.DataFrame, frontier: pl.LazyFrame) -> Iterator[Figure]:
    for deed, level, value in (
        ("Boardwalk", "hotel", 62.320621),
        ("New York Avenue", "3 houses", 21.965612),
        ("B&O Railroad", "4 owned", 8.105233),
        ("Electric Company", "2 owned", 2.129427),
    ):
        ours = property_ept.filter(property=deed, level=level)["ept"].item()
        yield Figure(sources.CHECK_VALUES, f"EPT of {deed}, {level}", value, ours, printed_to(6))
    points = frontier.filter(portfolio="brown+light blue").collect()
    for cost, value in ((0, 1.3958), (350, 13.3899), (800, 46.9034), (1250, 64.1588)):
        ours = points.filter(cost=cost)["ept"].item()
        name = f"frontier EPT of brown+light blue at ${cost}"
        yield Figure(sources.CHECK_VALUES, name, value, ours, printed_to(4))


def _article_steps(board: Board) -> Iterator[Figure]:
    odds, opponents = {"light blue": 0.024, "brown": 0.022}, 2
    ept = {
        position: [opponents * odds.get(street.group, 0) * rent for rent in street_rents(street)]
        for position, street in board.streets().items()
    }
    groups = color_groups(board, ept)
    ranking = marginal_ranking([groups["brown"], groups["light blue"]])
    steps = {(step.group, step.buildings): step for step in ranking}
    printed = {"light blue": {5: 21.60, 4: 19.68}, "brown": {5: 9.68, 4: 9.24, 3: 7.92, 2: 2.64, 1: 0.79}}
    for group, gains in printed.items():
        for buildings, gain in gains.items():
            step = steps[group, buildings]
            name = f"income gained by {_step_name(step)}"
            yield Figure(sources.FRONTIER_THEORY, name, gain, step.gain, printed_to(2), note=_ARTICLE_STEPS)
    for buildings, rate in enumerate((0.019, 0.058, 0.179), 1):
        step = steps["light blue", buildings]
        name = f"income per dollar of {_step_name(step)}"
        note = f"The article leaves it out. {_ARTICLE_STEPS}"
        yield Figure(sources.CHECK_VALUES, name, rate, step.gain / step.cost, printed_to(3), note=note)
    yield Figure(
        sources.FRONTIER_THEORY,
        "light blue steps, of 5, that gain more per dollar than every brown step",
        5,
        [step.group for step in ranking].index("brown"),
        0,
        status="corrected",
        note="The article has light blue dominating at every level, but its table leaves out light blue's "
        "first three steps. The first two gain 0.019 and 0.058 per dollar, less than brown's last three: "
        "0.079 to 0.097.",
    )


def _step_name(step: GroupStep) -> str:
    return f"{step.group}'s step to {STREET_LEVELS[step.buildings + 1]}"


def _article_growth(board: Board, landing: pl.DataFrame) -> Iterator[Figure]:
    positions, per_turn = board.groups()["orange"], _by_square(landing, "leave", "per_turn")
    streets = [board.streets()[position] for position in positions]
    for cash, stated in ((0, 307), (500, 5557), (1000, 7675)):
        name = f"growth NPV of orange with ${cash}"
        theirs = growth_npv(streets, [0.028807, 0.030400, 0.030497], 3, cash, count_building_costs=False).npv
        as_stated = Figure(sources.FRONTIER_THEORY, name, stated, theirs, printed_to(0), note=_ARTICLE_GROWTH)
        yield as_stated
        odds = [per_turn[position] for position in positions]
        gross, net = (growth_npv(streets, odds, 3, cash, count_building_costs=n).npv for n in (False, True))
        note = (
            "The article's odds miss landings in the middle of a turn, and it never pays for its buildings. "
            f"Exact odds alone give {gross:,.0f}, and paying for buildings takes that to {net:,.0f}."
        )
        yield replace(as_stated, figure=f"{name}, corrected", computed=net, status="corrected", note=note)


def markovopoly_figures(
    board: Board, landing: pl.LazyFrame, property_ept: pl.LazyFrame, group_ept: pl.LazyFrame
) -> pl.DataFrame:
    shares = _by_square(landing.collect(), "leave", "per_roll")
    singles = _income_per_roll(property_ept, "single", by="position")
    hotels = _income_per_roll(group_ept, "hotel", by="color_group")
    source, tolerance = sources.MARKOVOPOLY, printed_to(2)
    per_roll = "The article calls this income per turn, but it is per roll."
    figures = []
    for position, square, share, income in published("markovopoly-squares.csv").rows():
        name = f"{position:02} {square}"
        figures.append(Figure(source, f"% of rolls: {name}", share, 100 * shares[position], tolerance))
        if income is not None:
            ours = singles[position]
            figures.append(Figure(source, f"income alone: {name}", income, ours, tolerance, note=per_roll))
    note = f"{per_roll} Its value for a monopoly is with hotels."
    for group, income in published("markovopoly-groups.csv").rows():
        name = f"income with hotels: {group}"
        figures.append(Figure(source, name, income, hotels[group], tolerance, note=note))
    return side_by_side(figures)


def _income_per_roll(rows: pl.LazyFrame, level: str, by: str) -> dict[object, float]:
    return dict(rows.filter(_LEAVE, level=level).select(by, "income_per_roll").collect().rows())
