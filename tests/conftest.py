import sys

import pytest

import gamecore
from gamecore.engine import registry

pytest.register_assert_rewrite("gamecore.kit.conformance")


@pytest.fixture(autouse=True)
def no_widget_hides_an_error():
    """A callback's exception never reaches the test, so look at what the boundary caught."""
    yield
    caught = []
    if base := sys.modules.get("gamecore.widgets.frame.base"):
        base.close_all()  # or each later test would pay for updating them
        caught, base.unexpected[:] = list(base.unexpected), []
    gamecore.set_language("en")
    assert not caught


@pytest.fixture(autouse=True)
def no_game_stays_registered():
    known = dict(registry._GAMES)
    yield
    registry._GAMES.clear()
    registry._GAMES.update(known)
