"""Bytes as users save them, to the one form that the rest reads."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SourceFile:
    path: str
    #: UTF-8, with LF line ends and no byte order mark.
    text: bytes


def from_text(path: str, text: str) -> SourceFile:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return SourceFile(path, text.encode(errors="replace"))


def decode(path: str, raw: bytes, encoding: str = "utf-8") -> SourceFile:
    """Undecodable bytes become U+FFFD: harmless in comments and strings, and refused in code."""
    return from_text(path, raw.decode(encoding, errors="replace"))
