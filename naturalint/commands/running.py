"""Takes a selection through the pipeline, which is imported only if there is work for it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from naturalint.checking.project import Project
from naturalint.checking.results import Result
from naturalint.checking.selection import Selection
from naturalint.commands.output import TERMINAL_FORMATS, prepared, say
from naturalint.report import print_check

if TYPE_CHECKING:
    from naturalint.model.model import Model


def open_model(project: Project) -> "Model":
    """The project's model, once the user has heard what bears on its findings."""
    from naturalint.model.model import load_model

    model = load_model(project.settings.model)
    for notice in model.notices:
        say(notice)
    return model


def check_selection(project: Project, selection: Selection, *, baseline: bool = True) -> Result:
    """The result's paths are relative to the project's root."""
    from naturalint.checking.baseline import accepted_fingerprints
    from naturalint.checking.pipeline import check

    accepted = accepted_fingerprints(project) if baseline else None
    result = check(selection.changes, open_model(project), project.settings, baseline=accepted)
    return described(result, selection)


def report_check(
    project: Project, selection: Selection, format: str, *, baseline: bool = True
) -> Result:
    if format in TERMINAL_FORMATS and selection.changes == [] and not project.settings.model:
        result = described(Result(), selection)
    else:
        result = check_selection(project, selection, baseline=baseline)
    print_check(prepared(result, project, format), format)
    return result


def described(result: Result, selection: Selection) -> Result:
    summary = replace(result.summary, selection=selection.name, changed_only=selection.changed_only)
    return replace(result, summary=summary)
