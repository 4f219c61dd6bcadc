"""The operators that have rivals, and the tests that could gain or lose a `!`."""

from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.java.kinds import KIND, kind_set
from naturalint.rules.likely_slip.reading.expressions import heads
from naturalint.rules.likely_slip.reading.reading import Reading
from naturalint.rules.likely_slip.reading.value_types import Sort, is_number

#: The option of a test without a `!`.
PLAIN = KIND["OTHER"]
OPERATOR_FAMILIES = (
    "== !=",
    "== != < <= > >=",
    "&& ||",
    "+ -",
    "* /",
    "& |",
    "<< >>",
    "++ --",
    "= += -=",
    "= |= &=",
    "OTHER !",
)
MEMBERS = np.stack([kind_set(family) for family in OPERATOR_FAMILIES])
_NUMBERS = "DECIMAL HEX OCTAL BINARY FLOAT HEX_FLOAT CHARACTER"
_TESTS = "identifier field_access method_invocation array_access"


class Operations(NamedTuple):
    """Every operator and test of the files, in source order."""

    positions: Ints
    #: The kind that is written, and its family.
    values: Ints
    families: Ints
    #: The whole expression, and its operands. A call's are itself and its first argument.
    nodes: Ints
    lefts: Ints
    rights: Ints


def find_operators(reading: Reading) -> Operations:
    stream, tree = reading.stream, reading.tree
    positions = np.flatnonzero(np.logical_or.reduce(MEMBERS[:-1])[stream.kinds])
    leaves = stream.leaves(positions)
    nodes = tree.parents[leaves]
    kept = tree.is_a(nodes, "binary_expression assignment_expression update_expression")
    positions, leaves, nodes = positions[kept], leaves[kept], nodes[kept]
    kinds = stream.kinds[positions].astype(np.int64)
    lefts = np.where(leaves == nodes + 1, leaves + 1, nodes + 1)
    rights = tree.child(nodes, "right")

    # The tree's shape depends on precedence, and so would give the operator away.
    is_logical = kind_set("&& ||")[kinds]
    for _ in range(4):
        lefts = np.where(
            is_logical & _is_logical(reading, lefts), tree.child(lefts, "right"), lefts
        )
        rights = np.where(is_logical & _is_logical(reading, rights), rights + 1, rights)

    ends = [heads(stream, side) for side in (lefts, rights)]
    left_sorts, right_sorts = (
        np.where(kind_set(_NUMBERS)[stream.kinds[end]], Sort.SMALL, reading.sorts_at(end))
        for end in ends
    )
    has_number = is_number(left_sorts) | is_number(right_sorts)
    families = MEMBERS.argmax(axis=0)[kinds]
    families[(families == 0) & has_number] = 1
    is_set = kinds == KIND["="]
    families[is_set & (left_sorts == Sort.BOOLEAN)] = OPERATOR_FAMILIES.index("= |= &=")
    accumulates = is_number(left_sorts) | (left_sorts == Sort.BOOLEAN)
    is_text = kind_set("+ +=")[kinds] & (
        _holds_text(reading, positions)
        | (left_sorts == Sort.STRING)
        | (right_sorts == Sort.STRING)
        | ~has_number
    )
    kept = ~is_text & (accumulates | ~is_set)
    return Operations(
        *(column[kept] for column in (positions, kinds, families, nodes, lefts, rights))
    )


def find_tests(reading: Reading) -> Operations:
    """Names and calls in a place that takes a boolean."""
    stream, tree = reading.stream, reading.tree
    nodes = tree.find(_TESTS)
    parents = tree.parents[nodes]
    is_negated = tree.is_a(parents, "unary_expression") & tree.is_a(nodes - 1, "!")
    wholes = np.where(is_negated, parents, nodes)
    holders = tree.parents[wholes]
    methods = stream.methods[stream.first_of(nodes)]
    is_stored = tree.is_a(holders, "variable_declarator assignment_expression") & (
        wholes != holders + 1
    )
    is_test = (
        tree.fills(wholes, "condition")
        | (
            tree.is_a(holders, "parenthesized_expression")
            & tree.fills(holders, "condition")
            & ~tree.is_a(tree.parents[holders], "switch_expression")
        )
        | _is_logical(reading, holders)
        | (
            is_stored
            & (
                reading.sorts_at(heads(stream, np.where(is_stored, holders + 1, -1)))
                == Sort.BOOLEAN
            )
        )
        | (
            tree.is_a(holders, "return_statement")
            & (stream.kinds[stream.method_names[methods] - 1] == KIND["boolean"])
        )
    )
    nodes, is_negated = nodes[is_test], is_negated[is_test]
    arguments = tree.child(nodes, "arguments")
    rights = np.where((arguments >= 0) & ~tree.is_a(arguments + 2, ")"), arguments + 2, -1)
    values = np.where(is_negated, KIND["!"], PLAIN)
    families = np.full(len(nodes), len(OPERATOR_FAMILIES) - 1)
    return Operations(stream.first_of(nodes), values, families, nodes, nodes, rights)


def _is_logical(reading: Reading, nodes: Ints) -> Flags:
    return reading.tree.is_a(reading.tree.child(nodes, "operator"), "&& ||")


def _holds_text(reading: Reading, positions: Ints) -> Flags:
    """Whether a string is joined to something in each position's clause."""
    stream = reading.stream
    is_text, is_plus = kind_set("STRING TEXT_BLOCK")[stream.kinds], kind_set("+ +=")[stream.kinds]
    joins = np.flatnonzero(is_plus[1:-1] & (is_text[:-2] | is_text[2:])) + 1
    return np.isin(stream.clauses[positions], stream.clauses[joins], kind="table")
