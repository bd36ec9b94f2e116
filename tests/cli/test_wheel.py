"""What the wheel holds. `tools/check_install.py` installs it with its dependencies."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    wanted = {
        f"gamecore/{path.relative_to(ROOT).as_posix().removeprefix('gamecore/')}"
        for folder in ("gamecore", "notebooks", "docs")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }
    assert held == wanted
    assert {".ipynb", ".csv", ".toml", ".npz"} <= {Path(name).suffix for name in held}
    code = "from gamecore.lessons import notebooks; print(notebooks.find_lesson('skies'))"
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, text=True)
    assert found.startswith(str(tmp_path / "site/gamecore/notebooks/skies/00_"))
