import asyncio
import sys

import pytest

import gamecore
from gamecore import store
from gamecore.engine import registry

pytest.register_assert_rewrite("gamecore.kit.conformance")

SLOW = ("analysis", "browser", "classroom", "cli", "site", "widgets")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test` has the rules, the lessons and one browser file. `make test-all` has the rest."""
    for item in items:
        folder = item.path.parent
        if folder.parent.name == "tests" and folder.name in SLOW and item.path.stem != "test_quick":
            item.add_marker(pytest.mark.slow)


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
def no_save_reaches_another_test():
    store._store_in.cache_clear()


@pytest.fixture(autouse=True)
def no_game_stays_registered():
    known = dict(registry._GAMES)
    yield
    registry._GAMES.clear()
    registry._GAMES.update(known)


@pytest.fixture(autouse=True)
def no_stray_event_loop(request):
    """Playwright leaves its loop marked as running, and a widget would wait on it for ever."""
    if {"browser", "tablet"} & set(request.fixturenames):
        yield
        return
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)
