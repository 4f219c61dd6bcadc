import pytest

from naturalint.java.parsing import parse
from naturalint.java.source import from_text

IMPORTS = "import a.B;\nimport static c.D.*;\n\nimport e.f.G;\n"
CLASS = 'class A {\n  String f() {\n    return """\nimport h.I;\nimport j.K;\n""";\n  }\n}\n'


@pytest.mark.parametrize(
    ("head", "imports_left"),
    [
        (IMPORTS, 1),
        (f"/* import x.Y; */\n// import x.Z;\npackage p.q;\n\n{IMPORTS}", 1),
        (f"{IMPORTS}// naturalint: ignore-file\nimport l.M;\n", 2),
        (f"/*\n{IMPORTS}*/\n", 0),
        (f"import module java.base;\n{IMPORTS}", 4),
        ("", 0),
    ],
)
def test_leaving_out_imports_changes_nothing_else(head, imports_left):
    def seen(batch):
        [file], [method] = batch.files, batch.methods
        body = method.body.start, method.body.stop
        return file.source, file.comments, file.error_lines, batch.span(*body), batch.text(*body)

    source = from_text("A.java", head + CLASS)
    lean = parse([source], imports=False)
    assert seen(lean) == seen(parse([source]))
    assert [lean.spelling(token) for token in range(len(lean.kinds))].count(
        "import"
    ) == imports_left
