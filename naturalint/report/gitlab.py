"""GitLab's Code Quality report."""

from naturalint.checking.results import Result
from naturalint.report.json import to_json
from naturalint.report.summary import distinct_fingerprints

_SEVERITIES = {"error": "major", "warning": "minor"}


def print_check(result: Result) -> None:
    issues = [
        {
            "description": finding.message,
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.level],
            "location": {
                "path": finding.path,
                "lines": {"begin": finding.span.line, "end": finding.span.end_line},
            },
        }
        for finding, fingerprint in distinct_fingerprints(result)
    ]
    print(to_json(issues))
