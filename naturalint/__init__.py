"""A linter that finds surprising Java and says what was probably meant."""

__version__ = "0.1.0"
