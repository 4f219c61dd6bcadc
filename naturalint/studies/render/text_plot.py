"""A panel drawn in characters. Each series has its own mark, so colour is never the only cue."""

from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike
from rich.text import Text

from naturalint.arrays import Floats, Ints
from naturalint.report.text import printable
from naturalint.studies.results import Panel, Series

_ROWS = 10
_MARGIN = 8
_MARKS = "o+x*#@%&=~"
_COLOURS = ("blue", "dark_orange", "green", "magenta", "cyan", "red", "yellow")
_SHADES = {False: "·░▒▓█", True: ".:+*#"}


class _Axis:
    """Maps values to character cells."""

    def __init__(self, values: list[ArrayLike], cells: int, log: bool) -> None:
        self.cells, self.log = cells, log
        scaled = self._scale(np.concatenate(values))
        self.low, self.high = float(scaled.min()), float(scaled.max())

    def _scale(self, values: ArrayLike) -> Floats:
        numbers = np.asarray(values, dtype=float)
        return np.log10(numbers) if self.log else numbers

    def place(self, values: ArrayLike) -> Ints:
        shares = (self._scale(values) - self.low) / (self.high - self.low or 1)
        cells: Ints = np.rint(shares * (self.cells - 1)).astype(int)
        return cells

    def label(self, share: float) -> str:
        scaled = self.low + share * (self.high - self.low)
        value = 10**scaled if self.log else scaled
        return f"{value:,.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}"


def literal(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def draw(panel: Panel, width: int, ascii_only: bool) -> Text:
    series = [one for one in panel.series if np.size(one.x)]
    if not series:
        return literal(f"{panel.title or panel.y_label}: nothing to plot")
    floor: list[ArrayLike] = [[0]] if series[0].mark == "bars" and not panel.log_y else []
    across = _Axis([one.x for one in series], max(width - _MARGIN - 1, 2), panel.log_x)
    up = _Axis([one.y for one in series] + floor, _ROWS, panel.log_y)
    canvas = [[(" ", "")] * across.cells for _ in range(_ROWS)]
    legend = Text()
    for one, mark, colour in zip(series, cycle(_MARKS), cycle(_COLOURS)):
        shades = _SHADES[ascii_only]
        mark = {"bars": shades[-1] if len(series) == 1 else mark, "density": shades}.get(
            one.mark, mark
        )
        ink = _ink(one, across, up)
        levels = np.log1p(ink) / np.log1p(ink.max() + 1) * len(mark)
        for row, column in zip(*np.nonzero(ink), strict=True):
            canvas[row][column] = (mark[int(levels[row, column])], colour)
        if len(series) > 1:
            legend.append(mark, colour).append(literal(f" {one.label}  "))

    heading = f"{panel.title}: " if panel.title else ""
    lines = [literal(heading + panel.y_label + " (log)" * panel.log_y)]
    for row in reversed(range(_ROWS)):
        tick = up.label(row / (_ROWS - 1)) if row % 3 == 0 else ""
        lines.append(Text.assemble((f"{tick:>{_MARGIN}}|", "dim"), *canvas[row]))
    first, last = across.label(0), across.label(1)
    if panel.categories:
        first, last = panel.categories[0], panel.categories[-1]
    lines.append(Text(" " * _MARGIN + "+" + "-" * across.cells, "dim"))
    lines.append(
        literal(f"{'':{_MARGIN}} {first}{last:>{max(across.cells - len(first), 1)}}", "dim")
    )
    lines.append(Text((panel.x_label + " (log)" * panel.log_x).center(width).rstrip()))
    if len(panel.categories) > 2:
        lines.append(literal("left to right: " + ", ".join(panel.categories), "dim"))
    return Text("\n").join([*lines, legend] if legend else lines)


def _ink(series: Series, across: _Axis, up: _Axis) -> Ints:
    """How much of the series falls in each cell, shape (rows from the bottom, columns)."""
    columns, rows = across.place(series.x), up.place(series.y)
    if series.mark == "line":
        order = np.argsort(columns, kind="stable")
        joined = np.arange(columns.min(), columns.max() + 1)
        rows = np.rint(np.interp(joined, columns[order], rows[order])).astype(int)
        columns = joined
    ink = np.zeros((up.cells, across.cells), dtype=int)
    np.add.at(ink, (rows, columns), 1)
    return np.cumsum(ink[::-1], axis=0)[::-1] if series.mark == "bars" else ink
