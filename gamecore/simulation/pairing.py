"""Which value of one pandas column goes with which of another, in a paired difference."""

from __future__ import annotations

from typing import TypeVar

import pandas as pd

from gamecore.words.errors import GameError
from gamecore.words.text import phrase

Column = TypeVar("Column", bound="pd.Series[float]")
_SEEDS = "gamecore seeds"


def marked(table: pd.DataFrame, first_seed: int, games: int) -> pd.DataFrame:
    """Note which games a table's rows are. pandas hands `attrs` on to its columns."""
    table.attrs[_SEEDS] = [first_seed, games]
    return table


def aligned(first: Column, second: Column) -> Column:
    """The second column, in the order of the first one's games."""
    ours = _SEEDS in first.attrs and _SEEDS in second.attrs
    these, those = (_seeds(column) if ours else column.index for column in (first, second))
    if these.equals(those):
        return second
    if these.is_unique and those.is_unique:
        places = those.get_indexer(these)
        if (places >= 0).all():
            return second.take(places)
        if not ours and (places < 0).all() and _shifted(these, those):
            return second
    raise GameError(phrase("simulation.other-games"))


def _seeds(column: pd.Series[float]) -> pd.Index[int]:
    """A comparison's table has its lines end to end, and each begins with the first seed."""
    rows, (first_seed, games) = column.index, column.attrs[_SEEDS]
    return first_seed + rows % games if rows.name is None and rows.dtype.kind == "i" else rows


def _shifted(these: pd.Index[int], those: pd.Index[int]) -> bool:
    """As two lines of a comparison are, when its table was read back from a file."""
    return these.dtype.kind == those.dtype.kind == "i" and (these - those).nunique() == 1
