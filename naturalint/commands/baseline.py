"""`naturalint baseline`: accept all of today's findings."""

import argparse

from naturalint.checking.baseline import (
    Accepted,
    DamagedBaseline,
    baseline_file,
    read_baseline,
    write_baseline,
)
from naturalint.checking.selection import is_under, whole_files
from naturalint.commands import options
from naturalint.commands.output import prepared
from naturalint.commands.running import check_selection
from naturalint.report.text import count, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="renew only the entries of these files and folders (default: the whole project)",
    )
    options.add_baseline_option(parser)
    options.add_rule_options(parser)
    options.add_file_options(parser)
    options.add_project_options(parser)


def run(args: argparse.Namespace) -> int:
    project = options.project_from(args)
    file = baseline_file(project)
    earlier: list[Accepted] = []
    if file.exists():
        try:
            earlier = read_baseline(file)
        except DamagedBaseline:
            # Only a run over everything can make up for what the file held.
            if args.paths:
                raise
    paths = args.paths or [str(project.root)]
    result = check_selection(project, whole_files(project, paths), baseline=False)
    prepared(result, project, "concise")
    renewed = {project.path_of(path) for path in paths}
    unchecked = {skipped.path for skipped in result.summary.skipped}
    kept = [
        entry
        for entry in earlier
        if not is_under(entry.path, renewed)
        or is_under(entry.path, unchecked)
        or entry.rule not in project.settings.for_path(entry.path).rules
    ]
    entries = [Accepted(f.path, f.method, f.rule, f.fingerprint) for f in result.findings]
    write_baseline(file, kept + entries)
    name = project.from_current_folder(project.path_of(file))
    scope = f"{count(len(entries), 'finding')} in {count(result.summary.files, 'file')}"
    print(printable(f"Accepted {scope}. Commit {name}."))
    return result.exit_status("never")
