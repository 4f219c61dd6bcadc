"""Pairs a file's methods with their old versions, to tell which of them changed."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from naturalint.checking.edits import is_only_merged
from naturalint.checking.old_versions import OldVersion
from naturalint.checking.outlines import Outline, outline_of
from naturalint.git.change import Version
from naturalint.java.batch import Batch, JavaFile

Key = Callable[[Outline], Hashable]

# Each is tried on what the ones before it left unpaired.
_UNCHANGED: tuple[Key, ...] = (
    lambda method: (method.class_name, method.tokens),
    lambda method: method.tokens,
)
_EDITED: tuple[Key, ...] = (
    lambda method: (method.class_name, method.signature, method.shape),
    lambda method: (method.class_name, method.signature),
    lambda method: (method.class_name, method.name),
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
        unchanged |= old.untouched | _pair_off(news, olds, _UNCHANGED).keys()
        gone += [OldMethod(version, outline) for outline in olds.values()]
        for index, outline in _pair_off(news, olds, _EDITED).items():
            changed[index].before.append(OldMethod(version, outline))
    for index, (outline, before) in changed.items():
        if len(before) > 1 and is_only_merged(outline, [old.outline for old in before]):
            unchanged.add(index)
    return Comparison({i: method for i, method in changed.items() if i not in unchanged}, gone)


def _pair_off(
    news: dict[int, Outline], olds: dict[int, Outline], keys: Sequence[Key]
) -> dict[int, Outline]:
    """Takes the pairs out of `news` and `olds`. Methods with equal keys pair up in order."""
    pairs = {}
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, outline in olds.items():
            waiting[key(outline)].append(index)
        for index in list(news):
            if queue := waiting.get(key(news[index])):
                pairs[index] = olds.pop(queue.popleft())
                del news[index]
    return pairs
