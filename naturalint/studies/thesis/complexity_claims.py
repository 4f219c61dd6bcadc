"""What the thesis concluded about naturalness and complexity, judged on this run's figures."""

from collections.abc import Mapping, Sequence

import numpy as np

from naturalint.studies.correlations import MEASURES
from naturalint.studies.methods import Methods
from naturalint.studies.render.cells import spread
from naturalint.studies.results import Claim, Undefined
from naturalint.studies.statistics import pearson
from naturalint.studies.thesis import published

_SIZE = "Naturalness is mostly size: Pearson's r with tokens is -0.89 or beyond."
_RANKING = "It goes less with lines than with tokens, and least with complexity."
_PER_TOKEN = "Naturalness per token is uncorrelated with all three."
_NEGLIGIBLE = 0.1


def correlation_claims(projects: Mapping[str, Methods]) -> list[Claim]:
    found: dict[tuple[str, str], list[float]] = {}
    for name, methods in projects.items():
        for score in ("naturalness", "per token"):
            for against in MEASURES:
                r = pearson(methods[against], methods[score])
                if isinstance(r, Undefined):
                    reason = f"In {name}, against {against}, {r.reason}."
                    return [Claim(text, None, reason) for text in (_SIZE, _RANKING, _PER_TOKEN)]
                found.setdefault((score, against), []).append(r.value)
    complexity, lines, tokens = (np.array(found["naturalness", against]) for against in MEASURES)
    ranked = (tokens < lines) & (lines < complexity)
    per_token = np.array([found["per token", against] for against in MEASURES])
    # The thesis measured this on its baseline sample alone.
    judged = per_token[:, :1] if published.BASELINE in projects else per_token
    where = " in the baseline sample" * (published.BASELINE in projects)
    return [
        Claim(
            _SIZE,
            bool((tokens.round(2) <= -0.89).all()),
            f"Here it is {spread(tokens, '.3f')}, judged to two places.",
        ),
        Claim(
            _RANKING,
            bool(ranked.all()),
            f"That order holds in {ranked.sum()} of {len(ranked)}: lines {spread(lines)},"
            f" complexity {spread(complexity)}.",
        ),
        Claim(
            _PER_TOKEN,
            bool((abs(judged) < _NEGLIGIBLE).all()),
            f"Pearson's r is {spread(judged.ravel())}{where}; within {_NEGLIGIBLE} of zero counts"
            " as uncorrelated.",
        ),
    ]


def entropy_claim(projects: Mapping[str, Methods], test_entropies: Sequence[float]) -> Claim:
    """Judged on the thesis's five projects."""
    mean = np.mean(test_entropies)
    names = [name for name in projects if name != published.BASELINE]
    ours = [name for name in names if projects[name].cross_entropy < mean]
    theirs = [name for name in names if published.PROJECTS[name][2] < published.TEST_ENTROPY[0]]
    return Claim(
        "Well-known projects are more natural than the average one, elasticsearch excepted.",
        set(theirs) <= set(ours),
        f"Below the test sample's mean of {mean:.3f} bits: {', '.join(ours) or 'none'}"
        f" (published: {', '.join(theirs)}).",
    )
