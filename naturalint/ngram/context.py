"""A table mixed with the file at hand: its other sentences, and this sentence so far."""

from collections.abc import Iterator

import numpy as np

from naturalint.arrays import Floats, Ints, expand_ranges
from naturalint.ngram.sentences import Sentences


def in_context(
    logs: Floats, sentences: Sentences, files: Ints, wanted: Ints | None = None
) -> Floats:
    """Mix context into a model's log2 probabilities of `sentences.take(wanted)`, or of all."""
    wanted = np.arange(len(sentences)) if wanted is None else wanted
    _, positions = expand_ranges(sentences.bounds[wanted], sentences.bounds[wanted + 1])
    mixed = np.exp2(logs)
    for voters, weights in _votes(sentences, files, positions):
        mixed += weights * ((sentences.symbols[voters] == sentences.symbols[positions]) - mixed)
    return np.log2(mixed)


def distributions_in_context(
    rows: Floats, sentences: Sentences, files: Ints, positions: Ints
) -> Floats:
    """Mix context into a model's distributions at `positions` of `sentences.symbols`."""
    for voters, weights in _votes(sentences, files, positions):
        rows = rows * (1 - weights[:, None])
        rows[np.arange(len(rows)), sentences.symbols[voters]] += weights
    return rows


def _votes(sentences: Sentences, files: Ints, positions: Ints) -> Iterator[tuple[Ints, Floats]]:
    stream = sentences.marked(1 << 31).astype(np.uint64)
    is_symbol = stream != 1 << 31
    file_of = np.repeat(files, sentences.lengths)
    start_of = np.repeat(sentences.bounds[:-1], sentences.lengths)
    hashes = np.zeros(len(file_of), np.uint64)
    for length in range(1, 17):
        before = np.arange(len(file_of)) - length
        symbols = np.where(before >= start_of, stream[is_symbol][np.maximum(before, 0)] + 2, 1)
        hashes = (hashes + symbols) * np.uint64(0x9E3779B97F4A7C15)
        if length in (2, 4, 8, 16):
            order = np.lexsort((hashes, file_of))
            previous = np.empty_like(order)
            previous[order] = np.roll(order, 1)
            voters = previous[positions]
            same = (hashes[voters] == hashes[positions]) & (file_of[voters] == file_of[positions])
            yield voters, (same & (voters < positions)) * np.float32(0.3)
