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
_PLOTTED_METHODS = 6000


class Trend(NamedTuple):
    """An element for each value of the measure that some method has."""

    values: Ints
    means: Floats
    deviations: Floats


def trend(values: Ints, naturalness: Floats) -> Trend:
    distinct, groups, sizes = np.unique(values, return_inverse=True, return_counts=True)
    means = np.bincount(groups, naturalness) / sizes
    variances = np.bincount(groups, (naturalness - means[groups]) ** 2) / sizes
    return Trend(distinct, means, np.sqrt(variances))


def smooth(values: Ints, heights: Floats, k: int) -> Floats:
    """Formula 10: the mean of the heights from x - k to x + k.

    The window narrows at both ends, where a one-sided one would bend a straight line.
    """
    reach = np.minimum(k, np.minimum(values - values[0], values[-1] - values))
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
    note = f"Lines are means, and bands one standard deviation. {CROP_NOTE}"
    if baseline:
        reaches = ", ".join(f"{k} for {measure}" for measure, k in _NEIGHBOURS.items())
        note += f" The baseline is smoothed by formula 10, with k = {reaches}."
    return Figure("trends", "Naturalness trends (Figures 5.3.2 to 5.3.4)", panels, note)


def _trend_of(methods: Methods, measure: str) -> Trend:
    kept = cropped(methods["tokens"])
    return trend(methods[measure][kept], methods["naturalness"][kept])


def _line(label: str, found: Trend) -> Series:
    band = (found.means - found.deviations, found.means + found.deviations)
    return Series(label, found.values, found.means, band=band)


def size_class_figure(methods: Methods, name: str, seed: int) -> Figure:
    random = np.random.default_rng(seed)
    rows = random.permutation(np.flatnonzero(cropped(methods["tokens"])))[:_PLOTTED_METHODS]
    classes = np.searchsorted(LINE_CLASSES, methods["lines"][rows])
    labels = [f"{low + 1} to {high} lines" for low, high in pairwise((0, *LINE_CLASSES))]
    labels.append(f"over {LINE_CLASSES[-1]} lines")
    x = methods["complexity"][rows] + random.uniform(-0.35, 0.35, len(rows))
    y = methods["naturalness"][rows]
    series = [
        Series(label, x[classes == number], y[classes == number], "points")
        for number, label in enumerate(labels)
    ]
    return Figure(
        "size-classes",
        f"Naturalness, complexity and lines in {name} (Figure 5.3.5, Table 5.3.3)",
        [Panel(MEASURES["complexity"], NATURALNESS, series, ranked=True)],
        f"{len(rows):,} methods drawn at random, spread sideways to show them all. {CROP_NOTE}",
    )
