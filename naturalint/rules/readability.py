"""The two rules about readability, run together so that a method gets at most one finding."""

from collections.abc import Collection, Sequence

from naturalint.arrays import Flags, Ints
from naturalint.java.batch import Batch
from naturalint.model.model import Model
from naturalint.rules import high_entropy, unnatural_ngrams
from naturalint.rules.finding import Finding
from naturalint.rules.scoring import score_methods
from naturalint.rules.thresholds import Thresholds


def find_unreadable(
    batch: Batch,
    model: Model,
    methods: Sequence[int] | Ints,
    rules: Collection[str],
    thresholds: Thresholds,
    changed: Flags | None,
) -> list[tuple[int, Finding]]:
    finders = [rule.find for rule in (high_entropy, unnatural_ngrams) if rule.NAME in rules]
    if not finders:
        return []
    scores = score_methods(batch, model, methods, ngram_threshold=thresholds.ngram_threshold)
    found = [pair for find in finders for pair in find(scores, thresholds, changed)]
    found.sort(key=lambda pair: (pair[1].level == "error", pair[1].rarity))
    gravest = dict(found)
    # What is wrong with a nested method is not reported again for those around it.
    for method, finding in list(gravest.items()):
        while (method := batch.methods[method].outer) >= 0:
            if method in gravest and finding.level in ("error", gravest[method].level):
                del gravest[method]
    return list(gravest.items())
