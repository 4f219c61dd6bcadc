"""Results in the terminal. Everything goes through `literal`, so that no name is read as markup."""

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from naturalint.studies.render.cells import footnote
from naturalint.studies.render.text_plot import draw, literal
from naturalint.studies.render.text_table import grid
from naturalint.studies.results import Claim, Figure, Part, Result, Table

_VERDICT_STYLES = {True: "bold green", False: "bold red", None: "bold yellow"}
_PANEL_WIDTHS = range(36, 77)


def print_result(result: Result, console: Console) -> None:
    console.print(Rule(literal(result.title, "bold")))
    for part in result.parts:
        if not (isinstance(part, Table) and part.bulk):
            console.print(_renderable(part, console))
            console.print()


def _renderable(part: Part, console: Console) -> RenderableType:
    match part:
        case str():
            return literal(part)
        case Claim():
            verdict = (part.verdict.capitalize(), _VERDICT_STYLES[part.holds])
            return Text.assemble(
                verdict, literal(f": {part.statement} "), literal(part.evidence, "dim")
            )
        case Table():
            return _captioned(part.title, grid(part, console.width), footnote(part))
        case Figure():
            across = max(1, min(len(part.panels), 3, console.width // (_PANEL_WIDTHS[0] + 2)))
            width = min(console.width // across - 2, _PANEL_WIDTHS[-1])
            plots = [draw(panel, width, console.options.ascii_only) for panel in part.panels]
            return _captioned(part.title, Columns(plots, width=width, padding=(1, 1)), part.note)


def _captioned(title: str, body: RenderableType, note: str) -> Group:
    return Group(literal(title, "bold"), body, *([literal(note, "dim")] if note else []))
