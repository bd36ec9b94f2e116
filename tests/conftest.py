import sys

import pytest

import gamecore

pytest.register_assert_rewrite("tests.conformance")


@pytest.fixture(autouse=True)
def no_widget_hides_an_error():
    """A callback's exception never reaches the test, so look at what the boundary caught."""
    yield
    gamecore.set_language("en")
    if base := sys.modules.get("gamecore.widgets.base"):
        caught, base.unexpected[:] = list(base.unexpected), []
        assert not caught
