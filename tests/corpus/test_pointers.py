import pytest

from naturalint.corpus.pointers import FilePointer, SlipPointer, read_pointers
from naturalint.errors import NaturalintError

HEADER = b"repo,fix_commit,path,buggy_line,fixed_line,kind\n"


def test_a_list_survives_a_spreadsheet(tmp_path):
    slips = [SlipPointer("a/b", "c0", 'src/ä, "b".java', 3, 4, "swap")]
    content = HEADER + 'a/b,c0,"src/ä, ""b"".java",3,4,swap\n'.encode()
    (tmp_path / "list.csv").write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert read_pointers(tmp_path / "list.csv", SlipPointer) == slips


def test_further_columns_are_passed_over(tmp_path):
    (tmp_path / "list.csv").write_text("note,path,commit,repo\nhello,A.java,c0,a/b\n")
    assert read_pointers(tmp_path / "list.csv", FilePointer) == [FilePointer("a/b", "c0", "A.java")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: no column is named `repo`"),
        (b"repo,commit,path\n", "no column is named `fix_commit`"),
        (HEADER + b"a/b,c0,A.java\n", "line 2: the row is too short"),
        (HEADER + b"a/b,c0,A.java,x,1,swap\n", "line 2: 'x' is not a number"),
    ],
)
def test_a_broken_list_is_named_by_line(tmp_path, content, message):
    (tmp_path / "list.csv").write_bytes(content)
    with pytest.raises(NaturalintError, match=message):
        read_pointers(tmp_path / "list.csv", SlipPointer)
