"""The terminal format. Importing rich is much of a hook's time, so a clean run does without it."""

import textwrap

from naturalint.checking.results import Result
from naturalint.report.summary import check_summary, score_summary
from naturalint.report.text import printable
from naturalint.report.width import terminal_width


def print_check(result: Result) -> None:
    if result.findings:
        from naturalint.report.terminal.findings import print_findings

        print_findings(result)
    _print_wrapped(check_summary(result))


def print_score(result: Result) -> None:
    if result.scores:
        from naturalint.report.terminal.scores import print_scores

        print_scores(result.scores)
    _print_wrapped(score_summary(result))


def _print_wrapped(sentences: str) -> None:
    width = terminal_width()
    lines = textwrap.wrap(sentences, width, break_on_hyphens=False) if width else [sentences]
    print(*map(printable, lines), sep="\n")
