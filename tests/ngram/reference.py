"""Plain, slow versions of the engine's arithmetic, and small inputs to compare them on."""

from collections import Counter

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from naturalint.ngram.counting import count
from naturalint.ngram.counts import merge
from naturalint.ngram.sentences import Sentences

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
sentence_lists = st.lists(st.lists(st.integers(0, 3), max_size=24), max_size=6)
project_lists = st.lists(sentence_lists, min_size=1, max_size=4)


def babble(seed, sentences, size):
    """Sentences that repeat stock phrases, some far more than others, as code does."""
    stock = np.random.default_rng(0)
    phrases = [(stock.zipf(1.2, stock.integers(1, 9)) % size).tolist() for _ in range(300)]
    draw = np.random.default_rng(seed)
    return [
        [symbol for rank in draw.zipf(1.3, draw.integers(1, 9)) for symbol in phrases[rank % 300]]
        for _ in range(sentences)
    ]


def counts_of(projects, size, order):
    return merge(count(Sentences.of(project), size, order) for project in projects)


def plain_counts(sentences, size, order):
    return Counter(
        tuple(marked[start : start + length])
        for marked in ([size, *sentence] for sentence in sentences)
        for length in range(1, order + 1)
        for start in range(len(marked) - length + 1)
    )


def events(sentences, size, order):
    """Each symbol with the history that an n-gram model sees."""
    for sentence in sentences:
        marked = (size, *sentence)
        for end in range(1, len(marked)):
            yield marked[max(0, end - order + 1) : end], marked[end]


def plain_kneser_ney(seen, kept, size, discounts, history, symbol):
    def adjusted(ngram):
        return seen[ngram] - sum(seen[longer] - 1 for longer in seen if longer[1:] == ngram)

    def discounted(ngram):
        is_counted = ngram in kept and adjusted(ngram)
        return adjusted(ngram) - discounts[min(adjusted(ngram), 3) - 1] if is_counted else 0

    shorter = 1 / size
    if history:
        shorter = plain_kneser_ney(seen, kept, size, discounts, history[1:], symbol)
    successors = [ngram for ngram in seen if ngram[:-1] == history and ngram[-1] != size]
    total = sum(map(adjusted, successors))
    if not total:
        return shorter
    left_over = total - sum(map(discounted, successors))
    return (discounted((*history, symbol)) + left_over * shorter) / total
