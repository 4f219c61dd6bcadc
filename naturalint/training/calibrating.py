"""Measurements of ordinary methods to a model's calibration."""

import numpy as np

from naturalint.arrays import Floats
from naturalint.model.calibration import (
    NGRAM_THRESHOLDS,
    SCALE_NAMES,
    Calibration,
    unnatural_scale_name,
)
from naturalint.model.scale import RARITIES, Scale
from naturalint.training.measuring import Measurements
from naturalint.training.quantiles import fit_scale, tail_quantiles

#: By rule: the percentiles for a warning and for an error.
DEFAULT_PERCENTILES = {
    "high-entropy": (99.95, 99.997),
    "unnatural-ngrams": (99.95, 99.997),
    "likely-slip": (99.67, 99.982),
}
_COUNTS = frozenset(map(unnatural_scale_name, NGRAM_THRESHOLDS))
_GOLDEN_RATIO = (1 + 5**0.5) / 2
#: One project has too few methods to show more than this; its shift there holds for the tail.
_MEASURABLE_RARITY = 2.25
#: A shift counts half where this many of the project's methods lie above the line.
_SAMPLES_FOR_HALF = 10


def calibrate(measured: Measurements) -> Calibration:
    sizes = measured.methods["tokens"]
    scales = {}
    for name in SCALE_NAMES:
        scale = fit_scale(sizes, _continuous(measured, name), grows_with_size=name in _COUNTS)
        scales[name] = Scale(np.maximum(scale.limits, 0))
    slips = tail_quantiles(measured.slips, len(sizes), RARITIES) if len(measured.slips) else None
    low, high = np.percentile(measured.file_entropies, [10, 90]).tolist()
    return Calibration(scales, DEFAULT_PERCENTILES, slips, (low, high))


def rarity_shifts(measured: Measurements, shipped: Calibration) -> dict[str, Floats]:
    """By scale, how far up the shipped one each of a project's own percentiles lies."""
    sizes = measured.methods["tokens"]
    found = {
        name: scale.rarity(sizes, _continuous(measured, name))
        for name, scale in shipped.scales.items()
    }
    if shipped.slip_limits is not None:
        slips = np.interp(measured.slips, shipped.slip_limits, RARITIES)
        found["likely-slip"] = np.append(slips, np.zeros(len(sizes)))
    rarities = np.minimum(RARITIES, _MEASURABLE_RARITY)
    above = len(sizes) * 10.0**-rarities
    shifts = {}
    for name, values in found.items():
        own = np.interp(above, np.arange(len(values)), np.sort(values)[::-1])
        shift = (own - rarities) * above / (above + _SAMPLES_FOR_HALF)
        # Clean code is no reason to report weaker evidence of a slip.
        shifts[name] = (np.maximum(shift, 0) if name == "likely-slip" else shift).astype("f2")
    return shifts


def _continuous(measured: Measurements, name: str) -> Floats:
    """Each count is spread evenly over its unit interval, so quantiles fall between integers."""
    scores: Floats = measured.methods[name].astype(float)
    if name in _COUNTS:
        scores += np.arange(len(scores)) * _GOLDEN_RATIO % 1 - 0.5
    return scores
