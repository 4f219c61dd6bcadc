"""Reasons to keep quiet about a suspect, whatever its score."""

import numpy as np

from naturalint.rules.likely_slip.slip import Slip


def is_repeated(slip: Slip) -> bool:
    """What three methods of a file do alike is meant."""
    reading, stream = slip.reading, slip.reading.stream
    at = np.array([slip.position])
    own = stream.run_keys(*reading.clause_bounds(at))
    positions = slip.file_positions
    positions = positions[stream.values[positions] == stream.values[at]]
    firsts, stops = reading.clause_bounds(positions)
    is_same = stream.run_keys(firsts, stops) == own
    is_same &= reading.is_negated[positions] == reading.is_negated[at]
    return len(set(stream.methods[positions[is_same]].tolist())) >= 3


VETOES = (is_repeated,)
