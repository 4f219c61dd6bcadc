"""The paper's set-up: what Eclipse, a trigram and our engine suggest at a sample of tokens."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.editor.suggestions.reading import Text
from naturalint.errors import NaturalintError
from naturalint.model.model import load_model
from naturalint.ngram.counting import count
from naturalint.ngram.packing import pack
from naturalint.ngram.sentences import Sentences
from naturalint.ngram.smoothing import kneser_ney
from naturalint.studies.completion import eclipse
from naturalint.studies.completion.ranking import Corpus
from naturalint.studies.setup import Setup, track
from naturalint.training.sources import Source

FILES, TEST_SHARE = 200, 0.2
#: Shorter tokens are quicker to type than to pick.
MIN_LENGTH = 3
_KEPT = 10


class Trial(NamedTuple):
    file: str
    written: str
    eclipse: list[str]
    trigram: list[str]
    ours: list[str]


def run_trials(setup: Setup, source: Source, jdtls: Path) -> Iterator[Trial]:
    name, files = source.project.name, list(source.read(source.java_files()))
    corpus = Corpus.read(files, load_model(setup.model))
    random = np.random.default_rng(setup.seed)
    drawn = [corpus.texts[index] for index in random.permutation(len(corpus.texts))[:FILES]]
    tests, training = np.split(np.arange(len(drawn)), [round(len(drawn) * TEST_SHARE)])
    is_word = np.array(list(map(_is_word, corpus.lexicon.spellings)))
    everywhere = [(int(t), int(p)) for t in tests for p in np.flatnonzero(is_word[drawn[t].words])]
    if not everywhere:
        raise NaturalintError(f"{name} has too few files to split into training and test files")
    chosen = np.sort(random.permutation(len(everywhere))[: setup.options.positions])
    places = [(drawn[everywhere[each][0]], everywhere[each][1]) for each in chosen]

    seen = [drawn[index] for index in training]
    trigram = list(_trigram_suggestions(corpus, seen, places, is_word))
    ours = list(_our_suggestions(corpus, seen, places))
    cursors = [(text.path, int(text.starts[place])) for text, place in places]
    theirs = eclipse.suggestions(
        jdtls,
        {file.path: file.text for file in files},
        track(cursors, f"Asking Eclipse about {name}", len(cursors)),
    )
    if not any(theirs):
        raise NaturalintError(f"{jdtls} suggested nothing at all in {name}")
    for (text, place), names, *others in zip(places, theirs, trigram, ours, strict=True):
        words = [each for each in names if _is_word(each)][:_KEPT]
        yield Trial(
            f"{name}/{text.path}", corpus.lexicon.spellings[text.words[place]], words, *others
        )


def _trigram_suggestions(
    corpus: Corpus, seen: Sequence[Text], places: Sequence[tuple[Text, int]], is_word: Flags
) -> Iterator[list[str]]:
    counts = count(Sentences.of(text.words for text in seen), len(is_word), 3)
    table = pack(kneser_ney(counts), quantised=False)
    known = np.flatnonzero(is_word & (counts.levels[0].occurrences[:-1] > 0))
    for text, place in places:
        [row] = table.next_symbols(Sentences.of([text.words[max(place - 2, 0) : place]]))
        yield _best_words(corpus, known, row[known])


def _our_suggestions(
    corpus: Corpus, seen: Sequence[Text], places: Sequence[tuple[Text, int]]
) -> Iterator[list[str]]:
    index = corpus.indexed(seen)
    for text, place in places:
        [(_, features, probabilities)] = corpus.suggestions(text, index, np.array([place]))
        yield _best_words(corpus, features.words, probabilities)


def _best_words(corpus: Corpus, words: Ints, probabilities: Floats) -> list[str]:
    ranked = (corpus.lexicon.spellings[w] for w in words[np.argsort(-probabilities, kind="stable")])
    return list(islice(filter(_is_word, ranked), _KEPT))


def _is_word(spelling: str) -> bool:
    return len(spelling) >= MIN_LENGTH and spelling.isidentifier()
