"""Changes in, results out: the way in for the commands, the API, the editor and the studies."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from math import fsum

from naturalint.checking.examining import Task, examine
from naturalint.checking.reports import FileReport
from naturalint.checking.results import Result, Skipped, Summary
from naturalint.git.change import Change
from naturalint.grouping import groups_of_size
from naturalint.model.model import Model
from naturalint.settings import Settings
from naturalint.workers import ordered_map

#: Smaller than the parser's own batches, so that the workers finish together.
BATCH_BYTES = 400_000

_DEFAULTS = Settings()


def check(
    changes: Iterable[Change | Skipped],
    model: Model,
    settings: Settings = _DEFAULTS,
    *,
    baseline: Collection[str] | None = None,
    most_syntax_errors: int | None = None,
) -> Result:
    """The findings that `changes` bring, less those with a fingerprint in `baseline`.

    A file with more than `most_syntax_errors` is parsed and no more.
    """
    task = Task(model, settings, finds=True, most_syntax_errors=most_syntax_errors)
    reports = _examine_all(task, changes)
    methods = [method for report in reports for method in report.methods]
    if any(method.change and method.candidates for method in methods):
        from naturalint.checking.novelty import drop_old_findings

        drop_old_findings(reports, model, settings)
    candidates = [candidate for method in methods for candidate in method.candidates]
    unsuppressed = [candidate.finding for candidate in candidates if not candidate.suppressed]
    findings = [finding for finding in unsuppressed if finding.fingerprint not in (baseline or ())]
    findings.sort(key=lambda finding: (finding.path, finding.span, finding.rule))
    result = _result(task, reports)
    summary = replace(
        result.summary,
        suppressed=len(candidates) - len(unsuppressed),
        baselined=len(unsuppressed) - len(findings),
    )
    paths = {finding.path for finding in findings}
    lines = {report.path: report.lines for report in reports if report.path in paths}
    return replace(result, findings=tuple(findings), summary=summary, lines=lines)


def score(
    changes: Iterable[Change | Skipped],
    model: Model,
    settings: Settings = _DEFAULTS,
    *,
    view: str = "kinds",
    context: bool = True,
) -> Result:
    """The numbers of every method that `changes` select."""
    task = Task(model, settings, finds=False, view=view, context=context)
    reports = _examine_all(task, changes)
    scores = tuple(method.score for report in reports for method in report.methods)
    return replace(_result(task, reports), scores=scores)


def _examine_all(task: Task, changes: Iterable[Change | Skipped]) -> list[FileReport]:
    """Sorted by path, without the methods that only moved."""
    reports: list[FileReport] = []
    bystanders: list[Change] = []

    def selected() -> Iterator[Change]:
        for change in changes:
            if isinstance(change, Skipped):
                reports.append(FileReport(change.path, skipped=change))
            elif change.selected and change.new is not None:
                yield change
            elif change.old:
                bystanders.append(change)

    def examined(changes: Iterable[Change]) -> list[FileReport]:
        groups = groups_of_size(changes, _size, BATCH_BYTES)
        batches = ordered_map(partial(examine, task), groups, task.settings.jobs)
        return list(chain.from_iterable(batches))

    reports.extend(examined(selected()))
    if any(method.change for report in reports for method in report.methods):
        reports += examined(bystanders)
        _drop_moved(reports)
    return sorted(reports, key=lambda report: report.path)


def _size(change: Change) -> int:
    return max([len(change.new or b""), *(len(old.content) for old in change.old or ())])


def _drop_moved(reports: Sequence[FileReport]) -> None:
    gone = {old.outline.tokens for report in reports for old in report.gone}
    for report in reports:
        report.methods = [
            method
            for method in report.methods
            if not (method.change and method.change.only_moved(gone))
        ]


def _result(task: Task, reports: Sequence[FileReport]) -> Result:
    methods = [method for report in reports for method in report.methods]
    scores = [method.score for method in methods]
    tokens = sum(score.tokens for score in scores)
    bits = -fsum(score.naturalness for score in scores)
    is_calibrated = task.context and task.view == "kinds"
    summary = Summary(
        files=sum(report.checked for report in reports),
        methods=len(methods),
        syntax_errors=sum(report.syntax_errors for report in reports),
        skipped=tuple(report.skipped for report in reports if report.skipped),
        cross_entropy=bits / tokens if tokens else None,
        typical_entropy=task.model.typical_entropy if is_calibrated else None,
    )
    notices = [notice for report in reports for notice in report.notices]
    notices += [notice for method in methods for notice in method.notices]
    notices.sort(key=lambda notice: (notice.path, notice.line, notice.message))
    return Result(task.model.id, summary=summary, notices=tuple(notices))
