"""The syntax trees of a batch of files, as arrays with one element per node."""

from functools import cached_property

import numpy as np

from naturalint.arrays import Flags, Ints, innermost
from naturalint.java.grammar import ERROR_TYPE, field_number, type_set
from naturalint.java.walk import CLOSE, FIELD, OPEN


class Tree:
    """Nodes are numbered in source order, so a node's descendants are `node + 1 : stops[node]`.

    -1 stands for no node. Each array ends in a blank element, so that -1 can be looked up.
    """

    def __init__(self, events: Ints, leaf_is_token: Flags) -> None:
        is_node = events != CLOSE
        nodes = events[is_node]
        is_inner = nodes >= OPEN
        self.types: Ints = np.append(np.minimum(nodes % FIELD, ERROR_TYPE), np.int64(0))
        self.fields: Ints = np.append((nodes % OPEN // FIELD).astype(np.uint8), np.uint8(0))

        # Sorted by depth, the nth node that opens is the nth that closes.
        depths = np.cumsum((events >= OPEN).astype(np.int32) - ~is_node, dtype=np.int32)
        depths = depths.astype(np.min_scalar_type(depths.max(initial=0)))
        self._depths = depths[is_node] - is_inner
        inner, closes = np.flatnonzero(is_inner), np.flatnonzero(~is_node)
        self.stops: Ints = np.append(np.arange(1, len(nodes) + 1), -1)
        self.stops[inner[np.argsort(self._depths[inner], kind="stable")]] = (
            closes - np.arange(len(closes))
        )[np.argsort(depths[closes], kind="stable")]

        leaves = np.flatnonzero(~is_inner)
        #: The node of each token.
        self.leaves: Ints = leaves[leaf_is_token]
        #: Leaves that the parser made up to recover from an error.
        self.missing: Ints = leaves[~leaf_is_token]
        is_token = np.zeros(len(nodes) + 1, np.int8)
        is_token[self.leaves + 1] = 1
        #: A node's tokens are `first_tokens[node] : stop_tokens[node]`.
        self.first_tokens: Ints = np.cumsum(is_token, dtype=np.int64)
        self.stop_tokens: Ints = self.first_tokens[self.stops]
        self._children: dict[str, Ints] = {}

    @cached_property
    def parents(self) -> Ints:
        # Sorted by depth, families come in the order of their parents.
        order = np.argsort(self._depths, kind="stable")
        is_first_child = np.append(False, self._depths[1:] > self._depths[:-1])[order]
        candidates = np.append(-1, order[is_first_child] - 1)
        parents = np.full(len(self.types), -1)
        parents[order] = candidates[np.cumsum(is_first_child)]
        return parents

    def is_a(self, nodes: Ints, types: str) -> Flags:
        """Whether each node has one of the space-separated types."""
        return type_set(types)[self.types[nodes]]

    def fills(self, nodes: Ints, field: str) -> Flags:
        """Whether each node is that field of its parent."""
        matches: Flags = self.fields[nodes] == field_number(field)
        return matches

    def find(self, types: str) -> Ints:
        return np.flatnonzero(type_set(types).take(self.types))

    def child(self, nodes: Ints, field: str) -> Ints:
        """The child that fills a field of each node."""
        if field not in self._children:
            filling = np.flatnonzero(self.fields == field_number(field))
            self._children[field] = np.full(len(self.types), -1, np.int32)
            self._children[field][self.parents[filling]] = filling
        return self._children[field][nodes].astype(np.int64)

    def enclosing(self, nodes: Ints, candidates: Ints) -> Ints:
        """The nearest of the sorted `candidates` that is each node or one of its ancestors."""
        padded: Ints = np.append(candidates, -1)
        return padded.take(innermost(candidates, self.stops[candidates], nodes))
