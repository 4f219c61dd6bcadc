"""Path patterns, written as in `.gitignore`."""

from collections.abc import Sequence


class Patterns:
    def __init__(self, lines: Sequence[str], folder: str = "") -> None:
        """`folder` holds the settings file. It is empty for the root, or else ends in `/`."""
        from pathspec import GitIgnoreSpec

        self._spec = GitIgnoreSpec.from_lines(line.removeprefix("./") for line in lines)
        self._folder = folder

    def match(self, path: str) -> bool:
        return path.startswith(self._folder) and self._spec.match_file(path[len(self._folder) :])
