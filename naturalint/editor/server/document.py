"""An open file's text, and the translation between its positions and the client's."""

from bisect import bisect_left
from pathlib import Path

from lsprotocol import types
from pygls.workspace import TextDocument

from naturalint.editor.lines import split_lines, text_before
from naturalint.java.span import Span


class Document:
    """One version. Findings count characters from 1; clients mostly count UTF-16 units from 0."""

    def __init__(self, opened: TextDocument) -> None:
        self.uri, self.version, self.text = opened.uri, opened.version, opened.source
        self.file = Path(opened.path)
        self.lines = split_lines(self.text)
        self._units = opened.position_codec.client_num_units

    def position(self, line: int, column: int) -> types.Position:
        has_mark = line == 1 and self.text.startswith("\ufeff")  # findings do not count it
        return types.Position(line - 1, self._units(self.lines[line - 1][: column - 1 + has_mark]))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(*span[:2]), self.position(*span[2:]))

    def before(self, position: types.Position) -> str:
        """The text up to a position. One past the end of its line, or of the text, is that end."""
        if position.line >= len(self.lines):
            return self.text
        line = self.lines[position.line]
        column = bisect_left(
            range(len(line)), position.character, key=lambda n: self._units(line[:n])
        )
        return text_before(self.lines, position.line, column)

    def word_range(self, end: types.Position, word: str) -> types.Range:
        start = max(end.character - self._units(word), 0)
        return types.Range(types.Position(end.line, start), end)
