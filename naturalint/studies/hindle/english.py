"""Is Java more repetitive than English? Cross-entropy for n = 1 to 10."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from naturalint.arrays import Floats
from naturalint.studies.hindle.texts import Text, english_texts, java_texts
from naturalint.studies.hindle.validation import UNSEEN_NOTE, Plan, Validation, cross_validate
from naturalint.studies.render.cells import spread
from naturalint.studies.results import (
    Cell,
    Claim,
    Column,
    Figure,
    Panel,
    Result,
    Series,
    Table,
    Undefined,
)
from naturalint.studies.setup import Setup

_ORDERS = tuple(range(1, 11))
_RUN_LINES = 10
#: Lines, tokens and distinct tokens.
_PUBLISHED = {
    "Ant": (254_457, 919_148, 27_008),
    "Batik": (367_293, 1_384_554, 30_298),
    "Cassandra": (135_992, 697_498, 13_002),
    "Log4J": (68_528, 247_001, 8_056),
    "Lucene": (429_957, 2_130_349, 32_676),
    "Maven2": (61_622, 263_831, 7_637),
    "Maven3": (114_527, 462_397, 10_839),
    "Xalan-J": (349_837, 1_085_022, 39_383),
    "Xerces": (257_572, 992_623, 19_542),
    "Brown": (81_851, 1_161_192, 56_057),
    "Gutenberg": (55_578, 2_621_613, 51_156),
}


def run(setup: Setup) -> Result:
    java, english = java_texts(setup), english_texts(setup)
    texts = java | english
    found = cross_validate(setup, texts, Plan(_ORDERS))
    dealt = cross_validate(setup, texts, Plan((3,), _RUN_LINES, setup.seed))
    curves = np.array([found[name].entropies for name in java])
    lines = [
        Series("Java, mean and range", _ORDERS, curves.mean(0), band=(curves.min(0), curves.max(0)))
    ]
    lines += (Series(name, _ORDERS, found[name].entropies) for name in english)
    return Result(
        "Java against English, after Hindle et al. (2012)",
        [
            "Whole files without comments, with lexemes as words. Each text is cut into ten runs"
            f" of as many lines, and each run is scored by a model of the other nine."
            f" {UNSEEN_NOTE}",
            _size_table(texts, english if setup.paths else texts),
            Table(
                "entropy",
                "Cross-entropy in bits per token, by order",
                [Column("text"), *(Column(f"n = {n}", ".2f") for n in _ORDERS)],
                [[name, *each.entropies] for name, each in found.items()],
                "Published: English falls from 10 bits to under 8; Java is at 3 to 4, sometimes"
                " under 2, and level from n = 3 or 4.",
            ),
            Figure(
                "entropy",
                "Cross-entropy of Java and English",
                [Panel("order n", "cross-entropy (bits per token)", lines)],
            ),
            _choices_table(found, dealt),
            *_claims(curves, np.array([found[name].entropies for name in english])),
        ],
    )


def _size_table(texts: Mapping[str, Path], compared: Mapping[str, Path]) -> Table:
    rows: list[list[Cell]] = []
    for name, path in texts.items():
        text = Text.stored(path)
        ours = (text.line_count, len(text.lines), len(text.names))
        theirs = _PUBLISHED[name] if name in compared else (None,) * 3
        rows.append([name, *(cell for pair in zip(ours, theirs, strict=True) for cell in pair)])
    titles = [f"{who}{what}" for what in ("lines", "tokens", "types") for who in ("", "published ")]
    note = "Types are distinct tokens. No whole copy of the paper's Eclipse-E4 was found."
    return Table("texts", "The texts", [*map(Column, ["text", *titles])], rows, note)


def _choices_table(found: Mapping[str, Validation], dealt: Mapping[str, Validation]) -> Table:
    def seen_only(each: Validation, index: int) -> Cell:
        if not each.seen_tokens:
            return Undefined("no token occurs twice")
        return float(each.seen_bits[index] / each.seen_tokens)

    trigram = _ORDERS.index(3)
    rows: list[list[Cell]] = [
        [
            *(name, 1 - each.seen_tokens / each.tokens),
            *(each.entropies[trigram], seen_only(each, trigram)),
            *(dealt[name].entropies[0], seen_only(dealt[name], 0)),
        ]
        for name, each in found.items()
    ]
    titles = ("as above", "unseen left out", "short runs", "both")
    return Table(
        "choices",
        "How the set-up moves trigram cross-entropy",
        [Column("text"), Column("unseen tokens", ".1%"), *(Column(t, ".2f") for t in titles)],
        rows,
        f"With short runs, lines are dealt to the folds {_RUN_LINES} at a time, so that a model has"
        " seen most of the file that it scores.",
    )


def _claims(java: Floats, english: Floats) -> list[Claim]:
    """Both have a row per text and a column per order."""
    java_best, english_best = java.min(axis=1), english.min(axis=1)
    gains = java[:, 0] - java_best
    is_level = java[:, 3] - java_best <= 0.1 * gains
    return [
        Claim(
            "Software is far more regular than English.",
            bool(java_best.max() + 1 < english_best.min()),
            f"At their best orders, Java takes {spread(java_best)} bits and English"
            f" {spread(english_best)}; every project must be a bit or more below both corpora.",
        ),
        Claim(
            "Java's cross-entropy is level from n = 3 or 4.",
            bool(is_level.all()),
            f"{is_level.sum()} of {len(java)} projects have nine tenths of their gain by n = 4.",
        ),
        Claim(
            "Java takes 3 to 4 bits per token, or fewer.",
            bool(java_best.mean() <= 4),
            f"The mean at the best order is {java_best.mean():.2f}.",
        ),
        Claim(
            "English falls from 10 bits to under 8.",
            bool(english_best.max() < 8),
            f"It falls from {spread(english[:, 0])} bits to {spread(english_best)}.",
        ),
    ]
