"""Junior's players have no choices, so its pages give them no advice."""

import re
from functools import partial

from boardmath.dataset.reading import open_dataset
from boardmath.site.downloads import write_downloads
from boardmath.site.links import to_game
from boardmath.site.monopoly import listed_boards
from boardmath.site.project import write_project
from tests.projects import Project

ADVICE = r"(?i)go for|(you|to|money) build|is built|strong player|nobody trades|in jail, players|trade fair"


def test_no_page_says_what_to_go_for_or_build(tmp_path):
    configs = {
        "kids": "extends: junior\nbalance: {games: 50}\n",
        "village": "extends: made-up-village\nrules: {junior: true}\nbalance: {games: 50}\n",
    }
    project, pages = Project.create(tmp_path, configs), tmp_path / "pages"
    project.publish()
    (pages / "assets").mkdir(parents=True)
    with open_dataset(project.out.database) as connection:
        boards = listed_boards(connection)
        files = write_downloads(connection, pages / "downloads", project.out)
        facts = {"row_counts": {each.table: each.rows for each in files}, "tool_boards": boards}
        facts |= {"has_sql": False, "downloads": files, "database_bytes": 1, "puzzles": []}
        facts["game_link"] = partial(to_game, connection, boards)
        write_project(connection, pages, pages, facts)
    assert [each["can_build"] or each["can_play"] for each in boards] == [False, False]
    for page in "boards/kids", "boards/village", "monopoly", "index":
        text = (pages / f"{page}.qmd").read_text(encoding="utf-8")
        assert re.findall(ADVICE, text) == [], page
        assert ("the dice and the cards decide" in text) == (page != "index")
