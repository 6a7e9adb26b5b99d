"""The README's figures are those of the dataset, or of the page that gives a benchmark's method."""

import re
import tomllib

import pytest

from boardmath.dataset.reading import open_dataset
from tests.docs.pages import BUILD, in_one_line, needs_build, page, section, table_in

README = page("README.md")
PREAMBLE, *HEADLINES = map(in_one_line, re.split(r"(?m)^- ", section(README, "Headline figures")))
WORDS = "two|three|four|five|six|seven|eight|nine|ten|half|twice"


def figures_in(text):
    """Its numbers, in digits or words, and the strategies that they are for."""
    return re.findall(rf"\d+(?:[.,]\d+)*%?|\b(?:{WORDS})\b|`[\w-]+`", text)


def first_row(query):
    with open_dataset(BUILD / "boardmath.duckdb") as dataset:
        return dataset.execute(query).fetchone()


def landing(headline):
    street, share = first_row("""
        SELECT square, per_roll FROM monopoly.landing
        JOIN (SELECT board, position, kind FROM monopoly.squares) USING (board, position)
        WHERE board = 'us-classic' AND jail_policy = 'leave' AND kind = 'street' ORDER BY per_roll DESC""")
    group, level = first_row("""
        SELECT color_group, level FROM monopoly.group_ept
        WHERE board = 'us-classic' AND jail_policy = 'leave' AND level = '3 houses' ORDER BY payback_turns""")
    assert f"{street}, the busiest street" in headline
    assert f"{group} pays back soonest" in headline
    return f"{share:.2%} {level}"


def unfinished(headline):
    players, rate, low, high, rounds, games, seed = first_row("""
        SELECT players, unfinished_rate, unfinished_rate_ci_low, unfinished_rate_ci_high,
               max_rounds, games, seed
        FROM monopoly.tournaments WHERE tournament = 'classic-games/players=4,strategy=no-trade'""")
    return f"{players} {rate:.1%} {100 * low:.1f} {100 * high:.1f} {rounds} {games:,} {seed}"


def sources(headline):
    """As the site counts them, so that the two can't differ."""
    answer = re.sub(r"<[^>]*>", "", (BUILD / "site" / "checked-against.html").read_text(encoding="utf-8"))
    counts = re.search(r"figures of (\d+) sources again.*?agree throughout with (\d+)", in_one_line(answer))
    return " ".join(counts.groups())


def rebalancing(headline):
    headings, *rows = table_in(section(page("docs/methods/balancing.md"), "Measured results"))
    spread = dict(zip(headings, next(row for row in rows if row[0] == "Classic"), strict=True))
    gaps = {name.strip("`"): [*map(int, cell.split("→"))] for name, cell in spread.items() if name[0] == "`"}
    before, after = (max(each) for each in zip(*gaps.values(), strict=True))
    assert len(gaps) == 5 and abs(gaps["expert"][0] - gaps["expert"][1]) <= 2
    return f"{before} {after} five `expert`"


def monopoly_strength(headline):
    headings, *rows = table_in(section(page("docs/methods/monopoly-strategies.md"), "How strong they are"))
    wins = next(row[2] for row in rows if row[:2] == ["`expert`", "`frontier`"])
    return f"`expert` {wins} {headings[1]} `frontier`"


def catan_strength(headline):
    text = in_one_line(section(page("docs/methods/catan-games.md"), "Against Catanatron"))
    rivals, wins = re.search(r"Against (\w+) of .*?(wins .*?\))", text).groups()
    return f"{wins} {rivals}"


# Each gives all the figures of the headline with these words, in their order.
FROM_THE_DATASET = {"busiest street": landing, "never trade": unfinished, "published sources": sources}
FROM_A_PAGE = {"Rebalancing": rebalancing, "next best": monopoly_strength, "AlphaBeta": catan_strength}
CHECKS = FROM_THE_DATASET | FROM_A_PAGE


def test_every_headline_has_one_check():
    assert figures_in(PREAMBLE) == ["95%"]
    assert [each for each in HEADLINES if sum(words in each for words in CHECKS) != 1] == []


@pytest.mark.parametrize(
    "words", [*(pytest.param(each, marks=needs_build) for each in FROM_THE_DATASET), *FROM_A_PAGE]
)
def test_a_headline_has_the_true_figures_and_no_others(words):
    (headline,) = (each for each in HEADLINES if words in each)
    assert figures_in(headline) == figures_in(CHECKS[words](headline))


def test_the_versions_of_python():
    oldest, newest = re.search(r"Python 3\.(\d+) to 3\.(\d+)", README).groups()
    allowed = tomllib.loads(page("pyproject.toml"))["project"]["requires-python"]
    assert allowed == f">=3.{oldest},<3.{int(newest) + 1}"


def test_the_time_of_a_first_build():
    said = re.search(r"first build takes (\w+) or (\w+) minutes", in_one_line(README)).groups()
    least, most = (2 + WORDS.split("|").index(word) for word in said)
    measured = re.search(
        r"first default build takes (\d+) s", in_one_line(page("docs/methods/performance.md"))
    )
    assert least <= int(measured[1]) / 60 <= most
