"""The sample exercise, and learners' files written by hand.

In the sample, the next research spaces cost 1 then 3, and the rooms are worth 2 (B2) and 3 (D3):
B2 then D3 advances two spaces, and the other order only one.
"""

import json
import secrets
from datetime import datetime
from itertools import count
from pathlib import Path

from gamecore.lessons.exercises import exercise_from_data

SAMPLES = Path(__file__).parents[1] / "samples"
EXERCISE = SAMPLES / "exercise-1.json"
ATTEMPTS = SAMPLES / "attempts-1.json"
NAME = "small-room-first"
GOOD, BAD = ["use B2", "use D3"], ["use D3", "use B2", "end"]
HOTTARDS = "sillage/predict-value"  # worth 2 on a cave world
HOSTILE = "<img src=x onerror=alert(1)> {0} {a!r} $x$ & co"
_clock = count()


def sample(**changes):
    data = {**json.loads(EXERCISE.read_text("utf-8")), **changes}
    return {name: value for name, value in data.items() if value is not None}


def attempt(exercise=None, **fields):
    exercise = exercise or exercise_from_data(sample())
    return {
        "id": secrets.token_hex(8),
        "started": f"2026-01-05T09:00:00.{next(_clock):06}Z",
        "exercise": exercise.name,
        "fingerprint": exercise.fingerprint(),
        **fields,
    }


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), "utf-8")
    return path


def hand_in(path, learner, *attempts):
    return write(path, {"format": 1, "learner": learner, "attempts": list(attempts)})


def upload(control, name, content):
    about = {"type": "", "size": len(content), "last_modified": datetime.now()}
    control.value = ({"name": name, "content": memoryview(content), **about},)


def html_of(widget):
    """All the HTML under a widget."""
    own = widget.value if type(widget).__name__ == "HTML" else ""
    return own + "".join(html_of(child) for child in getattr(widget, "children", ()))


def assert_stays_text(html):
    assert "<img src=x" not in html and "$x$" not in html
    assert "&lt;img src=x onerror=alert(1)&gt; {0} {a!r}" in html
