import pytest

from naturalint.corpus.mining.edits import single_edit


def edit(old, new):
    old, new = old.split(), new.split()
    found = single_edit(old, new)
    if found:
        written, meant = [old[i] for i in found.written], [new[i] for i in found.meant]
        return found.shape, " ".join(written), " ".join(meant)
    return None


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a < b ;", "a <= b ;", ("replacement", "<", "<=")),
        ("if ( a )", "if ( ! a )", ("negation", "", "!")),
        ("! ! a", "! a", ("negation", "!", "")),
        (
            "f ( a , m , b . c ( ) )",
            "f ( b . c ( ) , m , a )",
            ("swap", "a , m , b . c ( )", "b . c ( ) , m , a"),
        ),
        (
            "f ( g ( a ) , g ( b ) )",
            "f ( g ( b ) , g ( a ) )",
            ("swap", "g ( a ) , g ( b )", "g ( b ) , g ( a )"),
        ),
        ("a , b ) ;", "b , a ) ;", ("swap", "a , b", "b , a")),
        ("f ( a , a . b )", "f ( a . b , a )", ("swap", "a , a . b", "a . b , a")),
        ("a ;", "a ;", None),
        ("a", "a ;", None),
        ("a + b", "c + d", None),
        ("f ( a , b , c )", "f ( b , c , a )", None),
        ("f ( a ) . g ( b )", "f ( b ) . g ( a )", None),
    ],
)
def test_single_edits(old, new, expected):
    assert edit(old, new) == expected
