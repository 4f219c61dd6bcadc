"""A method apart from its batch, so that it can be compared with one that was parsed elsewhere."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from naturalint.java.batch import Batch
from naturalint.java.kinds import KIND, kind_set

Tokens = tuple[str, ...]

_STATEMENT_ENDS = "; { }"
_OWNER_TOKENS = 16


class Outline(NamedTuple):
    #: See `owner_of`.
    owner: Tokens
    name: str
    signature: str
    #: From its name to its end. Modifiers are left out: a method that moves often changes them.
    tokens: Tokens
    #: The kinds of its body's tokens, which renaming leaves as they are.
    shape: bytes

    @property
    def body(self) -> Tokens:
        return self.tokens[len(self.tokens) - len(self.shape) :]


def outline_of(batch: Batch, index: int) -> Outline:
    method = batch.methods[index]
    tokens = spelled(batch, range(method.name_token, method.body.stop))
    return Outline(
        owner_of(batch, index), method.name, method.signature, tokens, shape_of(batch, method.body)
    )


def owner_of(batch: Batch, index: int) -> Tokens:
    """A method's class. One without a name is told from its siblings by the tokens before it."""
    method = batch.methods[index]
    if not method.class_name.endswith("<anonymous>"):
        return (method.class_name,)
    first = brace = int(batch.tree.first_tokens[batch.tree.parents[method.node]])
    earliest = max(brace - _OWNER_TOKENS, batch.files[method.file].tokens.start)
    while first > earliest and not kind_set(_STATEMENT_ENDS)[batch.kinds[first - 1]]:
        first -= 1
    return (
        method.class_name,
        *(text for text in spelled(batch, range(first, brace)) if text != ","),
    )


def spelled(batch: Batch, tokens: range) -> Tokens:
    texts = [batch.spellings[word] for word in batch.words[tokens.start : tokens.stop].tolist()]
    # Re-indenting a method re-indents its text blocks.
    blocks = np.flatnonzero(batch.kinds[tokens.start : tokens.stop] == KIND["TEXT_BLOCK"])
    for position in blocks.tolist():
        texts[position] = "\n".join(line.strip() for line in texts[position].split("\n"))
    return tuple(texts)


def shape_of(batch: Batch, tokens: range) -> bytes:
    return batch.kinds[tokens.start : tokens.stop].astype(np.uint8).tobytes()


def statements(shape: bytes) -> Iterator[range]:
    """Cuts after each `;`, `{` and `}`: lines, as far as formatting cannot change them."""
    ends = np.flatnonzero(kind_set(_STATEMENT_ENDS)[np.frombuffer(shape, np.uint8)]) + 1
    return (range(*pair) for pair in pairwise([0, *ends.tolist(), len(shape)]) if pair[0] < pair[1])
