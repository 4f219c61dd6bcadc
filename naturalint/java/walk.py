"""The one pass in Python over a syntax tree. It records numbers, and numpy does the rest."""

from typing import NamedTuple

import tree_sitter

from naturalint.java.grammar import TYPE_NAMES

#: The event that follows the last child of a node.
CLOSE = -1
#: An event is a node's type, plus its field's number times FIELD, plus OPEN if a CLOSE follows.
FIELD = 1 << 16
OPEN = 1 << 24

_STRING = TYPE_NAMES.index("string_literal")
_COMMENTS = (TYPE_NAMES.index("line_comment"), TYPE_NAMES.index("block_comment"))
_FIELD_EVENTS = {None: 0, **{number: number * FIELD for number in range(OPEN // FIELD)}}


class Walk(NamedTuple):
    events: list[int]
    #: Byte offsets of each leaf.
    starts: list[int]
    ends: list[int]
    comments: list[tuple[int, int]]


def walk(tree: tree_sitter.Tree) -> Walk:
    """Visit the nodes in source order, without recursion. A string literal is one leaf."""
    events, starts, ends, comments = record = Walk([], [], [], [])
    cursor = tree.walk()
    down, onward, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
    line_comment, block_comment = _COMMENTS
    string, field_events = _STRING, _FIELD_EVENTS
    while node := cursor.node:
        node_type = node.kind_id
        event = node_type + field_events[cursor.field_id]
        if node_type != string and down():
            events.append(event + OPEN)
            continue
        if node_type == line_comment or node_type == block_comment:  # noqa: SIM109 (faster)
            comments.append(node.byte_range)
        else:
            events.append(event)
            starts.append(node.start_byte)
            ends.append(node.end_byte)
        while not onward():
            if not up():
                return record
            events.append(CLOSE)
    return record
