import pytest

import boardmath


def test_the_public_names_stay():
    assert {"Analysis", "Bot", "InputError", "analyze", "win_chances"} <= set(boardmath.__all__)
    assert all(getattr(boardmath, name) for name in boardmath.__all__)


def test_analyze_gives_the_rows_that_a_build_publishes(first_build):
    town = boardmath.analyze(first_build.configs / "town.yaml")
    assert "monopoly.frontier" in town.tables
    assert town.table("monopoly.frontier").rows() == first_build.sql(
        "FROM monopoly.frontier WHERE board = 'town'"
    )
    with pytest.raises(boardmath.InputError, match=r"did you mean 'monopoly\.landing'"):
        town.table("monopoly.landng")
