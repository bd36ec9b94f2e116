"""Install the last commit as a teacher would, from a wheel and from a git URL, and try it.

Each route gets a new virtual environment outside the checkout, with every dependency.
The route "lowest" takes the oldest version that we allow of each one, which needs Python 3.11.
Name a route ("wheel", "git" or "lowest") to check only that one.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUTES = ("wheel", "git", "lowest")
# The expert of Skies runs compiled, which tries Numba.
PLAY = """
import sys, gamecore
assert gamecore.__file__.startswith(sys.prefix), gamecore.__file__
for name in ("skies", "stellarium", "sillage"):
    game = gamecore.new(name, seed=1, pack=name)
    game.play(gamecore.bot(name, "expert").choose(game))
    game.save(name + ".json")
    gamecore.play(game).still()
    bots = ["expert" if name == "skies" else "greedy"] * game.rules.players(game.state)
    run = gamecore.simulate(name, bots, games=4, seed=1, progress=False)
    assert 0 <= run.win_rate.low <= run.win_rate.high <= 1
"""


class Machine:
    """An empty folder and a new environment, with nothing of the checkout in sight."""

    def __init__(self, home: Path) -> None:
        self.home, self.bin = home, home / "env" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(home / "env", with_pip=True)
        self.env = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
        self.env |= {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_DATA_DIR": str(home / "data")}

    def run(self, program: str, *words: object) -> None:
        command = [str(self.bin / program), *map(str, words)]
        subprocess.run(command, cwd=self.home, env=self.env, check=True, stdout=subprocess.DEVNULL)

    def visit(self, page: str, *words: str) -> tuple[str, str]:
        """Start a server, and give the address and the text of the page that it leads to."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = [self.bin / "gamecore", words[0], "--no-browser", f"--port={port}", *words[1:]]
        log = self.home / "log"
        with log.open("w") as out:
            server = subprocess.Popen(command, cwd=self.home, env=self.env, stdout=out, stderr=out)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            for _ in range(240):
                try:
                    with direct.open(f"http://127.0.0.1:{port}{page}", timeout=300) as reply:
                        return reply.url, reply.read().decode()
                except OSError:
                    if server.poll() is not None:
                        break
                    time.sleep(0.5)
            raise SystemExit(f"gamecore {words[0]} did not answer:\n{log.read_text()}")
        finally:
            server.terminate()
            server.wait(60)


def lowest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    bounds = (re.match(r"([\w-]+)>=([\d.]+)", needed) for needed in project["dependencies"])
    return [f"{bound[1]}=={bound[2]}" for bound in bounds if bound]


def check(route: str, home: Path) -> None:
    machine, source = Machine(home), f"git+{ROOT.as_uri()}"
    if route == "wheel":
        machine.run("python", "-m", "pip", "wheel", "--no-deps", source)
        (source,) = map(str, home.glob("gamecore-*.whl"))
    pins = lowest() if route == "lowest" else []
    machine.run("python", "-m", "pip", "install", "--no-compile", source, *pins)
    for game in ("skies", "stellarium", "sillage"):
        machine.run("gamecore", "pack", "write", game, game)
    machine.run("python", "-c", PLAY)
    machine.run("gamecore", "replay", "skies.json")
    machine.run("gamecore", "export", "sillage.json")
    machine.run("gamecore", "export", "stellarium.json", "board.png")
    machine.run("gamecore", "export", "skies/01", "handout.html")

    token = ["--allow-root", "--IdentityProvider.token=check"]
    url, page = machine.visit("/?token=check", "lab", "lessons", "--", *token)
    assert "/lab/tree/00_start_here.ipynb" in url and "gamecore-awake" in page, url
    start = json.loads((home / "lessons/00_start_here.ipynb").read_text("utf-8"))
    assert start["cells"]
    url, page = machine.visit("/", "show", "skies/01")
    assert "widget-view+json" in page and '"output_type": "error"' not in page, url


if __name__ == "__main__":
    for route in sys.argv[1:] or ROUTES:
        if route not in ROUTES:
            raise SystemExit(__doc__)
        with tempfile.TemporaryDirectory(prefix="gamecore-install-") as folder:
            check(route, Path(folder).resolve())
        print(f"The {route} route works.", flush=True)
