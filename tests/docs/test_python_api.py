import doctest

import pytest

import boardmath
from tests.docs.pages import page


# With the other tests of bots, so that one worker compiles the code that answers them.
@pytest.mark.xdist_group("bot")
def test_the_manual_covers_the_api_and_its_examples_are_true():
    text = page("docs/reference/python-api.md")
    methods = [name for name in vars(boardmath.Bot) if not name.startswith("_")]
    assert [name for name in [*boardmath.__all__, *methods] if f"`{name}" not in text] == []
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "python-api.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried > 10
    assert failed == 0
