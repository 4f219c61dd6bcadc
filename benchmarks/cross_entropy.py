"""A model's bits per token on the five projects of Randák's thesis, which it never saw.

    python benchmarks/cross_entropy.py [--clones FOLDER] [--model FILE]

A project's figure is the total bits over the total tokens of the rows that `score` prints.
"""

import argparse
import csv
import statistics
from pathlib import Path

from naturalint.checking import pipeline
from naturalint.corpus.clones import find_project
from naturalint.git.change import Change
from naturalint.model.model import load_model
from naturalint.settings import Settings
from naturalint.studies.inputs import PINNED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    model, settings = load_model(args.model), Settings(jobs=args.jobs)
    print(f"| Model {model.id} | `--no-context` | With context |\n|---|--:|--:|")
    table = []
    for row in csv.DictReader(PINNED.read_text(encoding="utf-8").splitlines()):
        if row["study"] != "thesis":
            continue
        project = find_project(row["repo"], row["commit"], args.clones)
        files = [Change(file.path, project.read(file)) for file in project.java_files()]
        bits = []
        for context in (False, True):
            scores = pipeline.score(files, model, settings, context=context).scores
            bits.append(-sum(s.naturalness for s in scores) / sum(s.tokens for s in scores))
        print(f"| {row['name']} | {bits[0]:.3f} | {bits[1]:.3f} |", flush=True)
        table.append(bits)
    alone, in_context = map(statistics.mean, zip(*table, strict=True))
    print(f"| mean | {alone:.3f} | {in_context:.3f} |")


if __name__ == "__main__":
    main()
