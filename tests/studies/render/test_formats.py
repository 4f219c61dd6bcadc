import csv
import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from rich.console import Console

from naturalint.errors import NaturalintError
from naturalint.studies.render import folder
from naturalint.studies.render.terminal import print_result
from naturalint.studies.render.text_plot import draw
from naturalint.studies.results import (
    Claim,
    Column,
    Estimate,
    Figure,
    Panel,
    Result,
    Series,
    Table,
    Undefined,
)

AWKWARD = "a[i] [/b] <script> $\\x$, é"
ROWS = [[AWKWARD, Estimate(-0.5, -0.625, -0.25), np.int64(1200)], ["b", Undefined("too few"), None]]
COLUMNS = [Column("project"), Column("r", ".2f"), Column("methods")]
PANELS = [
    Panel("n", "bits", [Series(AWKWARD, [1, 2], [3, 1], band=([2, 0], [4, 2]))], title=AWKWARD),
    Panel("tokens", "methods", [Series("sizes", [1, 2, 3], [100, 10, 1], "bars")], log_y=True),
    Panel("tokens", "bits", [Series("methods", [5], [1.5], "density")]),
    Panel("project", "bits", [Series("none", [], [], "points")]),
]
RESULT = Result(
    AWKWARD,
    [
        AWKWARD,
        Claim("Size matters.", False, AWKWARD),
        Table("fit", "Fit", COLUMNS, ROWS),
        Table("methods", "Every method", [Column("name")], [["unshown"]], bulk=True),
        Figure("plots", "Plots", PANELS),
    ],
)


@pytest.mark.parametrize("width", [30, 120])
def test_terminal_keeps_text_and_explains_gaps(width):
    console = Console(file=io.StringIO(), width=width)
    print_result(RESULT, console)
    text = console.file.getvalue()
    assert AWKWARD in text
    assert "Not reproduced: Size matters." in text
    assert "n/a: too few." in " ".join(text.split())
    assert "unshown" not in text
    assert max(map(len, text.splitlines())) <= width


def test_text_plot_puts_points_in_their_corners():
    panel = Panel("x", "y", [Series("s", [1, 100], [5, 14], "points")], log_x=True)
    lines = draw(panel, 20, ascii_only=True).plain.splitlines()
    assert lines[1] == "      14|          o"
    assert lines[10] == "       5|o          "
    assert lines[12].split() == ["1", "100"]


def test_report_folder(tmp_path):
    page = folder.write_report({"demo": RESULT}, tmp_path).read_text("utf-8")
    assert "<script>" not in page
    assert "-0.50 [-0.62, -0.25]" in page
    assert re.findall(r'src="(.{15})', page) == ["data:image/png;"]
    assert Image.open(tmp_path / "demo-plots.png").width > 1000
    assert list(csv.reader(io.StringIO((tmp_path / "demo-fit.csv").read_text("utf-8")))) == [
        ["project", "r", "r low", "r high", "methods"],
        [AWKWARD, "-0.5", "-0.625", "-0.25", "1200"],
        ["b", "", "", "", ""],
    ]
    parts = json.loads((tmp_path / "results.json").read_text())["studies"]["demo"]["parts"]
    assert parts[2]["rows"][0]["methods"] == 1200
    assert json.loads((tmp_path / parts[3]["file"]).read_text())["rows"] == [{"name": "unshown"}]


def test_a_file_in_the_folders_place_is_an_error(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(NaturalintError, match="cannot create"):
        folder.prepare(tmp_path / "out")
