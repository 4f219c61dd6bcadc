"""What a user should know about a file, besides its findings."""

from collections.abc import Collection, Iterator, Sequence

from naturalint.checking.results import Notice, Skipped
from naturalint.checking.suppressions import Suppression, malformed_lines
from naturalint.java.batch import JavaFile, Method
from naturalint.settings import RULE_NAMES, Settings
from naturalint.settings.keys import nearest


def reason_to_skip(file: JavaFile, settings: Settings) -> Skipped | None:
    if file.unreadable:
        return Skipped(file.path, file.unreadable, unreadable=True)
    if file.oversized:
        return Skipped(file.path, file.oversized)
    if file.generated and not settings.check_generated:
        return Skipped(file.path, "generated")
    return None


def about_syntax(file: JavaFile) -> Iterator[Notice]:
    for line in file.error_lines[:1]:
        yield Notice(file.path, line, "syntax not understood; a method here may have been missed")


def about_method(file: JavaFile, method: Method) -> Iterator[Notice]:
    if method.partial:
        message = f"{method.qualified_name} parses only in part, and is scored from its tokens"
        yield Notice(file.path, method.line, message)


def about_generated(file: JavaFile, methods: Sequence[Method]) -> Iterator[Notice]:
    if methods:
        names = ", ".join(dict.fromkeys(method.name for method in methods))
        yield Notice(file.path, methods[0].line, f"skipped as @Generated: {names}")


def about_suppressions(file: JavaFile, suppressions: Sequence[Suppression]) -> Iterator[Notice]:
    for line in malformed_lines(file):
        yield Notice(file.path, line, "not a suppression; write `// naturalint: ignore[RULE]`")
    for suppression in suppressions:
        for rule in suppression.rules or ():
            if rule not in RULE_NAMES:
                message = f"suppression of unknown rule `{rule}`; {nearest(rule, RULE_NAMES)}"
                yield Notice(file.path, suppression.line, message)


def about_unused(
    file: JavaFile, unused: Collection[Suppression], rules_run: Collection[str]
) -> Iterator[Notice]:
    for suppression in unused:
        if all(rule in rules_run for rule in suppression.rules or RULE_NAMES):
            yield Notice(file.path, suppression.line, "unused suppression")
