"""Small made-up projects, and a way to run `evaluate` on them and read its report."""

import csv
import json
import random

import pytest

from naturalint.studies import inputs

_STATEMENTS = (
    "{a}.{b}({c});",
    "int {a} = {b} + {c}.size();",
    "if ({a} > {b}) {{\n{c}++;\n}}",
    "for (int i = 0; i < {a}; i++) {b}[i] = {c};",
    "{a} = {b} != null && {b}.{c}();",
    'log("{a}", {b});',
)


def made_up_java(name, theme, files=6):
    """Files by path. Half of the names in them are the project's own, and half its theme's."""
    chance = random.Random(name)
    words = [f"{stem}{number}" for stem in (name, theme) for number in range(5)]

    def method(number):
        statements = (
            chance.choice(_STATEMENTS).format(**{key: chance.choice(words) for key in "abc"})
            for _ in range(chance.randint(1, 12))
        )
        return f"void m{number}() {{\n" + "\n".join(statements) + "\n}\n"

    return {
        f"C{file}.java": f"class C{file} {{\n{''.join(map(method, range(5)))}}}\n"
        for file in range(files)
    }


@pytest.fixture
def java_project(tmp_path):
    """`java_project(name, theme)` writes the folder THEME/NAME, with made-up or given files."""

    def write(name, theme="plain", files=None):
        folder = tmp_path / theme / name
        folder.mkdir(parents=True)
        for path, text in (made_up_java(name, theme) if files is None else files).items():
            (folder / path).write_bytes(text.encode() if isinstance(text, str) else text)
        return folder

    return write


@pytest.fixture
def manifest(make_repo, tmp_path):
    """A corpus manifest of six made-up repositories."""
    text = "version = 1\n"
    for name in ("oak", "elm", "ash", "fir", "yew", "box"):
        commit = make_repo(name).commit(made_up_java(name, "tree"))
        text += f'[[project]]\nrepo = "./{name}"\ncommit = "{commit}"\n'
    (tmp_path / "corpus.toml").write_text(text)
    return tmp_path / "corpus.toml"


@pytest.fixture
def pin(make_repo, tmp_path, monkeypatch):
    """`pin(study, name, files, path)` stands a local repository in for a published input."""
    listing = tmp_path / "pinned.csv"
    listing.write_text("study,name,repo,commit,path,note\n")
    monkeypatch.setattr(inputs, "PINNED", listing)

    def add(study, name, files=None, path=""):
        repo = make_repo(f"{study}-{name}")
        commit = repo.commit(files or made_up_java(name.lower(), "pinned"))
        with listing.open("a", newline="") as stream:
            csv.writer(stream).writerow([study, name, repo.path, commit, path, ""])

    return add


class Report:
    def __init__(self, run, folder):
        self.run, self.folder = run, folder
        (study,) = json.loads((folder / "results.json").read_text())["studies"].values()
        self.parts = study["parts"]
        self.claims = [part for part in self.parts if part["type"] == "claim"]

    def rows(self, name):
        (table,) = (p for p in self.parts if p["type"] == "table" and p["name"] == name)
        if "file" in table:
            table = json.loads((self.folder / table["file"]).read_text())
        return table["rows"]


@pytest.fixture
def evaluate(cli, tmp_path):
    """Runs one study, which must succeed, and returns its report."""

    def run(*args):
        out = tmp_path / "out"
        done = cli("evaluate", *args, "--cache", tmp_path / "cache", "--out", out, "-j", 1)
        assert done.status == 0, done.err
        assert "nan" not in done.out.lower().split()
        return Report(done, out)

    return run
