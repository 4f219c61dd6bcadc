"""Rewrites of valid Java that the grammar rejects. Each keeps every byte offset."""

import re

UNICODE_ESCAPE = re.compile(rb"\\u+([0-9a-fA-F]{4})")

# One that is never closed matches too: searching on from each later opening would be quadratic.
COMMENT_OR_TEXT = re.compile(
    rb'"""(?:\\.|[^\\"]++|"(?!""))*+(?:""")?|"(?:\\.|[^"\\\n]++)*+"?'
    rb"|'(?:\\.|[^'\\\n]++)*+'?|//[^\n]*+|/\*.*?(?:\*/|\Z)",
    re.DOTALL,
)
_VARARGS_ANNOTATIONS = rb"(?:@\w++(?:\.\w++)*+(?:\([^()]*+\))?\s*+(?:\[\s*+\]\s*+)?){1,8}(?=\.\.\.)"
_MODULE_IMPORT = rb"(?<=\bimport )module(?=\s++\w)"
_GAPS = re.compile(
    rb"%s|(?P<blank>%s|%s)|(?P<escape>\\(?=u))"
    % (COMMENT_OR_TEXT.pattern, _VARARGS_ANNOTATIONS, _MODULE_IMPORT),
    re.DOTALL,
)


def repaired(text: bytes) -> bytes:
    """Annotations before `...` and `module` in imports go; escapes in names become letters."""
    may_have_gaps = any(sign in text for sign in (b"...", b"module", b"\\u"))
    return _GAPS.sub(_repair, text) if may_have_gaps else text


def _repair(match: re.Match[bytes]) -> bytes:
    if match["blank"]:
        return re.sub(rb"[^\[\]\n]", b" ", match[0])
    return b"_" if match["escape"] else match[0]
