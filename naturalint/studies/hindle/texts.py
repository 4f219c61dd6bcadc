"""Java projects and English corpora as one kind of thing: documents of lines of words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from naturalint.arrays import Ints
from naturalint.errors import NaturalintError
from naturalint.java.parsing import parse_in_batches
from naturalint.java.source import SourceFile
from naturalint.java.views import VIEWS
from naturalint.model.container import Container, Part
from naturalint.ngram.sentences import Sentences
from naturalint.studies.inputs import Pin, pins, subjects
from naturalint.studies.methods import refused_files
from naturalint.studies.setup import Setup, notify_left_out, track
from naturalint.training.sources import Source
from naturalint.training.workspace import Workspace

FOLDS = 10
#: Words, and runs of punctuation, as NLTK cuts its Gutenberg corpus.
_WORD = re.compile(r"\w+|[^\w\s]+")
#: How many documents each section has, named ca01, ca02 and so on.
_BROWN_SECTIONS = dict(
    zip("abcdefghjklmnpr", (44, 27, 17, 17, 36, 48, 75, 30, 80, 29, 24, 6, 29, 29, 9), strict=True)
)


@dataclass(frozen=True)
class Text:
    #: Indexes into `names`, which lists only the words that occur.
    documents: Sentences
    names: list[str]
    #: For each word, the number of its line among the lines that hold a word.
    lines: Ints
    #: Blank lines and comments too.
    line_count: int

    @staticmethod
    def of(documents: Iterable[tuple[Sequence[str], Ints]], line_count: int) -> "Text":
        """Each document is its words, and the line of each."""
        ids: dict[str, int] = {}
        rows, opens_line = [], [np.zeros(0, bool)]
        for words, lines in documents:
            rows.append([ids.setdefault(word, len(ids)) for word in words])
            opens_line.append(np.diff(lines, prepend=-1) != 0)
        numbers = np.cumsum(np.concatenate(opens_line), dtype=np.int32) - 1
        return Text(Sentences.of(row for row in rows if row), list(ids), numbers, line_count)

    def to_part(self) -> Part:
        return Part({**vars(self.documents), "lines": self.lines}, [self.names, self.line_count])

    @staticmethod
    def stored(path: Path) -> "Text":
        arrays, (names, line_count) = Container(path)["text"]
        documents = Sentences(arrays["symbols"], arrays["bounds"])
        return Text(documents, names, arrays["lines"], line_count)


def java_texts(setup: Setup) -> dict[str, Path]:
    """Where each project's whole files are stored, without their comments."""
    sources = subjects(setup, "hindle")
    paths = setup.runner.map("Tokenizing", partial(_java, setup.workspace), list(sources.values()))
    found = dict(zip(sources, paths, strict=True))
    for name, path in found.items():
        notify_left_out(name, Container(path)["refused"].data)
        if Text.stored(path).lines.max(initial=0) + 1 < FOLDS:
            raise NaturalintError(f"{name} has too few lines of Java to split {FOLDS} ways")
    return found


def _java(workspace: Workspace, source: Source) -> Path:
    files = list(source.read(source.java_files()))
    inputs = (VIEWS["lexemes"].version, files)
    return workspace.result("texts", inputs, partial(_tokenize, files)).path


def _tokenize(files: list[SourceFile]) -> dict[str, Part]:
    documents, refused = [], []
    for batch in parse_in_batches(files):
        spelled = VIEWS["lexemes"].spell(batch)
        words = np.array(spelled.names, object)[spelled.symbols]
        documents += [(words[f.tokens].tolist(), batch.lines[f.tokens]) for f in batch.files]
        refused += refused_files(batch)
    text = Text.of(documents, sum(file.text.count(b"\n") for file in files))
    return {"text": text.to_part(), "refused": Part({}, refused)}


def english_texts(setup: Setup) -> dict[str, Path]:
    readers = {"Brown": _brown, "Gutenberg": _gutenberg}

    def read(pin: Pin) -> dict[str, Part]:
        return {"text": english(readers[pin.name](setup, pin)).to_part()}

    return {
        pin.name: setup.workspace.result("texts", pin, partial(read, pin)).path
        for pin in track(pins("english").values(), "Reading English", len(readers))
    }


def english(documents: list[list[list[str]]]) -> Text:
    """Each document is a list of lines, and each line a list of words."""
    flat = (
        (
            [word for line in lines for word in line],
            np.repeat(range(len(lines)), [*map(len, lines)]),
        )
        for lines in documents
    )
    return Text.of(flat, sum(map(len, documents)))


def _brown(setup: Setup, pin: Pin) -> list[list[list[str]]]:
    names = (f"c{part}{n + 1:02}" for part, size in _BROWN_SECTIONS.items() for n in range(size))
    files = (pin.read(setup, f"{pin.path}/{name}").decode("latin-1") for name in names)
    return [
        [[tagged.rpartition("/")[0] for tagged in line.split()] for line in file.splitlines()]
        for file in files
    ]


def _gutenberg(setup: Setup, pin: Pin) -> list[list[list[str]]]:
    archive = ZipFile(BytesIO(pin.read(setup, pin.path)))
    names = sorted(name for name in archive.namelist() if name.endswith(".txt"))
    books = (archive.read(name).decode("latin-1") for name in names)
    return [[_WORD.findall(line) for line in book.splitlines()] for book in books]
