import numpy as np
import pytest

from naturalint.errors import NaturalintError
from naturalint.ngram import table as table_module
from naturalint.ngram.packing import pack
from naturalint.ngram.pruning import widespread
from naturalint.ngram.sentences import Sentences
from naturalint.ngram.smoothing import kneser_ney
from naturalint.ngram.table import Table
from tests.ngram.reference import babble, counts_of


def estimate(size, order, sentences=200):
    counts = counts_of([babble(seed, sentences, size) for seed in range(3)], size, order)
    return kneser_ney(counts, widespread(counts, min_projects=2))


@pytest.mark.parametrize(("size", "order"), [(9, 1), (120, 10), (127, 20), (255, 5), (70_000, 4)])
def test_scores_agree_with_whole_distributions(size, order):
    table = pack(estimate(size, order))
    test = Sentences.of([[], *babble(9, 10, size), [size - 1]])
    positions = np.arange(len(test.symbols))
    expected = table.distributions(test, positions)[positions, test.symbols]
    assert np.exp2(table.log2_probabilities(test)) == pytest.approx(expected, rel=1e-4)


def test_a_sentence_scores_the_same_alone_in_bulk_and_in_chunks(monkeypatch):
    arrays = pack(estimate(120, 10)).arrays
    test = babble(9, 300, 120)
    bulk = Table(arrays).log2_probabilities(Sentences.of(test))
    alone = np.concatenate([Table(arrays).log2_probabilities(Sentences.of([s])) for s in test[:40]])
    monkeypatch.setattr(table_module, "_CHUNK_SYMBOLS", 500)
    assert np.array_equal(alone, bulk[: len(alone)])
    assert np.array_equal(Table(arrays).log2_probabilities(Sentences.of(test)), bulk)


def test_quantising_loses_under_a_hundredth_of_a_bit_at_three_bytes_an_ngram():
    full = kneser_ney(counts_of([babble(1, 20_000, 120)], 120, 10))
    test = Sentences.of(babble(9, 300, 120))
    small, exact = pack(full), pack(full, quantised=False)
    errors = small.log2_probabilities(test) - exact.log2_probabilities(test)
    assert np.abs(errors).mean() < 0.01
    assert small.nbytes / small.size < 3.1


def test_nothing_to_score_gives_nothing():
    table = pack(estimate(9, 3))
    assert table.log2_probabilities(Sentences.of([])).shape == (0,)
    assert table.log2_probabilities(Sentences.of([[], []])).shape == (0,)
    assert table.distributions(Sentences.of([[1]]), np.zeros(0, int)).shape == (0, 9)


def test_a_newer_format_is_named():
    arrays = pack(estimate(9, 3)).arrays | {"header": np.array([99, 3], np.int64)}
    with pytest.raises(NaturalintError, match="format 99"):
        Table(arrays)


@pytest.mark.parametrize(("size", "quantised"), [(100, True), (300, False)])
def test_damaged_arrays_are_refused_or_give_finite_scores(size, quantised):
    whole = pack(estimate(size, 5, 40), quantised=quantised).arrays
    test = Sentences.of(babble(9, 40, size))
    random = np.random.default_rng(0)

    def flipped(array):
        raw = array.copy().view(np.uint8)
        raw[random.integers(len(raw))] ^= 1 << random.integers(8)
        return raw.view(array.dtype)

    harms = [flipped] * 4 + [random.permutation, lambda a: a[:-1], lambda a: a[None], np.int16]
    outcomes = set()
    for name in whole:
        with pytest.raises(NaturalintError):
            Table({key: array for key, array in whole.items() if key != name})
        for harm in harms:
            try:
                table = Table(whole | {name: harm(whole[name])})
            except NaturalintError:
                outcomes.add("refused")
                continue
            assert np.isfinite(table.log2_probabilities(test)).all()
            assert np.isfinite(table.distributions(test, np.arange(30))).all()
            outcomes.add("scored")
    assert outcomes == {"refused", "scored"}
