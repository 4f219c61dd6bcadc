"""Where the code of a new finding may have come from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain, islice, pairwise

from naturalint.checking.matching import ChangedMethod, OldMethod
from naturalint.checking.outlines import Outline, Tokens
from naturalint.checking.reports import Candidate
from naturalint.checking.sites import SLIP

#: The share of token pairs that a renamed or moved method keeps, to count as the same method.
_SAME_METHOD = 0.6
_MAX_RIVALS = 50


class Origins:
    def __init__(self, gone: Sequence[OldMethod]) -> None:
        self._gone = gone
        self._by_shape = {old.outline.shape: old for old in gone}
        self._token_pairs = cache(_token_pairs)

    def of(self, candidate: Candidate, change: ChangedMethod) -> list[OldMethod]:
        origins = list(change.before)
        if not any(self._likeness(change.outline, old) >= _SAME_METHOD for old in origins):
            origins += self._closest(change.outline)
        if candidate.finding.rule == SLIP:
            # A statement can move on its own, as when a method is extracted.
            statement = _joined(candidate.site.tokens)
            origins += [old for old, text in self._texts if statement in text]
        return list(dict.fromkeys(origins))

    @cached_property
    def _texts(self) -> list[tuple[OldMethod, str]]:
        return [(old, _joined(old.outline.body)) for old in self._gone]

    @cached_property
    def _holders(self) -> dict[Tokens, list[OldMethod]]:
        holders = defaultdict(list)
        for old in self._gone:
            for pair in self._token_pairs(old.outline):
                holders[pair].append(old)
        return dict(holders)

    def _closest(self, new: Outline) -> list[OldMethod]:
        if same_shape := self._by_shape.get(new.shape):
            return [same_shape]
        # Those that share its rarest pairs. Trying all would be quadratic in a large change.
        shared = [pair for pair in self._token_pairs(new) if pair in self._holders]
        shared.sort(key=lambda pair: (len(self._holders[pair]), pair))
        rivals = islice(chain.from_iterable(self._holders[pair] for pair in shared), _MAX_RIVALS)
        closest = max(rivals, key=lambda old: self._likeness(new, old), default=None)
        return [closest] if closest and self._likeness(new, closest) >= _SAME_METHOD else []

    def _likeness(self, new: Outline, old: OldMethod) -> float:
        if old.outline.shape == new.shape:
            return 1.0
        ours, theirs = self._token_pairs(new), self._token_pairs(old.outline)
        return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _token_pairs(outline: Outline) -> frozenset[Tokens]:
    return frozenset(pairwise(outline.body))


def _joined(tokens: Tokens) -> str:
    return "\0".join(("", *tokens, ""))
