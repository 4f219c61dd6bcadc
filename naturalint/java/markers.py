"""Signs that a file is generated, or is test code."""

import re

from naturalint.java.batch import JavaFile

_GENERATED = re.compile(
    rb"@generated\b|\bdo not (?:edit|modify)(?: this (?:file|class)|\s*[.!*-]|\s*$)"
    rb"|(?:this|following) (?:source )?(?:file|class|code) (?:is|was|has been) "
    rb"(?:auto(?:matically)?[- ]?|mechanically |machine[- ])?generated"
    rb"|^[ \t/*]*+(?:code |auto[- ]?|automatically )?generated(?: by|By:| from| code| file|:)",
    re.IGNORECASE | re.MULTILINE,
)
_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:tests?|src/(?:it|test\w*|\w+Tests?|\w+-tests?)|javatests|testsuite)/"
)
_MAIN_FOLDER = re.compile(r"(?:^|/)src/main/")
_TEST_NAME = re.compile(r"(?:Tests?|TestCase|[a-z0-9]IT)\.java$")
_TEST_IMPORT = re.compile(
    rb"import (?<![^\n]import )(?:static )?"
    rb"(?:org\.junit|junit\.framework|org\.testng|org\.assertj|org\.mockito)\."
)


def has_generated_header(file: JavaFile, header_end: int) -> bool:
    """Whether a comment before byte `header_end` says that a tool wrote the file."""
    return any(
        _GENERATED.search(file.source[start:end])
        for start, end in file.comments
        if start < header_end
    )


def is_test_code(path: str, source: bytes) -> bool:
    in_tests = _TEST_FOLDER.search(path) or _TEST_NAME.search(path)
    return bool((in_tests and not _MAIN_FOLDER.search(path)) or _TEST_IMPORT.search(source))
