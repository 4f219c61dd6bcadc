"""The studies that train the thesis's model, against a plain implementation of it."""

from collections import Counter
from math import log2

import pytest

from naturalint.corpus.manifest import read_manifest
from naturalint.java.kinds import KINDS
from naturalint.java.parsing import parse
from naturalint.studies.thesis.bigrams import probabilities
from naturalint.studies.thesis.samples import split
from naturalint.training.sources import Source

TRANSCRIPT = """a1 [um] i want to eat chinese food
a2 i <need> want . chinese
a3 i ea- eat to live
"""


@pytest.fixture
def bodies(evaluate, manifest):
    """Each sample's method bodies, as tuples of kinds."""
    sources = {entry.open().name: Source(entry.open()) for entry in read_manifest(manifest).entries}
    found = {}
    for row in evaluate("corpus", "--corpus", manifest).rows("projects"):
        source = sources.pop(row["project"])
        batch = parse(source.read(source.java_files()))
        found.setdefault(row["sample"], []).extend(
            tuple(batch.kinds[method.body].tolist()) for method in batch.methods
        )
    assert not sources
    return found


def add_k_entropy(train, test, order, k):
    def ngrams(sentences):
        marked = [("start",) * (order - 1) + sentence for sentence in sentences]
        return [each[i : i + order] for each in marked for i in range(len(each) - order + 1)]

    whole, histories = Counter(ngrams(train)), Counter(ngram[:-1] for ngram in ngrams(train))
    logs = [log2((whole[g] + k) / (histories[g[:-1]] + k * len(KINDS))) for g in ngrams(test)]
    return -sum(logs) / len(logs)


def test_smoothing_scores_the_dev_sample_with_the_train_sample(evaluate, manifest, bodies, pin):
    pin("bigrams", "BeRP", {"transcript.txt": TRANSCRIPT}, "transcript.txt")
    report = evaluate("smoothing", "--corpus", manifest)
    *rows, kneser_ney = report.rows("entropy")
    assert [row["bits per token"] for row in rows] == pytest.approx(
        [add_k_entropy(bodies["train"], bodies["dev"], 10, row["k"]) for row in rows], rel=1e-5
    )
    assert kneser_ney["smoothing"] == "Kneser-Ney"
    assert report.claims[-1]["holds"] is False  # These are not the Berkeley transcripts.


def test_order_builds_from_the_baseline_sample_and_resumes(evaluate, manifest, bodies):
    rows = evaluate("order", "--corpus", manifest).rows("orders")
    assert [row["add-k bits"] for row in rows] == pytest.approx(
        [add_k_entropy(bodies["baseline"], bodies["dev"], n, 0.01) for n in range(1, 21)], rel=1e-5
    )
    # Equal timings can only come from the cache.
    assert evaluate("order", "--corpus", manifest).rows("orders") == rows


def test_complexity_sets_published_figures_beside_ours(evaluate, manifest, bodies, pin):
    pin("thesis", "rhino")
    report = evaluate("complexity", "--corpus", manifest)
    baseline, rhino, test_mean, _ = report.rows("projects")
    for row, sample in ((baseline, "baseline"), (test_mean, "test")):
        expected = add_k_entropy(bodies["train"], bodies[sample], 10, 0.01)
        assert row["add-k bits"] == pytest.approx(expected, rel=1e-5)
    assert (rhino["methods"], rhino["published methods"]) == (30, 5868)
    assert report.rows("naturalness")[-1]["published Pearson"] == -0.9573


def test_complexity_of_one_method_tests_no_claim(evaluate, java_project):
    report = evaluate("complexity", java_project("one", files={"A.java": "class A { A() {} }"}))
    assert [claim["holds"] for claim in report.claims] == [None] * 3


def test_one_project_is_split_by_files(evaluate, java_project):
    report = evaluate("corpus", java_project("oak"))
    assert [row["files"] for row in report.rows("samples")] == [3, 1, 1, 1]
    assert report.rows("ngrams")[0]["n-gram"] == "IDENTIFIER"


def test_the_seed_decides_the_samples(cli, manifest, tmp_path):
    def output(seed, cache):
        options = ("--corpus", manifest, "--seed", seed, "--cache", tmp_path / cache, "-j", 1)
        return cli("evaluate", "corpus", *options).out

    assert output(0, "first") == output(0, "second") != output(1, "first")


@pytest.mark.parametrize(
    ("count", "sizes"),
    [(4, [1, 1, 1, 1]), (131, [96, 20, 10, 5]), (13_100, [10_000, 2_000, 1_000, 100])],
)
def test_samples_are_disjoint_and_in_ratio(count, sizes):
    found = split(range(count)).values()
    assert [*map(len, found)] == sizes
    assert [unit for sample in found for unit in sample] == list(range(count))


def test_bigrams_leave_out_what_is_not_a_word():
    pairs = [("i", "want"), ("want", "to"), ("chinese", "food"), ("to", "eat")]
    found = probabilities(TRANSCRIPT.splitlines(), pairs)
    assert list(found.values()) == pytest.approx([2 / 3, 1 / 2, 1 / 2, 1 / 2])
