"""The thesis's check of its arithmetic, on the Berkeley Restaurant Project's transcripts."""

import re
from collections.abc import Iterable

from naturalint.ngram.counting import count
from naturalint.ngram.sentences import Sentences
from naturalint.studies.inputs import pins
from naturalint.studies.results import Cell, Claim, Column, Part, Table
from naturalint.studies.setup import Setup
from naturalint.studies.thesis import models, published

#: Noises, pauses, words that the speaker took back, and broken-off words.
_NOT_A_WORD = re.compile(r"\[.*\]|<.*>|\.|.*-")
#: Add-k tends to the unsmoothed estimate as k does to 0.
_NEGLIGIBLE_K = 1e-9
_END = "</s>"


def check(setup: Setup) -> list[Part]:
    (pin,) = pins("bigrams").values()
    lines = pin.read(setup, pin.path).decode(errors="replace").splitlines()
    ours = probabilities(lines, published.BIGRAMS)
    rows: list[list[Cell]] = [
        [f"P({word} | {history})", found, published.BIGRAMS[history, word]]
        for (history, word), found in ours.items()
    ]
    worst = max(abs(ours[pair] - theirs) for pair, theirs in published.BIGRAMS.items())
    return [
        Table(
            "bigrams",
            "The Berkeley Restaurant bigrams (section 4.2)",
            [Column("bigram"), Column("probability", ".3f"), Column("published", ".2f")],
            rows,
            f"Unsmoothed, from {len(lines):,} sentences; Jurafsky and Martin had 9,332.",
        ),
        Claim(
            "Bigram probabilities agree with Jurafsky and Martin's.",
            round(worst, 2) <= 0.01,
            f"The largest difference is {worst:.3f}.",
        ),
    ]


def probabilities(
    lines: Iterable[str], pairs: Iterable[tuple[str, str]]
) -> dict[tuple[str, str], float]:
    """P(word | history) for each (history, word). A line is an id and then a sentence."""
    spoken = [
        [*(word for word in line.split()[1:] if not _NOT_A_WORD.fullmatch(word)), _END]
        for line in lines
    ]
    ids: dict[str, int] = {}
    sentences = Sentences.of([ids.setdefault(w, len(ids)) for w in words] for words in spoken)
    table = models.smoothed(count(sentences, len(ids), 2), _NEGLIGIBLE_K)
    return {
        pair: 2 ** float(table.log2_probabilities(Sentences.of([[ids[w] for w in pair]]))[1])
        for pair in pairs
    }
