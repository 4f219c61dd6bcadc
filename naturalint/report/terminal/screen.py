"""Standard output as a styled surface, of known or unknown width."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from naturalint.report.text import printable
from naturalint.report.width import terminal_width

GUTTER = "bold blue"
_ASSUMED_WIDTH = 120
_LEAST_WIDTH = 30


class Screen:
    def __init__(self) -> None:
        # Where the width is unknown, prose is left unbroken.
        known_width = terminal_width()
        self._wraps = known_width > 0
        self.width = max(known_width or _ASSUMED_WIDTH, _LEAST_WIDTH)
        self.console = Console(width=self.width, markup=False, highlight=False, emoji=False)

    def line(self, *parts: str | Text | tuple[str, str]) -> None:
        """Prints parts that are printable already, as they are."""
        self.console.print(Text.assemble(*parts), soft_wrap=True)

    def verbatim(self, runs: Iterable[tuple[str, str]]) -> None:
        """Like `line`, for (text, style) runs that have their line ends, and many times faster."""
        segments = [Segment(text, Style.parse(style)) for text, style in runs]
        self.console.print(Segments(segments), crop=False)

    def prose(self, lead: Text, words: str, style: str = "", indent: Text | None = None) -> None:
        """Prints `lead` and then `words`, whose further lines start with `indent`."""
        self.phrases(lead, printable(words).split(" "), style, indent)

    def phrases(
        self, lead: Text, phrases: Sequence[str], style: str = "", indent: Text | None = None
    ) -> None:
        """Like `prose`, and breaks lines only between the phrases."""
        indent = Text(" " * lead.cell_len) if indent is None else indent
        line, started = "", False
        for phrase in phrases:
            longer = f"{line} {phrase}" if started else phrase
            if self._wraps and started and lead.cell_len + Text(longer).cell_len > self.width:
                self.line(lead, (printable(line), style))
                lead, longer = indent, phrase
            line, started = longer, True
        self.line(lead, (printable(line), style))
