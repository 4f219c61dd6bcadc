import pytest

from tests.editor.samples import PROJECT, REFUND

PLACE = "shop/Refund.java:5:18"


def test_lists_the_likeliest_tokens_with_probabilities(repo, cli):
    repo.write({**PROJECT, "shop/Refund.java": REFUND})
    run = cli("suggest", PLACE, "--top", 3)
    assert (run.status, len(run.out.splitlines())) == (0, 3)
    assert run.out.splitlines()[0].endswith("%  stampWithDate")


def test_line_ends_a_byte_order_mark_and_later_text_change_nothing(repo, cli):
    def suggested(text):
        repo.write({**PROJECT, "shop/Refund.java": text})
        rows = cli("suggest", PLACE, "--format", "json").json["suggestions"]
        return {row["text"]: row["probability"] for row in rows}

    plain = suggested(REFUND)
    assert next(iter(plain)) == "stampWithDate"
    windows = "\ufeff" + REFUND.replace("\n", "\r\n") + "amount(); } }"
    assert suggested(windows) == pytest.approx(plain, abs=2e-4)


def test_the_first_word_of_a_file_may_be_unfinished(repo, cli):
    repo.write({**PROJECT, "shop/Refund.java": "/** New. */\npacka"})
    rows = cli("suggest", "shop/Refund.java:2:6", "--format", "json").json["suggestions"]
    assert rows[0]["text"] == "package"


def test_an_unfinished_word_suggests_a_later_member_but_not_itself(repo, cli):
    repo.write({"A.java": "class A { void f() { qzx\n} void qzxAll() {} }"})
    rows = cli("suggest", "A.java:1:25", "--format", "json").json["suggestions"]
    assert rows == [{"text": "qzxAll", "probability": 1}]


def test_a_cursor_in_a_comment_is_explained(repo, cli):
    repo.write({"A.java": "// to do"})
    run = cli("suggest", "A.java:1:7")
    assert (run.status, run.out) == (0, "")
    assert "comment" in run.err


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("A.java:1", "not FILE:LINE:COLUMN"),
        ("A.java:0:1", "no line 0"),
        ("A.java:9:1", "no line 9"),
        ("A.java:1:40", "no column 40"),
        ("Missing.java:1:1", "Missing.java"),
        ("Wide.java:1:1", "UTF-16"),
    ],
)
def test_a_bad_place_gives_one_line(repo, cli, place, cause):
    repo.write({"A.java": "class A {}\n", "Wide.java": "class A {}".encode("utf-16")})
    run = cli("suggest", place)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert cause in run.err
