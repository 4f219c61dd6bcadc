"""A method holds far more surprising tokens than others of its size."""

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.rules.expectation import likeliest
from naturalint.rules.finding import Finding, Related
from naturalint.rules.scoring import Scores
from naturalint.rules.thresholds import Thresholds
from naturalint.rules.verdict import Gauge, Verdict, tokens_to_blame, verdicts
from naturalint.rules.wording import quoted, usual_tokens

NAME = "unnatural-ngrams"
_MAX_RELATED = 4


def adjusted_count(scores: Scores, ngram_threshold: float) -> Ints:
    return scores.total(scores.blame > ngram_threshold)


def find(
    scores: Scores, thresholds: Thresholds, changed: Flags | None
) -> list[tuple[int, Finding]]:
    scale = scores.scorer.model.calibration.unnatural_scale(scores.ngram_threshold)
    adjusted = adjusted_count(scores, scores.ngram_threshold)
    gauge = Gauge(NAME, scores.unnatural_ngrams, adjusted, scale, thresholds.max_unnatural)
    is_unnatural = scores.surprisal > scores.ngram_threshold
    return [
        (int(scores.methods[verdict.row]), _finding(scores, verdict, is_unnatural, changed))
        for verdict in verdicts(scores, gauge, thresholds)
    ]


def _finding(
    scores: Scores, verdict: Verdict, is_unnatural: Flags, changed: Flags | None
) -> Finding:
    batch, index = scores.scorer.batch, int(scores.methods[verdict.row])
    method = batch.methods[index]
    tokens = tokens_to_blame(batch, index, is_unnatural, changed)
    shown = tokens[np.argsort(-scores.blame[tokens], kind="stable")][: 1 + _MAX_RELATED].tolist()
    usual = [f"usually {usual_tokens(each)}" for each in likeliest(scores.scorer, shown)]
    comparison = (
        f"methods of its size have about {verdict.usual:.0f}"
        if verdict.absolute_limit is None
        else f"the limit is {verdict.absolute_limit:g}"
    )
    return Finding(
        rule=NAME,
        level=verdict.level,
        path=batch.files[method.file].path,
        span=batch.span(shown[0], shown[0] + 1),
        method=method.qualified_name,
        message=f"{quoted(batch, shown[0])} is one of {scores.unnatural_ngrams[verdict.row]}"
        f" very unusual tokens in `{method.name}`; {comparison}",
        label=usual[0],
        related=tuple(
            Related(batch.span(token, token + 1), text)
            for token, text in sorted(zip(shown[1:], usual[1:], strict=True))
        ),
        rarity=verdict.rarity,
    )
