"""How often the engine ranks the written token high, under SLP-Core's protocol."""

import time
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.editor.suggestions.lexicon import IS_NAME
from naturalint.editor.suggestions.reading import LONG_STRING
from naturalint.errors import NaturalintError
from naturalint.model.model import Model, load_model
from naturalint.studies.completion.ranking import Corpus
from naturalint.studies.results import Cell, Column, Part, Table, Undefined
from naturalint.studies.setup import Setup, notify_left_out
from naturalint.studies.statistics import ratio
from naturalint.training.sources import Source

#: MRR at 10 of its nested, cached 6-gram on all tokens and on names, from an earlier run.
SLP_CORE = {"Log4J": (0.773, 0.620), "Maven3": (0.749, 0.563), "Ant": (0.729, 0.519)}
_TOPS = (1, 5, 10)


class Predictions(NamedTuple):
    """Arrays have an element per test token."""

    files: Ints
    ranks: Ints
    is_name: Flags
    seconds: float
    left_out: list[tuple[str, str]]


def predict(model: Model, source: Source) -> Predictions:
    corpus = Corpus.read(list(source.read(source.java_files())), model)
    index, tests = corpus.indexed(corpus.texts), corpus.texts[::10]
    if not any(len(text.words) for text in tests):
        raise NaturalintError(f"found no Java code to predict in {source.project.name}")
    started = time.process_time()
    ranks = [corpus.ranks(text, index) for text in tests]
    return Predictions(
        np.repeat(np.arange(len(tests)), list(map(len, ranks))),
        np.concatenate(ranks),
        IS_NAME[corpus.lexicon["shape"][np.concatenate([text.words for text in tests])]],
        time.process_time() - started,
        corpus.refused,
    )


def report(setup: Setup, sources: Mapping[str, Source]) -> Iterator[Part]:
    task = partial(predict, load_model(setup.model))
    done = setup.runner.map("Predicting tokens", task, list(sources.values()))
    results = dict(zip(sources, list(done), strict=True))
    for name, result in results.items():
        notify_left_out(name, result.left_out)
    peers = {} if setup.paths else SLP_CORE
    yield Table(
        "accuracy",
        "Rank of the written token",
        [
            *(Column("Project"), Column("Test tokens"), Column("MRR at 10", ".3f")),
            *(Column(f"Top {top}", ".1%") for top in _TOPS),
            *(Column("MRR on names", ".3f"), Column("Predictions/s")),
        ],
        [[name, *_row(result, setup.seed)] for name, result in results.items()],
        "Every tenth file is predicted left to right, from the text before each token and the"
        f" project's other files. Comments are dropped, strings of {LONG_STRING} characters or more"
        ' become "", and >> is two tokens. Intervals resample whole files.',
    )
    if peers:
        yield Table(
            "slp-core",
            "SLP-Core's nested, cached 6-gram on the same files",
            [Column("Project"), Column("MRR at 10", ".3f"), Column("MRR on names", ".3f")],
            [[name, *figures] for name, figures in peers.items()],
            "Recorded figures: this run does not measure them.",
        )


def _row(result: Predictions, seed: int) -> list[Cell]:
    files, ranks, is_name, seconds, _ = result
    reciprocals: Floats = ((ranks > 0) & (ranks <= 10)) / np.maximum(ranks, 1)

    def mean(counted: Flags) -> Cell:
        """A single test file gives a value, though no interval."""
        found = ratio(np.bincount(files, reciprocals * counted), np.bincount(files, counted), seed)
        is_alone = isinstance(found, Undefined) and counted.any()
        return float(reciprocals[counted].mean()) if is_alone else found

    return [
        len(ranks),
        mean(np.ones_like(is_name)),
        *(float(np.mean((ranks > 0) & (ranks <= top))) for top in _TOPS),
        mean(is_name),
        len(ranks) / seconds if seconds else None,
    ]
