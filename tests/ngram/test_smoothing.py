from itertools import compress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.lm import KneserNeyInterpolated, Lidstone
from nltk.util import everygrams

from naturalint.ngram.packing import pack
from naturalint.ngram.pruning import widespread
from naturalint.ngram.sentences import Sentences
from naturalint.ngram.smoothing import add_k, kneser_ney
from tests.ngram.reference import (
    babble,
    counts_of,
    events,
    plain_counts,
    plain_kneser_ney,
    project_lists,
    quick,
    sentence_lists,
)


def probabilities(estimate, sentences):
    return np.exp2(pack(estimate, quantised=False).log2_probabilities(Sentences.of(sentences)))


def fitted(model, sentences, size):
    marked = [[str(symbol) for symbol in (size, *sentence)] for sentence in sentences]
    model.fit((everygrams(words, max_len=model.order) for words in marked), vocabulary_text=[])
    return model


@quick
@given(project_lists, sentence_lists, st.integers(1, 5), st.integers(1, 2))
def test_kneser_ney_equals_the_plain_recursion_pruned_or_not(projects, test, order, floor):
    discounts = (0.6, 1.1, 1.4)
    each = [plain_counts(project, 5, order) for project in projects]
    seen = plain_counts([sentence for project in projects for sentence in project], 5, order)
    kept = {ngram for ngram in seen if sum(ngram in project for project in each) >= floor}
    counts = counts_of(projects, 5, order)
    estimate = kneser_ney(counts, widespread(counts, min_projects=floor), [discounts] * order)
    test = test[:2]
    expected = [plain_kneser_ney(seen, kept, 5, discounts, *e) for e in events(test, 5, order)]
    assert probabilities(estimate, test) == pytest.approx(expected, rel=1e-4)


@quick
@given(project_lists, sentence_lists, st.integers(1, 20))
def test_every_distribution_sums_to_one_however_small_the_corpus(projects, test, order):
    counts = counts_of(projects, 6, order)
    test = Sentences.of([*test, *projects[0], [5, 4]])
    for estimate in (
        add_k(counts, 0.01),
        kneser_ney(counts),
        kneser_ney(counts, widespread(counts, min_projects=2)),
        kneser_ney(counts, widespread(counts, limit=20)),
    ):
        rows = pack(estimate, quantised=False).distributions(test, np.arange(len(test.symbols)))
        assert rows.min() > 0
        assert rows.sum(axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("order", [2, 3, 6])
def test_add_k_equals_nltk(order):
    train, test = babble(1, 100, 12), babble(2, 20, 12)
    # NLTK's vocabulary has one more word, its <UNK>.
    peer = Lidstone(0.01, order)
    peer.vocab.update(map(str, range(12)))
    fitted(peer, train, 12)
    expected = [peer.score(str(s), tuple(map(str, h))) for h, s in events(test, 12, order)]
    ours = probabilities(add_k(counts_of([train], 13, order), 0.01), test)
    assert ours == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("order", [2, 4])
def test_kneser_ney_with_one_discount_equals_nltk(order):
    # NLTK does not discount unigrams, which comes to the same when every symbol is seen.
    train, test = babble(1, 100, 8), babble(2, 10, 8)
    peer = KneserNeyInterpolated(order, discount=0.75)
    peer.vocab.update(map(str, range(9)))
    fitted(peer, train, 8)
    cases = list(events(test, 8, order))
    is_full = np.array([len(history) == order - 1 for history, _ in cases])
    expected = [peer.score(str(s), tuple(map(str, h))) for h, s in compress(cases, is_full)]
    estimate = kneser_ney(counts_of([train], 8, order), discounts=[(0.75, 0.75, 0.75)] * order)
    assert probabilities(estimate, test)[is_full] == pytest.approx(expected, rel=1e-4)


def test_a_limit_keeps_the_most_widespread_ngrams_and_all_their_parts():
    counts = counts_of([babble(seed, 40, 12) for seed in range(5)], 12, 6)
    keep = widespread(counts, min_projects=2, limit=300)
    kept = {
        tuple(ngram)
        for length, flags in enumerate(keep, 1)
        for ngram in counts.ngrams(length, np.flatnonzero(flags)).tolist()
    }
    assert 250 < len(kept) <= 300
    assert all(ngram[1:] in kept and ngram[:-1] in kept for ngram in kept if len(ngram) > 1)
    projects = np.concatenate([level.projects for level in counts.levels])
    flags = np.concatenate(keep)
    assert projects[flags].min() >= projects[~flags].max()
