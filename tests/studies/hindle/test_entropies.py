import io
import random
from zipfile import ZipFile

import numpy as np
import pytest

from naturalint.ngram.sentences import Sentences
from naturalint.studies.hindle import texts
from naturalint.studies.hindle.validation import Plan, folds_of, pieces, score_fold


def prose(seed, lines=60):
    chance = random.Random(seed)
    return [[f"w{chance.randrange(300)}" for _ in range(8)] for _ in range(lines)]


@pytest.mark.parametrize("plan", [Plan((1,)), Plan((1,), run_lines=3, seed=5)])
def test_folds_hold_equally_many_whole_lines(plan):
    folds = folds_of(texts.english([prose(1, 25), [[]], prose(2, 35)]), plan).reshape(60, 8)
    assert (folds == folds[:, :1]).all()
    assert np.bincount(folds[:, 0]).tolist() == [6] * 10


def test_no_ngram_spans_a_cut_or_two_documents():
    documents = Sentences.of([[0, 1, 2, 3], [4, 5, 6]])
    found = pieces(documents, np.array([1, 0, 1, 1, 1, 1, 0], bool))
    assert (found.symbols.tolist(), found.bounds.tolist()) == ([0, 2, 3, 4, 5], [0, 1, 3, 5])


def test_a_fold_is_not_in_its_own_training_text():
    text = texts.english([[[f"w{line}"] * 3 for line in range(20)]])
    (tokens, bits), (seen_tokens, seen_bits) = score_fold(text, Plan((3,)), 4)
    assert (tokens, seen_tokens, seen_bits) == (6, 0, 0)
    assert bits / tokens > np.log2(20)


def test_english_reads_both_corpora_and_finds_java_more_regular(
    evaluate, pin, java_project, monkeypatch
):
    monkeypatch.setattr(texts, "_BROWN_SECTIONS", {"a": 1})
    tagged = "\n".join(" ".join(f"{word}/nn" for word in line) for line in prose(1))
    pin("english", "Brown", {"brown/ca01": f"{tagged}\n\n\t1/2/cd\n"}, "brown")
    archive = io.BytesIO()
    with ZipFile(archive, "w") as books:
        books.writestr("g/README", "not a book")
        books.writestr("g/book.txt", "\n".join(map(" ".join, prose(2))) + " it's.")
    pin("english", "Gutenberg", {"g.zip": archive.getvalue()}, "g.zip")

    report = evaluate("english", java_project("Ant"))
    java, brown, gutenberg = report.rows("texts")
    assert (brown["lines"], brown["tokens"], gutenberg["tokens"]) == (62, 481, 484)
    assert brown["published tokens"] == 1_161_192
    assert java["published tokens"] is None  # It only shares its name with the paper's.
    assert report.claims[0]["holds"] is True


def test_a_project_predicts_itself_best(evaluate, java_project):
    report = evaluate("projects", java_project("oak", "tree"), java_project("cod", "fish"))
    oak, cod = report.rows("entropy")
    assert 1 < oak["oak"] < oak["cod"]
    assert 1 < cod["cod"] < cod["oak"]
    assert report.claims[0]["holds"] is True


def test_domains_are_parent_folders(evaluate, java_project):
    themes = {"tree": ("oak", "elm", "ash"), "fish": ("cod", "eel"), "lone": ("owl",)}
    folders = [java_project(name, theme) for theme, names in themes.items() for name in names]
    report = evaluate("domains", *folders)
    assert [(row["domain"], row["projects"]) for row in report.rows("entropy")] == [
        ("fish", 2),
        ("tree", 3),
    ]
    assert report.claims[0]["holds"] is True
    assert "left out owl" in report.run.err


def test_domains_that_share_nothing_show_no_gain(evaluate, java_project):
    folders = []
    for name, domain in zip(("oak", "elm", "cod", "eel"), "aabb", strict=True):
        files = {file.name: file.read_text() for file in java_project(name).iterdir()}
        folders.append(java_project(name, domain, files))
    for row in evaluate("domains", *folders).rows("entropy"):
        assert row["within"] == pytest.approx(row["between"], abs=0.2)


@pytest.mark.parametrize("study", ["projects", "domains"])
def test_one_project_is_too_few_to_compare(evaluate, java_project, study):
    (claim,) = evaluate(study, java_project("oak")).claims
    assert claim["holds"] is None
    assert "needs" in claim["evidence"]
