"""Run All on each lesson that simulates, from starting the kernel to the last cell."""

import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SKIES = "skies/06_strategy"
LESSONS = (SKIES, "stellarium/05_strategy", "sillage/04_strategy", "write_your_own_bot")


def seconds(lesson: str) -> float:
    notebook, start = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4), time.monotonic()
    NotebookClient(notebook).execute()
    return time.monotonic() - start


if __name__ == "__main__":
    # The kernel is whichever `python` comes first.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as empty:
        os.environ.update(NUMBA_CACHE_DIR=empty, GAMECORE_AUTOSAVE="off")
        print(f"{SKIES}, compiling first: {seconds(SKIES):.0f} s", flush=True)
        for lesson in LESSONS:
            print(f"{lesson}: {seconds(lesson):.0f} s", flush=True)
