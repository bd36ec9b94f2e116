"""A worked example for paper: a picture for each move of each plan, then how the plans end."""

from __future__ import annotations

from gamecore.draw import picture
from gamecore.export.page import escape
from gamecore.export.story import Slide, Story


def storyboard(story: Story) -> str:
    parts = [f"<p><b>{escape(story.title)}.</b> {escape(story.intro)}</p>"]
    shown = None
    for reel in story.reels:
        start, *moves = reel.slides("move")
        if start.view != shown:  # most plans share their start
            parts.append(_figure(start))
            shown = start.view
        if reel.label:
            parts.append(f"<h4>{escape(reel.label)}</h4>")
        parts += map(_figure, moves)
    if ending := story.ending():
        parts.append(_figure(ending))
    return f'<section class="storyboard">{"".join(parts)}</section>'


def _figure(slide: Slide) -> str:
    caption = escape(slide.sentence)
    if slide.rule:
        cited = f"{escape(slide.rule.title)} · {escape(slide.rule.source)}"
        caption += f' <span class="quiet">[{cited}]</span>'
    if slide.refused:  # the board has not changed
        return f'<p class="refused">✗ {caption}</p>'
    image = f'<img alt="{escape(slide.clock)}" src="{picture.svg_url(slide.scene)}">'
    return f"<figure><figcaption>{caption}</figcaption>{image}</figure>"
