"""Flags packed 64 to a word, with the rank of any of them in constant time."""

import numpy as np

from naturalint.arrays import Flags, Ints

WORD = np.dtype("<u8")


def pack_bits(flags: Flags) -> Ints:
    padded = np.append(flags, np.zeros(-len(flags) % 64, bool))
    return np.packbits(padded, bitorder="little").view(WORD)


def unpack_bits(words: Ints) -> Flags:
    return np.unpackbits(words.view(np.uint8), bitorder="little").view(bool)


class RankedBits:
    def __init__(self, words: Ints) -> None:
        self.words = words
        last_before = np.full(len(words) + 1, -1)
        last_before[1:] = np.bitwise_count(words)
        self._last_before = np.cumsum(last_before, out=last_before)
        self.total = int(self._last_before[-1]) + 1

    def holds(self, length: int) -> bool:
        """Whether these are the words of exactly `length` flags."""
        if len(self.words) != -(-length // 64):
            return False
        return length % 64 == 0 or int(self.words[-1]) >> length % 64 == 0

    def rank(self, positions: Ints) -> tuple[Flags, Ints]:
        """Whether each position is set, and how many set ones come before it if so."""
        word = positions >> 6
        up_to = self.words.take(word)
        up_to <<= (~positions & 63).view(WORD)
        return up_to.view("<i8") < 0, self._last_before.take(word) + np.bitwise_count(up_to)
