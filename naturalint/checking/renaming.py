"""A renaming brings no finding, though names weigh in the score of a slip."""

import re
from collections import Counter

from naturalint.checking.outlines import Outline
from naturalint.checking.reports import FileReport

_NAME = re.compile(r"(?!\d)[\w$]+")


def drop_if_only_renamed(report: FileReport) -> None:
    """Takes out the candidates in methods where the change did nothing but rename."""
    in_file = set(_NAME.findall("\n".join(report.lines)))
    for method in report.methods:
        if not (method.candidates and method.change):
            continue
        for _, old in method.change.before:
            if lost := _renamed_away(old, method.change.outline, in_file):
                # A slip that asks for the former name back shows that it was no renaming.
                method.candidates[:] = [
                    candidate
                    for candidate in method.candidates
                    if lost.intersection(_NAME.findall(candidate.finding.replacement or ""))
                ]


def _renamed_away(old: Outline, new: Outline, in_file: set[str]) -> set[str]:
    """The former names, if `new` is `old` with names replaced one for one. Otherwise none."""
    if old.shape != new.shape or len(old.tokens) != len(new.tokens) or old.name != new.name:
        return set()
    around = zip(("", *old.tokens), old.tokens, new.tokens, (*old.tokens[1:], ""), strict=False)
    # A member may keep the name that a variable gives up, as in `this.size = size`.
    pairs = Counter(
        (was, now)
        for before, was, now, after in around
        if was != now or not (before in (".", "::") or after == "(")
    )
    if not len(pairs) == len({was for was, _ in pairs}) == len({now for _, now in pairs}):
        return set()
    renamed = {was: uses for (was, now), uses in pairs.items() if was != now}
    # One use of a name that lives on elsewhere was not renamed but replaced.
    is_renaming = all(
        _NAME.fullmatch(was) and (uses > 1 or was not in in_file) for was, uses in renamed.items()
    )
    return set(renamed) if is_renaming else set()
