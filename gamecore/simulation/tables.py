"""The rows that a match played, as columns of numbers. Only a DataFrame loads pandas."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gamecore.simulation.matches import Match
from gamecore.simulation.played import DECISION, Played

if TYPE_CHECKING:
    import pandas as pd

Column = NDArray[np.int64 | np.int32 | np.bool_]
Columns = Mapping[str, Column]
"""A column of words holds each word's place in its `vocabulary`, or -1 for none."""


def columns_of(match: Match, rows: array[int]) -> Columns:
    """`won`, `score`, `lead` and `seat` are the first bot's."""
    rounds, moves, winners, *rest = np.frombuffer(rows, np.intc).reshape(-1, match.width).T
    numbers, seats = np.arange(len(rounds), dtype=np.int64), match.seats
    scores, details = rest[:seats], rest[seats:]
    seat = _seats(match, numbers)
    columns: dict[str, Column] = {"seed": match.first_seed + numbers, "won": winners == 1 << seat}
    if seats > 1:
        alone = np.full(len(numbers), -1, np.int32)
        for place in range(seats):
            alone[winners == 1 << place] = place
        own, *others = (np.choose((seat + bot) % seats, scores) for bot in range(seats))
        columns |= {
            "score": own,
            "lead": own - np.max(others, axis=0),
            "seat": seat,
            "winner": np.where(alone < 0, -1, (alone - seat) % seats),
            "winning_seat": alone,
            **{f"bot_{at}": (at - seat) % seats for at in range(seats)},
            **{f"score_{at}": scores[at] for at in range(seats)},
        }
    columns |= {"rounds": rounds, "moves": moves}
    return columns | {d.name: values for d, values in zip(match.details, details, strict=True)}


def vocabulary(match: Match) -> dict[str, Sequence[str]]:
    """The words of each column that holds words."""
    bots = ["winner", *(f"bot_{seat}" for seat in range(match.seats))]
    details = {detail.name: detail.words for detail in match.details if detail.words}
    return {**dict.fromkeys(bots, match.names), **details}


def scores_of(columns: Columns, bot: int, seats: int) -> Column:
    """The scores of one bot, wherever it sat."""
    by_seat = [columns[f"score_{seat}"] for seat in range(seats)]
    scores: Column = np.choose((columns["seat"] + bot) % seats, by_seat)
    return scores


def table_of(match: Match, columns: Columns) -> pd.DataFrame:
    import pandas as pd

    known = vocabulary(match)
    return pd.DataFrame({n: words(c, known[n]) if n in known else c for n, c in columns.items()})


def rounds_of(match: Match, played: Played) -> pd.DataFrame:
    """A track's own column is the first bot's. With several seats, `<track>_<seat>` has each."""
    import pandas as pd

    tracks, seats = match.rules.tracks, match.seats
    rows = np.array(played.rounds, np.int32).reshape(-1, 2 + seats * len(tracks))
    game, values = rows[:, 0], rows[:, 2:].reshape(len(rows), seats, len(tracks))
    own = values[np.arange(len(rows)), _seats(match, game)]
    columns = {"game": game, "round": rows[:, 1], **dict(zip(tracks, own.T, strict=True))}
    for seat in range(seats if seats > 1 else 0):
        columns |= {f"{track}_{seat}": values[:, seat, n] for n, track in enumerate(tracks)}
    return pd.DataFrame(columns)


def decisions_of(match: Match, played: Played) -> pd.DataFrame:
    import pandas as pd

    rows = np.array(played.decisions, np.int32).reshape(-1, len(DECISION))
    table = pd.DataFrame(rows, columns=DECISION)
    bots = (table["seat"].to_numpy() - _seats(match, table["game"].to_numpy())) % match.seats
    table["bot"] = words(bots, match.names)
    return table.join(pd.DataFrame(played.choices or {"move": [], "verb": []}))


def words(codes: Column, names: Sequence[str]) -> pd.Categorical[str]:
    import pandas as pd

    return pd.Categorical.from_codes(codes, pd.Index(names))  # type: ignore[arg-type]


def _seats(match: Match, games: Column) -> NDArray[np.int32]:
    """`Match.seat`, for many games at once."""
    return (games * match.rotate % match.seats).astype(np.int32)
