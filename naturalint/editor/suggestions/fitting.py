"""Learns the ranker's weights from the calibration projects of a corpus manifest.

    python -m naturalint.editor.suggestions.fitting models/corpus.toml CLONES

They are outside the shipped model's training set, as a user's project is.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Floats
from naturalint.corpus.manifest import read_manifest
from naturalint.editor.suggestions.features import Describer, Features
from naturalint.editor.suggestions.lexicon import NO_WORD, Lexicon
from naturalint.editor.suggestions.ranker import WEIGHTS, Ranker, softmax
from naturalint.editor.suggestions.reading import texts_of
from naturalint.editor.suggestions.votes import ProjectIndex
from naturalint.java.parsing import parse_in_batches
from naturalint.model.model import load_model
from naturalint.training.sources import Source

_PROJECT_FILES = 600
_PLACES = 400_000
_PLACES_PER_FILE = 100
#: The share of files described as if they had no project.
_ALONE = 0.1
_FILES_PER_STEP = 4
_WIDTHS = (96, 32)
_EPOCHS = 6
_LEARNING_RATE = 0.005


class Example(NamedTuple):
    features: Features
    is_right: Flags


def examples(source: Source, places: int, random: np.random.Generator) -> Iterator[Example]:
    """One for each of some files, with places drawn evenly from all their words."""
    lexicon, index, files = Lexicon(load_model()), ProjectIndex(), source.java_files()
    first = random.integers(max(len(files) - _PROJECT_FILES, 0) + 1)
    batches = parse_in_batches(source.read(files[first : first + _PROJECT_FILES]))
    texts = [text for batch in batches for text in texts_of(batch, lexicon)]
    list(index.rebuild(texts, lexicon))
    sizes = np.minimum([len(text.words) for text in texts], 3000)
    for number in random.choice(len(texts), places // _PLACES_PER_FILE, p=sizes / sizes.sum()):
        text = texts[number]
        chosen = random.integers(len(text.words), size=_PLACES_PER_FILE)
        project = ProjectIndex() if random.random() < _ALONE else index
        features = Describer(text, project, lexicon).describe(chosen)
        is_right = features.words == text.words[chosen][features.rows]
        is_missed = np.bincount(features.rows, is_right) == 0
        is_right |= is_missed[features.rows] & (features.words == NO_WORD)
        yield Example(
            features._replace(of_candidates=features.of_candidates.astype("f2")), is_right
        )


def fit(data: Sequence[Example], random: np.random.Generator) -> Ranker:
    """Adam on the log loss, with a rate that falls to 0."""
    _, _, of_candidates, of_positions = data[0].features
    first, second = _WIDTHS
    shapes = [
        *((of_candidates.shape[1], first), (of_positions.shape[1], first), (first,)),
        *((first, second), (second,), (second,)),
    ]
    ranker = Ranker(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(weights) for weights in ranker] for _ in range(2))
    order = np.concatenate([random.permutation(len(data)) for _ in range(_EPOCHS)])
    steps = np.array_split(order, len(order) // _FILES_PER_STEP)
    for step, chosen in enumerate(steps, 1):
        rate = _LEARNING_RATE * min(step / 100, 1 - step / len(steps))
        by_example = (_gradients(ranker, data[i]) for i in chosen.tolist())
        gradients = map(sum, zip(*by_example, strict=True))
        for weights, mean, square, gradient in zip(ranker, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.02 * weights)
    return ranker


def _gradients(ranker: Ranker, example: Example) -> list[Floats]:
    features = example.features._replace(of_candidates=example.features.of_candidates.astype("f"))
    first, second = ranker.layers(features)
    by_score = softmax(second @ ranker.output, features.rows) - example.is_right
    by_second = np.outer(by_score, ranker.output) * (second > 0)
    by_first = by_second @ ranker.second.T * (first > 0)
    by_position = np.add.reduceat(by_first, np.flatnonzero(features.words == NO_WORD))
    return [
        *(features.of_candidates.T @ by_first, features.of_positions.T @ by_position),
        *(by_position.sum(axis=0), first.T @ by_second, by_second.sum(axis=0), by_score @ second),
    ]


def main(manifest: Path, clones: Path) -> None:
    random = np.random.default_rng(0)
    sources = [
        Source(entry.open(clones)) for entry in read_manifest(manifest).with_role("calibrate")
    ]
    data = [
        each for source in sources for each in examples(source, _PLACES // len(sources), random)
    ]
    ranker = fit(data, random)
    np.savez(WEIGHTS, **{name: each.astype(np.float16) for name, each in ranker._asdict().items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
