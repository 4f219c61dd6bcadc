"""Declared types as keys that are equal when the types are written alike."""

from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.hashing import Keys, RunKeys, key_of
from naturalint.java.batch import Batch

UNKNOWN = 0


class Types(NamedTuple):
    #: UNKNOWN where the file does not tell.
    keys: Keys
    #: The token that names each type, as `Entry` does `Map.Entry<K, V>[]`, or -1.
    tokens: Ints
    is_array: Flags


def read_types(batch: Batch, nodes: Ints, extra_dimension: Flags) -> Types:
    """The types that `nodes` spell. `extra_dimension` is for `int a[]` and `int... a`."""
    tree = batch.tree
    is_array = tree.is_a(nodes, "array_type")
    elements = np.where(is_array, nodes + 1, nodes)
    dimensions = (tree.stop_tokens[nodes] - tree.stop_tokens[elements]) // 2 + extra_dimension
    names = np.where(tree.is_a(elements, "generic_type"), elements + 1, elements)
    tokens = np.where(nodes < 0, -1, tree.stop_tokens[names] - 1)
    spelled = RunKeys(batch.words)(tree.first_tokens[elements], tree.stop_tokens[elements])
    keys = np.where(nodes < 0, UNKNOWN, key_of(spelled, dimensions))
    return Types(keys, tokens, dimensions > 0)
