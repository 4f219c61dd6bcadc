"""Findings of the two readability rules on the benchmark's ordinary files, by size of method.

python benchmarks/readability.py [--clones FOLDER] [--model FILE]
"""

import argparse
from pathlib import Path

import numpy as np

from naturalint.checking import pipeline
from naturalint.corpus.clones import default_clones
from naturalint.corpus.pointers import FilePointer, read_pointers
from naturalint.model.model import load_model
from naturalint.settings import Settings
from naturalint.studies.slips import lists, trials

#: Accessors and the like, too short for one operator inside another.
TRIVIAL = 10


def holds(score, finding):
    return score.path == finding.path and score.line <= finding.span.line <= score.end_line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path, default=default_clones())
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    model, settings = load_model(args.model), Settings(jobs=1, ignore=("likely-slip",))
    pointers = read_pointers(Path(lists.__file__).with_name("ordinary.csv"), FilePointer)
    sizes, found = [], []
    for group in trials.groups(pointers, args.clones):
        files = [group.file(file.commit, file.path) for file in group.pointers]
        scores = pipeline.score(files, model, settings).scores
        sizes += [score.tokens for score in scores]
        for finding in pipeline.check(files, model, settings).findings:
            size = min(score.tokens for score in scores if holds(score, finding))
            found.append((size, finding.level == "error"))
    median = int(np.median(sizes))
    print(f"| Model {model.id} | Methods | Findings | Per 1,000 | Errors | Per 1,000 |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, low, high in (
        (f"up to {median} tokens", 0, median),
        (f"of these, over {TRIVIAL} tokens", TRIVIAL, median),
        ("longer", median, np.inf),
        ("all", 0, np.inf),
    ):
        methods = sum(low < size <= high for size in sizes)
        errors = [is_error for size, is_error in found if low < size <= high]
        rates = (f"{n} | {1000 * n / methods:.2f}" for n in (len(errors), sum(errors)))
        print(f"| {name} | {methods:,} | {' | '.join(rates)} |")


if __name__ == "__main__":
    main()
