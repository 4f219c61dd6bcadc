"""What the ranker knows of each position and of each candidate for it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.editor.suggestions import shipped
from naturalint.editor.suggestions.candidates import nominated, shortlist, vote_shares
from naturalint.editor.suggestions.cues import CUES, cue_keys, landmarks, typed_words
from naturalint.editor.suggestions.lexicon import IS_NAME, NO_WORD, SHAPES, Lexicon, shape_set
from naturalint.editor.suggestions.outline import PADDING, Outline
from naturalint.editor.suggestions.reading import Text
from naturalint.editor.suggestions.votes import (
    Occurrences,
    ProjectIndex,
    Votes,
    entries_of,
    file_votes,
)
from naturalint.hashing import Keys

_SHAPE_GROUPS = (
    *("IDENTIFIER", "ClassName", "CONSTANT", ".", "(", ")", ",", ";", "{", "}", "=", "new"),
    *("STRING CHARACTER DECIMAL FLOAT", "boolean byte char double float int long short void > ]"),
)
_GROUP_FLAGS = np.array([shape_set(group) for group in _SHAPE_GROUPS], np.float32).T
#: Votes for a candidate's shape or type are pooled over vague and over specific cues.
_IS_SPECIFIC = ~np.isin(CUES, ("1 word", "2 shapes", "2 words", "2 types", "argument"))
_POOLS = 4
_TYPE_SLOTS = 512


class Features(NamedTuple):
    #: One element per candidate, grouped by position. Each group starts with NO_WORD.
    rows: Ints
    words: Ints
    #: Shapes (candidates, features) and (positions, features).
    of_candidates: Floats
    of_positions: Floats


class Describer:
    """Describes places in one text. Place `i` comes just before word `i`."""

    def __init__(self, text: Text, index: ProjectIndex, lexicon: Lexicon) -> None:
        self._path, self._index, self._lexicon = text.path, index, lexicon
        self._class_name = lexicon.words([text.class_name])
        self._outline = outline = Outline(text.words, lexicon)
        self._landmarks = landmarks(outline)
        self._keys = cue_keys(outline, lexicon)

    def describe(self, places: Ints, extra: Ints | None = None) -> Features:
        """`extra` words are candidates at every place."""
        outline, lexicon, positions = self._outline, self._lexicon, places + PADDING
        keys = self._keys[:, positions]
        earlier = self._like(keys) if len(places) == 1 else self._whole_file
        polls = file_votes(earlier, keys, positions), *self._index.votes(self._path, keys)
        votes = Votes(*map(np.concatenate, zip(*polls, strict=True)))
        shares, turnouts = vote_shares(votes, len(places))
        extra = self._class_name if extra is None else np.append(extra, self._class_name)
        rows, words, by_poll = shortlist(
            votes, shares, *nominated(outline, positions, lexicon, extra)
        )

        at, shapes = positions[rows], lexicon["shape"][words]
        uses, last_uses = outline.uses_before(words, at)
        last_uses *= words != NO_WORD
        types = outline.types[last_uses]
        slots = lexicon["key"] >> 40 & (_TYPE_SLOTS - 1)
        kinds = shipped.kind_probabilities(outline, positions, lexicon)
        columns = [
            *_pooled(votes, shares, lexicon["shape"][votes.words], rows, shapes, len(SHAPES)),
            *_pooled(votes, shares, slots[votes.typed_words], rows, slots[types], _TYPE_SLOTS)
            * (types != NO_WORD),
            np.log2(kinds[rows, lexicon["kinds"][words]]) / 8,
            *self._fame(at, words),
            *self._history(at, uses, last_uses),
            *self._echoes(at, words),
            words == NO_WORD,
        ]
        of_candidates = np.concatenate(
            [np.sqrt(by_poll), _GROUP_FLAGS[shapes], np.array(columns, np.float32).T],
            axis=1,
            dtype=np.float32,
        )
        around = [positions - 1, positions - 2, outline.openers[positions]]
        groups_around = [_GROUP_FLAGS.take(outline.shapes[each], axis=0) for each in around]
        of_positions = np.concatenate([turnouts / 4, *groups_around], axis=1, dtype=np.float32)
        return Features(rows, words, of_candidates, of_positions)

    @cached_property
    def _whole_file(self) -> Occurrences:
        return self._sorted(entries_of(self._keys))

    def _like(self, keys: Keys) -> Occurrences:
        """Only the positions that share a cue with one place: far fewer to sort."""
        return self._sorted(entries_of(self._keys)[:, (self._keys == keys).any(axis=0)])

    def _sorted(self, entries: Keys) -> Occurrences:
        return Occurrences(np.sort(entries), self._outline.words, typed_words(self._outline))

    def _fame(self, at: Ints, words: Ints) -> list[Floats | Flags]:
        """How usual each word is here in Java at large, and anywhere in the project."""
        lexicon = self._lexicon
        logs = shipped.word_logs(self._outline, at, words, lexicon)
        is_listed = lexicon["is_listed"][words]
        uses = self._index.uses(self._path, lexicon)[words]
        return [logs / 10, is_listed * np.exp2(logs / 2), is_listed, np.log1p(uses) / 5, uses == 0]

    def _history(self, at: Ints, uses: Ints, last_uses: Ints) -> list[Floats | Flags]:
        """How each word was declared and used so far."""
        outline = self._outline
        is_used = last_uses > 0
        declarations = outline.declarations[last_uses]
        is_visible = outline.scope_stops[last_uses] >= at
        methods = self._landmarks.method[at]
        return [
            is_used,
            is_used * np.log1p(uses) / 3,
            is_used / np.sqrt(at - last_uses),
            is_used * np.log(at - last_uses) / 5,
            last_uses > methods,
            last_uses > outline.openers[at],
            declarations > 0,
            is_visible,
            is_visible & (declarations == last_uses),
            is_visible & (declarations > methods),
            is_used & (outline.words[last_uses - 1] == outline.words[at - 1]),
            outline.are(".")[last_uses - 1],
            outline.are("(")[last_uses + 1] & (last_uses + 1 < at),
        ]

    def _echoes(self, at: Ints, words: Ints) -> list[Floats | Flags]:
        """How much each word resembles the names around it."""
        lexicon = self._lexicon
        is_name = IS_NAME[lexicon["shape"][words]]
        parts, last_parts = lexicon["parts"][words], lexicon["last_part"][words]
        echoes: list[Floats | Flags] = []
        for other in (*(self._outline.words[m[at]] for m in self._landmarks), self._class_name):
            others = lexicon["parts"][other]
            is_same = is_name & (words == other)
            overlap = np.bitwise_count(parts & others) / np.maximum(
                np.bitwise_count(parts | others), 1
            )
            ends_alike = is_name & (last_parts == lexicon["last_part"][other])
            echoes += [is_same, overlap * ~is_same, ends_alike & ~is_same]
        return echoes


def _pooled(
    votes: Votes, shares: Floats, classes: Ints, rows: Ints, wanted: Ints, size: int
) -> Floats:
    """Shape (pools, candidates): the share of the votes that went to each candidate's class."""
    pools = (votes.polls >= len(CUES)) * 2 + _IS_SPECIFIC[votes.polls % len(CUES)]
    cells = (votes.rows * _POOLS + pools) * size + classes
    support = np.bincount(cells, shares, (rows[-1] + 1) * _POOLS * size).reshape(-1, _POOLS, size)
    pooled: Floats = np.sqrt(support[rows, :, wanted] / (support.sum(axis=2)[rows] + 1)).T
    return pooled
