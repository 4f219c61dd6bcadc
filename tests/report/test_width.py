import os
import subprocess
import sys

import pytest

termios = pytest.importorskip("termios")

HOOK = """
import fcntl, sys, termios
from naturalint.report.width import terminal_width
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
print(terminal_width(), file=sys.stderr)
"""


@pytest.mark.parametrize(("under_pre_commit", "width"), [(True, 57), (False, 0)])
def test_the_users_terminal_counts_under_pre_commit_but_not_in_a_pipe(under_pre_commit, width):
    users, hooks = os.openpty(), os.openpty()
    termios.tcsetwinsize(users[1], (24, 57))
    done = subprocess.run(
        [sys.executable, "-c", HOOK],
        stdin=users[1],
        stdout=hooks[1] if under_pre_commit else subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"COLUMNS": "0"},
        start_new_session=True,
    )
    for descriptor in (*users, *hooks):
        os.close(descriptor)
    assert done.stderr == b"%d\n" % width
