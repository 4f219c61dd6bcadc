"""A text by lines, as editors and findings count them."""

import re

# Unlike `str.splitlines`, neither Java nor the protocol ends a line at a form feed or U+2028.
_LINE_END = re.compile(r"\r\n|\r|\n")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def text_before(lines: list[str], line: int, column: int) -> str:
    """Both count from 0."""
    return "\n".join([*lines[:line], lines[line][:column]])
