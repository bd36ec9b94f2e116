"""What `make` would do about its environment. Nothing is installed: these stop before that."""

import shutil
import subprocess
import sys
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


@pytest.mark.skipif(not shutil.which("make"), reason="no make")
def test_an_intel_mac_with_too_new_a_python_is_told_so(tmp_path):
    pretend = "sys.platform, sys.version_info = 'darwin', (3, 14)\n"
    pretend += "platform.machine = lambda: 'x86_64'"
    python = tmp_path / "python"
    python.write_text(f"#!{sys.executable}\nimport platform, sys\n{pretend}\nexec(sys.argv[2])\n")
    python.chmod(0o755)
    command = ["make", "-f", ROOT / "Makefile", f"PYTHON={python}", ".venv/pyvenv.cfg"]
    made = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)
    assert made.returncode and "Numba needs Python 3.11 to 3.13" in made.stdout
