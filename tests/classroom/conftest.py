import shutil

import pytest

from gamecore import store as stores
from tests.classroom.staging import EXERCISE


@pytest.fixture(autouse=True)
def empty_journal():
    stores._store_in.cache_clear()


@pytest.fixture
def on_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path / "autosave"))
    return tmp_path / "autosave"


@pytest.fixture
def folder(tmp_path):
    """For a class's files, with the teacher's exercise."""
    (tmp_path / "class").mkdir()
    shutil.copy(EXERCISE, tmp_path / "class")
    return tmp_path / "class"
