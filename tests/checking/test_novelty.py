"""Only what a change did is reported."""

import re
from pathlib import Path

import pytest

from naturalint import check_source, load_model, score_source
from naturalint.checking.pipeline import check
from naturalint.git.change import Change
from tests.checking.samples import CRYPTIC, CRYPTIC_PUMP, OPEN, PUMP, SHUT, java

EXAMPLES = Path(__file__).parents[2] / "examples"


def method(*statements, name="run"):
    return f"  void {name}() {{\n" + "".join(f"    {line}\n" for line in statements) + "  }\n"


def new_slips(old, new):
    return [f.message for f in check_source(java(new), old=java(old), select="likely-slip")]


@pytest.mark.usefixtures("marked_slips")
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (method("f(1);"), method("f(wrongA);"), ["wrongA"]),
        (method("f(wrongA);"), method("g();", "f(wrongA);"), []),
        (method("f(wrongA);"), method("g();", "f(wrongB);"), []),
        (method("f(wrongA);"), method("f(1, wrongA);"), []),
        (method("f(wrongA);"), method("f(wrongA);", name="renamed"), []),
        (method("g();", "f(wrongA);"), method("g();", "h();") + method("f(wrongA);", name="h"), []),
        (method("f(wrongA);"), method("f(wrongB);", "f(wrongA);"), ["wrongB"]),
        (method("f(wrongA);"), method("f(wrongA);", "f(wrongA);"), ["wrongA"]),
        (method("f(wrongA);"), method("f(wrongA);") + method("f(wrongA);", name="b"), ["wrongA"]),
        (method("f(wrongA);"), method("x = wrongB + 1;"), ["wrongB"]),
        (method("f(wrongA);"), method("g();", "f(worseA);"), ["worseA"]),
        (method("f(worseA);"), method("f(wrongA);"), []),
        (method("intended();", "f(wrongA);"), method("f(wrongA);"), ["wrongA"]),
    ],
    ids=[
        *("written", "already there", "renamed", "statement edited", "method renamed", "extracted"),
        *("a second of the same shape", "repeated", "copied", "another", "graver", "milder"),
        "caused from another line",
    ],
)
def test_slips(old, new, expected):
    assert new_slips(old, new) == expected


@pytest.mark.usefixtures("marked_slips")
def test_a_slip_in_an_unchanged_method_is_left_alone():
    slip = method("f(wrongA);")
    assert new_slips(slip + method("intended();", name="b"), slip + method(name="b")) == []


@pytest.mark.usefixtures("marked_slips")
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("void f(int a) { g(a); }", "void f(int wrongA) { g(wrongA); }", []),
        ("void f(int a) { this.a = a; }", "void f(int wrongA) { this.a = wrongA; }", []),
        ("int a; void f() { g(a); }", "int wrongA; void f() { g(wrongA); }", []),
        ("int a; void f() { g(a); }", "int a; void f() { g(wrongA); }", ["wrongA"]),
        ("void f() { g(rightA); }", "void f() { g(wrongA); }", ["wrongA"]),
        ("void f(int a) { g(a); }", "void f(int a) { g(wrongA); }", ["wrongA"]),
    ],
)
def test_a_renaming_brings_no_slip_but_a_replacement_does(old, new, expected):
    assert new_slips(old, new) == expected


def test_the_real_rule_reports_a_slip_once():
    before, after = (
        (EXAMPLES / side / "src/net/Link.java").read_text() for side in ("before", "after")
    )
    eager = {"select": "likely-slip", "warning_percentile": 99}
    assert [slip.replacement for slip in check_source(after, old=before, **eager)] == [
        "writeTimeout"
    ]
    for old, new in [
        ("return false", "log(now); return false"),
        ("now", "time"),
        ("expired", "idle"),
    ]:
        assert check_source(after.replace(old, new), **eager)
        assert check_source(after.replace(old, new), old=after, **eager) == []


def test_a_method_that_became_cryptic():
    assert [finding.level for finding in check_source(CRYPTIC_PUMP, old=PUMP)] == ["error"]


