"""The settings of a run, and which of them hold for one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from naturalint.settings.patterns import Patterns

RULE_NAMES = ("high-entropy", "unnatural-ngrams", "likely-slip")

FailOn = Literal["error", "warning", "never"]


@dataclass(frozen=True)
class Override:
    """Values, by field of `Settings`, for the files that `paths` match. None matches all."""

    paths: Patterns | None
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Settings:
    include: Patterns | None = None
    exclude: Patterns | None = None
    #: None is the shipped model.
    model: Path | None = None
    #: None is `naturalint-baseline.json` at the root, if there is one.
    baseline: Path | None = None
    fail_on: FailOn = "error"
    show_unused_suppressions: bool = False
    #: None is a worker per core.
    jobs: int | None = None

    # The rest can differ from file to file: read them from `for_path`.
    encoding: str = "utf-8"
    check_generated: bool = False
    #: Whether the file is test code. None tells by its path and content.
    test_code: bool | None = None
    select: tuple[str, ...] = RULE_NAMES
    ignore: tuple[str, ...] = ()
    #: These three are by rule.
    level: Mapping[str, Literal["warning", "error"]] = field(default_factory=dict)
    warning_percentile: Mapping[str, float] = field(default_factory=dict)
    error_percentile: Mapping[str, float] = field(default_factory=dict)
    max_entropy: float | None = None
    max_unnatural: int | None = None
    ngram_threshold: float | None = None

    #: Applied in order. Flags come last, so that they win.
    overrides: tuple[Override, ...] = ()

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(name for name in RULE_NAMES if name in self.select and name not in self.ignore)

    def excludes(self, path: str) -> bool:
        if self.include and not self.include.match(path):
            return True
        return bool(self.exclude and self.exclude.match(path))

    def for_path(self, path: str) -> Self:
        """The settings for the file at `path`, which is relative to the project's root."""
        settings = self
        for override in self.overrides:
            if override.paths is None or override.paths.match(path):
                settings = settings.updated(override.values)
        return settings

    def updated(self, values: Mapping[str, Any]) -> Self:
        """A copy with `values`. Those that go by rule are merged, rule by rule."""
        merged: dict[str, Any] = {
            name: {**getattr(self, name), **value} if isinstance(value, dict) else value
            for name, value in values.items()
        }
        # Selecting a rule afresh must turn it on, even where an earlier layer ignored it.
        if "select" in values:
            merged.setdefault("ignore", ())
        return replace(self, **merged)
