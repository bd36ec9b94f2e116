"""A class's results on the page, with their spreadsheet."""

from __future__ import annotations

import ipywidgets as w

from gamecore.classroom.marking import KEY, OUTCOMES, SIGNS
from gamecore.classroom.results import NOBODY_YET, Results, Sheet
from gamecore.draw.picture import Bundle
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row
from gamecore.words.text import join, phrase


class ResultsView(Panel):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self.description = results, repr(results).strip("<>")
        self.link, self.tables = w.HTML(), w.HTML()
        self.lay_out(row(grow(self.link), self.language_button), self.tables, self.notice)

    def refresh(self) -> None:
        label = phrase("classroom.download-csv")
        content = self._results.to_csv(lang=self.lang).decode()
        self.link.value = markup.download(label, "results.csv", content, self.lang, "text/csv")
        self.tables.value = self._html()

    def _html(self) -> str:
        learners, exercises, *others = self._results.sheets()
        # Exercises go by number, so that a whole lesson's worth fits across the page.
        signs = {OUTCOMES[name]: sign for name, sign in SIGNS.items()}
        grid = Sheet(
            learners.title,
            [*learners.header[:2], *range(1, len(exercises.rows) + 1)],
            [[*cells[:2], *(signs.get(c, "") for c in cells[2:])] for cells in learners.rows],
        )
        numbered = Sheet(
            exercises.title,
            exercises.header[:1] + exercises.header[2:],
            [
                [join([f"{number}.", title, f"({name})"]), *counts]
                for number, (name, title, *counts) in enumerate(exercises.rows, 1)
            ],
        )
        key = markup.block("gc-quiet", KEY if grid.rows else NOBODY_YET, self.lang)
        return self._sheet(grid) + key + "".join(map(self._sheet, [numbered, *others]))

    def _sheet(self, sheet: Sheet) -> str:
        if not sheet.rows:
            return ""
        table = markup.sheet(sheet.header, sheet.rows, self.lang)
        for name, sign in SIGNS.items():
            table = table.replace(f"<td>{sign}</td>", f'<td class="gc-{name}">{sign}</td>')
        title = markup.escape(sheet.title, self.lang)
        return f'<h4 class="gc-heading">{title}</h4><div class="gc-report">{table}</div>'

    def still(self) -> Bundle:
        """Saved as its tables rather than as a picture."""
        return {"text/plain": repr(self), "text/html": self._html()}, {}
