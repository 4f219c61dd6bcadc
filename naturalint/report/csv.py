"""`score` as CSV, with the JSON format's fields as columns."""

import csv
import sys

from naturalint.checking.results import Result
from naturalint.report.json import SCORE_FIELDS, score_row
from naturalint.report.text import printable


def print_score(result: Result) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(SCORE_FIELDS)
    for score in result.scores:
        row = score_row(score).values()
        writer.writerow(text_cell(cell) if isinstance(cell, str) else cell for cell in row)


def text_cell(text: str) -> str:
    # Spreadsheets run a cell that starts like a formula; an apostrophe marks it as text.
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
