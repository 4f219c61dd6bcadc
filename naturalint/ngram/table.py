"""A packed, read-only n-gram model, and the probabilities that it gives."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naturalint.arrays import Floats, Ints, expand_ranges
from naturalint.errors import NaturalintError
from naturalint.ngram.layer import Layer, Logs, require, vector
from naturalint.ngram.sentences import Sentences

FORMAT = 1
Arrays = dict[str, NDArray[Any]]
_CHUNK_SYMBOLS = 1 << 15


class Table:
    """`Table(table.arrays)` is the same table. Arrays are checked but never copied or changed."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        header = vector(arrays, "header", np.int64)
        require(len(header) == 2 and header[1] >= 1, "header")
        if header[0] != FORMAT:
            raise NaturalintError(f"an n-gram table has format {header[0]}, not {FORMAT}")
        self.arrays: Arrays = dict(arrays)
        self.order = int(header[1])
        self.unigrams = Logs(arrays, "unigrams")[:]
        self.vocabulary_size = len(self.unigrams)
        require(self.vocabulary_size, "unigrams")
        self.layers: list[Layer] = []
        for length in range(2, self.order + 1):
            prefixes = len(self.layers[-1]) if self.layers else self.vocabulary_size + 1
            self.layers.append(Layer(arrays, length, prefixes, self.vocabulary_size))

    @property
    def size(self) -> int:
        """The number of n-grams of all lengths."""
        return self.vocabulary_size + sum(map(len, self.layers))

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    def log2_probabilities(self, sentences: Sentences) -> Floats:
        """log2 P(symbol | the symbols before it in its sentence), one for each symbol."""
        scores = [self._score(chunk) for chunk in sentences.chunks(_CHUNK_SYMBOLS)]
        return np.concatenate([np.empty(0, np.float32), *scores])

    def _score(self, sentences: Sentences) -> Floats:
        mark = self.vocabulary_size
        stream = sentences.marked(mark, trailing=1)
        logs = self.unigrams.take(stream, mode="clip")
        ends = np.arange(len(stream) - 1)
        ngrams: Ints = stream[:-1].astype(np.int64)
        for layer in self.layers:
            is_context, contexts = layer.contexts.rank(ngrams)
            ends, contexts = ends[is_context] + 1, contexts[is_context]
            logs[ends] += layer.backoffs[contexts]
            found, ngrams = layer.find(contexts, stream[ends])
            ends, ngrams = ends[found], ngrams[found]
            logs[ends] = layer.probabilities[ngrams]
        return logs[stream != mark]

    def distributions(self, sentences: Sentences, positions: Ints) -> Floats:
        """P(each symbol | the symbols before), a row for each index into `sentences.symbols`."""
        starts = sentences.bounds[np.searchsorted(sentences.bounds, positions, "right") - 1]
        starts = np.maximum(starts, positions - self.order)
        return self.next_symbols(Sentences.from_ranges(sentences.symbols, starts, positions))

    def next_symbols(self, histories: Sentences) -> Floats:
        """P(each symbol comes next), a row for each unfinished sentence."""
        mark = self.vocabulary_size
        stream = histories.marked(mark, trailing=1)
        row_at = np.cumsum(stream == mark) - 2  # at a mark, the history that ends there
        rows = np.tile(np.exp2(self.unigrams), (len(histories), 1))
        ends = np.arange(len(stream) - 1)
        ngrams: Ints = stream[:-1].astype(np.int64)
        for layer in self.layers:
            is_context, contexts = layer.contexts.rank(ngrams)
            ends, contexts = ends[is_context] + 1, contexts[is_context]
            is_last = stream[ends] == mark
            row, last = row_at[ends[is_last]], contexts[is_last]
            rows[row] *= np.exp2(layer.backoffs[last])[:, None]
            owners, listed = expand_ranges(layer.bounds[last], layer.bounds[last + 1])
            rows[row[owners], layer.symbols[listed]] = np.exp2(layer.probabilities[listed])
            found, ngrams = layer.find(contexts, stream[ends])
            ends, ngrams = ends[found], ngrams[found]
        return rows
