"""What `make` would do about its environment. Nothing is installed: these are dry runs."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("make"), reason="no make")
@pytest.mark.parametrize(("too_old", "remade"), [(1, True), (0, False)])
def test_an_environment_of_too_old_a_python_is_made_anew(tmp_path, too_old, remade):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("pyproject.toml", ".venv/pyvenv.cfg", ".venv/.installed"):
        (tmp_path / name).touch()
    python = tmp_path / ".venv/bin/python"
    python.write_text(f'#!/bin/sh\ncase "$2" in *version_info*) exit {too_old};; esac\n')
    python.chmod(0o755)
    command = ["make", "--dry-run", "-f", ROOT / "Makefile", "lab"]
    plan = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert ("venv --clear" in plan, "pip install" in plan) == (remade, remade)
    assert "gamecore lab gamecore-lessons" in plan  # a copy, never the checkout's notebooks
