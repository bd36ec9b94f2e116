"""A live board redraws only what changes. Pillow, which draws each frame whole, is the judge."""

import random
from itertools import pairwise

import pytest
from PIL import ImageChops

import gamecore
from gamecore.draw import motion, picture
from gamecore.draw.frames import Frame
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus, table_of


def image(shapes):
    scene = Scene()
    scene.shapes = list(shapes)
    return picture.image(scene, 1)


def whole(frame):
    return image(frame.items)


def frame_of(scene):
    return Frame(scene.shapes)


def assert_patch_is_enough(before, after):
    boxes, shapes = after.patch(before)
    board, drawn = whole(before), image(shapes)
    for x, y, w, h in boxes:
        board.paste(drawn.crop((x, y, x + w, y + h)), (x, y))
    assert ImageChops.difference(board, whole(after)).getbbox() is None


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_a_patch_makes_one_frame_into_the_next(name):
    game, rng = gamecore.new(name, seed=3), random.Random(3)
    table, scenes = table_of(game.rules), []
    for _ in range(10):
        scenes.append(table.scene(game.state, Focus("all", game.legal_moves())))
        game.play(rng.choice(game.legal_moves()))
    frames = [Frame()]
    for before, after in pairwise(scenes):
        for beat in motion.slide(before, after):
            frames += [Frame(beat.start), Frame(beat.end)]
        frames.append(frame_of(after))
    for before, after in pairwise(frames):
        assert_patch_is_enough(before, after)


def test_a_change_of_order_alone_is_redrawn_and_nothing_else():
    first, second = Scene(), Scene()
    for scene, colours in ((first, ["#ff0000", "#0000ff"]), (second, ["#0000ff", "#ff0000"])):
        scene.circle(500, 300, 5, "#00ff00")
        for colour in colours:
            scene.rect(25, 45, 30, 10, colour)
    boxes, shapes = frame_of(second).patch(frame_of(first))
    assert boxes == [(20, 40, 40, 20)]
    assert [shape.fill for shape in shapes[1:]] == ["#0000ff", "#ff0000"]
    assert frame_of(first).patch(frame_of(first)) == ([], [])
