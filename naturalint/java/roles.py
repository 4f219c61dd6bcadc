"""What each name is, as far as its place in the syntax tells."""

from enum import IntEnum

import numpy as np

from naturalint.arrays import Ints
from naturalint.java.batch import Batch
from naturalint.java.kinds import KIND

VARIABLE_DECLARATIONS = (
    "variable_declarator formal_parameter catch_formal_parameter enhanced_for_statement resource "
    "instanceof_expression enum_constant"
)
_OTHER_NAME_HOLDERS = (
    "labeled_statement break_statement continue_statement annotation marker_annotation "
    "element_value_pair scoped_identifier package_declaration import_declaration ERROR "
    "class_declaration interface_declaration enum_declaration record_declaration record_pattern "
    "annotation_type_declaration annotation_type_element_declaration receiver_parameter"
)


class Role(IntEnum):
    NONE = 0  # not a name
    TYPE = 1
    DECLARED = 2  # a variable, where it is declared
    BARE = 3  # a name on its own or after `this.`: a variable, a constant or a class
    MEMBER = 4  # a field after a dot
    CALL = 5  # a method, called or after `::`
    METHOD = 6  # a method, where it is declared
    OTHER = 7  # a label, an annotation, a package or a declared class


def name_roles(batch: Batch) -> Ints:
    """One Role per token."""
    tree = batch.tree
    tokens = np.flatnonzero(batch.kinds == KIND["IDENTIFIER"])
    nodes = tree.leaves[tokens]
    parents = tree.parents[nodes]
    is_name, is_field = tree.fills(nodes, "name"), tree.fills(nodes, "field")
    is_parameter = tree.fills(nodes, "parameters")
    cases = [
        (tree.is_a(nodes, "type_identifier"), Role.TYPE),
        (is_name & tree.is_a(parents, "method_invocation"), Role.CALL),
        (batch.kinds[tokens - 1] == KIND["::"], Role.CALL),
        (is_field & tree.is_a(parents + 1, "this"), Role.BARE),
        (is_field, Role.MEMBER),
        (is_name & tree.is_a(parents, VARIABLE_DECLARATIONS), Role.DECLARED),
        # The grammar reads `case A -> b -> c` as if `A -> b` were a lambda.
        (tree.is_a(tree.parents[parents], "switch_label") & is_parameter, Role.BARE),
        (is_parameter, Role.DECLARED),
        (
            tree.is_a(parents, "inferred_parameters type_pattern record_pattern_component"),
            Role.DECLARED,
        ),
        (tree.is_a(parents, _OTHER_NAME_HOLDERS), Role.OTHER),
        (is_name, Role.METHOD),
    ]
    roles = np.zeros(len(batch.kinds), np.uint8)
    roles[tokens] = np.select([case for case, _ in cases], [role for _, role in cases], Role.BARE)
    return roles
