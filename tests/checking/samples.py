"""Java that the tests of the pipeline and of the commands share."""

OPEN = """\
  int open() {
    int a = 1;
    return a;
  }
"""
SHUT = """\
  int shut() {
    return 2;
  }
"""
# Beyond the error line of any model worth shipping.
CRYPTIC = """\
  int open() {
    int a = ~0, k;
    for (; a-- > 0 & a != 0 | a > 7; a ^= -~a >>> 3 ^ a << 2)
      a += (k = a & 255) > 127 == a % 2 < 1 ? ~k << 5 | k >>> 3 & ~a : - -k ^ a-- >> 1;
    return a ^= a >>> 16 & -a | ~a * ++a;
  }
"""


def java(*members, name="Pump"):
    return f"class {name} {{\n" + "\n".join(members) + "}\n"


PUMP = java(OPEN, SHUT)
CRYPTIC_PUMP = java(CRYPTIC, SHUT)


def edit_open(text=PUMP, value=5):
    return text.replace("a = 1", f"a = {value}")


def edit_shut(text=PUMP, value=6):
    return text.replace("return 2", f"return {value}")


def scored(run):
    """The names of the methods that a run of `score --format json` selected."""
    assert run.status == 0, run.err
    return [method["name"] for method in run.json["methods"]]


def found(run):
    """(path, method, level) for each finding of a run of `check --format json`."""
    return [(item["path"], item["method"], item["level"]) for item in run.json["findings"]]


def skipped(run):
    return {item["path"]: item["reason"] for item in run.json["summary"]["skipped"]}
