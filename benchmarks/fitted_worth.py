"""What each card is worth, from games in which the cards were given out by lot."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from gamecore.simulation.intervals import Estimate
from gamecore.simulation.measures import LEVEL
from gamecore.simulation.student import student_reach


def fitted_worth(held: ArrayLike, leads: ArrayLike, level: float = LEVEL) -> list[Estimate]:
    """A least-squares fit of each game's lead to its row of `held`, which has a column per card.

    Chance chose who held what, so nothing else goes with a card, and the fit is its effect. Where
    every game gives out as many cards of a kind, only differences show: their mean is made zero.
    """
    design, lead = (np.asarray(values, float) for values in (held, leads))
    design, lead, games = design - design.mean(axis=0), lead - lead.mean(), len(lead)
    spread = np.linalg.pinv(design.T @ design, rcond=1e-10)
    effects = spread @ design.T @ lead
    freedom = games - 1 - np.linalg.matrix_rank(design)
    errors = np.sqrt(np.diag(spread) * np.sum((lead - design @ effects) ** 2) / freedom)
    reaches = student_reach(level, int(freedom)) * errors
    return [
        Estimate(effect, effect - reach, effect + reach, games, is_difference=True, level=level)
        for effect, reach in zip(effects.tolist(), reaches.tolist(), strict=True)
    ]
