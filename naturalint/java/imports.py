"""Spares the parser a file's imports, whose dotted names make many nodes."""

import re

_GAP = rb"(?:\s++|//[^\n]*+|/\*(?>.*?\*/))*+"
_IMPORT = rb"\s*+import (?:static )?(?:\w++\.)++(?:\w++|\*);"
# The first import stays, since what a file starts with tells Java from other text.
_LATER_IMPORTS = re.compile(
    rb"%s(?:package [\w.]++;%s)?%s((?:%s)++)" % (_GAP, _GAP, _IMPORT, _IMPORT), re.DOTALL
)


def without_imports(text: bytes) -> bytes:
    """Blanks the opening run of plain imports, and keeps every byte offset."""
    found = _LATER_IMPORTS.match(text)
    if not found:
        return text
    start, end = found.span(1)
    return b"".join([text[:start], b" " * (end - start), text[end:]])
