"""In a notebook, `gamecore.simulate?` is the manual: so it is complete, and its examples run."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import gamecore
from gamecore.bots.view import View

PACKAGE = Path(gamecore.__file__).parent
PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in map(
        import_module, ["gamecore", *(f"gamecore.{g}" for g in ("skies", "stellarium", "sillage"))]
    )
    for name in module.__all__
}
GAME = """legal_moves play undo redo can_undo can_redo over winners player position events moves
record save outcomes fork rematch"""
VIEW = "position facts after moves over winners outcomes sample rng to_move seen_by"
MEMBERS = {
    f"{kind.__name__}.{name}": getattr(kind, name)
    for kind, names in ((gamecore.Game, GAME), (View, VIEW))
    for name in names.split()
}
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("name", [*PUBLIC, *MEMBERS])
def test_a_public_name_explains_each_argument(name):
    thing = (PUBLIC | MEMBERS)[name]
    assert thing.__doc__
    assert name in MEMBERS or ">>> " in thing.__doc__
    if inspect.isfunction(thing):
        for argument in inspect.signature(thing).parameters.keys() - {"self"}:
            assert re.search(rf"^ +[*\w, ]*\b{argument}\b[*\w, ]*:", thing.__doc__, re.M), argument


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    ran = doctest.testmod(
        import_module(module), extraglobs={"gamecore": gamecore}, optionflags=flags
    )
    assert ran.attempted and not ran.failed
