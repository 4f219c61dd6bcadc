"""A figure as a PNG image: the only user of matplotlib."""

from io import BytesIO
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import LogLocator, MaxNLocator
from PIL import Image

from naturalint.studies.results import Figure, Panel

# Okabe and Ito's colours stay distinct under every common colour blindness.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vP*X"
_DASHES = ("-", "--", "-.", ":")
_FEW_POINTS = 20
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A project may have `$` in its name.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "font.size": 10,
    "axes.titlesize": 11,
    "legend.fontsize": 9,
}


def png(figure: Figure) -> bytes:
    across = min(len(figure.panels), 3)
    down = ceil(len(figure.panels) / across)
    size = (7.5, 4.4) if across == 1 else (11.5, 3.7 * down)
    drawn, packed = BytesIO(), BytesIO()
    with matplotlib.rc_context(_STYLE):
        canvas = Canvas(figsize=size, layout="constrained")
        legends: list[list[str]] = []
        for number, panel in enumerate(figure.panels, 1):
            axes = canvas.add_subplot(down, across, number)
            _draw_panel(axes, panel)
            labels = [series.label for series in panel.series]
            if len(labels) > 1 and labels not in legends:
                legends.append(labels)
                _add_legend(axes, panel)
        canvas.savefig(drawn, format="png", dpi=110)
    # A palette makes the file a third of the size.
    Image.open(drawn).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(packed, "png")
    return packed.getvalue()


def _draw_panel(axes: Axes, panel: Panel) -> None:
    axes.set(title=panel.title, xlabel=panel.x_label, ylabel=panel.y_label)
    for log, scale, axis, values in (
        (panel.log_x, axes.set_xscale, axes.xaxis, [each.x for each in panel.series]),
        (panel.log_y, axes.set_yscale, axes.yaxis, [each.y for each in panel.series]),
    ):
        if log:
            scale("log")
            if np.ptp(np.log10(np.concatenate(values))) < 3:
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
            axis.set_minor_formatter("")
    for index, series in enumerate(panel.series):
        if np.size(series.x):
            _draw_series(axes, panel, index)
    if panel.categories:
        places = range(len(panel.categories))
        axes.set_xticks(places, panel.categories, rotation=30, horizontalalignment="right")
    elif not panel.log_x and all(np.asarray(one.x).dtype.kind in "iu" for one in panel.series):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _colour(panel: Panel, index: int) -> Any:
    if panel.ranked:
        return matplotlib.colormaps["plasma"](0.85 * index / max(len(panel.series) - 1, 1))
    return _COLOURS[index % len(_COLOURS)]


def _draw_series(axes: Axes, panel: Panel, index: int) -> None:
    series, colour = panel.series[index], _colour(panel, index)
    most = max(np.size(each.x) for each in panel.series)
    x, y = np.asarray(series.x), np.asarray(series.y)
    band = [np.asarray(edge) for edge in series.band or ()]
    few = most <= _FEW_POINTS
    marker = _MARKERS[index % len(_MARKERS)]
    common: dict[str, Any] = {"color": colour, "label": series.label}
    match series.mark:
        case "line":
            dashes = _DASHES[index % len(_DASHES)]
            axes.plot(x, y, linestyle=dashes, marker=marker if few else "", markersize=4, **common)
            if band:
                axes.fill_between(x, band[0], band[1], color=colour, alpha=0.15, linewidth=0)
        case "points":
            area = float(np.clip(4000 / most, 10, 36))
            axes.scatter(x, y, area, marker=marker, alpha=1 if few else 0.65, lw=0, **common)
            if band:
                axes.vlines(x, band[0], band[1], colors=colour)
        case "bars":
            axes.bar(x, y, width=0.9 * np.diff(x).min() if len(x) > 1 else 0.9, **common)
        case "density":
            cells = (_edges(x), _edges(y))
            *_, mesh = axes.hist2d(x, y, cells, cmin=1, norm="log", cmap="viridis")
            bar = axes.figure.colorbar(mesh, ax=axes, label=f"{series.label} per cell")
            bar.ax.yaxis.set_major_formatter("{x:,.0f}")
            bar.minorticks_off()


def _edges(values: Any) -> Any:
    """About 60 cells. Whole numbers get whole cells, or the plot would show false stripes."""
    if values.dtype.kind not in "iu":
        return np.histogram_bin_edges(values, 60)
    step = ceil((int(np.ptp(values)) + 1) / 60)
    return np.arange(values.min() - 0.5, values.max() + step, step)


def _add_legend(axes: Axes, panel: Panel) -> None:
    if len(panel.series) > 4:
        legend = axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    else:
        legend = axes.legend(loc="best")
    for handle in legend.legend_handles:
        if handle is not None and hasattr(handle, "set_sizes"):
            handle.set_sizes([36])
