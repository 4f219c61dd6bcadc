"""Tokens that are rare and yet trouble no reader."""

import numpy as np

from naturalint.arrays import Flags
from naturalint.java.batch import Batch


def excused_tokens(batch: Batch) -> Flags:
    return np.zeros(len(batch.kinds), bool)
