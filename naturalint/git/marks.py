"""What a repository's attributes and ignore rules say of its files."""

from naturalint.git.process import Git

_GENERATED = "linguist-generated"


def attributed(git: Git, paths: list[str], *, staged: bool = False) -> tuple[set[str], set[str]]:
    """The files marked as generated, and those that a checkout filters or re-encodes."""
    generated: set[str] = set()
    converted: set[str] = set()
    if paths:
        source = ("--cached",) if staged else ()
        names = (_GENERATED, "filter", "working-tree-encoding")
        fields = git.fields("check-attr", *source, "-z", "--stdin", *names, paths=paths)
        for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            if value not in ("unspecified", "unset", "false"):
                (generated if name == _GENERATED else converted).add(path)
    return generated, converted


def ignored(git: Git, paths: list[str]) -> set[str]:
    """A tracked file is never ignored: a package may well be called `build` or `target`."""
    # With the index, check-ignore takes time in proportion to paths times tracked files. The
    # `./` keeps it from reading a leading colon as a pathspec's magic.
    asked = [f"./{path}" for path in paths]
    matches = git.fields("check-ignore", "--no-index", "-z", "--stdin", paths=asked, accept=(0, 1))
    if not matches:
        return set()
    return {path.removeprefix("./") for path in matches} - set(git.fields("ls-files", "-z"))
