"""The corpus, split at random into the thesis's four disjoint samples."""

from collections.abc import Sequence
from typing import TypeVar

from naturalint.errors import NaturalintError
from naturalint.studies.inputs import corpus
from naturalint.studies.setup import Setup
from naturalint.training.selection import Selection
from naturalint.training.workspace import digest

Unit = TypeVar("Unit")

RATIO = {"train": 100, "test": 20, "dev": 10, "baseline": 1}
#: The ratio would give a corpus of a hundred or so one baseline project, which is no average.
_BASELINE_PROJECTS = 5


def samples(setup: Setup) -> dict[str, list[Selection]]:
    """Samples of projects. Fewer than four projects are split by files instead."""
    selections = [selection for selection, _ in corpus(setup)]
    if len(selections) >= len(RATIO):
        return split(sorted(selections, key=lambda each: digest(setup.seed, each.project.name)))
    files = [(number, file) for number, each in enumerate(selections) for file in each.files()]
    if len(files) < len(RATIO):
        raise NaturalintError(
            f"the four samples need at least four Java files with methods; found {len(files)}"
        )
    shuffled = sorted(files, key=lambda pair: digest(setup.seed, pair[1].path))
    found = {}
    for name, members in split(shuffled).items():
        others = set(files) - set(members)
        parts = (
            each.without({file for owner, file in others if owner == number})
            for number, each in enumerate(selections)
        )
        found[name] = [part for part in parts if part.method_tokens]
    return found


def split(units: Sequence[Unit]) -> dict[str, list[Unit]]:
    """Consecutive runs of at least four units, in the thesis's ratio, none of them empty."""
    sizes = {n: max(1, round(len(units) * part / sum(RATIO.values()))) for n, part in RATIO.items()}
    sizes["baseline"] = max(sizes["baseline"], min(_BASELINE_PROJECTS, sizes["dev"]))
    sizes["train"] += len(units) - sum(sizes.values())
    remaining = iter(units)
    return {name: [next(remaining) for _ in range(size)] for name, size in sizes.items()}
