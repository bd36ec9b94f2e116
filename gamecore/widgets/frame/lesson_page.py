"""The static site keeps one kernel for all its lessons, and calls this between two."""

from __future__ import annotations

import os
import sysconfig
from pathlib import Path

from gamecore import host
from gamecore.widgets.frame.base import close_all
from gamecore.words.text import switch_language

FILES = "gamecore_lessons"
"""The folder, beside the packages, into which the site unpacks a teacher's files."""


def open_lesson(name: str, lang: str) -> None:
    """Leave nothing of the last lesson but the learner's saved work."""
    host.let_none_through()
    close_all()
    host.shell().reset(new_session=False)
    os.environ["GAMECORE_LESSON"] = name
    switch_language(lang)
    folder = Path(sysconfig.get_path("purelib"), FILES, name).parent
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
