import numpy as np
import pytest

from naturalint.java.parsing import parse
from naturalint.java.roles import Role
from naturalint.java.scopes import resolve
from naturalint.java.source import from_text
from naturalint.java.variables import Origin
from naturalint.java.views import VIEWS


def uses_of(name, text):
    """What each use of the name refers to, as "origin type", or None."""
    batch = parse([from_text("Box.java", text)])
    scopes = resolve(batch)
    tokens = np.flatnonzero((batch.words == batch.word_of[name]) & (scopes.roles == Role.BARE))
    return [
        describe(batch, scopes.variables, variable) if variable >= 0 else None
        for variable in scopes.referents[tokens]
    ]


def describe(batch, variables, variable):
    token = variables.types.tokens[variable]
    type_name = "?" if token < 0 else batch.spelling(token)
    suffix = "[]" if variables.types.is_array[variable] else ""
    return f"{Origin(variables.origins[variable]).name.lower()} {type_name}{suffix}"


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("void f(long v) { this.v = v; } int v;", ["field int", "parameter long"]),
        ("int v; void f() { { char v = 1; g(v); } g(v); }", ["local char", "field int"]),
        ("void f() { g(v); int v = 1; g(v); }", [None, "local int"]),
        ("void f(String... v) { g(v); }", ["parameter String[]"]),
        ("void f() { int w, v[] = {}; g(v); }", ["local int[]"]),
        ("void f() { Map.Entry<A, B> v = e(); g(v); }", ["local Entry"]),
        ("void f() { var v = new Lid(); g(v); }", ["local Lid"]),
        ("void f() { var v = lid(); g(v); }", ["local ?"]),
        ("List<A> v; void f() { for (A v : v) g(v); }", ["field List", "loop A"]),
        ("void f() { for (int v = 0; v < 2;) {} g(v); }", ["loop int", None]),
        (
            "void f() { g(v -> v, (w, v) -> v, (A v) -> v, v); }",
            [*["lambda ?"] * 2, "lambda A", None],
        ),
        ("F f() { return switch (k) { case v -> r -> g(r); default -> g(); }; }", [None]),
        ("void f() { try (In v = in()) { g(v); } finally { g(v); } }", ["guard In", None]),
        ("void f() { try {} catch (final Oops v) { g(v); } }", ["guard Oops"]),
        ("void f() { if (o instanceof A v && v.b) g(v); else g(v); }", [*["pattern A"] * 2, None]),
        ("void f() { if (!(o instanceof A v)) return; g(v); }", ["pattern A"]),
        (
            "void f() { switch (o) { case P(int v) -> g(v); default -> g(v); } }",
            ["pattern int", None],
        ),
        ("record P(int v) { P { g(v); } int f() { return v; } }", ["component int"] * 2),
        ("enum Side { v; Side f() { return v; } }", ["enum_constant Side"]),
        (
            "int v; class In { long v; void f() { g(v); } } void f() { g(v); }",
            ["field long", "field int"],
        ),
    ],
)
def test_names_resolve_to_their_declarations(members, expected):
    assert uses_of("v", f"class Box {{ {members} }}") == expected


def test_scopes_end_with_their_file():
    broken = from_text("A.java", "class A { void f() { try (In v = in() ")
    whole = from_text("B.java", "class B { void f() { g(v); } }")
    batch = parse([broken, whole])
    assert (resolve(batch).referents[batch.files[1].tokens] == -1).all()


def spelled(view, body):
    batch = parse([from_text("Box.java", f"class Box {{ int n; void f(String s) {body} }}")])
    symbols, names = VIEWS[view].spell(batch)
    return [names[symbol] for symbol in symbols[batch.methods[0].body]][1:-1]


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("kinds", "IDENTIFIER|=|IDENTIFIER|+|IDENTIFIER|.|IDENTIFIER|(|DECIMAL|)|;"),
        ("lexemes", "IDENTIFIER n|=|IDENTIFIER n|+|IDENTIFIER s|.|IDENTIFIER at|(|DECIMAL 0|)|;"),
        ("bindings", "FIELD|=|AGAIN1|+|PARAMETER|.|CALL at|(|ZERO|)|;"),
        (
            "layout",
            "IDENTIFIER indent|= space|IDENTIFIER wide|+ tight|IDENTIFIER line|. tight"
            "|IDENTIFIER tight|( tight|DECIMAL tight|) tight|; tight",
        ),
    ],
)
def test_views(view, expected):
    assert spelled(view, "{\n  n =  n+\n  s.at(0); }") == expected.split("|")
