"""Printing that a user's text cannot disturb."""

from __future__ import annotations

import re


def one_line(text: object) -> str:
    """With no line break, and no control character that a terminal would obey."""
    return re.sub("[\0-\x1f\x7f-\x9f\u2028\u2029]", " ", str(text))


def tell(text: object) -> None:
    print(one_line(text), flush=True)
