"""A table fitted to the terminal. Left alone, rich narrows all columns alike and cuts numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from naturalint.report.text import printable
from naturalint.studies.render.cells import numeric_columns, shown_rows
from naturalint.studies.results import Table

_GAP = 2
_LONGEST_WORD = 18
_NUMBER_OR_INTERVAL = re.compile(r"\[.*\]|\S+")


class _Column(NamedTuple):
    title: str
    cells: list[str]
    is_numeric: bool

    @property
    def full_width(self) -> int:
        return max(map(cell_len, [self.title, *self.cells]))

    @property
    def least_width(self) -> int:
        split = _NUMBER_OR_INTERVAL.findall if self.is_numeric else str.split
        pieces = [" ", *self.title.split(), *(p for cell in self.cells for p in split(cell))]
        return min(max(map(cell_len, pieces)), _LONGEST_WORD)


def grid(table: Table, room: int) -> Group:
    rows = shown_rows(table)
    columns = [
        _Column(printable(column.title), [printable(row[index]) for row in rows], is_numeric)
        for index, (column, is_numeric) in enumerate(
            zip(table.columns, numeric_columns(table), strict=True)
        )
    ]
    return Group(*(_grid(some, room) for some in _pages(columns, room)))


def _pages(columns: list[_Column], room: int) -> Iterator[list[_Column]]:
    """Columns that do not fit go on below, after those that name the rows."""
    names = list(takewhile(lambda column: not column.is_numeric, columns)) or columns[:1]
    page = list(names)
    for column in columns[len(names) :]:
        if len(page) > len(names) and _spare([*page, column], room) < 0:
            yield page
            page = list(names)
        page.append(column)
    yield page


def _spare(columns: Sequence[_Column], room: int) -> int:
    return room + _GAP - sum(column.least_width + _GAP for column in columns)


def _grid(columns: Sequence[_Column], room: int) -> Grid:
    widths = [column.least_width for column in columns]
    full_widths = [column.full_width for column in columns]
    for _ in range(_spare(columns, room)):
        if short := [index for index, width in enumerate(widths) if width < full_widths[index]]:
            widths[min(short, key=lambda index: (columns[index].is_numeric, widths[index]))] += 1
    made = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, _GAP - 1, 0, 0))
    texts = []
    for (title, cells, is_numeric), width in zip(columns, widths, strict=True):
        made.add_column(
            Text(title), justify="right" if is_numeric else "left", width=width, overflow="fold"
        )
        is_stacked = is_numeric and any(len(cell) > width for cell in cells)
        texts.append([Text(cell.replace(" [", "\n[") if is_stacked else cell) for cell in cells])
    for row in zip(*texts, strict=True):
        made.add_row(*row)
    return made
