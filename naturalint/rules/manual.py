"""The manual's page on the rules: `python -m naturalint.rules.manual > docs/rules.md`."""

import sys

from naturalint.rules.registry import RULE_NAMES, rule_page, rule_summary


def manual() -> str:
    lines = [
        "<!-- From the rules' docstrings: python -m naturalint.rules.manual > docs/rules.md -->",
        "",
        "# Rules",
        "",
        "`naturalint explain RULE` prints the same text in the terminal.",
        "",
        "| Rule | Fires when |",
        "|---|---|",
        *(f"| [`{name}`](#{name}) | {rule_summary(name)} |" for name in RULE_NAMES),
    ]
    for name in RULE_NAMES:
        lines += ["", f"## {name}", "", rule_page(name)]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    sys.stdout.buffer.write(manual().encode())
