"""`naturalint train`: Java code to a model file."""

import argparse
from pathlib import Path

from rich.console import Console

from naturalint.corpus.manifest import read_manifest
from naturalint.model.container import write_parts
from naturalint.training.corpus_model import Corpus, train_on_corpus
from naturalint.training.runner import open_runner
from naturalint.training.selection import DEFAULT_PROJECT_TOKENS
from naturalint.training.sources import Source
from naturalint.training.tables import Floors
from naturalint.training.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    parser.add_argument("-o", "--output", type=Path, default=Path("naturalint.nlm"))
    parser.add_argument("--clones", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--scheduler")
    parser.add_argument("-j", "--jobs", type=int)
    parser.add_argument("--project-tokens", type=int, default=DEFAULT_PROJECT_TOKENS)


def run(args: argparse.Namespace) -> int:
    manifest = read_manifest(Path(args.sources[0]))
    corpus = Corpus(
        [Source(entry.open(args.clones)) for entry in manifest.with_role("train")],
        [Source(entry.open(args.clones)) for entry in manifest.with_role("calibrate")],
        Floors(manifest.min_ngram_projects, manifest.min_name_projects),
        args.project_tokens,
    )
    args.work.mkdir(exist_ok=True)
    with open_runner(args.work, args.jobs, args.scheduler, Console(stderr=True)) as runner:
        print(write_parts(args.output, train_on_corpus(corpus, Workspace(args.work), runner)))
    return 0
