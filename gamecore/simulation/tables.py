"""The rows that a match played, as a DataFrame."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gamecore.simulation.matches import Match
from gamecore.simulation.played import DECISION, Played


def table_of(match: Match, rows: array[int], first: int = 0) -> pd.DataFrame:
    """`won`, `score`, `lead` and `seat` are the first bot's. Rows are numbered from `first`."""
    rounds, moves, winners, *rest = np.frombuffer(rows, np.intc).reshape(-1, match.width).T
    numbers, seats = np.arange(first, first + len(rounds), dtype=np.int64), match.seats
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


def rounds_of(match: Match, played: Played) -> pd.DataFrame:
    """A track's own column is the first bot's. With several seats, `<track>_<seat>` has each."""
    tracks, seats = match.rules.tracks, match.seats
    rows = np.array(played.rounds, np.int32).reshape(-1, 2 + seats * len(tracks))
    game, values = rows[:, 0], rows[:, 2:].reshape(len(rows), seats, len(tracks))
    own = values[np.arange(len(rows)), match.seat(game)]
    columns = {"game": game, "round": rows[:, 1], **dict(zip(tracks, own.T, strict=True))}
    for seat in range(seats if seats > 1 else 0):
        columns |= {f"{track}_{seat}": values[:, seat, n] for n, track in enumerate(tracks)}
    return pd.DataFrame(columns)


def decisions_of(match: Match, played: Played) -> pd.DataFrame:
    rows = np.array(played.decisions, np.int32).reshape(-1, len(DECISION))
    table = pd.DataFrame(rows, columns=DECISION)
    table["bot"] = words((table["seat"] - match.seat(table["game"])) % match.seats, match.names)
    return table.join(pd.DataFrame(played.choices or {"move": [], "verb": []}))


def scores_of(table: pd.DataFrame, bot: int, seats: int) -> Any:
    """The scores of one bot, wherever it sat."""
    by_seat = [table[f"score_{seat}"].to_numpy() for seat in range(seats)]
    return np.choose((table["seat"].to_numpy() + bot) % seats, by_seat)


def words(codes: Any, names: Sequence[str]) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(names))
