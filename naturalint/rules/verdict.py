"""Which methods cross a line that depends on their size, and where a finding may point."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.java.batch import Batch
from naturalint.model.scale import Scale
from naturalint.rules.finding import Level
from naturalint.rules.scoring import Scores
from naturalint.rules.thresholds import Thresholds


class Verdict(NamedTuple):
    #: Index into the scores.
    row: int
    level: Level
    #: The absolute limit that was exceeded, or None where a percentile was.
    absolute_limit: float | None
    #: The median for methods of its size.
    usual: float
    rarity: float


class Gauge(NamedTuple):
    """What a rule measures, with an element for each scored method."""

    rule: str
    #: The number that `score` prints, which an absolute limit applies to.
    plain: Floats | Ints
    #: The same without what no reader stumbles over, which the scale applies to.
    adjusted: Floats | Ints
    scale: Scale
    absolute_limit: float | None


def verdicts(scores: Scores, gauge: Gauge, thresholds: Thresholds) -> Iterator[Verdict]:
    defaults = scores.scorer.model.calibration.percentiles[gauge.rule]
    kept = 1 - thresholds.slack
    is_warning, is_error = (
        gauge.adjusted > gauge.scale.limit(scores.tokens, percentile) * kept
        for percentile in thresholds.percentiles(gauge.rule, defaults)
    )
    limit = np.inf if gauge.absolute_limit is None else gauge.absolute_limit
    is_over_limit = gauge.plain > limit * kept
    is_error = is_error & thresholds.calibrated_errors | is_over_limit
    rows = np.flatnonzero(is_warning | is_over_limit)
    usual = gauge.scale.limit(scores.tokens[rows], 50)
    rarities = gauge.scale.rarity(scores.tokens[rows], gauge.adjusted[rows])
    for row, median, rarity in zip(rows.tolist(), usual.tolist(), rarities.tolist(), strict=True):
        level: Level = "error" if is_error[row] else "warning"
        yield Verdict(row, level, limit if is_over_limit[row] else None, median, rarity)


def tokens_to_blame(batch: Batch, method: int, suspects: Flags, changed: Flags | None) -> Ints:
    """The method's suspect tokens: the changed ones outside nested methods, if there are such."""
    body = batch.methods[method].body
    tokens = np.arange(body.start, body.stop)
    is_changed = np.ones(len(tokens), bool) if changed is None else changed[tokens]
    for preferred in (suspects[tokens], is_changed, batch.token_methods[tokens] == method):
        chosen = preferred[tokens - body.start]
        tokens = tokens[chosen] if chosen.any() else tokens
    return tokens
