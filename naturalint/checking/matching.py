"""Pairs a file's methods with their old versions, to tell which of them changed."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from typing import NamedTuple

from naturalint.checking.edits import is_only_merged
from naturalint.checking.old_versions import OldVersion
from naturalint.checking.outlines import Outline, Tokens, outline_of
from naturalint.git.change import Version
from naturalint.java.batch import Batch, JavaFile

Key = Callable[[Outline], Hashable]

# Each is tried on what the ones before it left unpaired. A pair with equal tokens is unchanged.
_KEYS: tuple[Key, ...] = (
    lambda method: (method.owner, method.tokens),
    lambda method: (method.owner, method.signature, method.shape),
    lambda method: (method.owner, method.signature),
    lambda method: method.tokens,
    lambda method: (method.owner, method.name),
    lambda method: method.signature,
    lambda method: method.shape,
)


class OldMethod(NamedTuple):
    file: Version
    outline: Outline


class ChangedMethod(NamedTuple):
    outline: Outline
    #: What it was in each parent that had it.
    before: list[OldMethod]

    def only_moved(self, gone: Container[Tokens]) -> bool:
        """One that was edited in its place is changed, even into what another method used to be."""
        place = self.outline.owner, self.outline.signature
        was_there = any((old.owner, old.signature) == place for _, old in self.before)
        return self.outline.tokens in gone and not was_there


class Comparison(NamedTuple):
    #: By index in the batch.
    changed: dict[int, ChangedMethod]
    #: Old methods that the file no longer holds as they were: edited, moved away or deleted.
    gone: list[OldMethod]


def compare(
    batch: Batch, file: JavaFile, parents: Sequence[tuple[Version, OldVersion]]
) -> Comparison:
    changed: dict[int, ChangedMethod] = {}
    unchanged: set[int] = set()
    gone = []
    for index in file.methods:
        if not parents or any(index not in old.untouched for _, old in parents):
            changed[index] = ChangedMethod(outline_of(batch, index), [])
    for version, old in parents:
        news = {i: method.outline for i, method in changed.items() if i not in old.untouched}
        olds = dict(enumerate(old.outlines))
        unchanged |= old.untouched
        for index, outline in _pair_off(news, olds):
            if outline.tokens == changed[index].outline.tokens:
                unchanged.add(index)
            else:
                changed[index].before.append(OldMethod(version, outline))
                gone.append(OldMethod(version, outline))
        gone += [OldMethod(version, outline) for outline in olds.values()]
    for index, (outline, before) in changed.items():
        if len(before) > 1 and is_only_merged(outline, [old.outline for old in before]):
            unchanged.add(index)
    return Comparison({i: method for i, method in changed.items() if i not in unchanged}, gone)


def _pair_off(news: dict[int, Outline], olds: dict[int, Outline]) -> Iterator[tuple[int, Outline]]:
    """Takes the pairs out of `news` and `olds`. Methods with equal keys pair up in order."""
    for key in _KEYS:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, outline in olds.items():
            waiting[key(outline)].append(index)
        for index in list(news):
            if queue := waiting.get(key(news[index])):
                del news[index]
                yield index, olds.pop(queue.popleft())
