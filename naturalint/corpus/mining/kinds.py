"""Which kind of slip an edit corrects, if any."""

from naturalint.arrays import Ints
from naturalint.corpus.mining.lines import EditedLine
from naturalint.java.batch import Batch
from naturalint.java.kinds import kind_set
from naturalint.java.roles import Role

_KIND_OF_ROLE = {Role.BARE: "variable", Role.MEMBER: "member", Role.CALL: "member"}
_OPERATORS = (
    "< <= > >= == != && || & | ^ + - * / % << >> >>> ++ -- = += -= *= /= %= &= |= ^= <<= >>= >>>="
)


def slip_kind(batch: Batch, roles: Ints, line: EditedLine) -> str | None:
    """None outside methods, and for literals, types, declarations and names new to the file."""
    written, meant = line.written.start, line.meant.start
    tree = batch.tree
    if batch.token_methods[written] < 0:
        return None
    if line.edit.shape == "negation":
        return "negation"
    if line.edit.shape == "swap":
        ends = tree.leaves[[written - 1, line.written.stop]]
        return "swap" if tree.is_a(tree.parents[ends], "argument_list").all() else None
    if kind_set(_OPERATORS)[batch.kinds[[written, meant]]].all():
        return "operator"
    tokens = batch.file_of(written).tokens
    is_known = batch.words[meant] in batch.words[tokens.start : tokens.stop]
    return _KIND_OF_ROLE.get(Role(roles[written])) if is_known and roles[meant] else None
