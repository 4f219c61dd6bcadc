"""The one scorer: the model's view of each token, mixed with the file around it."""

from functools import cached_property

import numpy as np

from naturalint.arrays import Floats, Ints, expand_ranges
from naturalint.java.batch import Batch
from naturalint.java.views import VIEWS
from naturalint.model.model import Model
from naturalint.ngram.context import distributions_in_context, in_context
from naturalint.ngram.sentences import Sentences


class Scorer:
    """Sentences are the outermost methods. A nested method is scored where it stands in one."""

    def __init__(
        self, batch: Batch, model: Model, view: str = "kinds", context: bool = True
    ) -> None:
        self.batch = batch
        self.model = model
        self.view = view
        self.context = context
        self._table = model.table(view)
        spelled = VIEWS[view].spell(batch)
        self.names = self._table.vocabulary.names
        self._starts, self._stops = batch.bodies[outermost_methods(batch)].T
        symbols = self._table.vocabulary.encode(spelled.names)[spelled.symbols]
        self._sentences = Sentences.from_ranges(symbols, self._starts, self._stops)

    def surprisal(self, methods: Ints) -> Floats:
        """Bits for each token of the batch: 0 outside the sentences that hold `methods`."""
        bits = np.zeros(len(self.batch.kinds), np.float32)
        if len(methods):
            wanted = np.unique(self._sentence_of(self.batch.bodies[methods, 0]))
            logs = self._table.ngrams.log2_probabilities(self._sentences.take(wanted))
            if self.context:
                logs = in_context(logs, self._sentences, self._files, wanted)
            _, tokens = expand_ranges(self._starts[wanted], self._stops[wanted])
            bits[tokens] = np.maximum(-logs, 0)
        return bits

    def distributions(self, tokens: Ints) -> Floats:
        """For each of these tokens of methods, the probability of each of `names` in its place."""
        sentences = self._sentence_of(tokens)
        positions = self._sentences.bounds[sentences] + tokens - self._starts[sentences]
        rows = self._table.ngrams.distributions(self._sentences, positions)
        if self.context:
            rows = distributions_in_context(rows, self._sentences, self._files, positions)
        return rows

    @cached_property
    def _files(self) -> Ints:
        return self.batch.token_files[self._starts]

    def _sentence_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self._starts, tokens, "right") - 1


def outermost_methods(batch: Batch) -> Ints:
    return np.flatnonzero([method.outer < 0 for method in batch.methods])
