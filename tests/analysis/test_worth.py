"""The fit of cards' worth finds effects that were planted, with intervals as wide as they say."""

import numpy as np
import pytest

from benchmarks.fitted_worth import fitted_worth


def test_with_one_card_each_only_differences_from_the_mean_show():
    held = np.tile(np.eye(3), (4, 1))
    found = fitted_worth(held, held @ [1, 2, 6] + 10)
    assert [worth.value for worth in found] == pytest.approx([-2, -1, 3])


def test_the_intervals_hold_the_planted_effects_19_times_in_20():
    rng, truth, inside = np.random.default_rng(0), np.array([0.5, 0, -1, 2]), []
    for _ in range(250):
        held = rng.choice([-1, 1], (30, 4))
        found = fitted_worth(held, held @ truth + 3 + rng.normal(0, 2, 30))
        inside += [
            worth.low <= true <= worth.high for worth, true in zip(found, truth, strict=True)
        ]
    assert 0.93 <= np.mean(inside) <= 0.97
