"""A model mixed with the file at hand: its other sentences, and this sentence so far.

`sentences` are all those of some files, none inside another, and `files` is a number for each
that never decreases. For each history length, shortest first, the file's votes take a share of
the probability from what the model and the shorter histories say.
"""

from collections.abc import Iterator

import numpy as np

from naturalint.arrays import Flags, Floats, Ints, run_starts
from naturalint.ngram.ballots import Ballot, ballots
from naturalint.ngram.sentences import Sentences, runs

#: Per history length, the log odds of the votes' share: a constant, and factors for the log of the
#: turnout, for the agreement with the nearest vote, and for that vote being from this sentence.
#: Fitted by maximum likelihood to token kinds, on projects outside the training set.
_TRUST = {
    3: (-5.32, 0.59, 1.8, 0.46),
    5: (-6.57, 0.76, 2.56, 0.55),
    8: (-5.91, 0.9, 1.87, 0.62),
    13: (-5.54, 0.8, 2.7, 0.15),
    24: (-5.83, 0.53, 4.57, -0.14),
}
_CHUNK_SYMBOLS = 1 << 15


def in_context(
    logs: Floats, sentences: Sentences, files: Ints, wanted: Ints | None = None
) -> Floats:
    """Mix context into a model's log2 probabilities of all symbols, or of the `wanted` sentences'.

    `wanted` is ascending.
    """
    is_scored = np.zeros(len(sentences), bool)
    is_scored[slice(None) if wanted is None else wanted] = True
    is_wanted = np.repeat(is_scored, sentences.lengths)
    mixed: Floats = np.zeros(len(is_wanted), np.float32)
    mixed[is_wanted] = np.exp2(logs)
    for positions, ballot, worth in _weighed_ballots(sentences, files, is_wanted):
        support = ballot.support(sentences.symbols.take(positions).astype(ballot.votes.dtype))
        before = mixed.take(positions)
        mixed[positions] = before + worth * (support - ballot.turnout * before)
    mixed_logs: Floats = np.log2(mixed[is_wanted])
    return mixed_logs


def distributions_in_context(
    rows: Floats, sentences: Sentences, files: Ints, positions: Ints
) -> Floats:
    """Mix context into a model's distributions at `positions` of `sentences.symbols`."""
    distinct, firsts, repeats = np.unique(positions, return_index=True, return_inverse=True)
    is_wanted = np.zeros(len(sentences.symbols), bool)
    is_wanted[distinct] = True
    mixed = rows[firsts]
    for voted_on, ballot, worth in _weighed_ballots(sentences, files, is_wanted):
        row = np.searchsorted(distinct, voted_on)
        mixed[row] *= (1 - worth * ballot.turnout)[:, None]
        np.add.at(mixed, (row, ballot.votes), worth * ballot.weights)
    return mixed[repeats]


def _weighed_ballots(
    sentences: Sentences, files: Ints, is_wanted: Flags
) -> Iterator[tuple[Ints, Ballot, Floats]]:
    """Each ballot, its positions in `sentences`, and the probability per unit of vote weight."""
    file_bounds = np.append(run_starts(files), len(files))
    for first_file, stop_file in runs(sentences.bounds[file_bounds], _CHUNK_SYMBOLS):
        first, stop = file_bounds[first_file], file_bounds[stop_file]
        offset = sentences.bounds[first]
        asked = is_wanted[offset : sentences.bounds[stop]]
        if not asked.any():
            continue
        found = ballots(sentences.between(first, stop), files[first:stop], asked, list(_TRUST))
        for ballot, trust in zip(found, _TRUST.values(), strict=True):
            yield ballot.positions + offset, ballot, _worth(ballot, *trust)


def _worth(ballot: Ballot, bias: float, by_turnout: float, by_accord: float, own: float) -> Floats:
    turnout = np.maximum(ballot.turnout, 1, dtype=np.float32)
    log_odds = bias + by_turnout * np.log(turnout) + ballot.is_own * np.float32(own)
    log_odds += by_accord * (ballot.support(ballot.nearest) / turnout)
    worth: Floats = 1 / (turnout * (1 + np.exp(-log_odds)))
    return worth
