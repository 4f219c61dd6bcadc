"""Scores of ordinary methods to the scale on which the rules measure rarity.

One size of method has too few samples to show its own one-in-10,000 line. So each size gives its
quantiles up to the 99th, and the shape of the tail beyond is pooled with nearby sizes.
"""

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.model.scale import RARITIES, SIZES, Scale, shifted_limits

METHODS_PER_BIN = 2_000
_METHODS_PER_TAIL = 40_000
_TAIL_RARITY = 2.0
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

    def at_sizes(by_bin: Floats, wanted: Floats | Ints) -> Floats:
        values: Floats = np.interp(np.log(wanted), np.log(centres), by_bin)
        return values * np.maximum(wanted / centres[-1], 1) if grows_with_size else values

    # Sizes differ within a bin, which would fatten its tail. So the trend is taken out first.
    highs = [np.quantile(scores[members], 0.99) for members in bins]
    trend = np.maximum(highs, 1e-3)
    samples = [
        scores[members] * level / at_sizes(trend, sizes[members])
        for members, level in zip(bins, trend, strict=True)
    ]
    quantiles = np.array([np.quantile(each, 1 - 10.0**-RARITIES) for each in samples])
    quantiles[:, RARITIES > _TAIL_RARITY] = _pooled_tails(samples)
    scale = Scale(np.column_stack([at_sizes(column, SIZES) for column in quantiles.T]))
    # Interpolation and pooling leave a bias. Over all sizes together, it can be measured.
    return Scale(
        shifted_limits(scale.limits, shifts_to_fit(scale.rarity(sizes, scores), len(sizes)))
    )


def shifts_to_fit(rarities: Floats, methods: int) -> Floats:
    """For each of RARITIES, how much further up a scale these methods have that percentile.

    `rarities` are those of their scores on the scale. Where samples run out, the last shift holds.
    """
    measurable = np.minimum(RARITIES, np.log10(max(methods / _TRUSTED_SAMPLES, 1)))
    descending = np.append(np.sort(rarities)[::-1], 0)
    own = np.interp(methods * 10.0**-measurable, np.arange(len(descending)), descending)
    shifts: Floats = own - measurable
    return shifts


def _pooled_tails(samples: list[Floats]) -> Floats:
    """A row for each bin: its own start and mean length of tail, in its neighbours' shape."""
    starts, lengths, excesses = [], [], []
    for scores in samples:
        start = np.quantile(scores, 1 - 10**-_TAIL_RARITY)
        length = np.maximum((scores[scores >= start] - start).mean(), 1e-3)
        starts.append(start)
        lengths.append(length)
        excesses.append((scores - start) / length)
    ends = np.cumsum([len(scores) for scores in samples])
    excess, rows = np.concatenate(excesses), []
    for start, length, end, scores in zip(starts, lengths, ends, samples, strict=True):
        size = min(max(_METHODS_PER_TAIL, len(scores)), len(excess))
        first = np.clip(end - (len(scores) + size) // 2, 0, len(excess) - size)
        shape = tail_quantiles(
            excess[first : first + size], size, RARITIES[RARITIES > _TAIL_RARITY]
        )
        rows.append(start + length * np.maximum(shape, 0))
    return np.array(rows)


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
