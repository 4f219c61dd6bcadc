"""Measurements of ordinary methods to a model's calibration."""

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.model.calibration import (
    COUNT_SCALES,
    RULE_SCALES,
    SCALE_NAMES,
    Calibration,
)
from naturalint.model.scale import RARITIES, Scale
from naturalint.rules.verdict import judged_sizes
from naturalint.training.measuring import Measurements
from naturalint.training.quantiles import fit_scale, tail_quantiles

#: By rule: the percentiles for a warning and for an error.
DEFAULT_PERCENTILES = {
    "high-entropy": (99.95, 99.997),
    "unnatural-ngrams": (99.95, 99.997),
    "likely-slip": (99.67, 99.982),
}
_GOLDEN_RATIO = (1 + 5**0.5) / 2
#: One project has too few methods to show more than this; its shift there holds for the tail.
_MEASURABLE_RARITY = 2.25
#: A shift counts half where this many of the project's methods lie above the line.
_SAMPLES_FOR_HALF = 10


def calibrate(measured: Measurements) -> Calibration:
    sizes = measured.methods["tokens"]
    scales = {}
    for name in SCALE_NAMES:
        scale = fit_scale(*_samples(measured, name), grows_with_size=name in COUNT_SCALES)
        scales[name] = Scale(np.maximum(scale.limits, 0))
    slips = tail_quantiles(measured.slips, len(sizes), RARITIES) if len(measured.slips) else None
    low, high = np.percentile(measured.file_entropies, [10, 90]).tolist()
    return Calibration(scales, DEFAULT_PERCENTILES, slips, (low, high))


def rarity_shifts(measured: Measurements, shipped: Calibration) -> dict[str, Floats]:
    """By scale, how far up the shipped one each of a project's own percentiles lies."""
    sizes = measured.methods["tokens"]
    found = {
        name: scale.rarity(*_samples(measured, name)) for name, scale in shipped.scales.items()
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


def _samples(measured: Measurements, name: str) -> tuple[Ints, Floats]:
    """Each method's size and score, as one scale takes them."""
    sizes, scores = measured.methods["tokens"], measured.methods[name].astype(float)
    if name in COUNT_SCALES:
        # Spread over its unit interval, a count has quantiles between the integers.
        scores += np.arange(len(scores)) * _GOLDEN_RATIO % 1 - 0.5
    return judged_sizes(sizes) if name in RULE_SCALES else sizes, scores
