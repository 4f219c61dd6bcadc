"""Where the rules draw their lines."""

from dataclasses import dataclass, replace
from typing import Self

#: Bits of surprisal above which an n-gram is unnatural.
DEFAULT_NGRAM_THRESHOLD = 10.0


@dataclass(frozen=True)
class Thresholds:
    """What a user has set. `None` leaves a percentile at the default stored in the model.

    A percentile is the share of ordinary methods, above 50 and below 100, that stay under the
    line: at 99.9, one method in 1,000 gets a finding.
    """

    entropy_warning_percentile: float | None = None
    entropy_error_percentile: float | None = None
    unnatural_warning_percentile: float | None = None
    unnatural_error_percentile: float | None = None
    slip_warning_percentile: float | None = None
    slip_error_percentile: float | None = None
    #: Bits per token above which a method of any size is an error.
    max_entropy: float | None = None
    #: Unnatural n-grams above which a method of any size is an error.
    max_unnatural: int | None = None
    ngram_threshold: float | None = None
    #: The share by which every line is lowered.
    slack: float = 0.0

    def lenient(self) -> Self:
        """Lines for a method's old version: what nearly crossed one counts as having done so."""
        return replace(self, slack=0.05)
