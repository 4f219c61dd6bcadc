"""How often, and in how many projects, each n-gram was seen. Counts know nothing of smoothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from naturalint.arrays import Ints


@dataclass(frozen=True)
class Level:
    """The distinct n-grams of one length, sorted: one level of a trie.

    An n-gram's key is `prefix * radix + last symbol`, where `prefix` is the index, in the level
    before, of the n-gram without its last symbol.
    """

    keys: Ints
    occurrences: Ints
    projects: Ints


@dataclass(frozen=True)
class Counts:
    """`levels[n - 1]` holds the n-grams.

    The symbol `vocabulary_size` marks the start of a sentence. The first level lists every symbol
    and that mark, seen or not, so a unigram's index is its symbol.
    """

    vocabulary_size: int
    levels: tuple[Level, ...]

    @property
    def order(self) -> int:
        return len(self.levels)

    @property
    def radix(self) -> int:
        return self.vocabulary_size + 1

    @property
    def size(self) -> int:
        """The number of distinct n-grams of all lengths."""
        return sum(int(np.count_nonzero(level.occurrences)) for level in self.levels)

    def truncated(self, order: int) -> "Counts":
        """What counting the same sentences to a lower order gives."""
        return Counts(self.vocabulary_size, self.levels[:order])

    def ngrams(self, length: int, indexes: Ints) -> Ints:
        """The symbols of the n-grams at `indexes` of their level, a row each."""
        columns = []
        for level in reversed(self.levels[:length]):
            indexes, symbols = np.divmod(level.keys[indexes], self.radix)
            columns.append(symbols)
        return np.column_stack(columns[::-1])

    def suffixes(self) -> list[Ints]:
        """Per level, where each n-gram without its first symbol is in the level before."""
        found: list[Ints] = [np.zeros(self.radix, np.int32)]
        for shorter, level in zip(self.levels, self.levels[1:], strict=False):
            prefixes, symbols = np.divmod(level.keys, self.radix)
            keys = found[-1][prefixes].astype(np.int64) * self.radix + symbols
            found.append(np.searchsorted(shorter.keys, keys).astype(np.int32))
        return found

    def to_arrays(self) -> dict[str, Ints]:
        return {
            f"{length}.{name}": array
            for length, level in enumerate(self.levels, 1)
            for name, array in vars(level).items()
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, Ints]) -> "Counts":
        levels = tuple(
            Level(arrays[f"{n}.keys"], arrays[f"{n}.occurrences"], arrays[f"{n}.projects"])
            for n in range(1, len(arrays) // 3 + 1)
        )
        return cls(len(levels[0].keys) - 1, levels)


def merge(shards: Iterable[Counts], *, same_project: bool = False) -> Counts:
    """The sum of one or more shards, whatever their order or grouping.

    Shards are of different projects unless `same_project`. They are consumed one by one, and
    memory stays within a small multiple of the result.
    """
    pending: list[Counts] = []
    sizes: list[int] = []
    for shard in shards:
        pending.append(shard)
        sizes.append(shard.size)
        # Waiting until the newcomers outweigh the total keeps the work linear in the input.
        if sum(sizes[1:]) >= sizes[0]:
            pending = [_sum(pending, same_project)]
            sizes = [pending[0].size]
    return _sum(pending, same_project)


def _sum(shards: Sequence[Counts], same_project: bool) -> Counts:
    if len({(shard.vocabulary_size, shard.order) for shard in shards}) != 1:
        raise ValueError("merging needs at least one shard, all of one vocabulary and order")
    if len(shards) == 1:
        return shards[0]
    radix = shards[0].radix
    combine_projects = np.maximum if same_project else np.add
    new_indexes: Sequence[Ints] = [np.zeros(1, np.int64)] * len(shards)
    levels = []
    for parts in zip(*(shard.levels for shard in shards), strict=True):
        keys = np.concatenate(
            [_rekeyed(part.keys, new, radix) for part, new in zip(parts, new_indexes, strict=True)]
        )
        order = np.argsort(keys, kind="stable")  # merges the sorted runs
        keys = keys[order]
        is_first = np.diff(keys, prepend=-1) != 0
        firsts = np.flatnonzero(is_first)
        occurrences = np.concatenate([part.occurrences for part in parts])[order]
        projects = np.concatenate([part.projects for part in parts])[order]
        levels.append(
            Level(
                keys[firsts],
                np.add.reduceat(occurrences, firsts),
                combine_projects.reduceat(projects, firsts, dtype=np.int32),
            )
        )
        merged_index = np.empty_like(order)
        merged_index[order] = np.cumsum(is_first) - 1
        new_indexes = np.split(merged_index, np.cumsum([len(part.keys) for part in parts[:-1]]))
    return Counts(shards[0].vocabulary_size, tuple(levels))


def _rekeyed(keys: Ints, new_prefixes: Ints, radix: int) -> Ints:
    prefixes = keys // radix
    rekeyed: Ints = keys + (new_prefixes[prefixes] - prefixes) * radix
    return rekeyed
