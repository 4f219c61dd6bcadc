"""Names as their roles, and variables by how recently they were used.

`x != null && x.isEmpty()` becomes `LOCAL != null && AGAIN1 . (CALL isEmpty) ( )`.
"""

from collections.abc import Sequence

import numpy as np

from naturalint.arrays import Ints
from naturalint.java.batch import Batch
from naturalint.java.kinds import KINDS
from naturalint.java.roles import Role
from naturalint.java.scopes import Scopes
from naturalint.java.variables import Origin

#: A variable is recent for this many tokens.
MEMORY = 12

_RECENT = ("AGAIN1", "AGAIN2", "AGAIN3")
_NUMBERS = {"0": "ZERO", "1": "ONE"}
_NAMED = {Role.TYPE: "TYPE", Role.BARE: "NAME", Role.MEMBER: "MEMBER", Role.CALL: "CALL"}
CLASSES = (*KINDS, *_RECENT, "LOCAL", "PARAMETER", "FIELD", *_NUMBERS.values(), *_NAMED.values())


def symbol_names(words: Sequence[str]) -> list[str]:
    """Every symbol of a vocabulary that keeps these names."""
    return [*CLASSES, *(f"{role} {word}" for role in _NAMED.values() for word in words)]


def role_symbols(batch: Batch, scopes: Scopes) -> tuple[Ints, list[str]]:
    """Each token's symbol whatever comes before it, and the symbols' names."""
    symbols = batch.kinds.astype(np.int32)
    for text, name in _NUMBERS.items():
        symbols[batch.words == batch.word_of.get(text, -1)] = CLASSES.index(name)
    variables = np.flatnonzero(scopes.referents >= 0)
    origins = scopes.variables.origins[scopes.referents[variables]]
    symbols[variables] = (
        CLASSES.index("LOCAL") + (origins >= Origin.PARAMETER) + (origins >= Origin.FIELD)
    )
    names = list(CLASSES)
    roles = np.where(scopes.roles == Role.METHOD, Role.CALL, scopes.roles)
    for role, name in _NAMED.items():
        tokens = np.flatnonzero((roles == role) & (scopes.referents < 0))
        is_used = np.bincount(batch.words[tokens], minlength=len(batch.spellings)) > 0
        symbols[tokens] = len(names) + np.cumsum(is_used)[batch.words[tokens]] - 1
        names += [f"{name} {batch.spellings[word]}" for word in np.flatnonzero(is_used).tolist()]
    return symbols, names


def mark_recent(symbols: Ints, referents: Ints, sentences: Ints) -> Ints:
    """Respell each variable that is one of the last three before it in its sentence."""
    marked = symbols.copy()
    at = np.flatnonzero(referents >= 0)
    for back in range(len(_RECENT), 0, -1):
        here, there = at[back:], at[:-back]
        is_same = (referents[here] == referents[there]) & (sentences[here] == sentences[there])
        marked[here[is_same & (here - there <= MEMORY)]] = CLASSES.index(_RECENT[back - 1])
    return marked
