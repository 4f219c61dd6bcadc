"""Which n-grams a model keeps."""

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.ngram.counts import Counts, Level


def widespread(
    counts: Counts, *, min_projects: int = 1, min_occurrences: int = 1, limit: int | None = None
) -> list[Flags]:
    """Per level, the n-grams that reach both floors; of those, at most the `limit` most widespread.

    Neither count grows when an n-gram is extended, so every part of a kept n-gram is kept.
    """
    keep = [
        (level.projects >= min_projects) & (level.occurrences >= min_occurrences)
        for level in counts.levels
    ]
    if limit is None or sum(map(np.count_nonzero, keep)) <= limit:
        return keep
    pairs = list(zip(counts.levels, keep, strict=True))
    spreads = np.concatenate([_spread(level)[kept] for level, kept in pairs])
    best_dropped = np.partition(spreads, -limit - 1)[-limit - 1]
    return [kept & (_spread(level) > best_dropped) for level, kept in pairs]


def _spread(level: Level) -> Ints:
    """Orders n-grams by projects, then by occurrences."""
    return level.projects.astype(np.int64) << 40 | level.occurrences
