"""Slides as a still picture or an animated GIF, each under its sentence."""

from __future__ import annotations

import io
from collections.abc import Iterator

from PIL import Image

from gamecore.draw import picture, theme
from gamecore.draw.scene import HEIGHT, WIDTH, Scene
from gamecore.export.story import Reel, Slide, Story
from gamecore.words.errors import GameError
from gamecore.words.text import join, phrase, say

MAX_FRAMES = 1_000
_CAPTION = 72
_GIF_SIZE = (WIDTH * 4 // 3, (HEIGHT + _CAPTION) * 4 // 3)
_LAST_FRAME_MS = 4000


def still(story: Story, moment: int | None = None) -> Scene:
    """Each plan at that moment (or at its end), one under the other."""
    page = Scene(WIDTH, (HEIGHT + _CAPTION) * len(story.reels))
    for number, reel in enumerate(story.reels):
        if moment is not None and not 0 <= moment <= reel.last:
            message = phrase("export.there-is-no-moment-n")
            raise GameError(message(n=moment, last=reel.last))
        slide = reel.slide(reel.last if moment is None else moment)
        with page.piece(0, number * (HEIGHT + _CAPTION)):
            page.shapes.extend(_framed(story, reel, slide).shapes)
    return page


def png(scene: Scene) -> bytes:
    file = io.BytesIO()
    picture.image(scene).save(file, "PNG")
    return file.getvalue()


def gif(story: Story, unit: str, seconds: float) -> bytes:
    """The plans one after the other, with a pause at the end of each."""
    counts = [len(reel.stops(unit)) for reel in story.reels]
    if sum(counts) > MAX_FRAMES:
        message = phrase("export.that-makes-n-frames")
        raise GameError(message(n=sum(counts), most=MAX_FRAMES))
    pace = round(seconds * 1000)
    times = [ms for n in counts for ms in [*[pace] * (n - 1), max(pace, _LAST_FRAME_MS)]]
    frames, file = _frames(story, unit), io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0)
    return file.getvalue()


def _frames(story: Story, unit: str) -> Iterator[Image.Image]:
    for reel in story.reels:
        for slide in reel.slides(unit):
            drawn = picture.image(_framed(story, reel, slide))
            smooth = drawn.resize(_GIF_SIZE, Image.Resampling.HAMMING)
            yield smooth.quantize(255, Image.Quantize.FASTOCTREE)


def _framed(story: Story, reel: Reel, slide: Slide) -> Scene:
    page = Scene(WIDTH, HEIGHT + _CAPTION)
    heading = join(filter(None, [story.title, reel.label, slide.clock]), " · ")
    page.text(12, 14, heading, 12, theme.MUTED, align="left", bold=True, fit=WIDTH - 24)
    colour = theme.DANGER if slide.refused else theme.INK
    brief = len(theme.wrap(say(slide.sentence), WIDTH - 24, 15)) <= 2
    size, lines = (15, 2) if brief else (11.5, 3)
    page.paragraph(12, 22 + size, slide.sentence, WIDTH - 24, size, colour, lines=lines)
    with page.piece(0, _CAPTION):
        page.shapes.extend(slide.scene.shapes)
    return page
