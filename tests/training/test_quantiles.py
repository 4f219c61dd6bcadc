import numpy as np
import pytest

from naturalint.model.scale import RARITIES, percentile_of
from naturalint.training.quantiles import fit_scale, tail_quantiles


def sample(seed, count):
    """Short methods vary more, as real ones do."""
    rng = np.random.default_rng(seed)
    sizes = np.exp(rng.uniform(2, 7, count)).astype(int)
    return sizes, 1 + rng.exponential(1, count) * 4 / np.sqrt(sizes)


@pytest.fixture(scope="module")
def scale():
    return fit_scale(*sample(0, 200_000))


@pytest.mark.parametrize("percentile", [50, 99, 99.9])
def test_new_methods_of_every_size_cross_a_line_at_its_rate(scale, percentile):
    sizes, scores = sample(1, 900_000)
    above = scores > scale.limit(sizes, percentile)
    for low, high in ((0, 30), (30, 200), (200, 2000)):
        rate = above[(sizes >= low) & (sizes < high)].mean()
        assert rate == pytest.approx(1 - percentile / 100, rel=0.35)


@pytest.mark.parametrize("percentile", [30, 95, 99.99])
def test_rarity_undoes_limit(scale, percentile):
    sizes = np.array([1, 9, 100, 5000, 10**7])
    found = percentile_of(scale.rarity(sizes, scale.limit(sizes, percentile)))
    assert found == pytest.approx(percentile, abs=1e-6)


def test_the_tail_goes_on_where_the_samples_end():
    scores = np.random.default_rng(0).exponential(1, 20_000)
    assert tail_quantiles(scores, len(scores), np.array([2, 6])) == pytest.approx(
        np.log([1e2, 1e6]), rel=0.1
    )


def test_the_line_for_a_count_goes_on_rising_past_the_largest_method():
    sizes, _ = sample(0, 20_000)
    counts = np.random.default_rng(0).poisson(sizes / 50).astype(float)
    scale = fit_scale(sizes, counts, grows_with_size=True)
    assert scale.limit(np.array([100_000]), 99.9)[0] > 100_000 / 50


@pytest.mark.parametrize("count", [1, 2, 30])
def test_a_few_methods_still_give_a_scale(count):
    limits = fit_scale(*sample(0, count)).limits
    assert limits.shape[1] == len(RARITIES)
    assert (np.diff(limits) >= 0).all()
