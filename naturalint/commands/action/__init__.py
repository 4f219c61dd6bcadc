"""`naturalint action`: the GitHub Action's step. One check gives annotations, summary and SARIF."""

import argparse
import json
import os
import shlex
from collections import Counter
from pathlib import Path

from naturalint.checking.results import Result
from naturalint.commands import check
from naturalint.commands.action.events import Comparison, comparison_for
from naturalint.commands.action.head_lines import as_in_head
from naturalint.commands.options import parse_with_paths, project_from
from naturalint.commands.output import prepared
from naturalint.commands.running import check_selection
from naturalint.commands.selecting import select
from naturalint.errors import NaturalintError
from naturalint.files import write_atomically
from naturalint.git.process import Git
from naturalint.report import github
from naturalint.report.markdown import job_summary
from naturalint.report.sarif import to_sarif


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scope", choices=("changed", "all"), default="changed")
    parser.add_argument("--args", default="", help="arguments of `check`, quoted as in a shell")
    parser.add_argument("--sarif-file", default="", metavar="FILE")


def run(args: argparse.Namespace) -> int:
    try:
        return _run(args)
    except NaturalintError as error:
        print(github.annotation("error", [str(error)], title="naturalint"))
        raise


def _run(inputs: argparse.Namespace) -> int:
    words, args = _check_arguments(inputs.args)
    project = project_from(args)
    comparison = None
    if args.diff is None:
        if inputs.scope == "changed":
            event = json.loads(Path(_variable("GITHUB_EVENT_PATH")).read_bytes())
            name, commit = _variable("GITHUB_EVENT_NAME"), _variable("GITHUB_SHA")
            comparison = comparison_for(Git.here(), name, event, commit)
        if comparison:
            args.diff = f"{comparison.base}..{comparison.checked}"
        elif not args.paths:
            args.paths, words = ["."], [".", *words]

    selection = select(args, project)
    if comparison:
        selection = selection._replace(name=comparison.name)
    result = check_selection(project, selection, baseline=args.use_baseline)
    result = prepared(result, project, "github")
    # Annotations are shown on the head commit; code scanning takes the commit that was checked.
    shown = as_in_head(Git.here(), result, comparison) if comparison else result
    github.print_check(shown)
    commands = _local_commands(project.path_of("."), comparison, words)
    _append("GITHUB_STEP_SUMMARY", job_summary(shown, commands, _files_url(comparison)))
    _write_outputs(result, inputs.sarif_file)
    return result.exit_status(project.settings.fail_on)


def _check_arguments(text: str) -> tuple[list[str], argparse.Namespace]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise NaturalintError(f"cannot read the `args` input: {error}") from None
    parser = argparse.ArgumentParser(prog="naturalint check", allow_abbrev=False)
    check.add_arguments(parser)
    parser.set_defaults(format="github")
    args = parse_with_paths(parser, words)
    if args.format != "github" or args.staged:
        raise NaturalintError("`args` takes no --format or --staged; for SARIF, set `sarif-file`")
    return words, args


def _local_commands(folder: str, comparison: Comparison | None, words: list[str]) -> list[str]:
    commands = [] if folder == "." else [["cd", folder]]
    if comparison:
        base, head = comparison.base, comparison.head
        # A pull request's merge commit is short-lived, so its parents stand in for it.
        dots = ".." if head == comparison.checked else "..."
        commands.append(["git", "fetch", "origin", base, head])
        words = ["--diff", f"{base}{dots}{head}", *words]
    return [shlex.join(command) for command in [*commands, ["naturalint", "check", *words]]]


def _files_url(comparison: Comparison | None) -> str:
    commit = comparison.head if comparison else _variable("GITHUB_SHA")
    return f"{_variable('GITHUB_SERVER_URL')}/{_variable('GITHUB_REPOSITORY')}/blob/{commit}"


def _write_outputs(result: Result, sarif_file: str) -> None:
    levels = Counter(finding.level for finding in result.findings)
    outputs: dict[str, object] = {
        "findings": levels.total(),
        "errors": levels["error"],
        "warnings": levels["warning"],
    }
    if sarif_file:
        file = Path(sarif_file.strip()).absolute()
        if "\n" in str(file):
            raise NaturalintError("the `sarif-file` input must be one line")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, f"{to_sarif(result)}\n".encode())
        outputs["sarif-file"] = file
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _append(variable: str, text: str) -> None:
    with open(_variable(variable), "a", encoding="utf-8", newline="\n") as file:
        file.write(text)


def _variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise NaturalintError(f"{name} is not set; outside GitHub Actions, use `naturalint check`")
