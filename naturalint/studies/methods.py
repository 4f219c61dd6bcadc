"""A project's methods with their sizes and complexity, a column for each measure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naturalint.arrays import Floats, Ints
from naturalint.errors import NaturalintError
from naturalint.java.batch import Batch
from naturalint.java.complexity import complexity
from naturalint.java.source import SourceFile
from naturalint.model.container import Part
from naturalint.ngram.sentences import Sentences
from naturalint.studies.setup import Setup, notify_left_out
from naturalint.training.sources import Source

_FILES_PER_TASK = 100


@dataclass(frozen=True)
class Methods:
    #: Path, qualified name and line.
    places: list[tuple[str, str, int]]
    #: `tokens`, `lines`, `complexity`, and what a study adds to them.
    columns: Mapping[str, NDArray[Any]]
    #: The token kinds of every body, one after the other.
    kinds: Ints
    files: int
    #: Path and reason, for each file that gave no methods though it may have some.
    left_out: list[tuple[str, str]]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column]

    def scored(self, naturalness: Floats) -> "Methods":
        added = {"naturalness": naturalness, "per token": naturalness / self["tokens"]}
        return replace(self, columns={**self.columns, **added})

    @property
    def cross_entropy(self) -> float:
        return float(-self["naturalness"].sum() / self["tokens"].sum())

    @property
    def sentences(self) -> Sentences:
        return Sentences(self.kinds, np.append(0, np.cumsum(self["tokens"])))

    def to_part(self) -> Part:
        return Part({**self.columns, "kinds": self.kinds}, [self.places, self.files, self.left_out])

    @staticmethod
    def from_part(part: Part) -> "Methods":
        places, files, left_out = part.data
        columns = dict(part.arrays)
        kinds = columns.pop("kinds")
        return Methods(places, columns, kinds, files, left_out)

    @staticmethod
    def joined(parts: Sequence["Methods"]) -> "Methods":
        return Methods(
            list(chain.from_iterable(part.places for part in parts)),
            {name: np.concatenate([part[name] for part in parts]) for name in parts[0].columns},
            np.concatenate([part.kinds for part in parts]),
            sum(part.files for part in parts),
            list(chain.from_iterable(part.left_out for part in parts)),
        )


def measure(batch: Batch, rows: Ints) -> Methods:
    """The batch's methods with these indexes. Lines are those of the body that hold a token."""
    methods = [batch.methods[row] for row in rows]
    refused = refused_files(batch)
    starts, stops = batch.bodies[rows].T
    line_changes = np.cumsum(np.diff(batch.lines, prepend=0) != 0)
    # lizard is the slow part, and sees only kinds: many bodies are the same to it.
    shapes = [batch.kinds[method.body.start : method.body.stop].tobytes() for method in methods]
    branches = {s: complexity(batch, m) for s, m in dict(zip(shapes, methods, strict=True)).items()}
    return Methods(
        [(batch.files[m.file].path, m.qualified_name, m.line) for m in methods],
        {
            "tokens": stops - starts,
            "lines": line_changes[stops - 1] - line_changes[starts] + 1,
            "complexity": np.array([branches[shape] for shape in shapes], np.int64),
        },
        Sentences.from_ranges(batch.kinds, starts, stops).symbols,
        len(batch.files) - len(refused),
        refused,
    )


def refused_files(batch: Batch) -> list[tuple[str, str]]:
    return [(f.path, reason) for f in batch.files if (reason := f.unreadable or f.oversized)]


def measure_projects(
    setup: Setup, sources: Mapping[str, Source], task: Callable[[list[SourceFile]], Methods]
) -> dict[str, Methods]:
    """Run `task` over every project's files, some at a time, on all cores."""
    chunks = {name: list(_chunks(source)) for name, source in sources.items()}
    tasks = list(chain.from_iterable(chunks.values()))
    done = iter(list(setup.runner.map("Measuring methods", partial(_run, task), tasks)))
    projects = {name: Methods.joined(list(islice(done, len(chunks[name])))) for name in sources}
    for name, methods in projects.items():
        notify_left_out(name, methods.left_out)
        if not methods:
            raise NaturalintError(f"found no Java methods in {name}")
    return projects


def _chunks(source: Source) -> Iterator[Source]:
    files = source.java_files()
    for first in range(0, len(files) or 1, _FILES_PER_TASK):
        yield replace(source, files=tuple(files[first : first + _FILES_PER_TASK]))


def _run(task: Callable[[list[SourceFile]], Methods], source: Source) -> Methods:
    return task(list(source.read(source.java_files())))
