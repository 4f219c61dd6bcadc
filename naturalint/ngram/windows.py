"""Finding the repeats among the windows of a stream. Most windows of code are repeats."""

import numpy as np

from naturalint.arrays import Ints

WORD_BYTES = 8
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def group_windows(stream: Ints, count: int, width: int) -> tuple[Ints, Ints]:
    """Group equal ones among the first `count` windows: a start per group, a group per window.

    Different windows never share a group, but a few equal ones may be left apart. The stream must
    go on for WORD_BYTES after the last window.
    """
    size = width * stream.itemsize
    words = [
        np.ndarray(count, np.uint64, stream, offset, (stream.itemsize,)).copy()
        for offset in (*range(0, size - WORD_BYTES, WORD_BYTES), max(size - WORD_BYTES, 0))
    ]
    hashes = words[0] * SCRAMBLE
    for word in words[1:]:
        hashes ^= hashes >> np.uint64(32)
        hashes += word
        hashes *= SCRAMBLE
    slot_bits = count.bit_length()
    hashes >>= np.uint64(64 - slot_bits)
    slots = hashes.view(np.int64)

    positions = np.arange(count, dtype=np.int32)
    holders = np.empty(1 << slot_bits, np.int32)
    holders[slots] = positions
    leaders = holders.take(slots).astype(np.int64)
    clashes = np.flatnonzero(np.logical_or.reduce([word.take(leaders) != word for word in words]))
    leaders[clashes] = clashes

    starts = np.flatnonzero(leaders == positions)
    groups = np.empty(count, np.int64)
    groups[starts] = np.arange(len(starts))
    return starts, groups.take(leaders)
