import numpy as np
import pytest

from naturalint.studies.thesis.trends import smooth, trend


def test_trend_groups_methods_by_value():
    found = trend(np.array([3, 1, 3]), np.array([-10.0, -2.0, -20.0]), fewest=1)
    assert [each.tolist() for each in found] == [[1, 3], [-2, -15], [0, 5]]


def test_rare_values_are_pooled_and_equal_ones_never_parted():
    values = np.array([1, 1, 1, 2, 4, 9])
    assert trend(values, -1.0 * values, fewest=2).values.tolist() == [1, 5]


def test_smoothing_averages_the_neighbours_that_exist():
    values, heights = np.array([1, 2, 3, 5, 6]), np.array([0.0, 9, 3, 4, 8])
    assert smooth(values, heights, 1) == pytest.approx([0, 4, 6, 6, 8])


def test_smoothing_keeps_a_straight_line():
    values = np.arange(1, 30)
    assert smooth(values, -1.5 * values, 10) == pytest.approx(-1.5 * values)
