"""Next-token suggestions: our engine's accuracy, and Hindle et al.'s experiment with Eclipse."""

import argparse
from pathlib import Path

from naturalint.errors import NaturalintError
from naturalint.studies.completion import accuracy, merging
from naturalint.studies.inputs import subjects
from naturalint.studies.results import Result
from naturalint.studies.setup import Setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jdtls", type=Path, metavar="FILE", help="Eclipse's language server")
    parser.add_argument(
        "--positions", type=int, default=500, metavar="N", help="to ask Eclipse at, per project"
    )


def run(setup: Setup) -> Result:
    if setup.options.positions < 1:
        raise NaturalintError("--positions must be at least 1")
    sources = subjects(setup, "hindle")
    if not setup.paths:
        sources = {name: sources[name] for name in accuracy.SLP_CORE}
    parts = [*accuracy.report(setup, sources), *merging.report(setup, sources)]
    return Result("Suggesting the next token", parts)
