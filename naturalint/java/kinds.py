"""The kinds of Java tokens. Models store them by name, so their order is free."""

from functools import cache

import numpy as np

from naturalint.arrays import Flags

#: Kinds whose tokens differ in their text. Every other kind is named by its one spelling.
OPEN_KINDS = (
    *("IDENTIFIER", "STRING", "TEXT_BLOCK", "CHARACTER", "DECIMAL", "HEX", "OCTAL", "BINARY"),
    *("FLOAT", "HEX_FLOAT", "OTHER"),
)
_KEYWORDS = """
    abstract assert boolean break byte case catch char class continue default do double else enum
    extends false final finally float for if implements import instanceof int interface @interface
    long native new non-sealed null package permits private protected public record return sealed
    short static strictfp super switch synchronized this throw throws transient true try void
    volatile when while yield
"""
_PUNCTUATION = """
    ( ) { } [ ] ; , . ... @ :: = > < ! ~ ? : -> == >= <= != && || ++ -- + - * / & | ^ % << >> >>>
    += -= *= /= &= |= ^= %= <<= >>= >>>=
"""
KINDS = (*OPEN_KINDS, *_KEYWORDS.split(), *_PUNCTUATION.split())
KIND = {name: number for number, name in enumerate(KINDS)}


@cache
def kind_set(names: str) -> Flags:
    """A table to index with kinds: true for the space-separated `names`."""
    table = np.zeros(len(KINDS), bool)
    table[[KIND[name] for name in names.split()]] = True
    return table
