"""What ordinary code scores, and where the rules draw their lines unless users move them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np

from naturalint.arrays import Floats
from naturalint.model.container import Part
from naturalint.model.scale import RARITIES, Scale, shifted_limits
from naturalint.settings import RULE_NAMES

#: Bits of surprisal for which the count of unnatural n-grams is calibrated.
NGRAM_THRESHOLDS = (1.0, 3.0, 5.0, 7.0, 9.0, 12.0, 16.0)
#: Each view that methods can be scored in, with context and without.
SCORINGS = tuple(product(("kinds", "layout"), (True, False)))


def entropy_scale_name(view: str, context: bool) -> str:
    return f"{view} {'in context' if context else 'alone'}"


def unnatural_scale_name(ngram_threshold: float) -> str:
    return f"unnatural-ngrams {ngram_threshold:g}"


COUNT_SCALES = tuple(map(unnatural_scale_name, NGRAM_THRESHOLDS))
RULE_SCALES = ("high-entropy", *COUNT_SCALES)
SCALE_NAMES = (*RULE_SCALES, *(entropy_scale_name(view, context) for view, context in SCORINGS))


@dataclass(frozen=True)
class Calibration:
    scales: Mapping[str, Scale]
    #: By rule: the default percentiles for a warning and for an error.
    percentiles: Mapping[str, tuple[float, float]]
    #: The slip score that 10 ** -RARITIES findings per method exceed. None without slips.
    slip_limits: Floats | None
    #: Bits per token, in context, between which most ordinary files lie.
    typical_entropy: tuple[float, float]

    def unnatural_scale(self, ngram_threshold: float) -> Scale:
        weights = [
            np.interp(ngram_threshold, NGRAM_THRESHOLDS, is_this)
            for is_this in np.eye(len(NGRAM_THRESHOLDS))
        ]
        limits = [self.scales[unnatural_scale_name(bits)].limits for bits in NGRAM_THRESHOLDS]
        return Scale(np.average(limits, axis=0, weights=weights))

    def shifted(self, shifts: Mapping[str, Floats]) -> Self:
        """Moved to fit one project. Shifts are in rarity, so they carry over to another model."""
        scales = {
            name: Scale(shifted_limits(scale.limits, shifts[name])) if name in shifts else scale
            for name, scale in self.scales.items()
        }
        slips = self.slip_limits
        if slips is not None and "likely-slip" in shifts:
            slips = shifted_limits(slips, shifts["likely-slip"])
        return replace(self, scales=scales, slip_limits=slips)

    def to_part(self) -> Part:
        # Half precision is finer than the samples allow, and rounds away machines' last bits.
        arrays = {name: np.log1p(scale.limits).astype("f2") for name, scale in self.scales.items()}
        data = {
            "percentiles": self.percentiles,
            "slip_limits": None if self.slip_limits is None else self.slip_limits.round(4).tolist(),
            "typical_entropy": [round(bits, 3) for bits in self.typical_entropy],
        }
        return Part(arrays, data)

    @classmethod
    def from_part(cls, part: Part) -> Self:
        scales = {
            name: Scale.from_array(np.expm1(np.minimum(part.arrays[name].astype(float), 50)))
            for name in SCALE_NAMES
        }
        percentiles = {}
        for rule in RULE_NAMES:
            warning, error = percentiles[rule] = tuple(part.data["percentiles"][rule])
            if not 0 < warning <= error < 100:
                raise ValueError("not percentiles")
        slips = part.data["slip_limits"]
        low, high = map(float, part.data["typical_entropy"])
        slip_limits = None if slips is None else np.array(slips, float).reshape(len(RARITIES))
        return cls(scales, percentiles, slip_limits, (low, high))


def shifts_from_part(part: Part) -> dict[str, Floats]:
    shifts = {name: each.astype(float).reshape(len(RARITIES)) for name, each in part.arrays.items()}
    if not all(np.isfinite(each).all() for each in shifts.values()):
        raise ValueError("a shift is not a number")
    return shifts
