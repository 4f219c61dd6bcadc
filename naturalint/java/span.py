"""A stretch of source as users count it."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns start at 1, columns count characters, and `end_column` is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
