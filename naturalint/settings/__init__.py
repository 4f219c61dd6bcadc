"""What a team can set, in a file or with flags."""

from naturalint.settings.values import RULE_NAMES, FailOn, Settings

__all__ = ["RULE_NAMES", "FailOn", "Settings"]
