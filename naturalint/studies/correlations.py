"""Naturalness against complexity, lines and tokens: the tables and plots that studies share."""

from collections.abc import Mapping

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.studies.methods import Methods
from naturalint.studies.results import Cell, Column, Figure, Panel, Series, Table
from naturalint.studies.statistics import pearson, spearman

MEASURES = {"complexity": "cyclomatic complexity", "lines": "lines of code", "tokens": "tokens"}
NATURALNESS = "naturalness (log2 probability)"
CROP_NOTE = "The largest 2% of methods are left out."
_DENSE = 500

CORRELATIONS = ("Pearson", "Spearman", "Pearson, tokens held fixed")


def correlations(methods: Methods, score: str, measure: str) -> list[Cell]:
    """A cell for each of CORRELATIONS."""
    x, y = methods[measure], methods[score]
    given_size = None if measure == "tokens" else pearson(x, y, fixed=methods["tokens"])
    return [pearson(x, y), spearman(x, y), given_size]


def cropped(tokens: Ints) -> Flags:
    """All but the largest 2% of methods, which would squeeze the rest into a corner."""
    kept: Flags = tokens <= np.percentile(tokens, 98, method="inverted_cdf")
    return kept


def scatter(methods: Methods, title: str) -> Figure:
    kept = cropped(methods["tokens"])
    y = methods["naturalness"][kept]
    panels = [
        Panel(
            label,
            NATURALNESS,
            [Series("methods", methods[name][kept], y, "density" if len(y) > _DENSE else "points")],
        )
        for name, label in MEASURES.items()
    ]
    return Figure("scatter", title, panels, CROP_NOTE)


def size_panel(tokens: Ints, title: str = "", log: bool = False) -> Panel:
    """A histogram of method sizes in about 60 bars."""
    step = int(tokens.max()) // 60 + 1
    heights = np.bincount(tokens // step)
    filled = np.flatnonzero(heights)
    bars = Series("methods", filled * step + step // 2, heights[filled], "bars")
    counted = "methods" if step == 1 else f"methods per {step:,} tokens"
    return Panel("method size (tokens)", counted, [bars], title, log_y=log)


def method_table(projects: Mapping[str, Methods], more: Mapping[str, str]) -> Table:
    """A row per method. `more` maps further titles to their columns."""
    shown = {name: name for name in ("tokens", "lines", "complexity", "naturalness")} | dict(more)
    rows: list[list[Cell]] = []
    for project, methods in projects.items():
        columns = [methods[name].tolist() for name in shown.values()]
        columns.insert(4, (-methods["per token"]).tolist())
        rows += (
            [project, *place, *row] for place, *row in zip(methods.places, *columns, strict=True)
        )
    titles = ["project", "path", "method", "line", *shown]
    titles.insert(8, "cross_entropy")
    return Table("methods", "Every method", [Column(title) for title in titles], rows, bulk=True)
