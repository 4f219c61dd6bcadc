import numpy as np

from naturalint.corpus.project import open_project
from naturalint.editor.suggestions import fitting
from naturalint.editor.suggestions.ranker import shipped_ranker
from naturalint.training.sources import Source
from tests.editor.samples import PROJECT


def test_fitting_learns_weights_of_the_shipped_shapes(repo, monkeypatch):
    monkeypatch.setattr(fitting, "_EPOCHS", 60)
    monkeypatch.setattr(fitting, "_FILES_PER_STEP", 1)
    repo.write(PROJECT)
    random = np.random.default_rng(0)
    data = list(fitting.examples(Source(open_project(repo.path)), 200, random))
    ranker = fitting.fit(data, random)
    assert [each.shape for each in ranker] == [each.shape for each in shipped_ranker()]
    features, is_right = data[0]
    assert np.count_nonzero(is_right) == 100
    assert ranker.probabilities(features)[is_right].mean() > 0.5
