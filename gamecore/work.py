"""Long calculations that can be set aside and taken up again, with no thread.

Work is a generator. A bare `yield` lets clicks in, and should come every 20 ms or so.
`yield 0.5` asks for a pause of that many seconds. What it returns is its result.
A widget runs it with `Panel.background`; anything else calls `finish`.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[float | None, None, T]


def finish(work: Work[T]) -> T:
    """Do it all now, without the pauses."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
