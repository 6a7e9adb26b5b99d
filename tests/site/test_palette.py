import pytest

from boardmath.site import palette


@pytest.mark.parametrize(
    ("name", "color"),
    [
        ("Red", "#d0182b"),
        ("Sky-Blue", "#87ceeb"),
        ("the teal group", "#008080"),
        ("dark pink", "#70435c"),
        ("#0a7", "#00aa77"),
    ],
)
def test_a_group_that_is_named_for_a_color_gets_it(name, color):
    assert palette.colors_for(["harbor", name])[name] == color


def test_a_pinned_name_keeps_its_color_to_the_end_of_the_page():
    with palette.one_page():
        palette.pin(["Ann", "Bob"])
        assert palette.colors_for(["Bob"])["Bob"] == palette.SERIES[1]
    assert palette.colors_for(["Bob"])["Bob"] == palette.SERIES[0]
