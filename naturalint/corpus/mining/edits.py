"""The one small edit, if there is one, that turns a line's tokens into another's."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Tokens = Sequence[str]


class Edit(NamedTuple):
    """The old line's tokens `written` became the new line's tokens `meant`."""

    shape: Literal["replacement", "negation", "swap"]
    written: range
    meant: range


def single_edit(old: Tokens, new: Tokens) -> Edit | None:
    """A swap's ranges run from the first of the two arguments to the last."""
    at = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    if at is None:
        return None
    if old[at + 1 :] == new[at + 1 :]:
        return Edit("replacement", range(at, at + 1), range(at, at + 1))
    if old[at] == "!" and old[at + 1 :] == new[at:]:
        return Edit("negation", range(at, at + 1), range(at, at))
    if new[at] == "!" and new[at + 1 :] == old[at:]:
        return Edit("negation", range(at, at), range(at, at + 1))
    return _swap(old, new, at) if sorted(old) == sorted(new) else None


def _swap(old: Tokens, new: Tokens, difference: int) -> Edit | None:
    # A list of arguments may have begun on an earlier line.
    starts = [i + 1 for i in range(difference) if old[i] == "("]
    for start in [*reversed(starts), 0]:
        arguments = _arguments(old, start)
        for index, a in enumerate(arguments):
            if not a.start <= difference <= a.stop:
                continue
            for b in arguments[index + 1 :]:
                order = [*range(a.start), *b, *range(a.stop, b.start), *a, *range(b.stop, len(old))]
                if [old[i] for i in order] == list(new):
                    return Edit("swap", range(a.start, b.stop), range(a.start, b.stop))
    return None


def _arguments(tokens: Tokens, start: int) -> list[range]:
    """The stretches between commas, from `start` to the closing bracket or the line's end."""
    bounds = [start - 1]
    depth = 0
    for i in range(start, len(tokens)):
        depth += (tokens[i] in ("(", "[", "{")) - (tokens[i] in (")", "]", "}"))
        if depth < 0:
            bounds.append(i)
            break
        if depth == 0 and tokens[i] == ",":
            bounds.append(i)
    else:
        bounds.append(len(tokens))
    return [range(a + 1, b) for a, b in pairwise(bounds) if b > a + 1]
