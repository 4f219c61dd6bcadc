"""Which files a model learns from: no copies, nothing generated, and only so much of a project."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from naturalint.corpus.project import Project, StoredFile
from naturalint.java.source import SourceFile
from naturalint.model.container import Container, Part
from naturalint.training.runner import Runner
from naturalint.training.shards import Shard, file_facts, tokenize
from naturalint.training.sources import Source
from naturalint.training.workspace import Workspace, digest

DEFAULT_PROJECT_TOKENS = 1_000_000
_FILES_PER_SHARD = 200


@dataclass(frozen=True)
class Selection:
    """A project's chosen files, in a fixed, shuffled order: any first few are a fair sample."""

    source: Source
    shards: tuple[Shard, ...]
    method_tokens: int
    #: How many files were left out, by reason.
    dropped: Counter[str]

    @property
    def project(self) -> Project:
        return self.source.project

    @property
    def file_count(self) -> int:
        return sum(int(shard.kept.sum()) for shard in self.shards)

    def files(self) -> list[StoredFile]:
        return [file for shard in self.shards for file in shard.files()]

    def sources(self) -> Iterator[SourceFile]:
        return self.source.read(self.files())

    def first(self, method_tokens: int) -> "Selection":
        """The first files, until they hold this many method tokens."""
        shards, total = [], 0
        for shard in self.shards:
            if total < method_tokens:
                sizes = file_facts(Container(shard.path)).method_tokens * shard.kept
                kept = shard.kept & (total + np.cumsum(sizes) - sizes < method_tokens)
                shards.append(Shard(shard.path, kept))
                total += int(sizes[kept].sum())
        return replace(self, shards=tuple(shards), method_tokens=total)

    def without(self, files: Collection[StoredFile]) -> "Selection":
        shards, total = [], 0
        for shard in self.shards:
            kept = shard.kept.copy()
            kept[shard.kept] = [file not in files for file in shard.files()]
            shards.append(Shard(shard.path, kept))
            total += int(file_facts(Container(shard.path)).method_tokens[kept].sum())
        return replace(self, shards=tuple(shards), method_tokens=total)


@dataclass
class _Reading:
    """How far one project has been tokenized."""

    source: Source
    listing: Path
    shard_count: int
    shards: list[Path] = field(default_factory=list)
    method_tokens: int = 0

    def next_shards(self, cap: int) -> range:
        """About as many as will reach the cap."""
        done = len(self.shards)
        if self.method_tokens >= cap:
            return range(0)
        needed = math.ceil(done * cap / self.method_tokens) if self.method_tokens else 2 * done + 1
        return range(done, min(needed, self.shard_count))


def select_files(
    sources: Sequence[Source],
    workspace: Workspace,
    runner: Runner,
    project_tokens: int = DEFAULT_PROJECT_TOKENS,
) -> list[Selection]:
    """One for each source. Of a file that several projects hold, the first keeps its copy."""
    listings = runner.map("Listing files", partial(_list, workspace), sources)
    readings = [_Reading(source, *found) for source, found in zip(sources, listings, strict=True)]
    while tasks := [(each, n) for each in readings for n in each.next_shards(project_tokens)]:
        items = [(replace(each.source, files=None), each.listing, n) for each, n in tasks]
        stage = "Tokenizing more" if any(each.shards for each in readings) else "Tokenizing"
        results = runner.map(stage, partial(_tokenize, workspace), items)
        for (reading, _), (shard, tokens) in zip(tasks, results, strict=True):
            reading.shards.append(shard)
            reading.method_tokens += tokens
    seen: set[int] = set()
    return [_choose(reading, seen, project_tokens) for reading in readings]


def _list(workspace: Workspace, source: Source) -> tuple[Path, int]:
    files = sorted(source.java_files(), key=lambda file: digest(file.path))
    parts = {
        str(number): Part({}, files[first : first + _FILES_PER_SHARD])
        for number, first in enumerate(range(0, len(files), _FILES_PER_SHARD))
    }
    return workspace.result("listings", files, lambda: parts).path, len(parts)


def _tokenize(workspace: Workspace, task: tuple[Source, Path, int]) -> tuple[Path, int]:
    source, listing, number = task
    files = [StoredFile(*file) for file in Container(listing)[str(number)].data]
    shard = tokenize(workspace, source, files)
    facts = file_facts(shard)
    return shard.path, int(facts.method_tokens[~facts.generated].sum())


def _choose(reading: _Reading, seen: set[int], cap: int) -> Selection:
    shards, total = [], 0
    dropped: Counter[str] = Counter()
    for path in reading.shards:
        facts = file_facts(Container(path))
        kept = np.zeros(len(facts.fingerprints), bool)
        rows = zip(*(column.tolist() for column in facts), strict=True)
        for index, (fingerprint, tokens, generated, refused) in enumerate(rows):
            if total >= cap:
                break
            if generated or refused:
                dropped["generated" if generated else "unreadable or oversized"] += 1
            elif tokens and fingerprint in seen:
                dropped["duplicate"] += 1
            elif tokens:
                seen.add(fingerprint)
                kept[index] = True
                total += tokens
        shards.append(Shard(path, kept))
    return Selection(reading.source, tuple(shards), total, dropped)
