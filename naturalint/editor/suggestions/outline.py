"""Brackets, statements and declarations, as far as the words before each position tell.

A syntax tree cannot serve here: unfinished code has none, and a finished one knows the future.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from naturalint.arrays import Flags, Ints
from naturalint.editor.suggestions.lexicon import IS_NAME, NO_WORD, Lexicon, shape_set

Element = TypeVar("Element", bound=np.generic)

#: Blank words before the first one, so that looking back never runs off the array.
PADDING = 12
_PRIMITIVES = "boolean byte char double float int long short void"
_ENDS_TYPE = IS_NAME | shape_set(_PRIMITIVES)
_INSIDE_TYPE = _ENDS_TYPE | shape_set(", . ? extends super [ ] < >")


class Outline:
    """Arrays have an element per position: the padding, each word, and a blank one at the end.

    Where an array holds positions, 0 stands for none.
    """

    def __init__(self, words: Ints, lexicon: Lexicon) -> None:
        self.words = np.concatenate([np.full(PADDING, NO_WORD), words, [NO_WORD]])
        self.positions = np.arange(len(self.words))
        self.shapes: Ints = lexicon["shape"][self.words]
        self.is_name: Flags = IS_NAME[self.shapes]
        opens, closes = self.are("( [ {"), self.are(") ] }")
        self._depths = np.cumsum(opens.astype(np.int64) - closes)
        #: The bracket that is open before each position, and the nearest name.
        self.openers = _openers(opens, self._depths)
        self.last_names = self.last(self.is_name)

        self._by_word = np.sort(self.words * len(self.words) + self.positions)
        type_places = self._declared_type_places()
        is_declared = type_places > 0
        declarations = self._most_so_far(self.positions * is_declared)
        #: The type that each word was last declared with, or NO_WORD.
        self.types: Ints = self.words[type_places[declarations]]
        #: Where the word was last declared, and until where any declaration of it is in scope.
        self.declarations = declarations
        self.scope_stops = self._most_so_far(self._scope_stops() * is_declared)

    def are(self, shapes: str) -> Flags:
        return shape_set(shapes)[self.shapes]

    def last(self, flags: Flags) -> Ints:
        """The nearest flagged position before each one."""
        return back(np.maximum.accumulate(self.positions * flags))

    def uses_before(self, words: Ints, positions: Ints) -> tuple[Ints, Ints]:
        """How often each word occurs before its position, and where last."""
        lowest = words * len(self.words)
        first, stop = np.searchsorted(self._by_word, [lowest, lowest + positions])
        return stop - first, (self._by_word[stop - 1] - lowest) * (stop > first)

    def _declared_type_places(self) -> Ints:
        """For a name that follows a type, the position of that type's own name."""
        opens, closes = self.are("<"), self.are(">")
        angles = _openers(opens, np.cumsum(opens.astype(np.int64) - closes))
        is_generic = closes & (angles > self.last(~_INSIDE_TYPE[self.shapes]) + 1)
        is_array = self.are("]") & back(self.are("["))
        places = np.select(
            [_ENDS_TYPE[self.shapes] | is_array | self.are("..."), is_generic],
            [self.positions, angles - 1],
        )
        declared: Ints = back(places) * self.is_name
        return declared

    def _scope_stops(self) -> Ints:
        """The first `;` or `}` outside the bracket around each position."""
        size = len(self.words)
        ends = np.flatnonzero(self.are("; }"))
        keys = np.append(np.sort(self._depths[ends] * size + ends), np.iinfo(np.int64).max)
        outside = (self._depths - 1) * size
        found = keys[np.searchsorted(keys, outside + self.positions)]
        stops: Ints = np.minimum(found, outside + size) - outside
        return stops

    def _most_so_far(self, values: Ints) -> Ints:
        """The greatest value at this or an earlier occurrence of the same word."""
        words, order = np.divmod(self._by_word, len(self.words))
        floors = words * (len(self.words) + 1)
        most: Ints = np.empty_like(order)
        most[order] = np.maximum.accumulate(floors + values[order]) - floors
        return most


def back(values: NDArray[Element], steps: int = 1) -> NDArray[Element]:
    """At each position, the value from so many steps before."""
    return np.concatenate([np.zeros(steps, values.dtype), values[:-steps]])


def _openers(opens: Flags, depths: Ints) -> Ints:
    """The last bracket that opened at the depth which holds just before each position."""
    size = len(opens)
    places = np.flatnonzero(opens)
    keys = np.append(-size * size, np.sort(depths[places] * size + places))
    lowest = back(depths) * size
    found = keys[np.searchsorted(keys, lowest + np.arange(size)) - 1]
    openers: Ints = np.maximum(found - lowest, 0)
    return openers
