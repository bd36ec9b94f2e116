"""A result in words: a title, a small table of estimates, and what to bear in mind."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from gamecore.analysis.intervals import Estimate
from gamecore.analysis.matches import Match
from gamecore.words.text import Text, join, phrase, say

Words = Text | str
WINS, SCORE = phrase("analysis.wins"), phrase("analysis.mean-score")
SHARED = phrase("analysis.shared")
INTERVALS = phrase("analysis.in-brackets")
_ROTATED = phrase("analysis.rotated")
_SEATED = phrase("analysis.bots-keep-their-seats")
_TIES = phrase("analysis.shared-win-is-not-counted")
PRACTICE = phrase("analysis.practice")
_PARTIAL = phrase("analysis.partial")


class Line(NamedTuple):
    label: Words
    cells: Sequence[Estimate | None]


class Summary(NamedTuple):
    title: Text
    warning: Words
    header: Sequence[Words]
    lines: Sequence[Line]
    notes: Sequence[Text]

    def plain(self, lang: str | None) -> str:
        grid = self._grid(lang)
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        rows = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in grid)
        parts = [self.title, self.warning, *rows, *self.notes]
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
            + tag("div", join(self.notes), "font-size:12px;opacity:0.8")
        )

    def frame(self, lang: str | None) -> pd.DataFrame:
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
    staged = phrase("analysis.from-set-position")
    options = [spell_options({**shared, "position": None}), shared.get("position") and staged]
    return phrase(
        "analysis.what-n-gameseach-seed-seed",
        what=join(filter(None, [matches[0].rules.title, *options, bots]), " · "),
        n=count(games),
        games=games,
        each=phrase("analysis.each") if others else "",
        seed=seed,
    )


def warning(done: int, asked: int) -> Words:
    return _PARTIAL(done=count(done), asked=count(asked)) if done < asked else ""


def notes(matches: Sequence[Match]) -> list[Text]:
    seats = [_ROTATED if matches[0].rotate else _SEATED, _TIES] if matches[0].seats > 1 else []
    ours = any(not _own_pack(m) and "practice" in m.pack.name.lower() for m in matches)
    return [*seats, PRACTICE] if ours else seats


def spell_options(options: Mapping[str, Any]) -> str:
    def spell(value: Any) -> str:
        text = str(getattr(value, "name", value))
        return text if len(text) <= 40 else text[:39] + "…"

    return ", ".join(f"{key}={spell(v)}" for key, v in options.items() if v is not None)


def count(number: int) -> Text:
    return Text(f"{number:,}", f"{number:,}".replace(",", "\u00a0"))


def _own_pack(match: Match) -> str | None:
    return None if match.rules.is_bundled(match.pack) else str(match.pack.name)
