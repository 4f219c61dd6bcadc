"""Is a project's regularity its own? Its trigrams on itself, and on every other project."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from naturalint.ngram.counting import count
from naturalint.ngram.sentences import Sentences
from naturalint.studies.hindle.texts import Text, java_texts
from naturalint.studies.hindle.validation import UNSEEN_NOTE, Plan, cross_validate
from naturalint.studies.render.cells import spread
from naturalint.studies.results import Cell, Claim, Column, Figure, Panel, Result, Series, Table
from naturalint.studies.setup import Setup, track
from naturalint.studies.thesis.models import cross_entropy, smoothed

ORDER = 3
_TITLE = "Each project on itself and on the others, after Hindle et al. (2012)"
_STATEMENT = "A project's model predicts the project itself better than it does the others."


def run(setup: Setup) -> Result:
    texts = java_texts(setup)
    if len(texts) < 2:
        return Result(_TITLE, [Claim(_STATEMENT, None, "This needs at least two projects.")])
    names = list(texts)
    documents, size = one_vocabulary([_spelled(path) for path in texts.values()])
    tables = (smoothed(count(each, size, ORDER), None) for each in documents)
    matrix = np.array(
        [
            [cross_entropy(table, each) for each in documents]
            for table in track(tables, "Scoring projects", len(names))
        ]
    )
    own = cross_validate(setup, texts, Plan((ORDER,), vocabulary_size=size))
    np.fill_diagonal(matrix, [each.entropies[0] for each in own.values()])
    selves = matrix.diagonal()
    others = matrix[~np.eye(len(names), dtype=bool)].reshape(len(names), -1)
    places = np.arange(len(names))
    series = [
        Series("on itself", places, selves, "points"),
        Series("on each other project", places.repeat(len(names) - 1), others.ravel(), "points"),
    ]
    rows: list[list[Cell]] = [[name, *row] for name, row in zip(names, matrix, strict=True)]
    is_lower = selves < others.mean(axis=1)
    return Result(
        _TITLE,
        [
            f"Trigrams of lexemes. {UNSEEN_NOTE} All projects share one vocabulary of {size:,}"
            " tokens. A project scores itself by ten-fold cross-validation.",
            Table(
                "entropy",
                "Cross-entropy in bits per token: trained on the row, scored on the column",
                [Column("trained on"), *(Column(name, ".2f") for name in names)],
                rows,
                "Published: the project itself is lower for all ten.",
            ),
            Figure(
                "entropy",
                "Trigram cross-entropy of each project's model",
                [Panel("trained on", "cross-entropy (bits per token)", series, categories=names)],
            ),
            Claim(
                _STATEMENT,
                bool(is_lower.all()),
                f"Itself ({spread(selves)} bits) is below the mean of the others"
                f" ({spread(others.mean(axis=1))}) for {is_lower.sum()} of {len(names)}, and below"
                f" every other for {(selves < others.min(axis=1)).sum()}.",
            ),
        ],
    )


def _spelled(path: Path) -> tuple[Sentences, list[str]]:
    text = Text.stored(path)
    return text.documents, text.names


def one_vocabulary(texts: Sequence[tuple[Sentences, list[str]]]) -> tuple[list[Sentences], int]:
    """Sentences that came with their own names, renumbered alike; and how many symbols occur."""
    ids: dict[str, int] = {}
    renumbered = []
    for sentences, names in texts:
        used = np.flatnonzero(np.bincount(sentences.symbols))
        numbers = np.zeros(len(names), np.int32)
        numbers[used] = [ids.setdefault(names[symbol], len(ids)) for symbol in used.tolist()]
        renumbered.append(Sentences(numbers[sentences.symbols], sentences.bounds))
    return renumbered, len(ids)
