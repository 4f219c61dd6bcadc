"""Scores of ordinary methods to the scale on which the rules measure rarity.

One size of method has too few samples to show its own one-in-10,000 line. So each size gives its
quantiles up to the 99th, and the shape of the tail beyond is pooled over all sizes.
"""

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.model.scale import RARITIES, SIZES, Scale

METHODS_PER_BIN = 600
#: The tail is measured above the second of these rarities, in units of the gap between them.
_SPREAD_RARITY, _TAIL_RARITY = 1.0, 2.0
#: With fewer samples than this above it, a quantile is extrapolated.
_TRUSTED_SAMPLES = 20


def size_bins(sizes: Ints) -> list[Ints]:
    """Indexes of methods of like size, smallest first, with enough in each bin for quantiles."""
    order = np.argsort(sizes, kind="stable")
    cuts = [0]
    for cut in np.searchsorted(sizes[order], SIZES).tolist():
        if min(cut - cuts[-1], len(sizes) - cut) >= METHODS_PER_BIN:
            cuts.append(cut)
    return np.split(order, cuts[1:])


def fit_scale(sizes: Ints, scores: Floats, *, grows_with_size: bool = False) -> Scale:
    """`grows_with_size` is for counts, whose lines go on rising past the largest methods seen."""
    bins = size_bins(sizes)
    centres = np.array([np.median(sizes[members]) for members in bins])
    quantiles = []
    for members, centre in zip(bins, centres, strict=True):
        # The last bin has no upper end, so its counts are brought to one size first.
        growth = np.maximum(sizes[members] / centre, 1) if grows_with_size else 1
        levelled = scores[members] / (growth if members is bins[-1] else 1)
        quantiles.append(np.quantile(levelled, 1 - 10.0**-RARITIES))
    limits = np.column_stack(
        [np.interp(np.log(SIZES), np.log(centres), column) for column in np.transpose(quantiles)]
    )
    if grows_with_size:
        limits *= np.maximum(SIZES / centres[-1], 1)[:, None]

    base = limits[:, np.searchsorted(RARITIES, _TAIL_RARITY)].copy()
    spread = np.maximum(base - limits[:, np.searchsorted(RARITIES, _SPREAD_RARITY)], 1e-3)
    excess = (scores - np.interp(sizes, SIZES, base)) / np.interp(sizes, SIZES, spread)
    tail = RARITIES > _TAIL_RARITY
    rise = np.maximum(tail_quantiles(excess, len(excess), RARITIES[tail]), 0)
    limits[:, tail] = base[:, None] + spread[:, None] * rise
    return Scale(limits)


def tail_quantiles(scores: Floats, methods: int, rarities: Floats) -> Floats:
    """The score that 10 ** -rarity per method exceed; an exponential tail where samples end."""
    descending = np.sort(scores)[::-1]
    ranks = methods * 10.0**-rarities
    trusted = min(_TRUSTED_SAMPLES, len(scores) - 1)
    fitted = min(5 * _TRUSTED_SAMPLES, len(scores) - 1)
    mean_excess = (descending[: fitted + 1] - descending[fitted]).mean()
    seen = np.interp(np.maximum(ranks, trusted), np.arange(len(scores)), descending)
    quantiles: Floats = seen + mean_excess * np.log(np.maximum(trusted / ranks, 1))
    return quantiles
