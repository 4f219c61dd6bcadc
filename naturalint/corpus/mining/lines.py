"""How the lines of code in two versions of a file differ, token by token."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from naturalint.corpus.mining.edits import Edit, single_edit
from naturalint.java.batch import Batch, JavaFile


class Line(NamedTuple):
    #: Index of its first token in the batch.
    first: int
    tokens: tuple[str, ...]


class EditedLine(NamedTuple):
    old: Line
    new: Line
    edit: Edit

    @property
    def written(self) -> range:
        """Tokens of the batch."""
        return _shifted(self.edit.written, self.old.first)

    @property
    def meant(self) -> range:
        return _shifted(self.edit.meant, self.new.first)


class Difference(NamedTuple):
    removed: list[Line]
    added: list[Line]
    #: The removed and added lines that pair up by a single edit.
    edited: list[EditedLine]


def compare(batch: Batch, old_file: JavaFile, new_file: JavaFile) -> Difference:
    old, new = _without_common_ends(batch, old_file.tokens, new_file.tokens)
    matcher = SequenceMatcher(None, [a.tokens for a in old], [b.tokens for b in new], False)
    removed, added, edited = difference = Difference([], [], [])
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag != "equal":
            removed += old[i:j]
            added += new[k:m]
            edited += _pairs(old[i:j], new[k:m])
    # A line that only moved is no edit of the one whose place it took.
    moved = {line.tokens for line in removed} & {line.tokens for line in added}
    edited[:] = [pair for pair in edited if moved.isdisjoint([pair.old.tokens, pair.new.tokens])]
    return difference


def _without_common_ends(batch: Batch, old: range, new: range) -> tuple[list[Line], list[Line]]:
    """The lines of each version from the first that differs to the last."""
    a, b = batch.words[old.start : old.stop], batch.words[new.start : new.stop]
    shorter = min(len(a), len(b))
    head = int(np.argmax(np.append(a[:shorter] != b[:shorter], True)))
    if head == len(a) == len(b):
        return [], []
    rest = shorter - head
    tail = int(np.argmax(np.append(a[::-1][:rest] != b[::-1][:rest], True)))
    return _lines(batch, old, head, tail), _lines(batch, new, head, tail)


def _lines(batch: Batch, file: range, head: int, tail: int) -> list[Line]:
    """The whole lines that remain without the first `head` and the last `tail` tokens."""
    numbers = batch.lines[file.start : file.stop]
    bounds = np.append(np.flatnonzero(np.diff(numbers, prepend=0)), len(numbers))
    first = max(int(np.searchsorted(bounds, head, "right")) - 1, 0)
    last = int(np.searchsorted(bounds, len(numbers) - tail, "right"))
    return [
        Line(start, tuple(batch.spellings[word] for word in batch.words[start:stop].tolist()))
        for start, stop in pairwise((bounds[first : last + 1] + file.start).tolist())
    ]


def _pairs(old: list[Line], new: list[Line]) -> list[EditedLine]:
    """Lines pair up by position if none came or went, and otherwise where only one partner fits."""
    pairs = (
        zip(old, new, strict=True) if len(old) == len(new) else ((a, b) for a in old for b in new)
    )
    fits = [EditedLine(a, b, edit) for a, b in pairs if (edit := single_edit(a.tokens, b.tokens))]
    partners = Counter(line.first for fit in fits for line in (fit.old, fit.new))
    return [fit for fit in fits if partners[fit.old.first] == partners[fit.new.first] == 1]


def _shifted(tokens: range, by: int) -> range:
    return range(tokens.start + by, tokens.stop + by)
