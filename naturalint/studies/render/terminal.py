"""Results in the terminal. Everything goes through `Text`, so that no name is read as markup."""

from rich import box
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Table as Grid
from rich.text import Text

from naturalint.studies.render.cells import footnote, numeric_columns, shown_rows
from naturalint.studies.render.text_plot import draw
from naturalint.studies.results import Claim, Figure, Part, Result, Table

_VERDICT_STYLES = {True: "bold green", False: "bold red", None: "bold yellow"}
_PANEL_WIDTHS = range(36, 77)


def print_result(result: Result, console: Console) -> None:
    console.print(Rule(Text(result.title, "bold")))
    for part in result.parts:
        if not (isinstance(part, Table) and part.bulk):
            console.print(_renderable(part, console))
            console.print()


def _renderable(part: Part, console: Console) -> RenderableType:
    match part:
        case str():
            return Text(part)
        case Claim():
            verdict = (part.verdict.capitalize(), _VERDICT_STYLES[part.holds])
            return Text.assemble(verdict, f": {part.statement} ", (part.evidence, "dim"))
        case Table():
            return _captioned(part.title, _grid(part), footnote(part))
        case Figure():
            across = max(1, min(len(part.panels), 3, console.width // (_PANEL_WIDTHS[0] + 2)))
            width = min(console.width // across - 2, _PANEL_WIDTHS[-1])
            plots = [draw(panel, width, console.options.ascii_only) for panel in part.panels]
            return _captioned(part.title, Columns(plots, width=width, padding=(1, 1)), part.note)


def _captioned(title: str, body: RenderableType, note: str) -> Group:
    return Group(Text(title, "bold"), body, *([Text(note, "dim")] if note else []))


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, numeric in zip(table.columns, numeric_columns(table), strict=True):
        grid.add_column(Text(column.title), justify="right" if numeric else "left", overflow="fold")
    for row in shown_rows(table):
        grid.add_row(*map(Text, row))
    return grid
