"""The thesis's model: an unpruned 10-gram of method bodies, with no local context."""

from collections.abc import Sequence

import numpy as np

from naturalint.arrays import Floats
from naturalint.java.views import VIEWS
from naturalint.model.container import Part
from naturalint.model.model import load_model
from naturalint.model.view_table import ViewTable
from naturalint.ngram.counts import Counts
from naturalint.ngram.packing import pack
from naturalint.ngram.sentences import Sentences
from naturalint.ngram.smoothing import add_k, kneser_ney
from naturalint.ngram.table import Table
from naturalint.studies.inputs import has_manifest
from naturalint.studies.setup import Setup, track
from naturalint.studies.thesis.samples import samples
from naturalint.training.selection import Selection
from naturalint.training.tables import closed_vocabulary, count_projects, identity, joined

ORDER = 10
K = 0.01
SMOOTHERS = {"add-k": K, "Kneser-Ney": None}
#: `layout` has eight times the symbols, and its unpruned table outgrows memory sooner.
_LAYOUT_PROJECT_TOKENS = 250_000


def scorers(setup: Setup, view: str) -> dict[str, ViewTable]:
    """The thesis's model and Kneser-Ney beside it; without a corpus, the model file's table."""
    if not has_manifest(setup):
        return {"model file": load_model(setup.model).table(view)}
    train = samples(setup)["train"]
    if view == "layout":
        train = [selection.first(_LAYOUT_PROJECT_TOKENS) for selection in train]

    def estimate() -> dict[str, Part]:
        counts = counts_of(setup, train, view)
        vocabulary, version = closed_vocabulary(view), VIEWS[view].version
        return {
            name: ViewTable(vocabulary, smoothed(counts, k), version).to_part()
            for name, k in track(SMOOTHERS.items(), f"Smoothing {view}", len(SMOOTHERS))
        }

    stored = setup.workspace.result("thesis-tables", (view, ORDER, K, key(train)), estimate)
    return {name: ViewTable.from_part(stored[name]) for name in SMOOTHERS}


def describe(setup: Setup) -> str:
    if not has_manifest(setup):
        return (
            "Methods are scored by the model file's pruned Kneser-Ney tables, with no local"
            " context. To train the thesis's add-k model instead, name a manifest with --corpus."
        )
    return (
        f"The model is the thesis's: an unpruned {ORDER}-gram from the train sample, add-k with"
        f" k = {K}, and no local context. Kneser-Ney is estimated from the same counts."
    )


def counts_of(
    setup: Setup, sample: Sequence[Selection], view: str = "kinds", order: int = ORDER
) -> Counts:
    shards = [selection.shards for selection in sample]
    vocabulary = closed_vocabulary(view)
    return count_projects(view, order, vocabulary, shards, setup.workspace, setup.runner)


def smoothed(counts: Counts, k: float | None) -> Table:
    """Add-k, or Kneser-Ney for None."""
    return pack(kneser_ney(counts) if k is None else add_k(counts, k), quantised=False)


def bodies(sample: Sequence[Selection]) -> Sentences:
    """The sample's outermost method bodies, in the symbols of `counts_of`."""
    shards = [shard for selection in sample for shard in selection.shards]
    return joined(shards, "kinds", closed_vocabulary("kinds"))


def key(sample: Sequence[Selection]) -> list[str]:
    """Names a sample's content in the cache."""
    return [identity(selection.shards) for selection in sample]


def cross_entropy(table: Table, sentences: Sentences) -> float:
    return -float(table.log2_probabilities(sentences).mean(dtype=float))


def naturalness(table: ViewTable, sentences: Sentences, names: Sequence[str]) -> Floats:
    """log2 P of each sentence, whose symbols are indexes into `names`."""
    return np.add.reduceat(logs(table, sentences, names), sentences.bounds[:-1], dtype=float)


def logs(table: ViewTable, sentences: Sentences, names: Sequence[str]) -> Floats:
    symbols = table.vocabulary.encode(names)[sentences.symbols]
    return table.ngrams.log2_probabilities(Sentences(symbols, sentences.bounds))
