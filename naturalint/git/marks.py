"""Files that a repository marks as not written by hand."""

from naturalint.git.process import Git


def linguist_generated(git: Git, paths: list[str], *, staged: bool = False) -> set[str]:
    if not paths:
        return set()
    source = ("--cached",) if staged else ()
    fields = git.fields("check-attr", *source, "-z", "--stdin", "linguist-generated", paths=paths)
    values = zip(fields[::3], fields[2::3], strict=False)
    return {path for path, value in values if value not in ("unspecified", "unset", "false")}


def ignored(git: Git, paths: list[str]) -> set[str]:
    """A tracked file is never ignored: a package may well be called `build` or `target`."""
    # With the index, check-ignore takes time in proportion to paths times tracked files. The
    # `./` keeps it from reading a leading colon as a pathspec's magic.
    asked = [f"./{path}" for path in paths]
    matches = git.fields("check-ignore", "--no-index", "-z", "--stdin", paths=asked, accept=(0, 1))
    if not matches:
        return set()
    return {path.removeprefix("./") for path in matches} - set(git.fields("ls-files", "-z"))
