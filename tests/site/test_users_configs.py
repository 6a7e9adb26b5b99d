"""The site for users' own configs: names that look like code, and boards with little on them."""

import csv
import json
import os

import pytest
import yaml
from playwright.sync_api import expect

from boardmath.site.publishing import publish_site
from tests.projects import CONFIGS, Project
from tests.site.browsing import follow, read_every_page

NAMES = [
    "</script><script>alert(1)</script><img src=x onerror=alert(2)>",
    "{{< include ../../secret.qmd >}} {{ 7 * 7 }} $x$",
    "=HYPERLINK(\"x\") O'Neil\\ '); DROP TABLE meta.build; --",
    "```{python} [a](../b) _c_ | # &amp;",
]
FREE_STREETS = [
    {
        "name": f"Lot{n}",
        "kind": "street",
        "group": n // 2,
        "price": n // 2,
        "house_cost": 5,
        "rents": [n] * 6,
    }
    for n in range(4)
]
FILE_NAME = "Zoë's ..<b> {{< var x >}}"


def hostile_configs():
    board = yaml.safe_load(CONFIGS["village"]) | {"title": NAMES[1], "currency": '"\\<i>'}
    board["balance"] = {"games": 200}
    for street, name in zip([s for s in board["squares"] if s["kind"] == "street"], NAMES, strict=True):
        street |= {"name": name, "group": NAMES[0] if street["group"] == "red" else NAMES[2]}
    bets = [
        {"name": n, "investment": 10, "total_return": 30 + i, "wins_on": [6, 7, 8]}
        for i, n in enumerate(NAMES)
    ]
    pieces = [
        {"player": n, "kind": "city", "hex": [1, 1], "corner": c} for n, c in zip(NAMES, "NS", strict=False)
    ]
    players = [{"name": NAMES[0], "cash": 300, "owns": {NAMES[0]: 0}}, {"name": NAMES[3], "cash": 300}]
    configs = {
        FILE_NAME: board,
        "sweep": {
            "type": "monopoly-sweep",
            "title": NAMES[3],
            "board": FILE_NAME,
            "vary": {"dice": [[2], [3]]},
        },
        "game": {
            "type": "monopoly-position",
            "title": NAMES[0],
            "board": FILE_NAME,
            "games": 200,
            "strategy": "no-trade",
            "players": players,
        },
        "index": {"type": "exchange", "title": NAMES[0], "currency": "<b>", "commodities": bets},
        "island": {
            "type": "catan-board",
            "title": NAMES[2],
            "rows": [["ore 10", "wool 2"]],
            "buildings": pieces,
        },
        "chain": {
            "type": "markov-chain",
            "title": NAMES[3],
            "transitions": {n: {NAMES[0]: 1} for n in NAMES},
        },
        "one-square": {"type": "monopoly-board", "dice": [6], "squares": [{"name": "Go", "kind": "go"}]},
        "free": {"type": "monopoly-board", "rules": {"houses": 0, "hotels": 0}, "squares": FREE_STREETS},
        "desert": {"type": "catan-board", "rows": [["desert", "ore 2"]]},
        "no-change": {"type": "coins", "coins": [7], "up_to": 3},
    }
    return {name: json.dumps(config) for name, config in configs.items()}


@pytest.fixture
def site_of(tmp_path):
    def build(configs):
        project = Project.create(tmp_path / "Zoë's games", configs)
        project.publish()
        publish_site(project.out, print)
        return project.out.site

    return build


def test_names_stay_text_in_pages_file_names_and_downloads(site_of, page):
    site = site_of(hostile_configs())
    texts = read_every_page(page, site)
    for name in NAMES:
        assert name in texts["wheeler-dealer.html"]
        assert name in texts["puzzles.html"]
    assert NAMES[1] in texts["boards.html"]
    assert any(f"They do best with {name}" in text for name in NAMES for text in texts.values())
    assert "turns of opponents, with no houses" in texts["boards/free.html"]
    assert all(set(name) <= set("abcdefghijklmnopqrstuvwxyz0123456789-./") for name in texts)
    page.goto(f"{(site / 'search.html').as_uri()}?q=script+alert")
    expect(page.locator(".results a").first).to_have_text(NAMES[0])
    page.goto(next((site / "positions").glob("*.html")).as_uri())
    follow(page, page.get_by_role("link", name="Open this game"))
    for view, words in ("Game", NAMES[0]), ("Deeds", NAMES[2]), ("Trade", NAMES[0]), ("Players", NAMES[3]):
        page.get_by_role("button", name=view, exact=True).click()
        expect(page.locator(".view")).to_contain_text(words)
    with (site / "downloads" / "monopoly.squares.csv").open(encoding="utf-8-sig", newline="") as file:
        squares = {row["square"] for row in csv.DictReader(file)}
    assert {NAMES[0], NAMES[1], f"'{NAMES[2]}", NAMES[3]} <= squares


def test_a_build_with_no_configs_and_no_way_to_fetch_the_sql_engine_has_a_whole_site(
    site_of, page, tmp_path, monkeypatch, capsys
):
    (tmp_path / "npm").write_text("#!/bin/sh\necho offline >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("boardmath.site.libraries.user_cache", lambda: tmp_path)
    texts = read_every_page(page, site_of({}))
    assert "no SQL page" in capsys.readouterr().out and "couldn’t be fetched" in texts["sql.html"]
    assert "has no Monopoly board" in texts["monopoly.html"]
    assert "0.83 rolls" in texts["catan.html"]
