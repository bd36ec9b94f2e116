"""How long a hint takes on the site: at every third choice of one of `greedy`'s games."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.site import notebook
from tests.site.hosting import hosting, tablet_browser

CELL = """
import statistics, time, gamecore
for name, level, setup in (
    ("skies", "greedy", {}), ("skies", "apprentice", {}), ("skies", "expert", {}),
    ("stellarium", "greedy", {}), ("sillage", "greedy", {"players": 3}),
):
    game, greedy, times = gamecore.new(name, seed=1, **setup), gamecore.bot(name, "greedy"), []
    gamecore.hints(game, bot=level)  # the first one fetches the coach
    for number in range(10_000):
        if game.over:
            break
        if number % 3 == 0 and len(game.legal_moves()) > 1:
            start = time.perf_counter()
            gamecore.hints(game, bot=level)
            times.append(time.perf_counter() - start)
        game.play(greedy.choose(game))
    print(f"{name}, {level}: {statistics.median(times):.2f} s, and {max(times):.2f} s at worst")
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site, own = Path(folder, "site"), notebook(Path(folder, "hints.ipynb"), CELL)
        subprocess.run([sys.executable, "-m", "gamecore", "site", site, "--add", own], check=True)
        with hosting(site) as url, tablet_browser() as browser:
            (page := browser.new_page()).goto(f"{url}/class/hints.html")
            output = page.locator(".jp-OutputArea-output")
            print(output.inner_text(timeout=600_000))
