import numpy as np
import pytest
from scipy import stats

from naturalint.studies import statistics
from naturalint.studies.results import Undefined


@pytest.fixture(params=[8, 40, 3000])
def columns(request):
    """Three related columns, with many ties."""
    random = np.random.default_rng(request.param)
    size = random.integers(1, 30, request.param)
    return size // 3 + random.integers(0, 4, len(size)), random.normal(-size, 6), size


def test_pearson_and_its_interval_agree_with_scipy(columns):
    x, y, _ = columns
    expected = stats.pearsonr(x, y)
    assert statistics.pearson(x, y) == pytest.approx(
        (expected.statistic, *expected.confidence_interval())
    )


def test_spearman_and_ranks_agree_with_scipy(columns):
    x, y, _ = columns
    assert statistics.ranks(x).tolist() == stats.rankdata(x).tolist()
    assert statistics.spearman(x, y).value == pytest.approx(stats.spearmanr(x, y).statistic)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(statistics.pearson, stats.pearsonr), (statistics.spearman, stats.spearmanr)],
)
def test_partial_correlation_follows_from_scipys_three_correlations(columns, ours, theirs):
    x, y, size = columns
    xy, xs, ys = (theirs(*pair).statistic for pair in ((x, y), (x, size), (y, size)))
    expected = (xy - xs * ys) / np.sqrt((1 - xs**2) * (1 - ys**2))
    margin = stats.norm.ppf(0.975) / np.sqrt(len(x) - 4)
    assert ours(x, y, fixed=size) == pytest.approx(
        np.tanh(np.arctanh(expected) + np.array([0, -margin, margin]))
    )


@pytest.mark.parametrize(("hits", "total"), [(0, 9), (3, 10), (19, 472), (5, 5)])
def test_proportion_agrees_with_scipy(hits, total):
    interval = stats.binomtest(hits, total).proportion_ci(method="wilson")
    assert statistics.proportion(hits, total) == pytest.approx((hits / total, *interval))


def test_ratio_agrees_with_scipys_bootstrap_and_is_seeded():
    random = np.random.default_rng(1)
    methods = random.integers(1, 60, 300)
    findings = random.poisson(methods / 20)
    expected = stats.bootstrap(
        (findings, methods),
        lambda a, b, axis: a.sum(axis) / b.sum(axis),
        paired=True,
        method="percentile",
        rng=random,
    ).confidence_interval
    ours = statistics.ratio(findings, methods, seed=0)
    assert ours == pytest.approx((findings.sum() / methods.sum(), *expected), rel=0.02)
    assert ours == statistics.ratio(findings, methods, seed=0)


def test_a_perfect_correlation_has_a_point_interval():
    assert statistics.pearson([1, 2, 3, 4, 5], [-2, -4, -6, -8, -10]) == pytest.approx((-1, -1, -1))


@pytest.mark.parametrize(
    ("estimate", "reason"),
    [
        (lambda: statistics.pearson([], []), "at least 4"),
        (lambda: statistics.spearman([], [], []), "at least 5"),
        (lambda: statistics.spearman([1], [2]), "at least 4"),
        (lambda: statistics.pearson([0.1] * 7, range(7)), "constant"),
        (lambda: statistics.pearson([0] * 7, range(7)), "constant"),
        (lambda: statistics.pearson(range(6), [1, 3, 2, 5, 4, 4], range(0, 12, 2)), "held fixed"),
        (lambda: statistics.proportion(0, 0), "nothing to count"),
        (lambda: statistics.ratio([0, 0], [0, 0], 0), "at least 2"),
        (lambda: statistics.mean([1.5], 0), "at least 2"),
    ],
)
def test_too_little_data_gives_a_reason(estimate, reason):
    assert isinstance(estimate(), Undefined)
    assert reason in estimate().reason
