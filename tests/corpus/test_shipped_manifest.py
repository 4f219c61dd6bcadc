import re
from pathlib import Path

from naturalint import studies
from naturalint.corpus.manifest import read_manifest

MANIFEST = read_manifest(Path(__file__).parents[2] / "models" / "corpus.toml")


def test_training_projects_are_many_pinned_and_permissively_licensed():
    trained = MANIFEST.with_role("train")
    assert len(trained) >= 150
    assert {e.licence for e in trained} <= {"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "MIT"}
    assert all(re.fullmatch("[0-9a-f]{40}", e.commit) and e.domain for e in MANIFEST.entries)


def test_no_project_that_a_study_measures_is_in_the_corpus_under_any_owner():
    lists = Path(studies.__file__).parent.rglob("*.csv")
    text = "".join(path.read_text(encoding="utf-8") for path in lists).lower()
    measured = set(re.findall(r"(?:^|,)[\w-]+/([\w.-]+),[0-9a-f]{40}", text, re.MULTILINE))
    assert {"zookeeper", "netty", "hive"} <= measured
    assert not measured & {e.repo.lower().partition("/")[2] for e in MANIFEST.entries}
