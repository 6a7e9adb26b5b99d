"""Published figures are checked on the configs that they describe, and only on those."""

import shutil

import pytest

from boardmath.core import bundled
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.dataset import pins
from boardmath.dataset.build import open_build
from boardmath.dataset.output_folder import OutputFolder
from boardmath.games import CATALOG


def test_the_pins_are_those_of_the_built_in_configs():
    assert pins.pinned() == pins.current(), "if the figures should hold: python -m boardmath.dataset.pins"


@pytest.fixture
def edit_built_in(tmp_path, monkeypatch):
    copy = shutil.copytree(bundled.CONFIGS, tmp_path / "configs")
    monkeypatch.setattr(bundled, "CONFIGS", copy)

    def edit(name, old, new):
        (file,) = copy.rglob(f"{name}.yaml")
        assert old in file.read_text(encoding="utf-8")
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    return edit


def failures_and_notices(name, folder):
    notices = []
    with open_build([CATALOG.builtin(name)], OutputFolder(folder / "out"), notices.append) as build:
        return [each.statement for each in build.check(REPRODUCTIONS) if not each.passed], notices


def test_an_edited_built_in_passes_without_its_figures_and_says_so(edit_built_in, tmp_path):
    edit_built_in("euler-four-sided", "[4, 4]", "[3, 3]")
    failures, (notice,) = failures_and_notices("euler-four-sided", tmp_path)
    assert failures == []
    assert notice.startswith("euler-four-sided differs")
    assert notice.endswith("left out of meta.reproductions.")


def test_editing_a_board_unpins_the_games_played_on_it_but_a_new_title_does_not(edit_built_in):
    edit_built_in("us-classic", "title: Monopoly", "title: Ours")
    assert pins.current() == pins.pinned()
    edit_built_in("us-classic", "[6, 6]", "[4, 4]")
    assert not pins.is_as_published(CATALOG.builtin("four-strategies"))


def test_a_wrong_figure_for_an_unedited_config_still_fails(tmp_path, monkeypatch):
    honest = Recipe.run

    def wrong(recipe, *arguments):
        made = honest(recipe, *arguments)
        return (
            {t: rows.with_columns(rows["computed"] + 1) for t, rows in made.items()} if recipe.only else made
        )

    monkeypatch.setattr(Recipe, "run", wrong)
    assert failures_and_notices("weather", tmp_path) == ([REPRODUCTIONS.laws[0].statement], [])
