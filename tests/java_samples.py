"""Seeded, ordinary-looking Java for tests that need a corpus."""

import random

from naturalint.java.parsing import parse
from naturalint.java.source import from_text

_STATEMENTS = (
    "int {a} = {b}.size();",
    "String {a} = {b}.get{C}({n});",
    'log.info("secret text " + {a});',
    "if ({a} == null) {{ throw new IllegalStateException({b}); }}",
    "if ({a} > {n} && !{b}.isEmpty()) {{ {b}.clear(); }}",
    "for (int i = 0; i < {a}.length; i++) {{ {b} += {a}[i]; }}",
    "for ({C} {a} : {b}) {{ {a}.close(); }}",
    "this.{a} = new {C}({b}, {n});",
    "{a}.put({b}, {C}.of({a}));",
    "try {{ {a}.run(); }} catch (Exception e) {{ {b}.add(e); }}",
)
_WORDS = ("count", "name", "items", "value", "owner", "result", "buffer", "limit", "state", "path")

#: No one writes this by habit, which makes it a team's own idiom where a test repeats it.
ODD_STATEMENT = "{a} ^= ~{b} >>> {n} & -{a} | {b}-- << ~{a};"


def java_class(name, seed, methods=8, extra=()):
    rng = random.Random(f"{name} {seed}")

    def statement(template):
        a, b, c = rng.sample(_WORDS, 3)
        return template.format(a=a, b=b, C=c.title(), n=rng.randrange(100))

    lines = [f"class {name} {{"]
    for number in range(methods):
        body = [*rng.choices(_STATEMENTS, k=rng.randint(1, 6)), *(extra if number == 0 else ())]
        lines += [f"  void step{number}() {{", *(f"    {statement(s)}" for s in body), "  }"]
    return "\n".join([*lines, "}", ""])


def java_project(seed, files=12, extra=()):
    return {f"src/Type{n}.java": java_class(f"Type{n}", seed, extra=extra) for n in range(files)}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def batch_of(*texts, **named):
    """Files are `File0.java` and so on, or `NAME.java`."""
    files = {f"File{n}": text for n, text in enumerate(texts)} | named
    return parse(from_text(f"{name}.java", text) for name, text in files.items())
