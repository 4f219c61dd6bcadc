"""The one error that users are meant to see."""


class NaturalintError(Exception):
    """naturalint cannot do its job. The message is one line that names the cause."""
