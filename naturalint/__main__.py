"""`python -m naturalint`."""

import sys

from naturalint.commands.main import main

if __name__ == "__main__":
    sys.exit(main())
