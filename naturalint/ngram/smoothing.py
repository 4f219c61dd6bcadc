"""Counts to probabilities: add-k, and interpolated modified Kneser-Ney."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.ngram.counts import Counts

Discounts = tuple[float, float, float]
"""What is taken from an n-gram seen once, twice, and three or more times."""

_SMALL_CORPUS_DISCOUNTS = (0.5, 1.0, 1.5)


@dataclass(frozen=True)
class EstimatedLevel:
    """The n-grams of one length, keyed as in `counts.Level`.

    P(symbol | prefix) is the n-gram's probability if it is listed, and otherwise
    `backoffs[prefix]` times P(symbol | the prefix without its first symbol).
    """

    keys: Ints
    probabilities: Floats
    backoffs: Floats


@dataclass(frozen=True)
class Estimate:
    vocabulary_size: int
    levels: tuple[EstimatedLevel, ...]


def add_k(counts: Counts, k: float) -> Estimate:
    """P(symbol | history) = (C(history, symbol) + k) / (C(history) + k V), on the full history."""
    if k <= 0:
        raise ValueError("k must be positive")
    size = counts.vocabulary_size
    levels = []
    opens_sentence = np.zeros(1, bool)
    for length, level in enumerate(counts.levels, 1):
        prefixes, symbols = np.divmod(level.keys, counts.radix)
        # Other n-grams are only the way to longer ones: without counts they come out uniform.
        has_full_history = opens_sentence[prefixes] | (length == counts.order)
        seen = level.occurrences * (has_full_history & (symbols != size))
        totals = np.bincount(prefixes, seen, len(opens_sentence)) + k * size
        levels.append(EstimatedLevel(level.keys, (seen + k) / totals[prefixes], k * size / totals))
        opens_sentence = opens_sentence[prefixes] | (symbols == size)
    return Estimate(size, tuple(levels))


def kneser_ney(
    counts: Counts,
    keep: Sequence[Flags] | None = None,
    discounts: Sequence[Discounts] | None = None,
) -> Estimate:
    """Interpolated modified Kneser-Ney (Chen and Goodman), over the n-grams that `keep` flags.

    What a pruned n-gram had goes to its prefix's backoff, so distributions still sum to 1.
    Each level's discounts are estimated from its counts unless given.
    `keep` must flag every part of every n-gram that it flags, as `pruning` does.
    """
    suffixes = counts.suffixes()
    levels = []
    shorter: Floats = np.array([1 / counts.vocabulary_size])
    kept_index: Ints = np.zeros(1, np.int64)
    shorter_kept: Flags = np.ones(1, bool)
    for depth, level in enumerate(counts.levels):
        prefixes, symbols = np.divmod(level.keys, counts.radix)
        adjusted = _adjusted_counts(counts, depth, suffixes)
        taken = np.array([0, *(discounts[depth] if discounts else _estimated_discounts(adjusted))])
        kept = np.ones(len(prefixes), bool) if keep is None else keep[depth]
        discounted = (adjusted - taken[np.minimum(adjusted, 3)]) * kept

        totals = np.maximum(np.bincount(prefixes, adjusted, len(shorter)), 1)
        backoffs = 1 - np.bincount(prefixes, discounted, len(shorter)) / totals
        shorter = discounted / totals[prefixes] + backoffs[prefixes] * shorter[suffixes[depth]]

        listed = kept | (depth == 0)
        keys = kept_index[prefixes[listed]] * counts.radix + symbols[listed]
        levels.append(EstimatedLevel(keys, shorter[listed], backoffs[shorter_kept]))
        kept_index, shorter_kept = np.cumsum(listed) - 1, listed
    return Estimate(counts.vocabulary_size, tuple(levels))


def _adjusted_counts(counts: Counts, depth: int, suffixes: Sequence[Ints]) -> Ints:
    """Occurrences, where all those within the same longer n-gram count as one."""
    adjusted = counts.levels[depth].occurrences.copy()
    if depth + 1 < counts.order:
        repeats = counts.levels[depth + 1].occurrences - 1
        adjusted -= np.bincount(suffixes[depth + 1], repeats, len(adjusted)).astype(np.int64)
    if depth == 0:
        adjusted[counts.vocabulary_size] = 0  # the start mark is never predicted
    return adjusted


def _estimated_discounts(adjusted: Ints) -> Discounts:
    """Chen and Goodman's equation 26, or fixed values where there is too little data for it."""
    _, once, twice, thrice, four_times, _ = np.bincount(np.minimum(adjusted, 5), minlength=6)
    if not (once and twice and thrice):
        return _SMALL_CORPUS_DISCOUNTS
    y = once / (once + 2 * twice)
    found = (1 - 2 * y * twice / once, 2 - 3 * y * thrice / twice, 3 - 4 * y * four_times / thrice)
    return found if min(found) > 0 else _SMALL_CORPUS_DISCOUNTS
