"""Path patterns, written as in `.gitignore`."""

import re
from collections.abc import Sequence


class Patterns:
    def __init__(self, lines: Sequence[str], folder: str = "") -> None:
        """`folder` holds the settings file. It is empty for the root, or else ends in `/`."""
        from pathspec import GitIgnoreSpec

        try:
            self._spec = GitIgnoreSpec.from_lines([line.removeprefix("./") for line in lines])
        except re.error as error:
            raise ValueError(f"a pattern has a {error.msg}") from None
        self._folder = folder

    def match(self, path: str) -> bool:
        return path.startswith(self._folder) and self._spec.match_file(path[len(self._folder) :])
