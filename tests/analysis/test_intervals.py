"""The intervals, against SciPy and against their own promise of 95%."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import gamecore
from gamecore import GameError, estimate
from gamecore.draw.shapes import Circle, Poly
from gamecore.simulation.student import student_reach


@pytest.mark.parametrize(("hits", "games"), [(0, 10), (1, 1), (7, 20), (1999, 2000), (50, 50)])
def test_a_rate_has_wilsons_interval(hits, games):
    found = estimate(np.arange(games) < hits)
    expected = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((hits / games, *expected))


def test_means_and_their_paired_differences_have_students_interval():
    a, b = [3, 9, 4, 4, 7, 12], [1, 9, 5, 2, 3, 8]
    mean, difference = estimate(a), estimate(a, minus=b)
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    expected = stats.ttest_rel(a, b).confidence_interval()
    assert (difference.low, difference.high) == pytest.approx(expected)


@pytest.mark.parametrize(("up", "down"), [(0.3, 0.2), (0.05, 0.01), (0.02, 0.0), (0.1, 0.6)])
def test_a_paired_difference_of_rates_holds_the_truth_19_times_in_20(up, down):
    games, coverage = 40, 0
    order = np.arange(games)
    for gained in range(games + 1):
        for lost in range(games + 1 - gained):
            first, second = order < gained, order >= games - lost
            if up - down in estimate(first, minus=second):
                ways = math.comb(games, gained) * math.comb(games - gained, lost)
                coverage += (
                    ways * up**gained * down**lost * (1 - up - down) ** (games - gained - lost)
                )
    assert coverage > 0.94


def test_pairing_narrows_the_interval_but_never_to_nothing():
    won = np.arange(200) % 2 == 0
    same, alone = estimate(won, minus=won), estimate(won)
    assert same.value == 0
    assert 0 < same.high < (alone.high - alone.low) / 4


def test_one_game_says_nothing_of_a_mean():
    assert repr(estimate([4])) == "4.00 (−∞ to ∞)"


def test_an_estimate_reads_in_both_languages():
    found = estimate(np.arange(100) < 50)  # Wilson: 0.5 ± 0.0962
    assert repr(found) == "50.0% (40.4 to 59.6)"
    gamecore.set_language("fr")
    assert repr(found) == "50,0\u00a0% (40,4 à 59,6)"


@pytest.mark.parametrize("values", [["won"], [1, None], [1, math.nan], 3, [[1], [2, 3]]])
def test_what_is_no_sample_is_refused(values):
    with pytest.raises(GameError, match="needs a number"):
        estimate(values)


def test_unequal_samples_are_not_paired():
    with pytest.raises(GameError, match="2 values and 1"):
        estimate([1, 2], minus=[1])


@pytest.mark.parametrize("kind", [int, float, np.uint8])
def test_zeros_and_ones_are_a_rate(kind):
    first, second = np.array([1, 0, 1, 1], kind), np.array([0, 1, 1, 0], kind)
    found = estimate(first.tolist())
    assert (found.low, found.high) == pytest.approx(
        stats.binomtest(3, 4).proportion_ci(0.95, "wilson")
    )
    assert estimate(first, minus=second) == estimate(first == 1, minus=second == 1)
    assert not estimate(first, minus=second + 1).is_rate


def test_another_level_gives_that_levels_intervals():
    rate, mean = estimate([1, 0, 1, 1], level=0.8), estimate([3, 9, 4], level=0.99)
    assert (rate.low, rate.high) == pytest.approx(
        stats.binomtest(3, 4).proportion_ci(0.8, "wilson")
    )
    expected = stats.ttest_1samp([3, 9, 4], 0).confidence_interval(0.99)
    assert (mean.low, mean.high) == pytest.approx(expected)
    assert "99% intervals" in mean.plot().get_supxlabel()


@pytest.mark.parametrize("level", [0, 1, 95, True, "0.9", None, math.nan])
def test_what_is_no_level_is_refused(level):
    with pytest.raises(GameError, match="level must be"):
        estimate([1, 2], level=level)


@pytest.mark.parametrize("level", [0.01, 0.5, 0.8, 0.95, 0.999])
def test_students_t_is_scipys(level):
    for freedom in [*range(1, 40), 100, 299, 300, 301, 5000, 10**9]:
        expected = stats.t.ppf((1 + level) / 2, freedom)
        assert student_reach(level, freedom) == pytest.approx(expected, rel=1e-9)


def test_columns_are_paired_by_their_labels_in_any_order():
    a, b = (pd.Series(values, list("pqrs")) for values in ([3, 9, 4, 7], [1, 9, 5, 2]))
    assert estimate(a, minus=b.sort_values()) == estimate([3, 9, 4, 7], minus=[1, 9, 5, 2])
    with pytest.raises(GameError, match="different games"):
        estimate(a[:3], minus=b[1:])


def test_two_lines_of_a_comparison_pair_and_other_games_do_not(tmp_path):
    duel = {"players": 2, "position": {"round": 6}, "games": 8}
    sides = gamecore.compare("sillage", ["random", "greedy"], seed=1, **duel)
    expected = sides.difference(of="lead")
    sides.table.to_csv(tmp_path / "sides.csv")
    for table in (pd.read_csv(tmp_path / "sides.csv"), sides.table):
        weak, strong = (table[table.label == label] for label in sides)
        assert estimate(strong.lead, minus=weak.lead) == expected
    for first in (weak.sort_values("lead"), sides[0].table[::-1], weak.set_index("seed")):
        assert estimate(strong.lead, minus=first.lead) == expected
    other = gamecore.simulate("sillage", ["random"] * 2, seed=2, **duel).table
    for a, b in ((sides[0].table, other), (other[:4], other[4:]), (weak[:4], strong[4:])):
        with pytest.raises(GameError, match="different games"):
            estimate(a.lead, minus=b.lead)


def test_a_chart_draws_the_dot_where_it_lies_in_its_interval():
    found = estimate([1, 1, 1, 0])
    shapes = found.chart().scene.shapes
    (dot,) = (shape for shape in shapes if isinstance(shape, Circle))
    (left, _), (right, _) = [shape for shape in shapes if isinstance(shape, Poly)][-1].points
    share = (found.value - found.low) / (found.high - found.low)
    assert (dot.x - left) / (right - left) == pytest.approx(share)
    assert all("<img" in estimate(values)._repr_html_() for values in ([4], [], [2, 2]))
