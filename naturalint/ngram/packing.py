"""An estimate to the compact arrays of a table."""

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.ngram.bits import pack_bits
from naturalint.ngram.layer import CODES
from naturalint.ngram.smoothing import Estimate
from naturalint.ngram.table import FORMAT, Arrays, Table


def pack(estimate: Estimate, *, quantised: bool = True) -> Table:
    """Lay an estimate out for lookup, with a byte for each value if `quantised`."""
    size = estimate.vocabulary_size
    arrays: Arrays = {
        "header": np.array([FORMAT, len(estimate.levels)], np.int64),
        "unigrams": np.log2(estimate.levels[0].probabilities[:size]).astype(np.float32),
    }
    for length, level in enumerate(estimate.levels[1:], 2):
        prefixes, symbols = np.divmod(level.keys, size + 1)
        is_context = np.zeros(len(level.backoffs), bool)
        is_context[prefixes] = True
        arrays[f"{length}.contexts"] = pack_bits(is_context)
        arrays[f"{length}.firsts"] = pack_bits(np.diff(prefixes, prepend=-1) != 0)
        arrays[f"{length}.symbols"] = symbols.astype(np.min_scalar_type(size))
        values = {"probabilities": level.probabilities, "backoffs": level.backoffs[is_context]}
        for name, linear in values.items():
            key, logs = f"{length}.{name}", np.log2(linear).astype(np.float32)
            if quantised:
                arrays[key], arrays[f"{key}.codebook"] = quantise(logs)
            else:
                arrays[key] = logs
    return Table(arrays)


def quantise(logs: Floats) -> tuple[Ints, Floats]:
    """A byte for each log2 probability, and what each byte stands for.

    The steps are even in the square root of the surprisal: finest near certainty, where most
    tokens are.
    """
    roots = np.sqrt(np.maximum(-logs, 0))
    codes = np.rint(roots * ((CODES - 1) / roots.max(initial=1))).astype(np.uint8)
    means = np.bincount(codes, logs, CODES) / np.maximum(np.bincount(codes, minlength=CODES), 1)
    return codes, means.astype(np.float32)
