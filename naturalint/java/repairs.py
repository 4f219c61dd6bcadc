"""Rewrites of valid Java that the grammar rejects. Each keeps every byte offset."""

import re

UNICODE_ESCAPE = re.compile(rb"\\u+([0-9a-fA-F]{4})")

_SKIPPED = rb'"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|//[^\n]*|/\*.*?\*/'
_VARARGS_ANNOTATIONS = rb"(?:@[\w.]++(?:\([^()]*+\))?\s*+(?:\[\s*+\]\s*+)?){1,8}(?=\.\.\.)"
_GAPS = re.compile(
    rb"%s|(?P<varargs>%s)|(?P<escape>\\(?=u))" % (_SKIPPED, _VARARGS_ANNOTATIONS), re.DOTALL
)


def repaired(text: bytes) -> bytes:
    """The text without annotations before `...`, and with escapes in names made into letters."""
    return _GAPS.sub(_repair, text)


def _repair(match: re.Match[bytes]) -> bytes:
    if match["varargs"]:
        return re.sub(rb"[^\[\]\n]", b" ", match[0])
    return b"_" if match["escape"] else match[0]
