"""A result in words: a title, a small table of estimates, and what to bear in mind."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gamecore.engine.phased import PhasedRules
from gamecore.formats.packs import Pack
from gamecore.simulation.matches import Match
from gamecore.simulation.measures import LEVEL, Measure, Words, percent
from gamecore.words.text import Text, join, phrase, say

if TYPE_CHECKING:
    import pandas as pd

WINS, SCORE = phrase("simulation.wins"), phrase("simulation.mean-score")
SHARED = phrase("simulation.shared")


class Line(NamedTuple):
    label: Words
    cells: Sequence[Measure | None]


class Summary(NamedTuple):
    title: Text
    warning: Words
    header: Sequence[Words]
    lines: Sequence[Line]
    notes: Sequence[Text]
    caveats: Sequence[Text] = ()
    """The notes that a chart carries too."""
    level: float = LEVEL

    def plain(self, lang: str | None) -> str:
        grid = self._grid(lang)
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        rows = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in grid)
        parts = [self.title, self.warning, *rows, *self.notes, *self.caveats]
        return "\n".join(say(part, lang) for part in parts if part)

    def html(self, lang: str | None) -> str:
        def tag(name: str, words: Words, style: str = "") -> str:
            # Jupyter typesets mathematics between two dollars of one text node.
            text = html.escape(say(words, lang)).replace("$", "<span>$</span>")
            return f'<{name} style="text-align:left;{style}">{text}</{name}>'

        header, *body = self._grid(lang)
        rows = "".join(f"<tr>{''.join(tag('td', cell) for cell in row)}</tr>" for row in body)
        return (
            tag("div", self.title, "font-weight:bold")
            + (tag("div", self.warning, "font-weight:bold;color:#e5484d") if self.warning else "")
            + '<table style="margin:6px 0;font-size:13px"><thead><tr>'
            + "".join(tag("th", cell) for cell in header)
            + f"</tr></thead><tbody>{rows}</tbody></table>"
            + tag("div", join([*self.notes, *self.caveats]), "font-size:12px;opacity:0.8")
        )

    def frame(self, lang: str | None) -> pd.DataFrame:
        import pandas as pd

        rows = [
            (say(line.label, lang), say(measure, lang), cell.value, cell.low, cell.high)
            for line in self.lines
            for measure, cell in zip(self.header, line.cells, strict=True)
            if cell
        ]
        frame = pd.DataFrame(rows, columns=["what", "measure", "value", "low", "high"])
        return frame.set_index(["what", "measure"])

    def _grid(self, lang: str | None) -> list[list[str]]:
        body = [
            [label, *(cell.text if cell else "" for cell in cells)] for label, cells in self.lines
        ]
        return [[say(words, lang) for words in row] for row in [["", *self.header], *body]]


def title(matches: Sequence[Match], bots: Words, games: int, seed: int) -> Text:
    """It names the options that all the matches share."""
    first, *others = ({**m.options, "position": m.position, "pack": _own_pack(m)} for m in matches)
    shared = {key: v for key, v in first.items() if all(o.get(key) == v for o in others)}
    titles = {match.rules.title for match in matches}
    game = titles.pop() if len(titles) == 1 else matches[0].rules.original.title
    staged = phrase("simulation.from-set-position")
    options = [spell_options({**shared, "position": None}), shared.get("position") and staged]
    return phrase(
        "simulation.title",
        what=join([part for part in (game, *options, bots) if part and say(part)], " · "),
        n=count(games),
        games=games,
        each=phrase("simulation.each") if others else "",
        seed=seed,
    )


def warning(done: int, asked: int) -> Words:
    if done < asked:
        return phrase("simulation.partial", done=count(done), asked=count(asked))
    return ""


def notes(match: Match, level: float) -> list[Text]:
    seating = phrase("simulation.rotated" if match.rotate else "simulation.not-rotated")
    seats = [seating, phrase("simulation.shared-wins")] if match.seats > 1 else []
    return [phrase("simulation.in-brackets", level=percent(level)), *seats]


def caveats(matches: Sequence[Match]) -> list[Text]:
    said = [phrase("simulation.practice")] if any(map(_is_practice, matches)) else []
    return [*said, *dict.fromkeys(caveat for match in matches for caveat in match.caveats)]


def spell_options(options: Mapping[str, object]) -> Text:
    def spell(key: str, value: object) -> Text:
        text = str(value)
        if not isinstance(value, Text):
            value = text if len(text) <= 40 else text[:39] + "…"
        return join([key, value], "=")

    return join([spell(key, value) for key, value in options.items() if value is not None], ", ")


def pack_name(rules: PhasedRules, pack: Pack) -> Words:
    """A changed copy of our pack that kept its name must not pass for ours."""
    if pack.name == rules.bundled_pack().name and not rules.is_bundled(pack):
        return phrase("simulation.changed-pack", name=pack.name)
    return pack.name


def count(number: int) -> Text:
    return Text(f"{number:,}", f"{number:,}".replace(",", "\u00a0"))


def _own_pack(match: Match) -> Words | None:
    return None if match.rules.is_bundled(match.pack) else pack_name(match.rules, match.pack)


def _is_practice(match: Match) -> bool:
    return match.rules.is_bundled(match.pack) and "practice" in match.pack.name.lower()
