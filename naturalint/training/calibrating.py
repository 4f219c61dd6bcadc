"""Measurements of ordinary methods to a model's calibration."""

import numpy as np

from naturalint.model.calibration import NGRAM_THRESHOLDS, Calibration, unnatural_scale_name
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


def calibrate(measured: Measurements) -> Calibration:
    names = sorted(set(measured.methods) - {"tokens"})
    methods = len(measured.methods["tokens"])
    low, high = np.percentile(measured.file_entropies, [10, 90]).tolist()
    return Calibration(
        {name: _scale(measured, name) for name in names},
        DEFAULT_PERCENTILES,
        tail_quantiles(measured.slips, methods, RARITIES) if len(measured.slips) else None,
        (low, high),
    )


def _scale(measured: Measurements, name: str) -> Scale:
    sizes, scores = measured.methods["tokens"].astype(np.int64), measured.methods[name]
    if name not in _COUNTS:
        return fit_scale(sizes, scores.astype(float))
    # Spreading each count evenly over its unit interval puts the quantiles between the integers.
    spread = scores + np.arange(len(scores)) * _GOLDEN_RATIO % 1 - 0.5
    return Scale(np.maximum(fit_scale(sizes, spread, grows_with_size=True).limits, 0))
