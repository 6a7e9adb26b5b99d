"""Monopoly figures that others published, beside ours."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from boardmath.core import markov, sources
from boardmath.core.markov import Floats
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, printed_to, published, side_by_side
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.exact.building import marginal_ranking
from boardmath.monopoly.exact.cards import resolve
from boardmath.monopoly.exact.growth import growth_npv
from boardmath.monopoly.exact.income import STREET_LEVELS, street_rents
from boardmath.monopoly.exact.layouts import color_groups
from boardmath.monopoly.exact.movement import landing_odds, throws
from boardmath.monopoly.exact.tables.income import GROUP_EPT, PROPERTY_EPT
from boardmath.monopoly.exact.tables.landing import LANDING

_COLLINS_STAYS = (
    "Collins lets a prisoner who rolls doubles roll again, and counts them toward the three that lead to "
    "jail. With that rule all 41 of his figures come out within 0.0001. The rulebook gives no extra roll."
)
_COLLINS_LAST_DIGIT = "The last printed digit is out by one. Butler's longer figures agree with ours."
_ARTICLE_STEPS = "With 2 opponents and flat landing odds of 2.4% for light blue and 2.2% for brown."
_ARTICLE_GROWTH = "With 3 opponents, the article's own landing odds, and nothing subtracted for buildings."


def classic_figures(board: Board, landing: pl.LazyFrame) -> pl.DataFrame:
    odds = landing.collect()
    euler = *_euler_ranking(odds, "six", [10, 24, 0]), *_euler_shares(board, odds)
    article = *_article_steps(board), *_article_growth(board, odds)
    return side_by_side([*_butler(odds), *_collins(odds), *_stewart(board), *euler, *article])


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


def _stewart(board: Board) -> Iterator[Figure]:
    rules = board.rules.model_copy(update={"doubles_to_jail": 0})
    per_roll = 100 * landing_odds(board.model_copy(update={"rules": rules})).per_roll
    note = (
        "Per roll, with no rule on three doubles and no stay in jail. All three are cut short, not rounded."
    )
    for square, stated, digits, ours in (
        ("Jail", 5.89, 2, per_roll[10] + per_roll[-1]),
        ("Illinois Avenue", 3.18, 2, per_roll[24]),
        ("the third Chance square", 0.871, 3, per_roll[36]),
    ):
        yield Figure(sources.STEWART, f"% of rolls on {square}", stated, ours, 10.0**-digits, note=note)


def four_sided_figures(board: Board, landing: pl.LazyFrame) -> pl.DataFrame:
    return side_by_side(_euler_ranking(landing.collect(), "four", [10, 15, 24]))


def _euler_ranking(landing: pl.DataFrame, faces: str, ranking: list[int]) -> Iterator[Figure]:
    shares = _by_square(landing, "leave", "per_roll")
    ours = sorted(range(len(shares)), key=lambda position: -shares[position])
    for rank, position in enumerate(ranking):
        name = f"{faces}-sided dice: position of the square ranked {rank + 1}"
        yield Figure(sources.EULER_84, name, position, ours[rank], 0)


def _euler_shares(board: Board, landing: pl.DataFrame) -> Iterator[Figure]:
    rulebook, as_read = _by_square(landing, "leave", "per_roll"), _shares_if_jail_keeps_doubles(board)
    for position, square, stated, is_cut in (
        (10, "Jail", 6.24, False), (24, "E3 (Illinois Avenue)", 3.18, False), (0, "Go", 3.09, True),
    ):  # fmt: skip
        note = (
            "If going to jail by a card or a square doesn't reset the count of doubles"
            f"{', and the figure is cut short and not rounded' if is_cut else ''}. "
            f"By the rulebook it is {100 * rulebook[position]:.4f}%."
        )
        name, tolerance = f"six-sided dice: % of rolls on {square}", printed_to(2) * (1 + is_cut)
        yield Figure(sources.EULER_84, name, stated, 100 * as_read[position], tolerance, note=note)


def _shares_if_jail_keeps_doubles(board: Board) -> Floats:
    """Roll by roll, for a token that leaves jail at once. A state is the doubles in a row and a position."""
    size, limit = len(board.squares), board.doubles_limit
    dice, rests = throws(board.dice, size), resolve(board).rests
    ends = dice.chances @ (rests[:, :size] + np.outer(rests[:, size], np.arange(size) == board.jail))
    chain = np.zeros((limit, size, limit, size))
    chain[:, :, 0] = ends[:size]
    for doubles in range(1, limit):
        chain[doubles - 1, :, doubles] = ends[size:]
    chain[-1, :, 0, board.jail] += dice.p_doubles
    states = markov.long_run(chain.reshape(limit * size, -1), np.eye(limit * size)[0])
    shares: Floats = states.reshape(limit, size).sum(axis=0)
    return shares


def _article_steps(board: Board) -> Iterator[Figure]:
    odds, opponents = {"light blue": 0.024, "brown": 0.022}, 2
    ept = {
        position: [opponents * odds.get(street.group, 0) * rent for rent in street_rents(street, board.rules)]
        for position, street in board.streets().items()
    }
    groups = color_groups(board, ept)
    ranking = marginal_ranking([groups["brown"], groups["light blue"]])
    steps = {(step.group, step.buildings): step for step in ranking}
    printed = {"light blue": {5: 21.60, 4: 19.68}, "brown": {5: 9.68, 4: 9.24, 3: 7.92, 2: 2.64, 1: 0.79}}
    for group, gains in printed.items():
        for buildings, gain in gains.items():
            name = f"income gained by {group}'s step to {STREET_LEVELS[buildings + 1]}"
            ours = steps[group, buildings].gain
            yield Figure(sources.FRONTIER_THEORY, name, gain, ours, printed_to(2), note=_ARTICLE_STEPS)
    rate = {key: step.gain / step.cost for key, step in steps.items()}
    ahead = sum(rate["light blue", level] > rate["brown", level] for level in range(1, HOTEL + 1))
    name = "levels, of 5, at which light blue gains more per dollar than brown does at the same level"
    note = (
        f"{_ARTICLE_STEPS} It isn't ahead step against step: its first two, which the article's table leaves "
        f"out, gain {rate['light blue', 1]:.3f} and {rate['light blue', 2]:.3f} per dollar, and brown's "
        f"third gains {rate['brown', 3]:.3f}."
    )
    yield Figure(sources.FRONTIER_THEORY, name, 5, ahead, 0, note=note)


def _article_growth(board: Board, landing: pl.DataFrame) -> Iterator[Figure]:
    positions, per_turn = board.groups()["orange"], _by_square(landing, "leave", "per_turn")
    streets, exact = [board.streets()[at] for at in positions], [per_turn[at] for at in positions]
    for cash, stated in ((0, 307), (500, 5557), (1000, 7675)):
        name = f"growth NPV of orange with ${cash}"
        theirs, gross, net = (
            growth_npv(streets, odds, 3, cash, board.rules, count_building_costs=pays).npv
            for odds, pays in (([0.028807, 0.030400, 0.030497], False), (exact, False), (exact, True))
        )
        as_stated = Figure(sources.FRONTIER_THEORY, name, stated, theirs, printed_to(0), note=_ARTICLE_GROWTH)
        yield as_stated
        note = (
            "The article's odds miss landings in the middle of a turn, and it never pays for its buildings. "
            f"Exact odds alone give {gross:,.0f}, and paying for buildings takes that to {net:,.0f}."
        )
        figure = f"{name}, by exact odds and less its buildings"
        yield replace(as_stated, figure=figure, computed=net, status="differs", note=note)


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
    return dict(rows.filter(jail_policy="leave", level=level).select(by, "income_per_roll").collect().rows())


RECIPES = [
    Recipe(Board, [REPRODUCTIONS], classic_figures, only="us-classic", reads=[LANDING]),
    Recipe(
        Board,
        [REPRODUCTIONS],
        markovopoly_figures,
        only="markovopoly",
        reads=[LANDING, PROPERTY_EPT, GROUP_EPT],
    ),
    Recipe(Board, [REPRODUCTIONS], four_sided_figures, only="euler-four-sided", reads=[LANDING]),
]
