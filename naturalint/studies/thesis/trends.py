"""Naturalness by size and complexity: trends against the baseline, and size classes."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.studies.correlations import CROP_NOTE, MEASURES, NATURALNESS, cropped
from naturalint.studies.methods import Methods
from naturalint.studies.results import Figure, Panel, Series
from naturalint.studies.thesis.published import LINE_CLASSES

#: Formula 10's k for each measure. The thesis does not give its own.
_NEIGHBOURS = {"complexity": 1, "lines": 2, "tokens": 10}
_METHODS_PER_POINT = 30
_METHODS_PER_CLASS = 500


class Trend(NamedTuple):
    """An element for each group of methods with the same value of a measure, or nearly."""

    values: Floats
    means: Floats
    deviations: Floats


def trend(values: Ints, naturalness: Floats, fewest: int) -> Trend:
    """Neighbouring values are pooled into groups of at least `fewest` methods."""
    ordered = np.sort(values)
    lowest, first = [], 0
    while first + fewest <= len(ordered):
        lowest.append(ordered[first])
        first = int(np.searchsorted(ordered, ordered[first + fewest - 1], "right"))
    groups = np.searchsorted(lowest, values, "right") - 1
    sizes = np.bincount(groups)
    means = np.bincount(groups, naturalness) / sizes
    variances = np.bincount(groups, (naturalness - means[groups]) ** 2) / sizes
    return Trend(np.bincount(groups, values) / sizes, means, np.sqrt(variances))


def smooth(values: Floats, heights: Floats, k: int) -> Floats:
    """Formula 10: the mean of the heights from x - k to x + k.

    The window narrows at both ends, where a one-sided one would bend a straight line.
    """
    to_start, to_end = values - values[0], values[-1] - values
    reach = np.minimum(to_start, to_end).clip(max=k)
    firsts = np.searchsorted(values, values - reach)
    stops = np.searchsorted(values, values + reach, "right")
    before = np.append(0, np.cumsum(heights))
    means: Floats = (before[stops] - before[firsts]) / (stops - firsts)
    return means


def trend_figure(projects: Mapping[str, Methods], baseline: Methods | None) -> Figure:
    panels = []
    for name, methods in projects.items():
        for measure, label in MEASURES.items():
            lines = [_line("project", _trend_of(methods, measure))]
            if baseline:
                values, *heights = _trend_of(baseline, measure)
                smoothed = (smooth(values, each, _NEIGHBOURS[measure]) for each in heights)
                lines.append(_line("smoothed baseline", Trend(values, *smoothed)))
            panels.append(Panel(label, NATURALNESS, lines, name))
    note = (
        "Lines are means, and bands one standard deviation. Rare values are pooled, up to"
        f" {_METHODS_PER_POINT} methods to a point. {CROP_NOTE}"
    )
    if baseline:
        reaches = ", ".join(f"{k} for {measure}" for measure, k in _NEIGHBOURS.items())
        note += f" The baseline is smoothed by formula 10, with k = {reaches}."
    return Figure("trends", "Naturalness trends (Figures 5.3.2 to 5.3.4)", panels, note)


def _trend_of(methods: Methods, measure: str) -> Trend:
    kept = cropped(methods["tokens"])
    fewest = min(_METHODS_PER_POINT, len(methods) // 10 + 1)
    return trend(methods[measure][kept], methods["naturalness"][kept], fewest)


def _line(label: str, found: Trend) -> Series:
    band = (found.means - found.deviations, found.means + found.deviations)
    return Series(label, found.values, found.means, band=band)


def size_class_figure(methods: Methods, name: str, seed: int) -> Figure:
    random = np.random.default_rng(seed)
    rows = random.permutation(np.flatnonzero(cropped(methods["tokens"])))
    classes = np.searchsorted(LINE_CLASSES, methods["lines"][rows])
    labels = [f"{low + 1} to {high} lines" for low, high in pairwise((0, *LINE_CLASSES))]
    labels.append(f"over {LINE_CLASSES[-1]} lines")
    x = methods["complexity"][rows] + random.uniform(-0.35, 0.35, len(rows))
    y = methods["naturalness"][rows]
    drawn = (np.flatnonzero(classes == n)[:_METHODS_PER_CLASS] for n in range(len(labels)))
    series = [
        Series(label, x[some], y[some], "points") for label, some in zip(labels, drawn, strict=True)
    ]
    return Figure(
        "size-classes",
        f"Naturalness, complexity and lines in {name} (Figure 5.3.5, Table 5.3.3)",
        [Panel(MEASURES["complexity"], NATURALNESS, series, log_x=True, ranked=True)],
        f"Up to {_METHODS_PER_CLASS} methods of each class, drawn at random and spread sideways."
        f" {CROP_NOTE}",
    )
