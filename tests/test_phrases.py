"""The catalogues: every sentence has both languages, the same fields, a use, and no twin inline."""

import ast
import re
import string
from functools import cache
from pathlib import Path

import pytest

import gamecore
from gamecore.words.catalogue import catalogues, entries

PACKAGE = Path(gamecore.__file__).parent


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@cache
def nodes():
    trees = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
    kinds = (ast.Call, ast.Constant, ast.JoinedStr)
    return [(p, n) for p, tree in trees.items() for n in ast.walk(tree) if isinstance(n, kinds)]


def calls(function):
    return [(p, n) for p, n in nodes() if getattr(getattr(n, "func", None), "id", "") == function]


def is_words(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(isinstance(p, ast.Constant) and any(map(str.isalpha, str(p.value))) for p in parts)


@pytest.mark.parametrize("catalogue", sorted(catalogues()))
def test_each_entry_has_both_languages_and_the_same_fields(catalogue):
    for name, (english, french) in entries(catalogue).items():
        assert english.strip() and french.strip(), name
        assert fields(english) == fields(french), name


def test_each_key_in_the_code_is_in_a_catalogue():
    for path, call in calls("phrase"):
        if isinstance(key := call.args[0], ast.Constant):
            catalogue, _, name = key.value.partition(".")
            assert name in entries(catalogue), f"{path}:{call.lineno}"


def test_each_entry_is_used():
    written = {node.value for _, node in nodes() if isinstance(node, ast.Constant)}
    starts = [node.values[0] for _, node in nodes() if isinstance(node, ast.JoinedStr)]
    computed = tuple(s.value for s in starts if isinstance(s, ast.Constant) and "." in s.value)
    pages = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.html"))
    written |= set(re.findall(r"""phrase\(["']([\w.-]+)["'][,)]""", pages))
    script = (PACKAGE / "site/live/web/pupil.js").read_text("utf-8")
    written |= {f"live.pupil-{word}" for word in re.findall(r'"([\w-]+)"', script)}
    computed += tuple(re.findall(r"""phrase\(["']([\w.-]+)["'] ~""", pages))
    keys = [f"{catalogue}.{name}" for catalogue in catalogues() for name in entries(catalogue)]
    keys = [key for key in keys if ".count-of-" not in key]  # test_exercises.py checks those
    assert [key for key in keys if key not in written and not key.startswith(computed)] == []


def test_no_sentence_stands_in_the_code():
    inline = [f"{p}:{call.lineno}" for p, call in calls("Text") if any(map(is_words, call.args))]
    assert inline == []
