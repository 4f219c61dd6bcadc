"""The words worth ranking at each position, and the votes that each has."""

from typing import NamedTuple

import numpy as np

from naturalint.arrays import Floats, Ints, expand_ranges
from naturalint.editor.suggestions import shipped
from naturalint.editor.suggestions.cues import CUES
from naturalint.editor.suggestions.lexicon import NO_WORD, Lexicon
from naturalint.editor.suggestions.outline import Outline
from naturalint.editor.suggestions.votes import PLACES, Votes

POLLS = len(PLACES) * len(CUES)
#: Of the words that only votes put forward, those with the most support stay.
_VOTED = 24
_RECENT_NAMES = 8
_NEAREST_DECLARATIONS = 60
#: Keeps a lone vote from counting as a unanimous poll.
_DOUBT = 0.7


class Candidates(NamedTuple):
    """One element per candidate, grouped by position. Each group starts with NO_WORD."""

    rows: Ints
    words: Ints
    #: Shape (candidates, polls): its share of each poll's votes.
    shares: Floats


def vote_shares(votes: Votes, positions: int) -> tuple[Floats, Floats]:
    """Each vote's share of its poll, and each poll's turnout in shape (positions, polls)."""
    polls = votes.rows * POLLS + votes.polls
    turnouts = np.bincount(polls, votes.weights, positions * POLLS).astype(np.float32)
    return votes.weights / (turnouts[polls] + _DOUBT), turnouts.reshape(-1, POLLS)


def nominated(
    outline: Outline, positions: Ints, lexicon: Lexicon, extra: Ints
) -> tuple[Ints, Ints]:
    """Words that need no votes, as (index of the position, word). `extra` ones go everywhere."""
    everywhere = np.arange(len(positions))
    recent_rows, recent = _last_few(np.flatnonzero(outline.is_name), positions, _RECENT_NAMES)
    declarations = np.flatnonzero(outline.declarations == outline.positions)
    rows, declared = _last_few(declarations, positions, _NEAREST_DECLARATIONS)
    is_visible = outline.scope_stops[declared] >= positions[rows]
    variables = lexicon["variable"][outline.words]
    last_names = outline.last_names[positions]
    for_every_row = np.append(extra, np.int64(NO_WORD))
    groups = [
        (recent_rows, outline.words[recent]),
        (rows[is_visible], outline.words[declared[is_visible]]),
        (everywhere, variables[last_names]),
        (everywhere, variables[outline.last_names[last_names]]),
        (np.repeat(everywhere, len(for_every_row)), np.tile(for_every_row, len(positions))),
        shipped.likeliest(outline, positions, lexicon),
    ]
    return np.concatenate([r for r, _ in groups]), np.concatenate([w for _, w in groups])


def shortlist(votes: Votes, shares: Floats, rows: Ints, words: Ints) -> Candidates:
    """The nominated `words` of each row, and its best-supported ones."""
    pairs, owners = np.unique(
        np.append(votes.rows, rows) << 32 | np.append(votes.words, words), return_inverse=True
    )
    voted, named = np.split(owners, [len(votes.rows)])
    pair_rows = pairs >> 32
    support = np.bincount(voted, shares, len(pairs))
    places = np.arange(len(pairs)) - np.searchsorted(pair_rows, pair_rows)
    supports = np.zeros((pair_rows[-1] + 1, max(places.max() + 1, _VOTED + 1)))
    supports[pair_rows, places] = support
    # Words that tie go together, so that their numbers never decide.
    is_kept = support > np.partition(supports, -_VOTED - 1)[:, -_VOTED - 1][pair_rows]
    is_kept[named] = True
    counted = is_kept[voted]
    cells = (np.cumsum(is_kept) - 1)[voted[counted]] * POLLS + votes.polls[counted]
    by_poll = np.bincount(cells, shares[counted], np.count_nonzero(is_kept) * POLLS)
    table = by_poll.reshape(-1, POLLS).astype(np.float32)
    return Candidates(pair_rows[is_kept], pairs[is_kept] & 0xFFFFFFFF, table)


def _last_few(places: Ints, positions: Ints, few: int) -> tuple[Ints, Ints]:
    stops = np.searchsorted(places, positions)
    rows, indexes = expand_ranges(np.maximum(stops - few, 0), stops)
    return rows, places[indexes]
