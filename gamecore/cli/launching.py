"""What the commands that start a server have in common."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from gamecore.words.text import language, language_is_chosen


def use_this_python() -> None:
    """Another Python's "python3" kernel, which has no gamecore, must not come first."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")


def prepare_jupyter() -> None:
    """Have Jupyter find our template and our extension, and start kernels in a chosen language."""
    use_this_python()
    folders = [str(Path(__file__).with_name("jupyter")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    if language_is_chosen():  # or it would displace the one that the reader chose last time
        os.environ["GAMECORE_LANG"] = language()


def merged(
    ours: Mapping[str, object], theirs: Sequence[str], aliases: Mapping[str, str]
) -> list[str]:
    """Jupyter refuses an option given twice, so one of the user's displaces ours."""
    named = [word.lstrip("-").partition("=")[0] for word in theirs if word.startswith("-")]
    taken = [aliases.get(name, name) for name in named]
    return [*(f"--{name}={value}" for name, value in ours.items() if name not in taken), *theirs]
