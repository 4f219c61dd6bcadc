from pathlib import Path

import pytest

from naturalint.errors import NaturalintError
from naturalint.rules.manual import manual
from naturalint.rules.registry import rule_page


def test_the_manual_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    remedy = "python -m naturalint.rules.manual > docs/rules.md"
    assert page.read_text(encoding="utf-8") == manual(), remedy


def test_an_unknown_rule_is_answered_with_the_known_ones():
    with pytest.raises(NaturalintError, match="high-entropy, unnatural-ngrams, likely-slip"):
        rule_page("entropy")
