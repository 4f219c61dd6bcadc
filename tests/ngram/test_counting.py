from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from naturalint.ngram import counting
from naturalint.ngram.counting import count
from naturalint.ngram.counts import Counts, merge
from naturalint.ngram.sentences import Sentences
from tests.ngram.reference import babble, counts_of, plain_counts, project_lists, quick


def listed(counts, field):
    return {
        tuple(ngram): value
        for length, level in enumerate(counts.levels, 1)
        for values in [getattr(level, field)]
        for ngram, value in zip(
            counts.ngrams(length, np.flatnonzero(values)).tolist(), values[values > 0], strict=True
        )
    }


def stored(counts):
    return {name: (array.dtype, array.tobytes()) for name, array in counts.to_arrays().items()}


@quick
@given(project_lists, st.sampled_from([4, 127, 128, 70_000]), st.integers(1, 20))
def test_occurrences_and_projects_equal_a_plain_count(projects, size, order):
    projects = [[[size - 1 - s for s in sentence] for sentence in each] for each in projects]
    plain = [plain_counts(project, size, order) for project in projects]
    counts = counts_of(projects, size, order)
    assert listed(counts, "occurrences") == sum(plain, Counter())
    assert listed(counts, "projects") == Counter(ngram for seen in plain for ngram in seen)


@pytest.mark.parametrize(("size", "order"), [(120, 10), (120, 20), (60_000, 6), (1_000_000, 10)])
def test_windows_too_long_for_one_key_are_counted_exactly(size, order):
    sentences = babble(1, 150, size)
    counts = count(Sentences.of(sentences), size, order)
    assert listed(counts, "occurrences") == plain_counts(sentences, size, order)


def test_order_and_grouping_of_shards_change_no_byte():
    a, b, c, d = (count(Sentences.of(babble(seed, 30, 20)), 20, 5) for seed in range(4))
    assert stored(merge([a, b, c, d])) == stored(merge([merge([d, b]), merge([c, a])]))


def test_a_project_counted_in_chunks_is_still_one_project(monkeypatch):
    sentences = Sentences.of(babble(1, 100, 20))
    whole = count(sentences, 20, 4)
    monkeypatch.setattr(counting, "_CHUNK_SYMBOLS", 100)
    assert stored(count(sentences, 20, 4)) == stored(whole)


def test_truncated_and_restored_counts_equal_fresh_ones():
    sentences = Sentences.of(babble(1, 50, 20))
    restored = Counts.from_arrays(count(sentences, 20, 12).to_arrays())
    assert stored(restored.truncated(3)) == stored(count(sentences, 20, 3))


@pytest.mark.parametrize(("symbol", "order"), [(5, 2), (-1, 2), (0, 0), (0, 21)])
def test_a_symbol_or_order_out_of_range_is_refused(symbol, order):
    with pytest.raises(ValueError):
        count(Sentences.of([[symbol]]), 5, order)


def test_shards_of_different_vocabularies_are_refused():
    with pytest.raises(ValueError, match="one vocabulary"):
        merge(count(Sentences.of([[0]]), size, 2) for size in (2, 3))
