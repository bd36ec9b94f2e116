"""A learner's typed reply: reading it, judging it, and showing it."""

from __future__ import annotations

import re
from contextlib import suppress
from fractions import Fraction

from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote, slug

Number = int | Fraction
MAX_REPLY = 40
YES_NO = {"yes": phrase("exercise.yes"), "no": phrase("exercise.no")}
_TYPED_YES_NO = {"yes": 1, "oui": 1, "true": 1, "no": 0, "non": 0, "false": 0}


def read_reply(reply: object) -> Number:
    """A number, a fraction such as 7/24, a percentage, or yes (1) or no (0)."""
    with suppress(ValueError, ZeroDivisionError):
        text = _plain(reply)
        if text in _TYPED_YES_NO:
            return _TYPED_YES_NO[text]
        if len(text) <= MAX_REPLY and "e" not in text:  # "1e999999999" takes minutes to expand
            return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    raise GameError(phrase("lessons.not-an-answer", reply=quote(reply)))


def is_right(reply: object, answer: Number) -> bool:
    """Exact, or rounded to the nearest percent or finer: 5%, 5.2% and 0.052 all give 5/96."""
    value = read_reply(reply)
    rounded = re.fullmatch(r"[+-]?\d*(?:\.(\d*))?(%?)", _plain(reply))
    # To call a chance 0% or 100% is to say something else about it.
    if not rounded or answer.denominator == 1 or value.denominator == 1:
        return value == answer
    places = len(rounded[1] or "") + 2 * len(rounded[2])
    margin = Fraction(1, 2 * 10**places) if places >= 2 else Fraction(0)
    return abs(Fraction(value) - answer) <= margin


def show_number(number: Number) -> Text:
    if number.denominator == 1:
        return Text(str(number), str(number))
    return phrase("exercise.fraction", fraction=str(number), share=float(number))


def as_typed(reply: str) -> Text | str:
    """A percentage or a decimal stays as the learner gave it."""
    return reply.strip() if set(reply) & set("%.,") else show_number(read_reply(reply))


def _plain(reply: object) -> str:
    typed = "".join(str(reply).split())[: MAX_REPLY + 1]
    return slug(typed).replace("−", "-").replace(",", ".")
