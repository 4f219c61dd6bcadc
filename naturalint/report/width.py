"""How wide the report may be."""

import os
import shutil
import sys
from contextlib import suppress


def terminal_width() -> int:
    """0 if there is none, as in a pipe."""
    width = shutil.get_terminal_size((0, 0)).columns
    if not width and sys.stdout.isatty():
        # pre-commit gives hooks a terminal of size 0, and copies their output to the user's own.
        with suppress(OSError), open("/dev/tty", "rb", buffering=0) as users_terminal:
            width = os.get_terminal_size(users_terminal.fileno()).columns
    return width
