"""The smallest panel with one of each control. It lists what it was made to do."""

import time
from pathlib import Path

import ipywidgets as w

from gamecore.draw.scene import TALL, Scene
from gamecore.store import store
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame.base import Panel, row

GO_ON = Path("go-on")


def scene_of(size=(900, 440), turn=0):
    scene = Scene(*size)
    for number, key in enumerate(["left", "right"]):
        x = 20 + 200 * number
        scene.rect(x, 20, 180, 100, "#5aa9f5")
        scene.text(x + 90, 70, f"{key} {turn}", 30)
        scene.area(key, x, 20, 180, 100, f"About {key}.", move=f"{key}{turn}")
    for shade in range(256):
        scene.rect(shade, 200, 1, 20, f"#{shade:02x}8080")
    return scene


class Probe(Panel):
    def __init__(self):
        super().__init__()
        self.done, self.turn = [], 0
        self.board = BoardView(self, lambda area: self.did(area and area.move), tall=TALL)
        self.list, self.kept = w.HTML(), w.HTML()
        self.box = self.text_box("Type", self.typed)
        self.lay_out(
            self.board.canvas,
            row(
                self.button("Once", lambda: self.did("once")),
                self.button("Many", lambda: self.did("many"), repeats=True),
                self.button("Slow", self.slow),
                self.button("Refuse", lambda: self.tell("No way.", "wrong")),
                self.button("Think", lambda: self.background(self.think(), self.did)),
                self.button("Keep", lambda: store().put("work/mine", "é\n1")),
                self.tick("Tick", lambda _: self.did("tick")),
                self.upload("Open", print),
                self.box,
            ),
            self.list.add_class("done"),
            self.kept.add_class("kept"),
            self.notice,
            self.board.tip,
        )
        self.follow_store()

    def did(self, what):
        self.done.append(str(what))

    def slow(self):
        """Holds the kernel up until the test lets it go on."""
        while not GO_ON.exists():
            time.sleep(0.01)
        GO_ON.unlink()
        self.did("slow")

    def typed(self, text):
        self.did(text)
        self.box.value = ""

    def think(self):
        """Keeps the processor busy until a click gets through."""
        count = len(self.done)
        while len(self.done) == count:
            time.sleep(0.01)
            yield
        return "thought"

    def picture(self):
        return scene_of()

    def refresh(self):
        self.board.show(scene_of(self.board.size, self.turn))
        self.list.value = f"[{' '.join(self.done)}]"
        self.kept.value = str(sorted(e[:2] for e in store().entries("work/")))
