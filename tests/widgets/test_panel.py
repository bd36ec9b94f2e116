"""The foundation of the widgets, without a browser."""

import asyncio
import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import gamecore
from gamecore.draw import parts
from gamecore.store import store
from gamecore.widgets.frame import base
from gamecore.words.errors import GameError
from gamecore.words.text import Text
from tests.widgets.probe import Probe


def press(probe, **changes):
    """As the script reports a click on the left area."""
    ((address, board),) = probe.page.boards.items()
    click = {"at": [0.1, 0.1], "version": board["version"], "touch": False, "again": False}
    probe.page.receive({"to": address, "kind": "press", **click, **changes})


def test_a_click_made_before_the_board_changed_does_nothing():
    probe = Probe()
    ((_, seen),) = probe.page.boards.items()
    probe.act(setattr, probe, "turn", 1)  # as when a bot moves
    press(probe, version=seen["version"])
    press(probe, again=True)
    assert probe.done == []
    press(probe)
    assert probe.done == ["left1"]


def test_a_tap_confirms_only_the_move_that_was_previewed():
    probe = Probe()
    press(probe, touch=True)
    probe.act(setattr, probe, "turn", 1)
    press(probe, touch=True)
    assert probe.done == [] and "Tap it again" in probe.board.tip.value
    for _ in range(2):
        press(probe, touch=True, again=True)
    assert probe.done == ["left1"] and "Tap it again" not in probe.board.tip.value


def test_a_tap_on_the_words_tap_again_confirms_too():
    probe = Probe()
    press(probe, touch=True)
    scene = probe.board.scene
    x, y = parts.callout(copy.deepcopy(scene), scene.areas[0].box, "Tap again").centre
    scene.area("under the words", x - 5, y - 5, 10, 10, move="other")
    press(probe, touch=True, at=[x / scene.width, y / scene.height])
    assert probe.done == ["left0"]


def test_jobs_take_turns_pause_and_can_be_cancelled():
    probe = Probe()

    def work(name, pause=None):
        for step in range(2):
            probe.did(f"{name}{step}")
            yield pause
        return name

    async def lesson():
        probe.background(work("paused", 3600), probe.did)
        probe.background(work("never"), probe.did).cancel()
        jobs = [probe.background(work(name), probe.did) for name in "ab"]
        assert probe.done == []
        while any(job.running for job in jobs):
            await asyncio.sleep(0.001)

    # On a thread, since Playwright leaves a loop running on this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, lesson()).result()
    assert probe.done == ["paused0", "a0", "b0", "a1", "b1", "a", "b"]
    probe.wait()
    assert probe.done[-2:] == ["paused1", "paused"]


@pytest.mark.parametrize("error", [GameError(Text("No way.", "Non.")), ValueError("No way.")])
def test_a_job_that_fails_says_so_and_promises_nothing(error):
    def work():
        yield
        raise error

    probe = Probe()
    probe.background(work(), probe.did).wait()
    assert "No way." in probe.notice.value and "lost" not in probe.notice.value
    assert probe.done == []
    assert base.unexpected == ([] if isinstance(error, GameError) else [error])
    base.unexpected.clear()


def test_a_save_that_fails_is_told_until_one_succeeds(tmp_path, monkeypatch):
    (blocked := tmp_path / "saves").write_text("a file, where the folder should be")
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(blocked))
    probe = Probe()
    probe.act(store().put, "work/a", "1")
    assert "automatic save failed" in probe.notice.value
    blocked.unlink()
    probe.act(store().put, "work/b", "2")
    assert probe.notice.value == ""


def test_my_work_opens_by_saying_that_its_folder_cannot_be_read(tmp_path, monkeypatch):
    (blocked := tmp_path / "saves").write_text("a file, where the folder should be")
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(blocked))
    assert "cannot be read" in gamecore.my_work().notice.value


def test_a_cell_releases_the_boards_that_it_replaces_and_a_tool_gets_pictures():
    client = NotebookClient(nbformat.v4.new_notebook(), store_widget_state=False)

    def run(name, code):
        client.nb.cells = [nbformat.v4.new_code_cell(code, id=name)]
        return client.execute_cell(client.nb.cells[0], 0).outputs

    with client.setup_kernel():
        plain = client.kc.session.msg

        def as_jupyterlab(*args, **options):
            return {**plain(*args, **options), "metadata": {"cellId": client.nb.cells[0].id}}

        client.kc.session.msg = as_jupyterlab
        run("make", "import gamecore, ipywidgets; kept = gamecore.play('skies')")
        counts = []
        for _ in range(3):
            run("show", "kept")
            (output,) = run("again", "gamecore.play('skies')")
            saved = nbformat.v4.new_notebook(cells=client.nb.cells)
            (count,) = run("count", "print(len(ipywidgets.widgets.widget._instances))")
            counts.append(int(count.text))
        assert counts == counts[:1] * 3
        assert set(output.data) == {"image/png", "text/plain"}
        page, _ = HTMLExporter().from_notebook_node(saved)
        assert output.data["image/png"].strip() in page and "widget-view" not in page
        run("check", "assert kept.widget.comm and kept.board.canvas.comm")


def test_a_board_needs_neither_pillow_nor_matplotlib_nor_a_thread():
    code = """
import sys, threading
sys.modules.update(PIL=None, matplotlib=None)
import gamecore
board = gamecore.play("sillage", bots=[None, "greedy"])
board.wait()
assert "<svg" in board._repr_mimebundle_()[0]["image/svg+xml"]
assert threading.active_count() == 1
"""
    subprocess.run([sys.executable, "-c", code], check=True)
