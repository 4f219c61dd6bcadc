"""A quick look at a commit's text, which spares most commits from being parsed."""

import re
from collections import Counter
from typing import NamedTuple

from naturalint.corpus.repository import changed_lines

_LITERAL = rb"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_PIECE = re.compile(rb"//.*|/\*.*?(?:\*/|$)|^\s*\*[\s/].*|(%s|[\w$\x80-\xff]+|\S)" % _LITERAL)
_NAME = re.compile(rb"[A-Za-z_$\x80-\xff]")
# `>>>=` in place of `=`, say, with room to spare.
_MAX_SIGNS = 4
_MAX_HUNK_LINES = 60


class Glance(NamedTuple):
    #: The larger of the numbers of lines removed and added.
    lines: int
    may_hold_fix: bool


def glance(old: bytes, new: bytes) -> Glance:
    hunks = changed_lines(old, new)
    lines = max(sum(len(hunk[side]) for hunk in hunks) for side in (0, 1))
    if lines > _MAX_HUNK_LINES:
        return Glance(lines, False)
    for removed, added in hunks:
        if removed and added:
            after = [_pieces(line) for line in added]
            if any(_is_near(a, b, old) for a in map(_pieces, removed) for b in after):
                return Glance(lines, True)
    return Glance(lines, False)


def _pieces(line: bytes) -> list[bytes]:
    """Names, literals and single signs, without comments."""
    return [piece for piece in _PIECE.findall(line) if piece]


def _is_near(old: list[bytes], new: list[bytes], old_file: bytes) -> bool:
    if old == new or not (old and new) or len(set(old) ^ set(new)) > _MAX_SIGNS:
        return False
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    differing = [*gone.elements(), *come.elements()]
    if gone.total() == come.total() == 1 and all(map(_NAME.match, differing)):
        return old[0] != b"import" and _has_word(old_file, differing[1])
    return len(differing) <= _MAX_SIGNS and all(piece in b"!%&*+-/<=>^|" for piece in differing)


def _has_word(text: bytes, word: bytes) -> bool:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].isalnum() or text[at + len(word) : at + len(word) + 1].isalnum()):
            return True
    return False
