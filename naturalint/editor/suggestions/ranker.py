"""A small network that turns the candidates' features into probabilities."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Floats, Ints, run_starts
from naturalint.editor.suggestions.features import Features

#: Written by `fitting`, which must be run again whenever a feature changes.
WEIGHTS = Path(__file__).with_name("ranker.npz")


class Ranker(NamedTuple):
    """Two hidden layers. The first reads the candidate and its position."""

    from_candidate: Floats
    from_position: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats

    def layers(self, features: Features) -> tuple[Floats, Floats]:
        first = features.of_candidates @ self.from_candidate
        first += (features.of_positions @ self.from_position + self.first_bias)[features.rows]
        np.maximum(first, 0, out=first)
        return first, np.maximum(first @ self.second + self.second_bias, 0)

    def probabilities(self, features: Features) -> Floats:
        """Those of a position sum to 1, with NO_WORD's standing for every word not listed."""
        return softmax(self.layers(features)[1] @ self.output, features.rows)


def softmax(scores: Floats, rows: Ints) -> Floats:
    firsts = run_starts(rows)
    odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[rows])
    probabilities: Floats = odds / np.add.reduceat(odds, firsts)[rows]
    return probabilities


@cache
def shipped_ranker() -> Ranker:
    with np.load(WEIGHTS) as stored:
        return Ranker(*(stored[name].astype(np.float32) for name in Ranker._fields))
