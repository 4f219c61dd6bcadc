"""The one pass in Python over a syntax tree. It records numbers, and numpy does the rest."""

import struct
from typing import NamedTuple

import numpy as np
import tree_sitter

from naturalint.arrays import Ints
from naturalint.java.grammar import TYPE_NAMES

#: The event that follows the last child of a node.
CLOSE = -1
#: An event is a node's type, plus its field's number times FIELD, plus OPEN if a CLOSE follows.
FIELD = 1 << 16
OPEN = 1 << 24

_FIELD_EVENTS = {number: (number or 0) * FIELD for number in (None, *range(OPEN // FIELD))}


def _types(names: str) -> frozenset[int]:
    return frozenset(number for number, name in enumerate(TYPE_NAMES) if name in names.split())


# Each question to the parser costs time. These, half of all tokens, are one byte and fill no field.
_PUNCTUATION = _types("( ) { } ; , .")
_ATOMS = _types("identifier type_identifier string_literal")
_COMMENTS = _types("line_comment block_comment")


class Walk(NamedTuple):
    events: Ints
    #: Byte offsets of each leaf.
    starts: Ints
    ends: Ints
    comments: list[tuple[int, int]]


def walk(tree: tree_sitter.Tree) -> Walk:
    """Visit the nodes in source order, without recursion. A string literal is one leaf."""
    events: list[int] = []
    starts: list[int] = []
    ends: list[int] = []
    comments = []
    cursor = tree.walk()
    down, onward, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
    # After an error, the parser may make up punctuation that has no width.
    punctuation = frozenset() if tree.root_node.has_error else _PUNCTUATION
    atoms, field_events = _ATOMS, _FIELD_EVENTS
    while node := cursor.node:
        node_type = node.kind_id
        if node_type in punctuation:
            events.append(node_type)
            starts.append(start := node.start_byte)
            ends.append(start + 1)
        elif node_type in _COMMENTS:
            comments.append(node.byte_range)
        else:
            event = node_type + field_events[cursor.field_id]
            if node_type not in atoms and down():
                events.append(event + OPEN)
                continue
            events.append(event)
            starts.append(node.start_byte)
            ends.append(node.end_byte)
        while not onward():
            if not up():
                return Walk(_array(events), _array(starts), _array(ends), comments)
            events.append(CLOSE)
    raise AssertionError("a cursor is always on a node")


def _array(numbers: list[int]) -> Ints:
    """Twice as fast as `np.array`."""
    return np.frombuffer(struct.pack(f"{len(numbers)}i", *numbers), np.int32)
