"""The tree-sitter grammar, and its numbers for node types and fields."""

from functools import cache

import numpy as np
import tree_sitter
import tree_sitter_java

from naturalint.arrays import Flags
from naturalint.java.kinds import KIND

LANGUAGE = tree_sitter.Language(tree_sitter_java.language())

#: tree-sitter numbers its error node 65535. Here it comes straight after the other types.
ERROR_TYPE = LANGUAGE.node_kind_count
TYPE_NAMES = (*(LANGUAGE.node_kind_for_id(number) or "" for number in range(ERROR_TYPE)), "ERROR")

_RENAMED = {
    "type_identifier": "IDENTIFIER",
    "identifier": "IDENTIFIER",
    "underscore_pattern": "IDENTIFIER",
    "string_literal": "STRING",
    "character_literal": "CHARACTER",
    "decimal_integer_literal": "DECIMAL",
    "hex_integer_literal": "HEX",
    "octal_integer_literal": "OCTAL",
    "binary_integer_literal": "BINARY",
    "decimal_floating_point_literal": "FLOAT",
    "hex_floating_point_literal": "HEX_FLOAT",
    "null_literal": "null",
    "boolean_type": "boolean",
    "void_type": "void",
}
#: The kind of token that a leaf of each node type is.
KIND_OF_TYPE = np.array(
    [KIND.get(_RENAMED.get(name, name), KIND["OTHER"]) for name in TYPE_NAMES], np.uint8
)


@cache
def type_set(names: str) -> Flags:
    """A table to index with node types: true for the space-separated `names`."""
    wanted = set(names.split())
    if unknown := wanted.difference(TYPE_NAMES):
        raise KeyError(unknown)
    return np.array([name in wanted for name in TYPE_NAMES])


def field_number(name: str) -> int:
    number = LANGUAGE.field_id_for_name(name)
    if number is None:
        raise KeyError(name)
    return number
