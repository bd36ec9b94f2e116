"""`gamecore replay`: a record in words."""

from __future__ import annotations

from argparse import Namespace

import gamecore
from gamecore.draw.table import table_of
from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.lessons.timeline import Timeline
from gamecore.words.errors import one_of
from gamecore.words.terminal import tell
from gamecore.words.text import join, phrase


def viewer_of(game: Game, view: str) -> Viewer:
    """Here players count from 1, as they do on the boards and in the narration."""
    viewers: dict[str, Viewer] = {str(n + 1): n for n in range(game.rules.players(game.start))}
    viewers.update(public="public", all="all")
    return viewers[one_of(view, viewers, phrase("cli.view"))]


def replay(options: Namespace) -> None:
    game = gamecore.load(options.file)
    timeline, book = Timeline(game, viewer_of(game, options.view or "public")), game.rules.book
    tell(game.rules.title)
    # Events only: the text of a move may hold a secret, such as the cards that were dealt.
    shown = None
    for moment in timeline.moments:
        if moment.event is None:
            continue
        if moment.clock != shown:
            number, phase = shown = moment.clock
            print(f"\n{book.word('round').say().capitalize()} {number} · {book.word(phase)}")
        tell(f"  {moment.event!r}" if options.rules else f"  {moment.event}")
    print()
    if game.over:
        tell(join(filter(None, table_of(game.rules).result(timeline.view(timeline.last))), " · "))
    else:
        tell(phrase("cli.game-unfinished"))