@pytest.mark.parametrize(
    "edited",
    [
        CRYPTIC.replace("return", "log(a);\n    return"),
        CRYPTIC.replace("open()", "reopen(int times)").replace("~0", "times"),
        re.sub(r"\b[ak]\b", r"my_\g<0>", CRYPTIC).replace("open", "reopen"),
    ],
)
def test_a_method_that_was_cryptic_before_here_or_in_another_file(edited):
    assert check_source(java(edited, SHUT))
    assert check_source(java(edited, SHUT), old=CRYPTIC_PUMP) == []
    moved = [
        Change.edit("Pump.java", CRYPTIC_PUMP.encode(), java(SHUT).encode()),
        Change.edit("Valve.java", None, java(edited, name="Valve").encode()),
    ]
    result = check(moved, load_model())
    assert (result.findings, result.summary.methods) == ((), 1)


def test_an_old_finding_does_not_cover_for_another_method():
    other = "  long mix(long[] s) { return s[0] ^= ~-s[1]++ <<~ --s[2] | - ~+s[3] >>> -~s[4]--; }\n"
    findings = check_source(
        java(CRYPTIC.replace("~0", "0"), other), old=java(CRYPTIC), max_entropy=2.5
    )
    assert [finding.method for finding in findings] == ["Pump.mix"]


def test_drift_across_a_limit_does_not_count():
    old, new = CRYPTIC_PUMP, CRYPTIC_PUMP.replace("++a", "+ +a")
    (low, old), (high, new) = sorted((score_source(t)[0].cross_entropy, t) for t in (old, new))
    lax = {"max_entropy": (low + high) / 2, "test_code": True}
    assert [check_source(text, **lax)[0].level for text in (old, new)] == ["warning", "error"]
    assert check_source(new, old=old, **lax) == []


def test_a_finding_points_at_a_changed_line():
    old = java(method("long x = ~0;", "x ^= -~x >>> 3 ^ x << 2;", *["x = next(x);"] * 30))
    new = old.replace("x = next(x);\n" + "    x = next(x);\n" * 29, "x = - -x % ~x;\n")
    limit = score_source(new)[0].cross_entropy - 0.01
    (finding,) = check_source(new, old=old, max_entropy=limit, select="high-entropy")
    assert finding.span.line == 5


def changed(old, new):
    return [score.name for score in score_source(new, old=old)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (java(f"/*\n{OPEN}*/", SHUT), PUMP, ["open"]),
        (java(f'String s = """\n{OPEN}""";', SHUT), PUMP, ["open"]),
        (java(f"void outer() {{ new Object() {{\n{OPEN}}}; }}"), java(OPEN), []),
        (java(OPEN), java(f"void outer() {{ new Object() {{\n{OPEN}}}; }}"), ["outer"]),
        (java("void f(int a, int b) { g(a); }"), java("void f(int b, int a) { g(a); }"), ["f"]),
        (java(method('f("a b");')), java(method('f("a  b");')), ["run"]),
        (java(method('f("""\n  a\n  """);')), java(method('f("""\n\ta\n\t""");')), []),
        (java(OPEN, java(OPEN, name="In")), java(OPEN, java(OPEN.replace("1", "3"))), ["open"]),
        (b"\0\0\0\0", PUMP, ["open", "shut"]),
    ],
)
def test_which_methods_changed(old, new, expected):
    assert changed(old, new) == expected


@pytest.mark.parametrize("sibling", ["class {} {{\n{}}}\n", "Task {} = new Task() {{\n{}}};\n"])
def test_a_method_edited_into_its_siblings_text(sibling):
    def source(*values):
        bodies = [SHUT.replace("2", str(value)) for value in values]
        return java(*(sibling.format(name, body) for name, body in zip("AB", bodies, strict=True)))

    def lines(old, new):
        return [score.line for score in score_source(new, old=old)]

    assert lines(source(1, 2), source(2, 2)) == [3]
    assert lines(source(1, 2), source(1, 1)) == [9]
    assert lines(source(1, 2), source(2, 1)) == [3, 9]
