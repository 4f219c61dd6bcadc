"""What a revision or a range means, and what the next commit's parents will be."""

import os

from naturalint.errors import NaturalintError
from naturalint.git.process import Git

_SHALLOW = (
    "; this clone is shallow, so fetch more history "
    "(`git fetch --unshallow`, or `fetch-depth: 0` in actions/checkout)"
)


def resolve_range(git: Git, spec: str) -> tuple[str, str | None]:
    """The old and new sides, as `git diff` reads `spec`. A new side of None is the work tree."""
    if spec.endswith("^!"):
        spec = f"{spec[:-1]}..{spec[:-2]}"
    dots = "..." if "..." in spec else ".."
    if dots not in spec:
        return _resolve(git, spec), None
    names = [name or "HEAD" for name in spec.split(dots, 1)]
    old, new = (_resolve(git, name) for name in names)
    if dots == "..":
        return old, new
    if base := git.text("merge-base", old, new, accept=(0, 1)):
        return base, new
    raise NaturalintError(f"`{names[0]}` and `{names[1]}` have no common ancestor{_advice(git)}")


def empty_tree_if_unborn(git: Git) -> str | None:
    """What stands for HEAD before the first commit. None once there is one."""
    return None if _lookup(git, "HEAD") else git.text("hash-object", "-t", "tree", "--stdin")


def other_parents(git: Git) -> list[str]:
    """The commits whose code a merge, cherry-pick or revert in progress brings in."""
    names = b"MERGE_HEAD\nCHERRY_PICK_HEAD\nREVERT_HEAD^\n"
    lines = git.run("cat-file", "--batch-check=%(objectname)", stdin=names).decode().splitlines()
    merged, *others = (line if " " not in line else "" for line in lines)
    if merged:
        # Only the file lists all the heads of an octopus merge.
        file = os.path.join(git.root, git.text("rev-parse", "--git-path", "MERGE_HEAD"))
        with open(file, encoding="ascii") as heads:
            return heads.read().split()
    return [commit for commit in others if commit]


def published_bases(git: Git, old: str, new: str) -> list[str]:
    """The commits beyond `old` that a remote has, and that `new`'s unpublished ones build on."""
    listed = git.text("rev-list", "--boundary", new, "--not", old, "--remotes").split()
    if not listed:  # A fast-forward to what is published already.
        return [new]
    bases = [commit[1:] for commit in listed if commit.startswith("-")]
    newest = git.text("merge-base", "--independent", old, *bases).split()
    return [commit for commit in newest if commit in bases and commit != old]


def _lookup(git: Git, name: str) -> str:
    if name.startswith(("-", "^")):
        return ""
    return git.text("rev-parse", "--quiet", "--verify", name, accept=(0, 1, 128))


def _resolve(git: Git, name: str) -> str:
    # rev-parse hands back any full-length id, whether or not it has the object.
    if (found := _lookup(git, name)) and _lookup(git, f"{found}^{{tree}}"):
        return found
    raise NaturalintError(f"unknown revision `{name}`{_advice(git)}")


def _advice(git: Git) -> str:
    return _SHALLOW if git.text("rev-parse", "--is-shallow-repository") == "true" else ""
