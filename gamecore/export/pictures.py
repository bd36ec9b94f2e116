"""Slides as a still picture or an animated GIF, each under its sentence."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain

from PIL import Image, ImageOps

from gamecore.draw import picture, theme
from gamecore.draw.scene import HEIGHT, WIDTH, Scene
from gamecore.export.story import Slide, Story
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase, say

MAX_FRAMES = 1_000
_CAPTION = 88
_GIF_SIZE = (WIDTH * 4 // 3, (HEIGHT + _CAPTION) * 4 // 3)
_LAST_FRAME_MS = 4000


def still(story: Story, moment: int | None = None) -> Scene:
    """Each plan at that moment, one under the other. With no moment, how they end."""
    if moment is None and (ending := story.ending()):
        return _framed(story, "", ending)
    page = Scene(WIDTH, (HEIGHT + _CAPTION) * len(story.reels))
    for number, reel in enumerate(story.reels):
        if moment is not None and not 0 <= moment <= reel.last:
            raise GameError(phrase("export.no-such-moment", n=moment, last=reel.last))
        slide = reel.slide(reel.last if moment is None else moment)
        if moment is None and not reel.close:  # a game's last position is wanted whole
            slide = slide._replace(scene=reel.final_board())
        with page.piece(0, number * (HEIGHT + _CAPTION)):
            page.shapes.extend(_framed(story, reel.label, slide).shapes)
    return page


def png(scene: Scene) -> bytes:
    file = io.BytesIO()
    picture.image(scene).save(file, "PNG")
    return file.getvalue()


def gif(story: Story, unit: str, seconds: float) -> bytes:
    """The plans one after the other, with a pause at the end of each, then all their ends."""
    counts = [len(reel.stops(unit)) for reel in story.reels] + [1] * (len(story.reels) > 1)
    if sum(counts) > MAX_FRAMES:
        message = phrase("export.too-many-frames")
        raise GameError(message(n=sum(counts), most=MAX_FRAMES))
    pace = round(seconds * 1000)
    times = [ms for n in counts for ms in [*[pace] * (n - 1), max(pace, _LAST_FRAME_MS)]]
    frames, file = _frames(story, unit), io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0)
    return file.getvalue()


def _frames(story: Story, unit: str) -> Iterator[Image.Image]:
    slides = ((reel.label, slide) for reel in story.reels for slide in reel.slides(unit))
    ending = story.ending()
    for label, slide in chain(slides, [("", ending)] if ending else []):
        drawn = picture.image(_framed(story, label, slide))
        smooth = ImageOps.pad(drawn, _GIF_SIZE, Image.Resampling.HAMMING, theme.GROUND)
        yield smooth.quantize(255, Image.Quantize.FASTOCTREE)


def _framed(story: Story, label: Text | str, slide: Slide) -> Scene:
    page = Scene(WIDTH, slide.scene.height + _CAPTION)
    heading = join(filter(None, [story.title, label, slide.clock]), " · ")
    page.text(12, 14, heading, 12, theme.MUTED, align="left", bold=True, fit=WIDTH - 24)
    colour = theme.DANGER if slide.refused else theme.INK
    brief = len(theme.wrap(say(slide.sentence), WIDTH - 24, 15)) <= 3
    size, lines = (15, 3) if brief else (12, 4)
    page.paragraph(12, 20 + size, slide.sentence, WIDTH - 24, size, colour, lines=lines)
    with page.piece(0, _CAPTION):
        page.shapes.extend(slide.scene.shapes)
    return page
