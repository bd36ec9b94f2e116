"""The rows that a match played, as a DataFrame."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gamecore.analysis.matches import Match


def table_of(match: Match, rows: array[int], first: int = 0) -> pd.DataFrame:
    """`won`, `score`, `lead` and `seat` are the first bot's. Rows are numbered from `first`."""
    rounds, moves, winners, *rest = np.frombuffer(rows, np.intc).reshape(-1, match.width).T
    numbers, seats = np.arange(first, first + len(rounds)), match.seats
    scores, details = rest[:seats], rest[seats:]
    seat = match.seat(numbers).astype(np.int32)
    columns: dict[str, Any] = {"seed": match.first_seed + numbers, "won": winners == 1 << seat}
    if seats > 1:
        alone = np.full(len(numbers), -1, np.int32)
        for place in range(seats):
            alone[winners == 1 << place] = place
        own, *others = (np.choose((seat + bot) % seats, scores) for bot in range(seats))
        columns |= {
            "score": own,
            "lead": own - np.max(others, axis=0),
            "seat": seat,
            "winner": words(np.where(alone < 0, -1, (alone - seat) % seats), match.names),
            "winning_seat": alone,
            **{f"bot_{at}": words((at - seat) % seats, match.names) for at in range(seats)},
            **{f"score_{at}": scores[at] for at in range(seats)},
        }
    columns |= {"rounds": rounds, "moves": moves}
    for detail, values in zip(match.details, details, strict=True):
        columns[detail.name] = words(values, detail.words) if detail.words else values
    return pd.DataFrame(columns, index=pd.RangeIndex(first, first + len(numbers)))


def scores_of(table: pd.DataFrame, bot: int, seats: int) -> Any:
    """The scores of one bot, wherever it sat."""
    by_seat = [table[f"score_{seat}"].to_numpy() for seat in range(seats)]
    return np.choose((table["seat"].to_numpy() + bot) % seats, by_seat)


def words(codes: Any, names: Sequence[str]) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(names))
