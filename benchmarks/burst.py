"""A class arrives at once under `gamecore show`: is every page whole, and how long is the wait?

python -m benchmarks.burst [VISITORS [LESSON]]. The default is 30 on "skies/02". It fails if a
page lacks a board that a lone visitor gets, or if a kernel outlives its visitor.
"""

import statistics
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from gamecore.cli.voila_server import UNCLAIMED_SECONDS
from tests.browser.driver import free_port, serving


def visit(url: str) -> tuple[int, float]:
    """The widgets on the page, and the seconds that it took."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    start = time.perf_counter()
    with direct.open(url, timeout=600) as reply:
        return reply.read().count(b"widget-view+json"), time.perf_counter() - start


def kernels() -> list[psutil.Process]:
    return [kernel for server in psutil.Process().children() for kernel in server.children()]


def main(visitors: int, lesson: str, log: Path) -> bool:
    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [sys.executable, "-m", "gamecore", "show", lesson]
    with serving([*command, "--no-browser", f"--port={port}"], f"{url}/voila/tree", log):
        boards, alone = visit(url)
        with ThreadPoolExecutor(visitors) as room:
            found, waits = zip(*room.map(visit, [url] * visitors), strict=True)
        memory = statistics.median(kernel.memory_info().rss for kernel in kernels()) / 1e6
        print(f"{lesson}: {found.count(boards)} of {visitors} pages have all {boards} widgets")
        print(f"alone {alone:.0f} s; together {statistics.median(waits):.0f} s", end=" ")
        print(f"(median), {max(waits):.0f} s (last); {memory:.0f} MB a kernel", flush=True)
        deadline = time.monotonic() + 1.5 * UNCLAIMED_SECONDS  # no page here ever connects
        while kernels() and time.monotonic() < deadline:
            time.sleep(1)
        print(f"{len(kernels())} kernels left behind")
        return boards > 0 and set(found) == {boards} and not kernels()


if __name__ == "__main__":
    count, name = [*sys.argv[1:], *["30", "skies/02"][len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(int(count), name, Path(scratch, "log")))
