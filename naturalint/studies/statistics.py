"""Estimates with 95% intervals. Data that cannot give one gives a reason, never NaN."""

from math import atanh, sqrt, tanh

import numpy as np
from numpy.typing import ArrayLike

from naturalint.arrays import Floats
from naturalint.studies.results import Estimate, Undefined

_Z = 1.959963984540054  # The 97.5th percentile of the normal distribution.
_RESAMPLES = 2000
_ROUNDING = 1e-9  # Relative variation below this is rounding error.


def pearson(x: ArrayLike, y: ArrayLike, fixed: ArrayLike | None = None) -> Estimate | Undefined:
    """Pearson's r with Fisher's interval; with `fixed`, the partial correlation given it."""
    columns = np.array([x, y], dtype=float)
    count = columns.shape[1]
    freedom = count - 3 - (fixed is not None)
    if freedom < 1:
        return Undefined(f"a correlation needs at least {count - freedom + 1} values")
    noise = _ROUNDING * np.linalg.norm(columns, axis=1)
    columns -= columns.mean(axis=1, keepdims=True)
    if (np.linalg.norm(columns, axis=1) <= noise).any():
        return Undefined("one of the two measures is constant")
    if fixed is not None:
        control = (np.asarray(fixed, dtype=float) - np.mean(np.asarray(fixed)))[:, None]
        columns -= (control @ np.linalg.lstsq(control, columns.T)[0]).T
        if (np.linalg.norm(columns, axis=1) <= noise).any():
            return Undefined("one of the two measures follows from the one held fixed")
    r = float(np.corrcoef(columns)[0, 1])
    if abs(r) == 1:
        return Estimate(r, r, r)
    margin = _Z / sqrt(freedom)
    return Estimate(r, tanh(atanh(r) - margin), tanh(atanh(r) + margin))


def spearman(x: ArrayLike, y: ArrayLike, fixed: ArrayLike | None = None) -> Estimate | Undefined:
    """Pearson's r of the ranks."""
    return pearson(ranks(x), ranks(y), None if fixed is None else ranks(fixed))


def ranks(values: ArrayLike) -> Floats:
    """Ranks from 1; equal values share the mean of theirs."""
    _, groups, sizes = np.unique(np.asarray(values), return_inverse=True, return_counts=True)
    shared: Floats = np.cumsum(sizes) - (sizes - 1) / 2
    return shared[groups]


def proportion(hits: int, total: int) -> Estimate | Undefined:
    """A share between 0 and 1, with Wilson's interval."""
    if not total:
        return Undefined("there was nothing to count")
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(hits / total, max(centre - margin, 0.0), min(centre + margin, 1.0))


def ratio(numerators: ArrayLike, denominators: ArrayLike, seed: int) -> Estimate | Undefined:
    """The ratio of two sums, with a percentile bootstrap interval.

    Pass one element per independent unit: findings and methods per file, bits and tokens per
    project. Units are resampled whole, because what happens within one is not independent.
    """
    units = np.array([numerators, denominators], dtype=float)
    count = units.shape[1]
    if np.count_nonzero(units[1]) < 2:
        return Undefined("an interval needs at least 2 values")
    random = np.random.default_rng(seed)
    sums = np.array(
        [units.take(random.integers(count, size=count), 1).sum(1) for _ in range(_RESAMPLES)]
    )
    sums = sums[sums[:, 1] > 0]
    low, high = np.percentile(sums[:, 0] / sums[:, 1], [2.5, 97.5])
    return Estimate(float(units[0].sum() / units[1].sum()), float(low), float(high))


def mean(values: ArrayLike, seed: int) -> Estimate | Undefined:
    """The mean, with a percentile bootstrap interval."""
    return ratio(values, np.ones(np.shape(values)), seed)
