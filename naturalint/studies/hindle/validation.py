"""Ten-fold cross-validation of Kneser-Ney models, split by lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.model.container import Part
from naturalint.ngram.counting import count
from naturalint.ngram.sentences import Sentences
from naturalint.studies.hindle.texts import FOLDS, Text
from naturalint.studies.setup import Setup
from naturalint.studies.thesis.models import smoothed
from naturalint.training.workspace import Workspace

UNSEEN_NOTE = (
    "Models are interpolated modified Kneser-Ney. A token that training never saw is charged in"
    " full: the weight that its context leaves for unseen tokens, shared evenly over the whole"
    " vocabulary, that of the scored text included."
)


@dataclass(frozen=True)
class Plan:
    orders: tuple[int, ...]
    #: Deal runs of this many lines to the folds at random. None cuts the text into tenths.
    run_lines: int | None = None
    seed: int = 0
    #: None is the text's own vocabulary.
    vocabulary_size: int | None = None


@dataclass(frozen=True)
class Validation:
    """Totals over the folds. Bits have an element for each order of the plan."""

    bits: Floats
    tokens: float
    #: The same for only those tokens that their fold's training text holds.
    seen_bits: Floats
    seen_tokens: float

    @property
    def entropies(self) -> Floats:
        return self.bits / self.tokens


def cross_validate(setup: Setup, texts: Mapping[str, Path], plan: Plan) -> dict[str, Validation]:
    tasks = [(path, fold) for path in texts.values() for fold in range(FOLDS)]
    task = partial(_cached_fold, setup.workspace, plan)
    results = iter(list(setup.runner.map("Cross-validating", task, tasks)))
    found = {}
    for name in texts:
        totals = np.sum(list(islice(results, FOLDS)), axis=0)
        found[name] = Validation(totals[0, 1:], totals[0, 0], totals[1, 1:], totals[1, 0])
    return found


def folds_of(text: Text, plan: Plan) -> Ints:
    """The fold of each word."""
    lines = int(text.lines[-1]) + 1
    if plan.run_lines is None:
        return text.lines.astype(np.int64) * FOLDS // lines
    runs = text.lines // min(plan.run_lines, lines // FOLDS)
    folds: Ints = np.random.default_rng(plan.seed).permutation(int(runs[-1]) + 1)[runs] % FOLDS
    return folds


def pieces(documents: Sentences, chosen: Flags) -> Sentences:
    """The chosen words, a sentence for each unbroken stretch of one document."""
    opens = np.append(True, ~chosen[:-1])
    opens[documents.bounds[:-1]] = True
    return Sentences(documents.symbols[chosen], np.flatnonzero(np.append(opens[chosen], True)))


def _cached_fold(workspace: Workspace, plan: Plan, task: tuple[Path, int]) -> list[list[float]]:
    path, fold = task

    def compute() -> dict[str, Part]:
        return {"totals": Part({}, score_fold(Text.stored(path), plan, fold))}

    return list(workspace.result("folds", (path.name, plan, fold), compute)["totals"].data)


def score_fold(text: Text, plan: Plan, fold: int) -> list[list[float]]:
    """Tokens and then bits for each order: of all the fold's words, and of the seen ones."""
    is_held_out = folds_of(text, plan) == fold
    test = pieces(text.documents, is_held_out)
    size = plan.vocabulary_size or len(text.names)
    counts = count(pieces(text.documents, ~is_held_out), size, max(plan.orders))
    is_seen = counts.levels[0].occurrences[test.symbols] > 0
    tables = (smoothed(counts.truncated(order), None) for order in plan.orders)
    rows = np.array([np.ones(len(is_seen)), *(-t.log2_probabilities(test) for t in tables)])
    return [rows.sum(axis=1).tolist(), rows[:, is_seen].sum(axis=1).tolist()]
