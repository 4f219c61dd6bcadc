"""A method is far harder to predict than others of its size."""

import numpy as np

from naturalint.arrays import Flags, Floats
from naturalint.rules.expectation import likeliest
from naturalint.rules.finding import Finding
from naturalint.rules.scoring import Scores
from naturalint.rules.thresholds import Thresholds
from naturalint.rules.verdict import Gauge, Verdict, tokens_to_blame, verdicts
from naturalint.rules.wording import odds, quoted, usual_tokens

NAME = "high-entropy"


def adjusted_entropy(scores: Scores) -> Floats:
    return scores.total_bits(scores.blame) / scores.tokens


def find(
    scores: Scores, thresholds: Thresholds, changed: Flags | None
) -> list[tuple[int, Finding]]:
    scale = scores.scorer.model.calibration.scales[NAME]
    gauge = Gauge(
        NAME, scores.cross_entropy, adjusted_entropy(scores), scale, thresholds.max_entropy
    )
    return [
        (int(scores.methods[verdict.row]), _finding(scores, verdict, changed))
        for verdict in verdicts(scores, gauge, thresholds)
    ]


def _finding(scores: Scores, verdict: Verdict, changed: Flags | None) -> Finding:
    batch, index = scores.scorer.batch, int(scores.methods[verdict.row])
    method = batch.methods[index]
    tokens = tokens_to_blame(batch, index, scores.surprisal >= 0, changed)
    lines = batch.lines[tokens] - batch.lines[tokens[0]]
    on_line = tokens[lines == np.argmax(np.bincount(lines, scores.blame[tokens]))]
    worst = int(on_line[np.argmax(scores.blame[on_line])])
    (expected,) = likeliest(scores.scorer, [worst])
    comparison = (
        f"methods of its size have about {verdict.usual:.1f}"
        if verdict.absolute_limit is None
        else f"the limit is {verdict.absolute_limit:g}"
    )
    return Finding(
        rule=NAME,
        level=verdict.level,
        path=batch.files[method.file].path,
        span=batch.span(int(on_line[0]), int(on_line[-1]) + 1),
        method=method.qualified_name,
        message=f"`{method.name}` is hard to predict: {scores.cross_entropy[verdict.row]:.1f} bits"
        f" per token, and {comparison}",
        label=f"at {quoted(batch, worst)}, Java usually has {usual_tokens(expected)}",
        notes=(f"about {odds(verdict.rarity)} methods of this size is as surprising",),
        rarity=verdict.rarity,
    )
