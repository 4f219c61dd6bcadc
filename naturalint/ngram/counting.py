"""Sentences to counts.

The window of symbols that starts at each position is packed into an integer and the integers are
sorted. The n-grams of every length are then the distinct prefixes of the distinct windows.
"""

import numpy as np

from naturalint.arrays import Ints
from naturalint.ngram.counts import Counts, Level, merge
from naturalint.ngram.sentences import Sentences

MAX_ORDER = 20
_CHUNK_SYMBOLS = 1 << 21
_KEY_BITS = 63


def count(sentences: Sentences, vocabulary_size: int, order: int) -> Counts:
    """Count the n-grams of up to `order` symbols in sentences of one project."""
    if not 1 <= order <= MAX_ORDER:
        raise ValueError(f"the order must be between 1 and {MAX_ORDER}")
    symbols = sentences.symbols
    if len(symbols) and not 0 <= symbols.min() <= symbols.max() < vocabulary_size:
        raise ValueError("a symbol is outside the vocabulary")
    chunks = list(sentences.chunks(_CHUNK_SYMBOLS)) or [sentences]
    return merge((_count(chunk, vocabulary_size, order) for chunk in chunks), same_project=True)


def _count(sentences: Sentences, mark: int, order: int) -> Counts:
    stream = sentences.marked(mark, trailing=order)
    starts, repeats = _distinct_windows(stream, mark.bit_length(), order)
    windows_before = np.append(0, np.cumsum(repeats))

    symbols = stream[starts]
    unigrams = np.bincount(symbols, repeats, mark + 1).astype(np.int64)
    levels = [Level(np.arange(mark + 1), unigrams, (unigrams > 0).astype(np.int32))]
    prefixes: Ints = symbols.astype(np.int64)
    in_sentence = np.ones(len(starts), bool)
    for offset in range(1, order):
        symbols = stream[offset:][starts]
        in_sentence &= symbols != mark
        keys = np.where(in_sentence, prefixes * (mark + 1) + symbols, -1)
        changes = np.flatnonzero(np.diff(keys, prepend=-2))
        occurrences = np.diff(windows_before[changes], append=windows_before[-1])
        is_ngram = in_sentence[changes]
        kept = keys[changes[is_ngram]]
        levels.append(Level(kept, occurrences[is_ngram], np.ones(len(kept), np.int32)))
        prefixes = np.repeat(np.cumsum(is_ngram) - 1, np.diff(changes, append=len(keys)))
    return Counts(mark, tuple(levels))


def _distinct_windows(stream: Ints, symbol_bits: int, order: int) -> tuple[Ints, Ints]:
    """A start of each distinct window, in the windows' sorted order, and how often it occurs."""
    starts = np.arange(len(stream) - order)
    ranks = np.zeros(len(starts), np.int64)
    offset = 0
    while offset < order:
        # A key is the rank of the symbols sorted so far, then as many more as fit.
        room = (_KEY_BITS - int(ranks.max(initial=0)).bit_length()) // symbol_bits
        keys = ranks
        for column in range(offset, min(offset + room, order)):
            keys <<= symbol_bits
            keys |= stream[column:][starts]
        offset += room
        by_key = np.argsort(keys)
        starts = starts[by_key]
        is_first = np.diff(keys[by_key], prepend=-1) != 0
        ranks = np.cumsum(is_first)
    firsts = np.flatnonzero(is_first)
    return starts[firsts], np.diff(firsts, append=len(starts))
