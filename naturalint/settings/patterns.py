"""Path patterns, written as in `.gitignore`."""

import posixpath
import re
from collections.abc import Sequence


class Patterns:
    def __init__(self, lines: Sequence[str], folder: str = "") -> None:
        """`folder` holds the settings file. It is empty for the root, or else ends in `/`."""
        from pathspec import GitIgnoreSpec

        try:
            self._spec = GitIgnoreSpec.from_lines([_from_root(line, folder) for line in lines])
        except re.error as error:
            raise ValueError(f"a pattern has a {error.msg}") from None

    def match(self, path: str) -> bool:
        return self._spec.match_file(path)


def _from_root(line: str, folder: str) -> str:
    """What `line`, written in `folder`, would be at the root. It may lead out with `../`."""
    sign = "!" if line.startswith("!") else ""
    pattern = line.removeprefix(sign)
    name = pattern.rstrip("/")
    if not name:
        return line
    depth = "" if "/" in name or name in (".", "..") else "**/"
    literal = re.sub(r"[][*?\\]", r"\\\g<0>", folder)
    path = posixpath.normpath(literal + depth + name.lstrip("/"))
    return sign + ("**" if path == "." else f"/{path}{pattern[len(name) :]}")
