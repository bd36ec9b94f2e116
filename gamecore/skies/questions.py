"""What practice and the lessons' predictions may ask."""

from __future__ import annotations

from gamecore.lessons.questions import Asked, Case, Kind
from gamecore.skies.rules.state import State
from gamecore.words.text import phrase


def where_it_stops(case: Case[State]) -> Asked | None:
    """Of a column's only ship, when it lands on nothing that would move it again."""
    if [event.kind for event in case.events][:2] != ["placed", "descended"]:
        return None
    die, space = case.move.args
    before, after = (state.rows_in(space[0]) for state in (case.state, case.after))
    if len(before) != 1 or len(after) != 1 or case.after.mothership != case.state.mothership:
        return None
    task = phrase("skies.ask-where-it-stops", die=case.rules.book.word(die), space=space)
    return Asked(task(row=before[0]), answer=after[0])


QUESTIONS = [Kind("where-it-stops", "descent", where_it_stops)]
