"""The words inside names and strings: `lastReadMs` holds last, read and ms."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from naturalint.arrays import Ints
from naturalint.hashing import Keys, RunKeys, key_of

#: A set of parts as 256 bits, in shape (sets, 4). Two parts may share a bit.
PartSets = NDArray[np.uint64]

_OTHER, _LOWER, _UPPER, _DIGIT = range(4)
_CLASS_OF_BYTE = np.array(
    [
        _DIGIT if char.isdigit() else _UPPER if char.isupper() else _LOWER * char.islower()
        for char in map(chr, range(128))
    ]
    + [_LOWER] * 128,
    np.uint8,
)
_LONGEST_TEXT = 100


class NameParts:
    """One element per text. Keys depend on the text alone, and 0 stands for no part."""

    def __init__(self, texts: Sequence[str], ignored: Keys | tuple[()] = ()) -> None:
        self._joined, text_starts, text_stops = _join(texts)
        chars = np.frombuffer(self._joined, np.uint8)
        self.whole_keys = RunKeys(chars)(text_starts, text_stops)

        self._starts, self._stops = _part_bounds(chars)
        #: One element per part.
        self.owners = np.searchsorted(text_stops, self._starts, "right")
        self.keys = RunKeys(chars | 32)(self._starts, self._stops)

        lower_counts = np.cumsum(_CLASS_OF_BYTE[chars] == _LOWER)
        has_lower = lower_counts[text_stops] > lower_counts[text_starts]
        is_capital = _CLASS_OF_BYTE[chars[text_starts]] == _UPPER
        #: 0 for `camelCase`, 1 for `ClassName` and 2 for `CONSTANT`.
        self.styles: Ints = is_capital * (2 - has_lower)
        holes = np.cumsum((chars == ord("%")) | (chars == ord("{")))
        #: A string with a place for a value, such as `%s` or `{}`.
        self.is_template = holes[text_stops] > holes[text_starts]

        counts = np.bincount(self.owners, minlength=len(texts))
        padded, stops = np.append(self.keys, 0), np.cumsum(counts)
        self.first_keys: Keys = np.where(counts > 0, padded[stops - counts], 0)
        self.last_keys: Keys = np.where(counts > 0, padded[stops - 1], 0)

        telling = (self.keys[:, None] != np.array(ignored, np.int64)).all(axis=1)
        bits = (key_of(self.keys[telling], 0, 0) >> 40) & 255
        flags = np.zeros((len(texts), 256), bool)
        flags[self.owners[telling], bits] = True
        self.sets: PartSets = np.packbits(flags, axis=1).view(np.uint64)

    def part(self, index: int) -> str:
        return (
            self._joined[self._starts[index] : self._stops[index]].decode(errors="replace").lower()
        )


def whole_keys(texts: Sequence[str]) -> Keys:
    """`NameParts(texts).whole_keys`, without the cost of the rest."""
    joined, starts, stops = _join(texts)
    return RunKeys(np.frombuffer(joined, np.uint8))(starts, stops)


def _join(texts: Sequence[str]) -> tuple[bytes, Ints, Ints]:
    """The texts with spaces around them, and where each starts and stops."""
    encoded = [text.encode(errors="replace")[-_LONGEST_TEXT:] for text in texts]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    stops = np.cumsum(lengths + 1)
    return b" ".join([b"", *encoded, b" "]), stops - lengths, stops


def _part_bounds(chars: Ints) -> tuple[Ints, Ints]:
    classes = _CLASS_OF_BYTE[chars]
    before, here, after = classes[:-2], classes[1:-1], classes[2:]
    stays = (here == before) & ~((here == _UPPER) & (after == _LOWER))
    cuts = ~(stays | ((before == _UPPER) & (here == _LOWER)))
    starts = np.flatnonzero(cuts & (here != _OTHER)) + 1
    stops = np.flatnonzero(cuts & (before != _OTHER)) + 1
    is_plural = (
        (stops - starts > 3)
        & (chars[stops - 1] | 32 == ord("s"))
        & (chars[stops - 2] | 32 != ord("s"))
    )
    return starts, stops - is_plural


def sizes(sets: PartSets) -> Ints:
    """How many parts each set holds."""
    per_word = np.bitwise_count(sets).view(np.uint32).ravel()
    return ((per_word * np.uint32(0x01010101)) >> 24).astype(np.uint8)
