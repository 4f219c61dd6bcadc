import re
from pathlib import Path

import pytest

from naturalint.rules.registry import RULE_NAMES, rule_page

EXAMPLES = Path(__file__).parents[2] / "examples/after/src/net"
NESTED = """\
class A {
  @Deprecated
  Runnable outer(int[] a) {
    return new Runnable() {
      public void run() {
\t\tif (a[0] > 1 && a[1] > 2) log("[/b] 名 \x1b[2J");
      }
    };
  }
}
"""


@pytest.fixture(autouse=True)
def _no_width(monkeypatch):
    monkeypatch.setenv("COLUMNS", "0")


def test_a_cryptic_method_has_the_numbers_of_score_and_the_findings_of_check(cli):
    out = cli("explain", "Frame.java:17", cwd=EXAMPLES).out
    score = cli("score", "Frame.java", "--format=json", cwd=EXAMPLES).json["methods"][-1]
    assert out.startswith("Frame.checksum() at Frame.java:15\n")
    assert f"{score['tokens']} tokens at {score['cross_entropy']:.2f} bits each" in out
    assert "Cyclomatic complexity 3." in out
    bits = re.findall(r"\d+:\d+ +([\d.]+) bits  `.+`, where Java has .+%\)", out)
    assert len(bits) == 5
    assert bits == sorted(bits, key=float, reverse=True)
    assert cli("check", "Frame.java", cwd=EXAMPLES).out.split("\n\n")[0] in out


def test_a_slips_rivals_come_with_their_evidence(cli):
    out = cli("explain", "Link.java:25", cwd=EXAMPLES).out
    site = re.search(
        r"(?s)25:27 +[\d.]+%  `writeTimeout`\n(.*?)%  `readTimeout` \(as written\)", out
    )
    assert "- `writeTimeout` is never read" in site[1]


def test_a_rival_that_is_no_finding_says_so(cli):
    out = cli("explain", "Link.java:25", cwd=EXAMPLES).out
    after = dict(re.findall(r"`(\w+)` \(as written\)\n(.*)", out)[::-1])
    assert "no finding" in after["now"]
    assert "no finding" not in after["readTimeout"]


def test_without_colour_the_worst_token_has_the_hottest_sign(cli):
    out = cli("explain", "Frame.java:17:3", cwd=EXAMPLES).out
    line, column = re.search(r"tokens\n +(\d+):(\d+)", out).groups()
    signs = re.search(rf"^{line} \| .*\n   \| (.*)", out, re.MULTILINE)[1]
    assert signs[int(column) - 1] == "#"


def test_with_colour_the_tokens_themselves_are_marked(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    heat_map = cli("explain", "Frame.java:17", cwd=EXAMPLES).out.split("\n\n")[1]
    assert "48;5;160m" in heat_map.rpartition("\n")[0]
    assert "#" not in heat_map


def test_a_narrow_heat_map_folds_lines_and_loses_nothing(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    rows = cli("explain", "Frame.java:17", cwd=EXAMPLES).out.split("\n\n")[1].splitlines()[:-1]
    assert max(map(len, rows)) == 50
    shown = "".join(row[5:] for row in rows if row[5:].strip(" .+#"))
    assert (EXAMPLES / "Frame.java").read_text().splitlines()[17] in shown


@pytest.mark.parametrize(("line", "name"), [(2, "outer(int[])"), (6, "run()"), (8, "outer(int[])")])
def test_the_innermost_method_is_explained_as_text(cli, tmp_path, line, name):
    (tmp_path / "A.java").write_bytes(NESTED.replace("\n", "\r\n").encode("utf-8-sig"))
    out = cli("explain", f"A.java:{line}", cwd=tmp_path).out
    assert f".{name} at A.java:" in out.splitlines()[0]
    assert '6 |         if (a[0] > 1 && a[1] > 2) log("[/b] 名 \\u001b[2J");' in out


@pytest.mark.parametrize("rule", RULE_NAMES)
def test_a_rules_page(cli, rule):
    assert cli("explain", rule).out.strip() == rule_page(rule) != ""


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        ("A.java:1", "A.java:1 is in no method; the nearest is `outer`, at line 3"),
        ("A.java:999", "is in no method"),
        ("A.java", "as in A.java:42"),
        ("Empty.java:1", "has no method"),
        ("Wide.java:1", "`encoding`"),
        ("Missing.java:1", "Missing.java"),
        ("likely-slp", "did you mean `likely-slip`?"),
    ],
)
def test_a_bad_subject_gets_one_line(cli, tmp_path, monkeypatch, subject, cause):
    monkeypatch.delenv("NATURALINT_DEBUG")
    for name, content in {
        "A": NESTED.encode(),
        "Empty": b"",
        "Wide": NESTED.encode("utf-16"),
    }.items():
        (tmp_path / f"{name}.java").write_bytes(content)
    run = cli("explain", subject, cwd=tmp_path)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
