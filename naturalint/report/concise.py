"""One line per finding, in the form that editors and build tools link to the source."""

from naturalint.checking.results import Result
from naturalint.report.summary import check_summary
from naturalint.report.text import printable


def print_check(result: Result) -> None:
    for finding in result.findings:
        place = f"{finding.path}:{finding.span.line}:{finding.span.column}"
        print(printable(f"{place}: {finding.level}[{finding.rule}]: {finding.message}"))
    print(printable(check_summary(result)))
